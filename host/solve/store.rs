//! The two-phase search's tables: small ones at once, large ones for a batch, both from the cache.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use permafrost_puzzles::cube3::{Size, Tables};
use permafrost_puzzles::model::Metric;

use crate::{Error, Watch, cache};

const KIND: &str = "two-phase";

/// The cubes that repay reading the large tables, and those that repay making them.
const WORTH_READING: usize = 30;
const WORTH_MAKING: usize = 500;
/// The small tables are much slower in axial steps.
const WORTH_MAKING_AXIAL: usize = 80;

pub struct Store {
    metric: Metric,
    has_room: bool,
    held: Mutex<Held>,
}

#[derive(Default)]
struct Held {
    tables: Option<(Size, Arc<Tables>)>,
    served: usize,
    /// The most cubes that are known to have come or to be coming.
    foreseen: usize,
    has_sought_large: bool,
    is_long_search: bool,
}

impl Store {
    pub fn new(metric: Metric, memory: usize) -> Store {
        Store { metric, has_room: memory >= Tables::MOST_BYTES, held: Mutex::default() }
    }

    /// Says how many cubes are coming.
    pub fn expect(&self, cubes: usize) {
        let mut held = self.held();
        held.foreseen = held.foreseen.max(held.served + cubes);
    }

    /// Says that even one cube's search will repay making the large tables.
    pub fn expect_long_search(&self) {
        self.held().is_long_search = self.has_room;
    }

    /// The tables for the next cube. The first of a batch does not wait for large ones to be made.
    pub fn tables(&self, watch: &Watch) -> Result<Arc<Tables>, Error> {
        let mut held = self.held();
        held.served += 1;
        let cubes = if self.has_room { held.foreseen.max(held.served) } else { 0 };
        if cubes >= WORTH_READING && !std::mem::replace(&mut held.has_sought_large, true) {
            held.tables = self.read(Size::Large).or(held.tables.take());
        }
        let worth_making =
            if self.metric == Metric::Axial { WORTH_MAKING_AXIAL } else { WORTH_MAKING };
        let wanted = match &held.tables {
            None | Some((Size::Small, _)) if held.is_long_search => Size::Large,
            None => Size::Small,
            Some((Size::Small, _)) if cubes >= worth_making => Size::Large,
            Some((_, tables)) => return Ok(tables.clone()),
        };
        let sized = self.read(wanted).map_or_else(|| self.make(wanted, watch), Ok)?;
        Ok(held.tables.insert(sized).1.clone())
    }

    fn held(&self) -> MutexGuard<'_, Held> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn read(&self, size: Size) -> Option<(Size, Arc<Tables>)> {
        let tables = Tables::load(self.metric, size, &cache::read(KIND, &self.name(size))?)?;
        Some(self.shared(size, tables))
    }

    fn make(&self, size: Size, watch: &Watch) -> Result<(Size, Arc<Tables>), Error> {
        let (tables, bytes) = Tables::build(self.metric, size, watch)?;
        cache::write(KIND, &self.name(size), &bytes);
        Ok(self.shared(size, tables))
    }

    fn shared(&self, size: Size, mut tables: Tables) -> (Size, Arc<Tables>) {
        tables.may_widen = self.has_room;
        (size, Arc::new(tables))
    }

    fn name(&self, size: Size) -> String {
        format!("{:?}-{size:?}.bin", self.metric).to_lowercase()
    }
}

//! All that a search looks up, and its stored form.

use std::hash::{BuildHasher, Hasher};
use std::sync::{Mutex, OnceLock, PoisonError};

use foldhash::fast::FixedState;

use super::fill::filters;
use super::filter::Filter;
use super::phase::{FIRST, Phase, Row, SECOND};
use crate::model::Metric;
use crate::search::Coordinate;
use crate::watch::{Stopped, Watch};

/// Opens the stored form. Its number changes with anything that changes the bytes after it.
const VERSION: &str = "permafrost two-phase tables 1";
/// How much further than phase 1's small filters those for long proofs see.
const WIDENING: usize = 2;
/// Enough to find what lies a few face turns away, and made in under a millisecond.
const GLANCE: usize = 5;

/// The tables for one metric.
pub struct Tables {
    pub(super) metric: Metric,
    pub(super) phases: [Phase; 2],
    pub(super) filters: [Vec<Filter>; 2],
    /// Whether a long proof may make tables of its own.
    pub may_widen: bool,
    glance: OnceLock<Vec<Filter>>,
    wide: OnceLock<Vec<Filter>>,
    making: Mutex<()>,
}

/// How much is spent on tables. It changes how soon an answer comes, and never the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// Made in a fraction of a second.
    Small,
    /// Made in seconds, and several times as quick.
    Large,
}

/// How far each phase's filters see.
fn radii(metric: Metric, size: Size) -> [usize; 2] {
    match (metric, size) {
        (Metric::HalfTurns, Size::Small) => [7, 8],
        (Metric::HalfTurns, Size::Large) => [8, 10],
        (Metric::QuarterTurns, Size::Small) => [8, 13],
        (Metric::QuarterTurns, Size::Large) => [9, 15],
    }
}

impl Tables {
    /// The most memory that making the large tables takes, or those for a long proof.
    pub const MOST_BYTES: usize = 200 << 20;

    fn new(metric: Metric, phases: [Phase; 2], filters: [Vec<Filter>; 2]) -> Tables {
        let (glance, wide, making) = Default::default();
        Tables { metric, phases, filters, may_widen: true, glance, wide, making }
    }

    /// Computes the tables, and the bytes from which [`Tables::load`] has them again.
    pub fn build(metric: Metric, size: Size, watch: &Watch) -> Result<(Tables, Vec<u8>), Stopped> {
        let _task = watch.task("making the 3x3x3's tables");
        let mut bytes = heading(metric, size).into_bytes();
        let mut table = |height, width, rule: Row<'_>| {
            watch.check()?;
            let (start, mut row) = (bytes.len(), vec![0; width]);
            for value in 0..height {
                rule(value, &mut row);
                bytes.extend(row.iter().flat_map(|&entry| (entry as u16).to_le_bytes()));
            }
            Ok(coordinate(height, width, &bytes[start..]))
        };
        let phases = [Phase::new(&FIRST, &mut table)?, Phase::new(&SECOND, &mut table)?];
        let near = |k: usize| filters(&phases[k], metric, radii(metric, size)[k], watch);
        let filters = [near(0)?, near(1)?];
        for Filter(words) in filters.iter().flatten() {
            bytes.extend((words.len() as u32).to_le_bytes());
            bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
        }
        bytes.extend(checksum(&bytes));
        Ok((Tables::new(metric, phases, filters), bytes))
    }

    /// The tables, unless the bytes are damaged, or of another version, metric or size.
    pub fn load(metric: Metric, size: Size, bytes: &[u8]) -> Option<Tables> {
        let (body, _) = bytes.split_last_chunk().filter(|(body, sum)| **sum == checksum(body))?;
        let mut rest = body.strip_prefix(heading(metric, size).as_bytes())?;
        let mut table = |height, width, _: Row<'_>| {
            let bytes = rest.split_off(..2 * height * width).ok_or(())?;
            Ok::<_, ()>(coordinate(height, width, bytes))
        };
        let phases = [Phase::new(&FIRST, &mut table).ok()?, Phase::new(&SECOND, &mut table).ok()?];
        let mut filter = || {
            let length = u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?) as usize;
            let (words, _) = rest.split_off(..8 * length)?.as_chunks();
            Some(Filter(words.iter().copied().map(u64::from_le_bytes).collect()))
        };
        let [first, second]: [Option<_>; 2] =
            radii(metric, size).map(|radius| (0..=radius).map(|_| filter()).collect());
        Some(Tables::new(metric, phases, [first?, second?]))
    }

    /// Phase 1's filters for a few face turns, whatever the metric.
    pub(super) fn glance(&self, watch: &Watch) -> Result<&[Filter], Stopped> {
        self.once(&self.glance, || filters(&self.phases[0], Metric::HalfTurns, GLANCE, watch))
    }

    /// Phase 1's filters for long proofs, which take some seconds to make.
    pub(super) fn wide(&self, watch: &Watch) -> Result<&[Filter], Stopped> {
        if !self.may_widen {
            return Ok(&self.filters[0]);
        }
        self.once(&self.wide, || {
            let _task = watch.task("making larger tables for a long search");
            filters(
                &self.phases[0],
                self.metric,
                radii(self.metric, Size::Small)[0] + WIDENING,
                watch,
            )
        })
    }

    fn once<'a>(
        &self,
        cell: &'a OnceLock<Vec<Filter>>,
        make: impl FnOnce() -> Result<Vec<Filter>, Stopped>,
    ) -> Result<&'a [Filter], Stopped> {
        if let Some(filters) = cell.get() {
            return Ok(filters);
        }
        let _alone = self.making.lock().unwrap_or_else(PoisonError::into_inner);
        let made = if cell.get().is_none() { make()? } else { Vec::new() };
        Ok(cell.get_or_init(|| made))
    }
}

fn heading(metric: Metric, size: Size) -> String {
    format!("{VERSION}, {metric:?}, {size:?}\n")
}

fn checksum(bytes: &[u8]) -> [u8; 8] {
    let mut hasher = FixedState::default().build_hasher();
    hasher.write(bytes);
    hasher.finish().to_le_bytes()
}

fn coordinate(height: usize, width: usize, bytes: &[u8]) -> Coordinate {
    let (entries, _) = bytes.as_chunks();
    let row = |value: usize| entries[value * width..][..width].iter();
    Coordinate::new(height, width, |value| row(value).map(|&two| u16::from_le_bytes(two).into()))
}

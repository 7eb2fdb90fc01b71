//! All that a search looks up, and its stored form.

use std::hash::{BuildHasher, Hasher};
use std::sync::{Mutex, OnceLock, PoisonError};

use foldhash::fast::FixedState;

use super::fill::{permutation_filters, phase_filters};
use super::filter::Filter;
use super::phase::{PHASE_1, PHASE_2, Phase, Row};
use super::symmetry::Symmetry;
use crate::model::Metric;
use crate::search::Coordinate;
use crate::watch::{Stopped, Watch};

/// Opens the stored form. Its number changes with anything that changes the bytes after it.
const VERSION: &str = "permafrost two-phase tables 2";
/// Enough to find what lies a few face turns away, and made in under a millisecond.
const FACE_TURN_RADIUS: usize = 5;

/// The tables for one metric.
pub struct Tables {
    pub(super) metric: Metric,
    pub(super) phases: [Phase; 2],
    /// For each distance: phase 1's states, phase 2's, and the permutations of the whole cube.
    pub(super) filters: [Vec<Filter>; 3],
    /// Each move of phase 1, as seen with each axis upright.
    pub(super) moves_by_axis: [Vec<usize>; 3],
    /// Whether a long proof may make tables of its own.
    pub may_widen: bool,
    in_face_turns: OnceLock<Vec<Filter>>,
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

/// The greatest distance that has a filter, in the order of `Tables::filters`.
pub(super) fn radii(metric: Metric, size: Size) -> [usize; 3] {
    match (metric, size) {
        (Metric::HalfTurns, Size::Small) => [7, 9, 5],
        (Metric::HalfTurns, Size::Large) => [8, 10, 6],
        (Metric::QuarterTurns, Size::Small) => [8, 13, 6],
        (Metric::QuarterTurns, Size::Large) => [9, 15, 7],
        (Metric::Axial, Size::Small) => [5, 7, 3],
        (Metric::Axial, Size::Large) => [6, 8, 4],
    }
}

impl Tables {
    /// The most memory that making the large tables takes, or those for a long proof.
    pub const MOST_BYTES: usize = 200 << 20;

    fn new(metric: Metric, phases: [Phase; 2], filters: [Vec<Filter>; 3]) -> Tables {
        let (in_face_turns, wide, making) = Default::default();
        let moves = &phases[0].moves;
        let images = |axis| (0..moves.list.len()).map(|index| moves.image(index, axis)).collect();
        let moves_by_axis = Symmetry::diagonal().each_ref().map(images);
        Tables {
            metric,
            phases,
            filters,
            moves_by_axis,
            may_widen: true,
            in_face_turns,
            wide,
            making,
        }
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
        let phases =
            [Phase::new(&PHASE_1, metric, &mut table)?, Phase::new(&PHASE_2, metric, &mut table)?];
        let radii = radii(metric, size);
        let filters = [
            phase_filters(&phases[0], metric, radii[0], watch)?,
            phase_filters(&phases[1], metric, radii[1], watch)?,
            permutation_filters(&phases[0].moves, radii[2], watch)?,
        ];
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
        let mut phase = |spec| Phase::new(spec, metric, &mut table).ok();
        let phases = [phase(&PHASE_1)?, phase(&PHASE_2)?];
        let mut filter = || {
            let length = u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?) as usize;
            let (words, _) = rest.split_off(..8 * length)?.as_chunks();
            Some(Filter(words.iter().copied().map(u64::from_le_bytes).collect()))
        };
        let [first, second, permutations]: [Option<_>; 3] =
            radii(metric, size).map(|radius| (0..=radius).map(|_| filter()).collect());
        Some(Tables::new(metric, phases, [first?, second?, permutations?]))
    }

    /// The metric in which searches with these tables count.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// Phase 1's filters for a few face turns, when the metric is quarter turns.
    pub(super) fn in_face_turns(&self, watch: &Watch) -> Result<&[Filter], Stopped> {
        self.once(&self.in_face_turns, || {
            phase_filters(&self.phases[0], Metric::HalfTurns, FACE_TURN_RADIUS, watch)
        })
    }

    /// Phase 1's filters for long proofs, which take some seconds to make.
    pub(super) fn wide(&self, watch: &Watch) -> Result<&[Filter], Stopped> {
        // One axial step further, most states would be in the filter.
        if !self.may_widen || self.metric == Metric::Axial {
            return Ok(&self.filters[0]);
        }
        self.once(&self.wide, || {
            let _task = watch.task("making larger tables for a long search");
            let radius = radii(self.metric, Size::Large)[0] + 1;
            phase_filters(&self.phases[0], self.metric, radius, watch)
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

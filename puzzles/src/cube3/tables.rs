//! All that a search looks up, and its stored form.

use std::hash::{BuildHasher, Hasher};
use std::sync::{Mutex, OnceLock, PoisonError};

use foldhash::fast::FixedState;

use super::fill::{permutation_filters, phase_filters};
use super::phase::{Phase, Row, Unreduced};
use super::{filter::Filter, pruning::PruningTable, symmetry::Symmetry};
use super::{phase1_tables::Phase1Tables, phase2_tables::Phase2Tables};
use crate::model::Metric;
use crate::watch::{Stopped, Watch};

/// Opens the stored form. Its number changes with anything that changes the bytes after it.
const VERSION: &str = "permafrost two-phase tables 4";
/// Enough to find what lies a few face turns away, and made in under a millisecond.
const FACE_TURN_RADIUS: usize = 5;

/// The move tables and pruning tables for one metric.
pub struct Tables {
    pub(super) metric: Metric,
    pub(super) phase1: Phase1Tables,
    pub(super) phase2: Phase2Tables,
    pub(super) pruning1: PruningTable,
    pub(super) pruning2: PruningTable,
    /// For each distance, the permutations of the whole cube that are so near to solved.
    pub(super) permutations: Vec<Filter>,
    /// Each move of phase 1, as seen with each axis upright.
    pub(super) moves_by_axis: [Vec<usize>; 3],
    /// Whether a long proof may make tables of its own.
    pub may_widen: bool,
    in_face_turns: OnceLock<PruningTable>,
    wide: OnceLock<PruningTable>,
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

/// The greatest distances that have a filter.
pub struct Radii {
    pub phase1: usize,
    pub phase2: usize,
    permutations: usize,
    /// Phase 1's states are so few up to here that they need not be reduced by symmetry.
    unreduced: usize,
}

#[inline]
pub fn radii(metric: Metric, size: Size) -> Radii {
    let (phase1, phase2, permutations, unreduced) = match (metric, size) {
        (Metric::HalfTurns, Size::Small) => (7, 9, 5, 5),
        (Metric::HalfTurns, Size::Large) => (8, 10, 5, 5),
        (Metric::QuarterTurns, Size::Small) => (8, 13, 6, 6),
        (Metric::QuarterTurns, Size::Large) => (9, 15, 6, 6),
        (Metric::Axial, Size::Small) => (5, 7, 3, 4),
        (Metric::Axial, Size::Large) => (6, 8, 4, 4),
    };
    Radii { phase1, phase2, permutations, unreduced }
}

impl Tables {
    /// The most memory that making the large tables takes, or those for a long proof.
    pub const MOST_BYTES: usize = 200 << 20;

    /// `filters` are phase 1's, phase 2's, and those of the permutations.
    fn new(
        radii: Radii,
        phase1: Phase1Tables,
        phase2: Phase2Tables,
        filters: [Vec<Filter>; 3],
    ) -> Tables {
        let ([filters1, filters2, permutations], moves) = (filters, phase1.moves());
        let images = |axis| (0..moves.list.len()).map(|index| moves.image(index, axis)).collect();
        Tables {
            metric: moves.metric,
            moves_by_axis: Symmetry::diagonal().each_ref().map(images),
            phase1,
            phase2,
            pruning1: PruningTable { filters: filters1, unreduced: radii.unreduced + 1 },
            pruning2: PruningTable { filters: filters2, unreduced: 0 },
            permutations,
            may_widen: true,
            in_face_turns: OnceLock::new(),
            wide: OnceLock::new(),
            making: Mutex::new(()),
        }
    }

    /// Computes the tables, and the bytes from which [`Tables::load`] has them again.
    pub fn build(metric: Metric, size: Size, watch: &Watch) -> Result<(Tables, Vec<u8>), Stopped> {
        let _task = watch.task("making the 3x3x3's tables");
        let mut bytes = heading(metric, size).into_bytes();
        let mut table = |height, width, rule: Row<'_>| {
            watch.check()?;
            let (mut entries, mut row) = (Vec::with_capacity(height * width), vec![0; width]);
            for value in 0..height {
                rule(value, &mut row);
                entries.extend(row.iter().map(|&entry| entry as u16));
            }
            bytes.extend(entries.iter().flat_map(|entry| entry.to_le_bytes()));
            Ok(entries)
        };
        let phase1 = Phase1Tables::new(metric, &mut table)?;
        let phase2 = Phase2Tables::new(metric, &mut table)?;
        let radii = radii(metric, size);
        let mut filters1 = phase_filters(&Unreduced(&phase1), metric, radii.unreduced, watch)?;
        let reduced = phase_filters(&phase1, metric, radii.phase1, watch)?;
        filters1.extend(reduced.into_iter().skip(radii.unreduced + 1));
        let filters = [
            filters1,
            phase_filters(&phase2, metric, radii.phase2, watch)?,
            permutation_filters(phase1.moves(), radii.permutations, watch)?,
        ];
        for Filter(words) in filters.iter().flatten() {
            bytes.extend((words.len() as u32).to_le_bytes());
            bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
        }
        bytes.extend(checksum(&bytes));
        Ok((Tables::new(radii, phase1, phase2, filters), bytes))
    }

    /// The tables, unless the bytes are damaged, or of another version, metric or size.
    pub fn load(metric: Metric, size: Size, bytes: &[u8]) -> Option<Tables> {
        let (body, _) = bytes.split_last_chunk().filter(|(body, sum)| **sum == checksum(body))?;
        let mut rest = body.strip_prefix(heading(metric, size).as_bytes())?;
        let mut table = |height, width, _: Row<'_>| {
            let (entries, _) = rest.split_off(..2 * height * width).ok_or(())?.as_chunks();
            Ok::<_, ()>(entries.iter().copied().map(u16::from_le_bytes).collect())
        };
        let phase1 = Phase1Tables::new(metric, &mut table).ok()?;
        let phase2 = Phase2Tables::new(metric, &mut table).ok()?;
        let mut filter = || {
            let length = u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?) as usize;
            let (words, _) = rest.split_off(..8 * length)?.as_chunks();
            Some(Filter(words.iter().copied().map(u64::from_le_bytes).collect()))
        };
        let mut up_to = |radius| (0..=radius).map(|_| filter()).collect::<Option<_>>();
        let radii = radii(metric, size);
        let filters = [up_to(radii.phase1)?, up_to(radii.phase2)?, up_to(radii.permutations)?];
        Some(Tables::new(radii, phase1, phase2, filters))
    }

    /// The metric in which searches with these tables count.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// Phase 1's pruning table for a few face turns, when the metric is quarter turns.
    pub(super) fn in_face_turns(&self, watch: &Watch) -> Result<&PruningTable, Stopped> {
        self.once(&self.in_face_turns, || {
            phase_filters(&self.phase1, Metric::HalfTurns, FACE_TURN_RADIUS, watch)
        })
    }

    /// Phase 1's pruning table for long proofs, which takes some seconds to make.
    pub(super) fn wide(&self, watch: &Watch) -> Result<&PruningTable, Stopped> {
        if !self.may_widen {
            return Ok(&self.pruning1);
        }
        self.once(&self.wide, || {
            let _task = watch.task("making larger tables for a long search");
            phase_filters(
                &self.phase1,
                self.metric,
                radii(self.metric, Size::Large).phase1 + 1,
                watch,
            )
        })
    }

    fn once<'a>(
        &self,
        cell: &'a OnceLock<PruningTable>,
        make: impl FnOnce() -> Result<Vec<Filter>, Stopped>,
    ) -> Result<&'a PruningTable, Stopped> {
        if let Some(table) = cell.get() {
            return Ok(table);
        }
        let _alone = self.making.lock().unwrap_or_else(PoisonError::into_inner);
        let filters = if cell.get().is_none() { make()? } else { Vec::new() };
        Ok(cell.get_or_init(|| PruningTable { filters, unreduced: 0 }))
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

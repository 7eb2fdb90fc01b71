//! The lengths and budgets that suit each metric. They come from timing random cubes.

use crate::model::Metric;

/// A plain search ends with the round in which it passes so many nodes, after a second or two.
pub const BUDGET: u64 = 4_000_000;

#[derive(Clone, Copy)]
pub struct Tuning {
    /// A length that random cubes reach in milliseconds. A plain search stops there.
    pub usual_length: usize,
    /// Premoves leave at least so many moves of phase 1 after the scramble. Fewer would rarely
    /// reach the goal.
    pub shortest_after_premoves: usize,
    /// The length of a first solution, which limits phase 2 within `phase2_limits`.
    first_length: usize,
    phase2_limits: (usize, usize),
    /// The fewest moves that leave phase 1's goal and return to it.
    pub shortest_detour: usize,
    /// The exact search covers this length before anything else, as it costs next to nothing.
    pub exact_first: usize,
    /// After a plain search it goes on to this length.
    pub exact_last: usize,
    /// But not for a cube that has a phase 1 this short.
    pub short_phase1: usize,
    /// From this length it takes long enough to repay making larger tables.
    pub exact_slow: usize,
    /// The time for one counted node of the exact search, in nodes of the two-phase search.
    pub exact_weight: u64,
}

impl Tuning {
    pub fn new(metric: Metric, has_every_face: bool) -> Tuning {
        let by_faces = |six, five| if has_every_face { six } else { five };
        match metric {
            Metric::HalfTurns => Tuning {
                usual_length: by_faces(20, 23),
                shortest_after_premoves: 8,
                first_length: by_faces(21, 24),
                phase2_limits: (12, 16),
                shortest_detour: 5,
                exact_first: 10,
                exact_last: 11,
                short_phase1: 4,
                exact_slow: 16,
                exact_weight: 100,
            },
            Metric::QuarterTurns => Tuning {
                usual_length: by_faces(27, 30),
                shortest_after_premoves: 9,
                first_length: by_faces(29, 32),
                phase2_limits: (18, 24),
                shortest_detour: 6,
                exact_first: 12,
                exact_last: 13,
                short_phase1: 5,
                exact_slow: 19,
                exact_weight: 40,
            },
            Metric::Axial => Tuning {
                usual_length: by_faces(16, 19),
                shortest_after_premoves: 6,
                first_length: by_faces(17, 20),
                phase2_limits: (10, 12),
                shortest_detour: 3,
                exact_first: 7,
                exact_last: 9,
                short_phase1: 2,
                exact_slow: usize::MAX,
                exact_weight: 600,
            },
        }
    }

    /// The longest phase 2 that is worth searching for. A short phase 1 is rare, and earns a deep
    /// search. After a long one it is quicker to try another.
    pub fn longest_phase2(&self, phase1: usize) -> usize {
        self.first_length.saturating_sub(phase1).clamp(self.phase2_limits.0, self.phase2_limits.1)
    }
}

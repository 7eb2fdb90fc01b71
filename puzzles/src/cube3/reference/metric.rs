//! What depends on the metric that an image is built for.

use crate::cube3::FaceTurn;
use crate::model::Metric;

/// How an image counts the length of a solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ChipMetric {
    /// A step turns one face.
    #[default]
    FaceTurns,
    /// A step turns either or both faces of an axis.
    Axial,
}

impl From<ChipMetric> for Metric {
    fn from(metric: ChipMetric) -> Metric {
        match metric {
            ChipMetric::FaceTurns => Metric::HalfTurns,
            ChipMetric::Axial => Metric::Axial,
        }
    }
}

impl ChipMetric {
    /// The steps of a sequence.
    pub fn length(self, turns: &[FaceTurn]) -> usize {
        FaceTurn::length(turns, self.into())
    }

    /// Another phase 1 is found sooner than a phase 2 that is longer than this. A search that
    /// comes to its end has therefore tried every solution up to this length, but not beyond.
    pub const fn longest_second_phase(self) -> u8 {
        match self {
            ChipMetric::FaceTurns => 12,
            ChipMetric::Axial => 9,
        }
    }

    /// A first pass looks only for solutions up to this length, so that a cube near to solved
    /// gets a shortest one whatever length is wanted.
    pub const fn near(self) -> u8 {
        match self {
            ChipMetric::FaceTurns => 8,
            ChipMetric::Axial => 6,
        }
    }

    /// Premoves leave at least so many steps of phase 1. A smaller search does not repay the
    /// nodes that a premove takes.
    pub const fn shortest_after_premoves(self) -> u8 {
        match self {
            ChipMetric::FaceTurns => 8,
            ChipMetric::Axial => 6,
        }
    }

    /// Whether a cube that is `distance` steps away in both tables, with just as many left, is seldom
    /// enough on a solution to be skipped. Only searches with premoves do that, so proofs hold.
    pub const fn is_unpromising(self, distance: u8) -> bool {
        matches!(self, ChipMetric::FaceTurns) && distance >= 7
    }

    /// In phase 1, the lower bound on the distance that each value of each bank's entry stands for.
    /// The two tables tell the far cubes apart, and the two filters the near ones.
    pub const fn first_phase_bounds(self) -> [[u8; 4]; 4] {
        match self {
            ChipMetric::FaceTurns => [[0, 6, 7, 8], [0, 6, 7, 8], [0, 2, 3, 4], [0, 4, 5, 6]],
            ChipMetric::Axial => [[0, 5, 6, 7], [0, 5, 6, 7], [0, 1, 2, 3], [0, 3, 4, 5]],
        }
    }

    /// In phase 2, the lower bound that a set bit stands for in the filters of banks 0 and 1.
    pub const fn second_phase_bounds(self) -> [u8; 2] {
        match self {
            ChipMetric::FaceTurns => [6, 7],
            ChipMetric::Axial => [5, 6],
        }
    }
}

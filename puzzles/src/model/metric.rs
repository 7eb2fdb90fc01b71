//! How moves are counted.

/// How moves are counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Metric {
    /// Every turn counts 1.
    #[default]
    HalfTurns,
    /// A half turn counts 2.
    QuarterTurns,
    /// Turning either or both faces of an axis, by any amounts, counts 1.
    Axial,
}

impl Metric {
    /// What a half turn of one face counts.
    pub fn half_turn(self) -> usize {
        1 + usize::from(self == Metric::QuarterTurns)
    }
}

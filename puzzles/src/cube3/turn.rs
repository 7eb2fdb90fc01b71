//! The eighteen turns of a 3x3x3's faces.

use std::fmt;

use crate::cube2::Face;
use crate::model::Metric;

/// A turn of a face by one, two or three clockwise quarters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FaceTurn(u8);

impl FaceTurn {
    /// Every turn in index order: U, U2, U', then R, F, D, L and B likewise.
    pub const ALL: [FaceTurn; 18] =
        FaceTurn::list([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17]);
    /// The turns of phase 2: any of U and D, and half turns of the other faces.
    pub const PHASE_2: [FaceTurn; 10] = FaceTurn::list([0, 1, 2, 4, 7, 9, 10, 11, 13, 16]);

    const fn list<const N: usize>(indices: [u8; N]) -> [FaceTurn; N] {
        let (mut turns, mut k) = ([FaceTurn(0); N], 0);
        while k < N {
            turns[k] = FaceTurn(indices[k]);
            k += 1;
        }
        turns
    }

    /// The turn, unless the quarters add up to no turn at all.
    pub fn new(face: Face, quarters: usize) -> Option<FaceTurn> {
        Some(FaceTurn::ALL[3 * face as usize + (quarters % 4).checked_sub(1)?])
    }

    /// The turn that is written so, such as `R2`.
    pub fn named(name: &str) -> Option<FaceTurn> {
        FaceTurn::ALL.into_iter().find(|turn| turn.to_string() == name)
    }

    /// The turn's place in [`FaceTurn::ALL`].
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The face that turns.
    #[inline]
    pub fn face(self) -> Face {
        Face::ALL[self.index() / 3]
    }

    /// Clockwise quarter turns, from 1 to 3.
    #[inline]
    pub fn quarters(self) -> usize {
        self.index() % 3 + 1
    }

    /// U, R or F: the face that turns, or its opposite.
    #[inline]
    pub fn axis(self) -> Face {
        Face::ALL[self.index() / 3 % 3]
    }

    /// What a sequence counts. In the axial metric, each run of turns about one axis counts 1.
    pub fn length(turns: &[FaceTurn], metric: Metric) -> usize {
        match metric {
            Metric::HalfTurns => turns.len(),
            Metric::QuarterTurns => turns.iter().map(|turn| 2 - turn.quarters() % 2).sum(),
            Metric::Axial => turns.chunk_by(|a, b| a.axis() == b.axis()).count(),
        }
    }

    /// The turn that undoes this one.
    pub fn inverse(self) -> FaceTurn {
        FaceTurn(self.0 - self.0 % 3 + (2 - self.0 % 3))
    }

    /// The sequence that undoes `turns`.
    pub fn undoing(turns: &[FaceTurn]) -> Vec<FaceTurn> {
        turns.iter().rev().map(|turn| turn.inverse()).collect()
    }

    /// The same sequence, with turns of one face joined where only its opposite parts them.
    pub fn merged(turns: impl IntoIterator<Item = FaceTurn>) -> Vec<FaceTurn> {
        let mut merged: Vec<FaceTurn> = Vec::new();
        for turn in turns {
            let face = turn.face();
            let same = merged.iter().rposition(|other| other.face() != face.opposite());
            let same = same.filter(|&place| merged[place].face() == face);
            let quarters = same.map_or(0, |place| merged.remove(place).quarters());
            merged.extend(FaceTurn::new(face, quarters + turn.quarters()));
        }
        merged
    }
}

impl fmt::Display for FaceTurn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.face(), ["", "2", "'"][self.quarters() - 1])
    }
}

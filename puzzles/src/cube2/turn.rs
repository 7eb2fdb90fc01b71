//! The nine turns that leave the DBL corner in place.

use std::{fmt, sync::LazyLock};

use super::geometry::Face;
use crate::model::Metric;

/// A turn of U, R or F by one, two or three clockwise quarters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Turn(u8);

impl Turn {
    /// Every turn in index order: U, U2, U', R, R2, R', F, F2, F'.
    pub const ALL: [Turn; 9] = {
        let mut all = [Turn(0); 9];
        let mut index = 0;
        while index < all.len() {
            all[index] = Turn(index as u8);
            index += 1;
        }
        all
    };

    /// The turn, unless the face is D, L or B, or the quarters add up to no turn at all.
    pub fn new(face: Face, quarters: usize) -> Option<Turn> {
        let amount = (quarters % 4).checked_sub(1)?;
        Turn::ALL.get(3 * face as usize + amount).copied()
    }

    /// The turn's place in [`Turn::ALL`].
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The face that turns.
    pub fn face(self) -> Face {
        Face::ALL[self.index() / 3]
    }

    /// Clockwise quarter turns, from 1 to 3.
    pub fn quarters(self) -> usize {
        self.index() % 3 + 1
    }

    /// What the turn counts.
    pub fn length(self, metric: Metric) -> usize {
        if self.quarters() == 2 { metric.half_turn() } else { 1 }
    }

    /// The turn that undoes this one.
    pub fn inverse(self) -> Turn {
        Turn(self.0 - self.0 % 3 + (2 - self.0 % 3))
    }

    /// The turn in WCA notation.
    pub fn name(self) -> &'static str {
        ["U", "U2", "U'", "R", "R2", "R'", "F", "F2", "F'"][self.index()]
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Turns in WCA notation, with spaces between them.
pub fn spell_out(turns: &[Turn]) -> String {
    // Copies of one size are much quicker than copies of two, and need no branch.
    static PADDED: LazyLock<[([u8; 4], usize); 9]> = LazyLock::new(|| {
        Turn::ALL.map(|turn| {
            let mut padded = [b' '; 4];
            padded[..turn.name().len()].copy_from_slice(turn.name().as_bytes());
            (padded, turn.name().len() + 1)
        })
    });
    let (padded, mut text, mut end) = (&*PADDED, vec![b' '; 4 * turns.len()], 0);
    for turn in turns {
        let (name, length) = &padded[turn.index()];
        text[end..][..4].copy_from_slice(name);
        end += length;
    }
    text.truncate(end.saturating_sub(1));
    String::from_utf8(text).expect("names are ASCII")
}

//! What a sequence of moves does.

use std::fmt;

use num_bigint::BigUint;
use num_integer::Integer;
use serde::Serialize;

use crate::model::Puzzle;
use crate::model::error::Result;
use crate::model::orbit::orbits;

/// Slots whose pieces each go to the next, or one slot whose piece only twists.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Cycle {
    /// The orbit that they belong to.
    pub orbit: String,
    /// The slots, in the direction of travel.
    #[serde(rename = "pieces")]
    pub slots: Vec<String>,
    /// The twist that a piece has after going once round.
    pub twist: usize,
    /// How many twists make a full turn.
    pub orientations: usize,
}

impl fmt::Display for Cycle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.slots.join(" -> "))?;
        match self.twist {
            0 => Ok(()),
            twist => write!(f, ", twisted {twist}/{} of a turn", self.orientations),
        }
    }
}

impl Puzzle {
    /// What a sequence does, with identical pieces told apart: how many repetitions bring every
    /// piece home, and the cycles of the pieces that move or twist, orbit by orbit.
    pub fn analyze(&self, moves: &str) -> Result<(BigUint, Vec<Cycle>)> {
        let layout = &self.action.layout;
        let goes_to = self.perm(moves)?.inverse();
        let (mut order, mut cycles) = (BigUint::from(1_u8), Vec::new());
        let mut seen = vec![false; layout.slots()];
        for orbit in orbits(self) {
            for &start in &orbit.slots {
                let mut point = layout.first(start);
                if seen[start] || goes_to.source(point) == point {
                    continue;
                }
                let mut slots = Vec::new();
                while !std::mem::replace(&mut seen[layout.slot_of(point)], true) {
                    slots.push(self.slots[layout.slot_of(point)].name.clone());
                    point = goes_to.source(point);
                }
                let (twist, orientations) =
                    (point - layout.first(start), layout.points_of(start).len());
                let period = slots.len() * orientations / twist.gcd(&orientations);
                order = order.lcm(&period.into());
                cycles.push(Cycle { orbit: orbit.name.clone(), slots, twist, orientations });
            }
        }
        Ok((order, cycles))
    }
}

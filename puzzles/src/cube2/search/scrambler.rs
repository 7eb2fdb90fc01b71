//! Scrambles that lead to uniformly random states.

use std::array;

use itertools::Itertools;
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{deepening, distances};
use crate::cube2::{Cube, DIAMETER, Solution, TWISTS, Turn};

/// The WCA's regulations let no 2x2x2 scramble be solved in fewer moves.
const WCA_DISTANCE: usize = 4;

/// A source of scrambles.
pub struct Scrambler {
    /// The states to choose from and their distance; `None` for the WCA's rule.
    at_distance: Option<(Vec<usize>, usize)>,
}

impl Scrambler {
    /// As in competitions: any state at least 4 moves from solved, always written in 11, so that
    /// the length gives nothing away.
    pub fn wca() -> Scrambler {
        Scrambler { at_distance: None }
    }

    /// Any state exactly this far from solved, written in as many moves. `None` if there is none.
    pub fn at_distance(distance: usize) -> Option<Scrambler> {
        (distance <= DIAMETER).then(|| {
            let states =
                distances().into_iter().positions(|d| usize::from(d) == distance).collect();
            Scrambler { at_distance: Some((states, distance)) }
        })
    }

    /// The next scramble.
    pub fn scramble(&self, rng: &mut impl Rng) -> Solution {
        let (cube, length) = match &self.at_distance {
            None => (far_enough(rng), DIAMETER),
            Some((states, distance)) => {
                let state = states.choose(rng).expect("no distance is left out");
                let cube = Cube::from_ranks(state / TWISTS, state % TWISTS);
                (cube, *distance)
            }
        };
        // In a fixed order, nearly every scramble would begin with the same turns.
        let choices: [_; DIAMETER] = array::from_fn(|_| {
            let mut turns = Turn::ALL;
            turns.shuffle(rng);
            turns
        });
        deepening::exactly(&cube.inverse(), &choices[..length])
            .expect("every state can be written in its distance, and in 11 moves")
    }
}

fn far_enough(rng: &mut impl Rng) -> Cube {
    loop {
        let cube = Cube::random(rng);
        let solved_in = |length| deepening::exactly(&cube, &[Turn::ALL; WCA_DISTANCE][..length]);
        if (0..WCA_DISTANCE).all(|length| solved_in(length).is_none()) {
            return cube;
        }
    }
}

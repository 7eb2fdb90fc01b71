//! IDA*, bounded by the distances of the permutation and of the twists. It is ready at once.

use std::collections::VecDeque;
use std::sync::LazyLock;

use super::coordinates::{Point, TRANSITIONS, TURNS, Transitions};
use crate::cube::{Cube, DIAMETER, Solution, Turn};

struct Bounds {
    transitions: &'static Transitions,
    permutation: Vec<u8>,
    twist: Vec<u8>,
}

static BOUNDS: LazyLock<Bounds> = LazyLock::new(|| Bounds {
    transitions: &TRANSITIONS,
    permutation: distances(&TRANSITIONS.permutation),
    twist: distances(&TRANSITIONS.twist),
});

fn distances(transitions: &[[u16; TURNS]]) -> Vec<u8> {
    let mut distances = vec![u8::MAX; transitions.len()];
    distances[0] = 0;
    let mut queue = VecDeque::from([0]);
    while let Some(rank) = queue.pop_front() {
        for next in transitions[rank].map(usize::from) {
            if distances[next] == u8::MAX {
                distances[next] = distances[rank] + 1;
                queue.push_back(next);
            }
        }
    }
    distances
}

/// Of the shortest solutions, the first in the order of [`Turn::ALL`].
pub fn shortest(cube: &Cube) -> Solution {
    (0..=DIAMETER)
        .find_map(|length| exactly(cube, &[Turn::ALL; DIAMETER][..length]))
        .expect("no state is further away than the diameter")
}

/// A solution with one move for each of `choices`, which give the order to try the turns in.
/// It never turns a face twice running.
pub fn exactly(cube: &Cube, choices: &[[Turn; TURNS]]) -> Option<Solution> {
    match choices {
        [] => (*cube == Cube::SOLVED).then_some(Solution::EMPTY),
        _ => BOUNDS.extend(Point::of(cube), &Solution::EMPTY, choices),
    }
}

impl Bounds {
    fn extend(&self, from: Point, path: &Solution, choices: &[[Turn; TURNS]]) -> Option<Solution> {
        let Some((turns, later)) = choices.split_first() else {
            return Some(*path);
        };
        let last_face = path.last().map(|turn| turn.face());
        let mut fresh = turns.iter().filter(|turn| Some(turn.face()) != last_face);
        fresh.find_map(|&turn| {
            let next = self.transitions.turned(from, turn);
            let bound = self.permutation[usize::from(next.permutation)]
                .max(self.twist[usize::from(next.twist)]);
            if usize::from(bound) > later.len() {
                return None;
            }
            self.extend(next, &path.with(turn)?, later)
        })
    }
}

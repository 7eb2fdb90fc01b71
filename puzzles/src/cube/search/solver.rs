//! Shortest solutions in half turns: by search for a few cubes, from a table for many.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::coordinates::{Point, TRANSITIONS};
use super::{Atlas, Rules, Target, deepening};
use crate::cube::{Cube, DIAMETER, Solution, Turn};

/// Searching for this many cubes takes about as long as building the table.
const WORTH_A_TABLE: usize = 400;
/// Cubes that walk through the table side by side, so that their cache misses overlap.
const LANES: usize = 256;

/// Solves cubes, from any number of threads. A cube's solution never depends on the batch.
#[derive(Default)]
pub struct Solver {
    asked: AtomicUsize,
    /// By state, an index into [`Turn::ALL`]; out of range for the solved cube.
    best_turns: OnceLock<Vec<u8>>,
}

impl Solver {
    /// A shortest solution for each cube.
    pub fn solve(&self, cubes: &[Cube]) -> Vec<Solution> {
        let asked = self.asked.fetch_add(cubes.len(), Ordering::Relaxed) + cubes.len();
        if asked < WORTH_A_TABLE {
            return cubes.iter().map(deepening::shortest).collect();
        }
        let best_turns = (self.best_turns)
            .get_or_init(|| Atlas::new(&Rules::default(), &Target::solved()).best_turns());
        let mut solutions = vec![Solution::EMPTY; cubes.len()];
        for (cubes, solutions) in cubes.chunks(LANES).zip(solutions.chunks_mut(LANES)) {
            walk(best_turns, cubes, solutions);
        }
        solutions
    }
}

fn walk(best_turns: &[u8], cubes: &[Cube], solutions: &mut [Solution]) {
    let transitions = &*TRANSITIONS;
    let mut points: Vec<Point> = cubes.iter().map(Point::of).collect();
    let mut turns = [0; LANES];
    for _ in 0..DIAMETER {
        // A loop of its own has no branch that waits for a lookup.
        for (turn, point) in turns.iter_mut().zip(&points) {
            *turn = best_turns[point.index()];
        }
        for ((turn, point), solution) in turns.iter().zip(&mut points).zip(&mut *solutions) {
            if let Some(&turn) = Turn::ALL.get(usize::from(*turn)) {
                *point = transitions.turned(*point, turn);
                solution.push(turn);
            }
        }
    }
}

//! Shortest solutions in half turns: by search for a few cubes, from a table for many.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::coordinates::{Point, TRANSITIONS};
use super::deepening;
use super::flood::{Entry, half_turns};
use crate::cube2::{Cube, STATES, Solution};

/// Searching for this many cubes takes about as long as building the table.
const WORTH_A_TABLE: usize = 400;
/// Cubes that walk through the table side by side, so that their cache misses overlap.
const LANES: usize = 256;

/// Solves cubes, from any number of threads. A cube's solution never depends on the batch.
#[derive(Default)]
pub struct HalfTurnSolver {
    asked: AtomicUsize,
    table: OnceLock<Vec<u8>>,
}

impl HalfTurnSolver {
    /// The size of its table.
    pub const BYTES: usize = STATES;

    /// A shortest solution for each cube.
    pub fn solve(&self, cubes: &[Cube]) -> Vec<Solution> {
        let asked = self.asked.fetch_add(cubes.len(), Ordering::Relaxed) + cubes.len();
        if asked < WORTH_A_TABLE {
            return cubes.iter().map(deepening::shortest).collect();
        }
        let table = self.table.get_or_init(half_turns);
        let mut solutions = vec![Solution::EMPTY; cubes.len()];
        for (cubes, solutions) in cubes.chunks(LANES).zip(solutions.chunks_mut(LANES)) {
            walk(table, cubes, solutions);
        }
        solutions
    }
}

fn walk(table: &[u8], cubes: &[Cube], solutions: &mut [Solution]) {
    let transitions = &*TRANSITIONS;
    let mut walking = Vec::from_iter(cubes.iter().map(Point::of).zip(0_u32..));
    let mut entries = [0; LANES];
    while !walking.is_empty() {
        // These loops have no branch that waits for a lookup, or that asks who has arrived.
        for (entry, (point, _)) in entries.iter_mut().zip(&walking) {
            *entry = table[point.index()];
        }
        let mut count = 0;
        for at in 0..walking.len() {
            let entry = entries[at];
            (entries[count], walking[count]) = (entry, walking[at]);
            count += usize::from(entry.turn().is_some());
        }
        walking.truncate(count);
        for (turn, (point, lane)) in
            entries.iter().filter_map(|entry| entry.turn()).zip(&mut walking)
        {
            *point = transitions.turned(*point, turn);
            solutions[*lane as usize].push(turn);
        }
    }
}

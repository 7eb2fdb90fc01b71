//! Shortest solutions on the CPU, from a table that grows only as far as questions require.

use std::ops::RangeBounds;

use super::{Line, Puzzle, Unsolvable};
use crate::arrange::Arrangements;
use crate::search::{Distances, Indexed, Space, UNREACHED};

impl Space for Puzzle {
    type State = Line;

    fn moves(&self) -> usize {
        Puzzle::moves(*self).len()
    }

    fn after(&self, line: &Line, start: usize) -> Option<Line> {
        Some(line.reversed(self.span(start as u8)))
    }
}

impl Indexed for Puzzle {
    fn size(&self) -> usize {
        self.arrangements()
    }

    fn index(&self, line: &Line) -> usize {
        line.rank()
    }
}

/// Shortest solutions for one puzzle. What it learns from one line serves the next.
#[derive(Clone, Debug)]
pub struct LineSolver {
    puzzle: Puzzle,
    table: Distances<Puzzle>,
}

impl LineSolver {
    /// A solver that knows only the goal so far.
    pub fn new(puzzle: Puzzle) -> LineSolver {
        LineSolver { puzzle, table: Distances::new(puzzle, vec![puzzle.goal()]) }
    }

    /// The first in numeric order of the shortest solutions.
    ///
    /// # Panics
    /// If the line has another length than the puzzle.
    pub fn solve(&mut self, line: Line) -> Result<Vec<u8>, Unsolvable> {
        assert_eq!(line.numbers().len(), self.puzzle.length());
        if let Some(cause) = self.puzzle.why_unsolvable(line) {
            return Err(cause);
        }
        while self.table.get(&line) == UNREACHED {
            if !self.table.widen() {
                return Err(Unsolvable::Unreachable(self.census().iter().sum()));
            }
        }
        Ok(self.table.descend(line).map(|start| start as u8).collect())
    }

    /// Generates the whole subgroup, and counts its lines by their distance from the goal.
    pub fn census(&mut self) -> &[usize] {
        while self.table.widen() {}
        self.table.counts()
    }

    /// Every line whose distance from the goal lies in `distances`, in dictionary order.
    pub fn lines_at(&mut self, distances: impl RangeBounds<usize>) -> Vec<Line> {
        self.census();
        let goal = self.puzzle.goal();
        let mut all = Arrangements::permutations(goal.numbers().to_vec(), self.puzzle.length());
        let mut lines = Vec::new();
        for &distance in self.table.bytes() {
            if let Some(next) = all.advance()
                && distance != UNREACHED
                && distances.contains(&usize::from(distance))
            {
                lines.push(Line::unchecked(next.chosen));
            }
        }
        lines
    }
}

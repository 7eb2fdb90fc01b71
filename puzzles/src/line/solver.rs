//! Breadth-first search on the CPU, outward from the goal and only as far as questions require.

use std::ops::RangeBounds;

use super::{Line, Moves, Puzzle, Unsolvable};
use crate::arrange::Arrangements;

const UNREACHED: u8 = u8::MAX;

/// Shortest solutions for one puzzle. What it learns from one line serves the next.
#[derive(Clone, Debug)]
pub struct Solver {
    puzzle: Puzzle,
    /// The distance from the goal, by rank.
    distances: Vec<u8>,
    /// The lines at the greatest distance so far; none once the whole subgroup is known.
    frontier: Vec<Line>,
    counts: Vec<usize>,
}

impl Solver {
    /// A solver that knows only the goal so far.
    pub fn new(puzzle: Puzzle) -> Solver {
        let mut distances = vec![UNREACHED; puzzle.arrangements()];
        distances[puzzle.goal().rank()] = 0;
        Solver { puzzle, distances, frontier: vec![puzzle.goal()], counts: vec![1] }
    }

    /// The first in numeric order of the shortest solutions.
    ///
    /// # Panics
    /// If the line has another length than the puzzle.
    pub fn solve(&mut self, mut line: Line) -> Result<Moves, Unsolvable> {
        let puzzle = self.puzzle;
        assert_eq!(line.numbers().len(), puzzle.length());
        if let Some(obstacle) = puzzle.obstacle(line) {
            return Err(obstacle);
        }
        while self.distance(line) == UNREACHED {
            if !self.widen() {
                return Err(Unsolvable::Unreachable(self.counts.iter().sum()));
            }
        }
        let descend = || {
            let mut neighbours = puzzle.moves().map(|m| (m, puzzle.apply(line, &[m])));
            let (start, next) =
                neighbours.find(|&(_, n)| self.distance(n) < self.distance(line))?;
            line = next;
            Some(start)
        };
        Ok(std::iter::from_fn(descend).collect())
    }

    /// Generates the whole subgroup, and counts its lines by their distance from the goal.
    pub fn census(&mut self) -> &[usize] {
        while self.widen() {}
        &self.counts
    }

    /// Every line whose distance from the goal lies in `distances`, in dictionary order.
    pub fn lines_at(&mut self, distances: impl RangeBounds<usize>) -> Vec<Line> {
        self.census();
        let goal = self.puzzle.goal();
        let mut all = Arrangements::permutations(goal.numbers().to_vec(), self.puzzle.length());
        let mut lines = Vec::new();
        for &distance in &self.distances {
            if let Some(next) = all.advance()
                && distance != UNREACHED
                && distances.contains(&usize::from(distance))
            {
                lines.push(Line::unchecked(next.chosen));
            }
        }
        lines
    }

    fn distance(&self, line: Line) -> u8 {
        self.distances[line.rank()]
    }

    /// Finds the lines that are one move further out, and says whether there were any.
    fn widen(&mut self) -> bool {
        let distance = self.counts.len() as u8;
        for line in std::mem::take(&mut self.frontier) {
            for start in self.puzzle.moves() {
                let next = line.reversed(self.puzzle.span(start));
                let known = &mut self.distances[next.rank()];
                if *known == UNREACHED {
                    *known = distance;
                    self.frontier.push(next);
                }
            }
        }
        let widened = !self.frontier.is_empty();
        if widened {
            self.counts.push(self.frontier.len());
        }
        widened
    }
}

//! The moves that a search tries, and which sequences of them are worth trying.

use itertools::Itertools;

use crate::model::Mechanism;

/// Some of a mechanism's moves, numbered anew.
pub struct Steps {
    /// Each step's index among the mechanism's moves.
    pub moves: Vec<usize>,
    generators: Vec<usize>,
    /// For each step, the most that may stand in a row.
    longest_runs: Vec<usize>,
    /// By generator.
    commute: Vec<Vec<bool>>,
    /// By the last step, then the next.
    follows: Vec<bool>,
    /// What may follow each step, and lastly what may come first.
    next: Vec<Vec<usize>>,
    /// About how many steps may follow one.
    pub branching: f64,
}

impl Steps {
    pub fn new(mechanism: &Mechanism, moves: Vec<usize>) -> Steps {
        let generators = moves.iter().map(|&index| mechanism.moves[index].generator).collect_vec();
        let amounts = moves.iter().map(|&index| mechanism.moves[index].amount).collect_vec();
        let orders = generators.iter().map(|&g| mechanism.generators[g].order).collect_vec();
        // In another order, the same moves may pass through a forbidden state.
        let may_reorder = mechanism.illegal.is_empty();
        let row = |row: &Vec<bool>| row.iter().map(|&commute| commute && may_reorder).collect();
        let commute: Vec<Vec<bool>> = mechanism.commute.iter().map(row).collect();

        let steps = 0..moves.len();
        let power = |step: usize, amount: i32| (generators[step], amount.rem_euclid(orders[step]));
        let single = steps.clone().flat_map(|step| [power(step, 0), power(step, amounts[step])]);
        let mut made: foldhash::HashSet<_> = single.collect();
        let pairs = steps.clone().cartesian_product(steps.clone());
        let follows = pairs.map(|(last, step)| match (generators[last], generators[step]) {
            (a, b) if a == b => made.insert(power(step, amounts[last] + amounts[step])),
            (a, b) => a < b || !commute[a][b],
        });
        let follows = follows.collect_vec();
        let rows = follows.chunks(moves.len().max(1));
        let next = rows.map(|row| row.iter().positions(|&follows| follows).collect());
        let next = next.chain([steps.collect()]).collect();
        let longest_runs = orders.iter().map(|&order| (order as usize / 2).max(1)).collect();
        let mut steps =
            Steps { moves, generators, longest_runs, commute, follows, next, branching: 1.0 };
        let counts = steps.sequences().take(5).collect_vec();
        steps.branching = (counts[4] / counts[2]).sqrt().max(1.0);
        steps
    }

    /// Stands for the last step where there is none.
    pub fn none(&self) -> usize {
        self.moves.len()
    }

    #[inline]
    pub fn follows(&self, last: usize, step: usize) -> bool {
        self.follows[last * self.moves.len() + step]
    }

    #[inline]
    pub fn after(&self, last: usize) -> &[usize] {
        &self.next[last]
    }

    /// How many sequences there are of each length from 0 on.
    pub fn sequences(&self) -> impl Iterator<Item = f64> {
        let by_last = std::iter::successors(Some(vec![1.0; self.next.len()]), |shorter| {
            let sum = |next: &Vec<usize>| next.iter().map(|&step| shorter[step]).sum();
            Some(self.next.iter().map(sum).collect())
        });
        by_last.map(|counts| counts[self.none()])
    }

    /// Whether a path is the one that stands for all its reorderings, and never turns the long
    /// way round. [`Steps::follows`] sees only to neighbours.
    pub fn is_canonical(&self, path: &[usize]) -> bool {
        path.iter().enumerate().all(|(place, &step)| {
            let own = self.generators[step];
            let earlier = path[..place].iter().rev().map(|&step| self.generators[step]);
            let mut passed = earlier.take_while(|&other| other == own || self.commute[own][other]);
            passed.clone().filter(|&other| other == own).count() < self.longest_runs[step]
                && passed.all(|other| other <= own)
        })
    }

    /// Whether a turn of `generator` could be moved to either end of a path.
    pub fn is_at_an_end(&self, generator: usize, path: &[usize]) -> bool {
        let generators = path.iter().map(|&step| self.generators[step]);
        let blocks = |&other: &usize| other == generator || !self.commute[generator][other];
        [generators.clone().find(blocks), generators.rev().find(blocks)].contains(&Some(generator))
    }
}

//! The states of a measurement.

use itertools::Itertools;
use permafrost_puzzles::cube2::search::HalfTurnSolver;
use permafrost_puzzles::cube2::{Cube, Solution, Turn, solves, spell_out};
use permafrost_puzzles::cube3::Cubie;
use permafrost_puzzles::model::Mechanism;
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use crate::solve::Search;
use crate::{Error, Puzzle, Watch};

const WALK_LENGTH: usize = 100;

/// Random states of one puzzle.
#[derive(Default)]
pub struct Cases {
    /// Each as a user would write it.
    pub lines: Vec<String>,
    /// The length of each one's shortest solution, where drawing it has shown that.
    pub shortest: Option<Vec<usize>>,
    /// A 2x2x2's pieces, on which a million answers replay in a second.
    cubes: Vec<Cube>,
}

impl Cases {
    /// Uniformly random 2x2x2 cubes, each as a shortest scramble.
    pub fn cubes(count: usize, seed: u64) -> Cases {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let cubes = (0..count).map(|_| Cube::random(&mut rng)).collect_vec();
        let solutions = HalfTurnSolver::default().solve(&cubes);
        let shortest = Some(solutions.iter().map(|solution| solution.len()).collect());
        Cases { lines: solutions.iter().map(undone).collect(), shortest, cubes }
    }

    /// Uniformly random states of any puzzle, each as the CPU's solution undone.
    pub fn scrambles(
        search: &Search,
        count: usize,
        seed: u64,
        watch: &Watch,
    ) -> Result<Cases, Error> {
        let (mut rng, task) = (ChaCha8Rng::seed_from_u64(seed), watch.task("drawing states"));
        let draw = |drawn: usize| {
            task.progress(drawn as u64, count as u64);
            search.scramble(&mut rng, watch)
        };
        Ok(Cases { lines: (0..count).map(draw).try_collect()?, ..Cases::default() })
    }

    /// Uniformly random 3x3x3 cubes as stickers, which give no hint of a solution.
    pub fn stickers(cube: &Puzzle, count: usize, seed: u64) -> Cases {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let draw = |_| cube.0.stickers(&cube.0.with_cubies(&Cubie::random(&mut rng)));
        Cases { lines: (0..count).filter_map(draw).collect(), ..Cases::default() }
    }

    /// Long random sequences, which need no solver to make.
    pub fn walks(puzzle: &Puzzle, count: usize, seed: u64) -> Result<Cases, Error> {
        let (mechanism, mut rng) = (puzzle.0.mechanism(), ChaCha8Rng::seed_from_u64(seed));
        let lines: Option<Vec<_>> = (0..count).map(|_| walk(&mechanism, &mut rng)).collect();
        let lines = lines.ok_or_else(|| Error::bad_input("no move changes this puzzle"))?;
        Ok(Cases { lines, ..Cases::default() })
    }

    /// Whether `text` solves a case, or `None` if it is not a sequence of the puzzle's moves.
    pub fn replay(&self, puzzle: &Puzzle, index: usize, text: &str) -> Option<bool> {
        let Some(cube) = self.cubes.get(index) else {
            let start = puzzle.state(&self.lines[index]).ok()?;
            return Some(puzzle.0.is_solved(&puzzle.after(&start, text).ok()?));
        };
        let turn = |word| Turn::ALL.into_iter().find(|turn| turn.name() == word);
        Some(solves(&text.split_whitespace().map(turn).collect::<Option<Vec<_>>>()?, cube))
    }

    /// Whether a case is known to need no moves.
    pub fn is_solved(&self, index: usize) -> bool {
        self.shortest.as_ref().is_some_and(|lengths| lengths[index] == 0)
    }

    /// Fails if a case's shortest solution is known, and has another length.
    pub fn check_length(&self, index: usize, length: usize, who: &str) -> Result<(), Error> {
        match self.shortest.as_ref().map(|lengths| lengths[index]) {
            Some(shortest) if shortest != length => Err(Error::tool(format!(
                "{who} takes {length} moves for {}, but the CPU takes {shortest}",
                self.lines[index]
            ))),
            _ => Ok(()),
        }
    }
}

/// The solved cube needs a scramble too: a blank line would get no answer.
fn undone(solution: &Solution) -> String {
    let undone = solution.iter().rev().map(|turn| turn.inverse()).collect_vec();
    spell_out(if undone.is_empty() { &[Turn::ALL[1]; 2][..] } else { &undone })
}

/// Legal moves that leave the puzzle unsolved, since twsearch prints nothing for a solved one.
fn walk(mechanism: &Mechanism, rng: &mut impl Rng) -> Option<String> {
    let (mut pieces, mut path) = (mechanism.goal.clone(), Vec::new());
    // A length of one parity would never reach half of some puzzles' states.
    let length = WALK_LENGTH + usize::from(rng.random::<bool>());
    let moves = (0..mechanism.moves.len()).collect_vec();
    for _ in 0..100 * WALK_LENGTH {
        let index = *moves.choose(rng)?;
        let next = mechanism.turned(&pieces, index);
        if !mechanism.illegal.iter().any(|illegal| next[illegal.slot].kind == illegal.kind) {
            pieces = next;
            path.push(index);
        }
        if path.len() >= length && pieces != mechanism.goal {
            return Some(mechanism.spell(&path));
        }
    }
    None
}

//! Any puzzle, solved and explained by group theory, on the CPU.
//!
//! ```
//! use permafrost::group::{Group, Method};
//!
//! let twiddle: permafrost::Puzzle = "3x3n2:7,6,2,1,4,3,8,5,9".parse()?;
//! let mut group = Group::new(&twiddle, &permafrost::Watch::default())?;
//! assert_eq!(group.solve(twiddle.start(), Method::Auto)?.length, 6);
//! assert_eq!(group.info()?.states.to_string(), "362880");
//! # Ok::<(), permafrost::Error>(())
//! ```

use permafrost_puzzles::group;
pub use permafrost_puzzles::group::{
    Analysis, Commutator, Cycle, Info, Method, OrbitInfo, Solution, Step, StepKind, ThreeCycles,
};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::solve::{Options, Search};
use crate::{Error, Puzzle, State, Watch};

/// A puzzle with its orbits and commutators worked out. Make one, and solve many states with it.
pub struct Group {
    group: group::Group,
    watch: Watch,
}

impl Group {
    /// Discovers the puzzle's commutators. The watch follows this call and the later ones.
    pub fn new(puzzle: &Puzzle, watch: &Watch) -> Result<Group, Error> {
        Ok(Group {
            group: group::Group::new((*puzzle.0).clone(), watch.into())?,
            watch: watch.clone(),
        })
    }

    /// The puzzle's name.
    pub fn name(&self) -> &str {
        self.group.puzzle().name()
    }

    /// Solves a state of the puzzle, or says why nothing can.
    pub fn solve(&mut self, state: &State, method: Method) -> Result<Solution, Error> {
        Ok(self.group.solve(state, method, &self.watch)?)
    }

    /// Order, orbits and invariants.
    pub fn info(&self) -> Result<Info, Error> {
        Ok(self.group.info(&self.watch)?)
    }

    /// For each orbit, its `count` shortest pure 3-cycles and as many twists.
    pub fn commutators(&self, count: usize) -> Vec<Commutator> {
        self.group.commutators(count)
    }
}

/// The cycles, twists, parities and order of a sequence.
pub fn analyze(puzzle: &Puzzle, moves: &str) -> Result<Analysis, Error> {
    Ok(puzzle.0.analyze(moves)?)
}

/// Scrambles without end: for the 3x3x3 short ones to uniformly random states, and for other puzzles
/// long sequences of random moves. One seed always gives the same ones.
pub fn scrambles(puzzle: &Puzzle, seed: u64) -> impl Iterator<Item = String> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let is_rubik = puzzle.0.cube_size() == Some(3);
    let search = is_rubik.then(|| Search::new(puzzle, Options::default()));
    std::iter::from_fn(move || match &search {
        Some(search) => search.as_ref().ok()?.scramble(&mut rng, &Watch::default()).ok(),
        None => Some(puzzle.0.scramble(&mut rng)),
    })
}

impl From<group::Error> for Error {
    fn from(error: group::Error) -> Error {
        match error {
            group::Error::Puzzle(error) => error.into(),
            group::Error::Stopped(stopped) => stopped.into(),
            group::Error::WrongAnswer => Error::tool(error),
        }
    }
}

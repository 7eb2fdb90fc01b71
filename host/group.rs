//! Any puzzle, solved and explained by group theory, on the CPU.
//!
//! ```
//! use permafrost::group::{Group, Method};
//!
//! let twiddle: permafrost::Puzzle = "3x3n2:7,6,2,1,4,3,8,5,9".parse()?;
//! let mut group = Group::new(&twiddle, &permafrost::Watch::default())?;
//! let (answer, _steps) = group.solve(twiddle.start(), Method::Auto)?;
//! assert_eq!(answer.best.length(), 6);
//! assert_eq!(group.states()?.to_string(), "362880");
//! # Ok::<(), permafrost::Error>(())
//! ```

use permafrost_puzzles::group::{self, BigUint, Solution};
pub use permafrost_puzzles::group::{Cycle, Method, OrbitInfo, Step, StepKind, ThreeCycles};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::solve::{Answer, Options, Search};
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

    /// Solves a state of the puzzle, or says why nothing can. The answer is the steps run together
    /// and cancelled.
    pub fn solve(&mut self, state: &State, method: Method) -> Result<(Answer, Vec<Step>), Error> {
        let Solution { moves, length, optimal, steps } =
            self.group.solve(state, method, &self.watch)?;
        Ok((Answer::new(moves, length, optimal), steps))
    }

    /// The states that moves can reach and that can be told apart, however a cube is held.
    pub fn states(&self) -> Result<BigUint, Error> {
        Ok(self.group.states(&self.watch)?)
    }

    /// The same if no two pieces were alike.
    pub fn labelled_states(&self) -> Result<BigUint, Error> {
        Ok(self.group.labelled_states(&self.watch)?)
    }

    /// The orbits that move.
    pub fn orbits(&self) -> Vec<OrbitInfo> {
        self.group.orbits()
    }

    /// The laws of parity and twist that every reachable state obeys.
    pub fn invariants(&self) -> Vec<String> {
        self.group.invariants()
    }

    /// The 3-cycles that sort all the orbits that have them, if no two pieces are alike.
    pub fn three_cycles(&self) -> ThreeCycles {
        self.group.three_cycles()
    }

    /// Each orbit's name, with its `count` shortest pure 3-cycles and as many twists.
    pub fn commutators(&self, count: usize) -> Vec<(String, Vec<Step>)> {
        self.group.commutators(count)
    }
}

/// A sequence's order, and the cycles of the pieces that it moves or twists, orbit by orbit.
pub fn analyze(puzzle: &Puzzle, moves: &str) -> Result<(BigUint, Vec<Cycle>), Error> {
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

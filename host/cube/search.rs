//! The general search, with the 2x2x2 filled in.

use std::ops::Deref;

use permafrost_hdl::board::Fpga;
use permafrost_hdl::protocol::Identity;

use crate::engines::EngineId;
use crate::solve::{self, Answer, Options, Start};
use crate::solver::{Compute, Deliver, Question};
use crate::{Chip, Error, Puzzle, Watch};

/// A [`solve::Search`] of the 2x2x2: by default for a shortest solution, in half turns of U, R
/// and F. On a chip it uses only the 2x2x2's own engine, and its register holds
/// [`Facelets`](super::Facelets).
///
/// ```
/// use permafrost::cube::{Cube, Search};
/// use permafrost::{Device, Settings, Solver, solve::Options};
///
/// let mut all_shortest = Options::default();
/// all_shortest.slack = Some(0.0);
/// let mut solver = Solver::new(Settings::new(Device::Cpu));
/// let found = solver.solve(&mut Search::new(all_shortest)?, "R2 U2 R2".parse::<Cube>()?)?;
/// assert_eq!(found.solution.others[0].moves(), "R2 U2 R2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Search(pub(super) solve::Search);

impl Search {
    /// Refuses options that do not suit the 2x2x2.
    pub fn new(options: Options) -> Result<Search, Error> {
        let mut search = solve::Search::new(&Search::cube(), options)?;
        search.keeps_to_cube_engine = true;
        Ok(Search(search))
    }

    /// The 2x2x2, from which to choose moves or a pattern.
    pub fn cube() -> Puzzle {
        "2x2x2".parse().expect("it is built in")
    }
}

impl Default for Search {
    fn default() -> Search {
        Search::new(Options::default()).expect("the default options suit every puzzle")
    }
}

impl Deref for Search {
    type Target = solve::Search;

    fn deref(&self) -> &solve::Search {
        &self.0
    }
}

impl From<Search> for solve::Search {
    fn from(search: Search) -> solve::Search {
        search.0
    }
}

impl Question for Search {
    type Puzzle = Start;
    type Solution = Answer;
}

impl Compute<Start, Answer> for Search {
    fn engine(&self) -> EngineId {
        self.0.engine()
    }

    fn screen(&mut self, start: &Start) -> Result<(), Error> {
        self.0.screen(start)
    }

    fn unsupported(&self, start: &Start, chip: Option<&Identity>) -> Option<String> {
        self.0.unsupported(start, chip)
    }

    fn cycles(&self, start: &Start, fpga: Fpga) -> u64 {
        self.0.cycles(start, fpga)
    }

    fn on_chip(
        &mut self,
        chip: &mut Chip,
        starts: &[Start],
        watch: &Watch,
        deliver: Deliver<Answer>,
    ) -> Result<(), Error> {
        self.0.on_chip(chip, starts, watch, deliver)
    }

    fn on_cpu(
        &mut self,
        starts: &[Start],
        watch: &Watch,
        deliver: Deliver<Answer>,
    ) -> Result<(), Error> {
        self.0.on_cpu(starts, watch, deliver)
    }
}

//! Solves a second, with every answer checked.

mod cases;
mod chip;
mod definition;
mod families;
mod figures;
mod plans;
mod programs;

use std::sync::OnceLock;

pub use figures::{Latency, Throughput};

use self::cases::Cases;
use crate::input::read_text;
use crate::solve::{Options, Search};
use crate::{Error, Puzzle};

/// Times a chip, the `permafrost` command or a peer on random states of one puzzle.
///
/// ```no_run
/// use permafrost::{Device, Settings, bench::Bench, solve::Options};
///
/// let settings = Settings::new(Device::Verilator);
/// let bench = Bench::of("skewb", Options::default())?.count(1_000);
/// let measured = bench.chip(&settings, &bench.search().design(&settings)?, None)?;
/// println!("{:.0} solves a second", measured.solves_per_second);
/// # Ok::<(), permafrost::Error>(())
/// ```
pub struct Bench {
    search: Search,
    /// The puzzle's name, unless a file defines it.
    name: Option<String>,
    /// The text of that file.
    file: String,
    count: Option<usize>,
    seed: u64,
    /// The states that programs are timed on.
    for_programs: OnceLock<Cases>,
    /// The lengths of the `permafrost` command's answers to those, once it has been timed.
    our_lengths: OnceLock<Vec<usize>>,
}

impl Bench {
    /// So many 2x2x2 cubes. With one seed, a larger count gives the same cubes and then more.
    pub fn new(count: u32, seed: u64) -> Bench {
        Bench::of("2x2x2", Options::default()).expect("it is built in").count(count).seed(seed)
    }

    /// Takes a puzzle as [`Puzzle::open`] does, and the question to ask about it.
    pub fn of(puzzle: &str, options: Options) -> Result<Bench, Error> {
        let name = puzzle.parse::<Puzzle>().is_ok().then(|| puzzle.to_owned());
        let search = Search::new(&Puzzle::open(puzzle)?, options)?;
        let file = if name.is_some() { String::new() } else { read_text(puzzle.as_ref())? };
        let (count, seed, for_programs, our_lengths) = Default::default();
        Ok(Bench { search, name, file, count, seed, for_programs, our_lengths })
    }

    /// Sets the number of states. By default there are enough for some seconds on a CPU, or a
    /// minute or so in a simulator.
    pub fn count(self, count: u32) -> Bench {
        Bench { count: Some(count as usize), ..self.undrawn() }
    }

    /// Chooses the states. The default is 0.
    pub fn seed(self, seed: u64) -> Bench {
        Bench { seed, ..self.undrawn() }
    }

    /// The question that is asked.
    pub fn search(&self) -> &Search {
        &self.search
    }

    fn undrawn(self) -> Bench {
        Bench { for_programs: OnceLock::new(), our_lengths: OnceLock::new(), ..self }
    }

    /// Whether the moves or the goal are not the whole puzzle's.
    fn is_cut(&self) -> bool {
        self.search.options().moves.is_some() || self.search.options().goal.is_some()
    }

    fn is_whole_cube(&self, size: usize) -> bool {
        self.search.puzzle().cube_size() == Some(size) && !self.is_cut()
    }
}

//! Timing a compiled engine.

use std::time::Duration;

use itertools::Itertools;
use permafrost_hdl::design::Design;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::cases::{Throughput, Timed};
use crate::backend::{Question, Wanted};
use crate::solve::Search;
use crate::{Error, Settings, State, Watch};

/// Uniformly random states of any puzzle, each with the length of the CPU's solution.
///
/// ```no_run
/// use permafrost::solve::{Options, Search};
/// use permafrost::{Device, Settings, bench::PuzzleBench};
///
/// let settings = Settings::new(Device::Verilator);
/// let search = Search::new(&"skewb".parse()?, Options::default())?;
/// let design = search.design(&settings)?;
/// let measured = PuzzleBench::new(search, (1000, 0), &settings)?.chip(&settings, &design, None)?;
/// println!("{:.0} solves a second", measured.solves_per_second);
/// # Ok::<(), permafrost::Error>(())
/// ```
pub struct PuzzleBench {
    search: Search,
    scrambles: Vec<String>,
    states: Vec<State>,
}

/// About what a 2x2x2 takes at the pins, at the usual rate.
const CUBE_CYCLES: u64 = 500;

impl Search {
    /// How many random states keep the engine of `design` as busy as so many 2x2x2 cubes would.
    #[doc(hidden)]
    pub fn as_costly_as(&self, cubes: u32, design: &Design, watch: &Watch) -> Result<u32, Error> {
        let cycles = self.compiled()?.engine(design.board, watch)?.plan().expected.cycles;
        Ok((u64::from(cubes) * CUBE_CYCLES / cycles.max(CUBE_CYCLES)).max(1) as u32)
    }
}

impl PuzzleBench {
    /// Draws `count` states, and solves them on the CPU.
    pub fn new(
        search: Search,
        (count, seed): (u32, u64),
        settings: &Settings,
    ) -> Result<Self, Error> {
        let (mut rng, task) =
            (ChaCha8Rng::seed_from_u64(seed), settings.watch.task("drawing states"));
        let draw = |drawn: u32| {
            task.progress(drawn.into(), count.into());
            search.scramble(&mut rng, &settings.watch)
        };
        let scrambles: Vec<String> = (0..count).map(draw).try_collect()?;
        let states = scrambles.iter().map(|scramble| search.state(scramble)).try_collect()?;
        Ok(PuzzleBench { search, scrambles, states })
    }

    /// As [`Bench::chip`](super::Bench::chip). No answer may be longer than the CPU's.
    pub fn chip(
        &mut self,
        settings: &Settings,
        design: &Design,
        round_trip: Option<Duration>,
    ) -> Result<Throughput, Error> {
        let PuzzleBench { search, scrambles, states } = self;
        let (mut timed, watch) = (Timed::open(settings, design, round_trip)?, &settings.watch);
        if let Wanted::Made(recipe) = search.engine() {
            recipe.check(timed.chip.identity())?;
        }
        // A board may have to be sent its tables first.
        let solved = search.state("")?;
        search.on_chip(&mut timed.chip, &[solved], watch, &mut |answer, _| answer.map(drop))?;

        let task = watch.task("solving");
        let (started, mut answered, mut all_cycles) = (timed.chip.elapsed(), 0, 0.0);
        search.on_chip(&mut timed.chip, states, watch, &mut |answer, cycles| {
            let (length, scramble) = (answer?.best.length(), &scrambles[answered]);
            let cycles = cycles.filter(|_| length <= scramble.split_whitespace().count());
            let missed = || Error::tool(format!("the chip found no shortest answer to {scramble}"));
            all_cycles += cycles.ok_or_else(missed)?;
            answered += 1;
            task.progress(answered as u64, states.len() as u64);
            Ok(watch.check()?)
        })?;
        Ok(timed.throughput(started, states.len(), all_cycles))
    }
}

//! Timing the engine of any puzzle.

use std::time::Duration;

use itertools::Itertools;
use permafrost_hdl::{board::Fpga, design::Design};
use permafrost_sim::{SimulatedBoard, Simulator};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::timing::{Latency, Throughput, Timed};
use crate::solve::{Search, Start};
use crate::solver::Compute;
use crate::{Chip, Device, Error, Settings, Watch};

/// Uniformly random states of any puzzle, each with the length of the CPU's solution.
///
/// ```no_run
/// use permafrost::solve::{Options, Search};
/// use permafrost::{Device, Settings, bench::PuzzleBench};
///
/// let settings = Settings::new(Device::Verilator);
/// let search = Search::new(&"skewb".parse()?, Options::default())?;
/// let design = search.design(&settings)?;
/// let measured = PuzzleBench::new(search, (None, 0), &settings)?.chip(&settings, &design, None)?;
/// println!("{:.0} solves a second", measured.solves_per_second);
/// # Ok::<(), permafrost::Error>(())
/// ```
pub struct PuzzleBench {
    search: Search,
    scrambles: Vec<String>,
    states: Vec<Start>,
}

/// The clock cycles that a measurement takes, unless it is given a count.
const CYCLES: u64 = 80_000_000;
/// The same on `sim` and `bitstream`.
const SLOW_CYCLES: u64 = 500_000;
const MOST_STATES: u64 = 20_000;

impl PuzzleBench {
    /// Draws states, and solves them on the CPU. Without a `count`, there are enough to keep the
    /// device busy for a minute or so.
    pub fn new(
        search: Search,
        (count, seed): (Option<u32>, u64),
        settings: &Settings,
    ) -> Result<Self, Error> {
        let is_slow = matches!(settings.device, Device::Sim | Device::Bitstream);
        let cycles = if is_slow { SLOW_CYCLES } else { CYCLES };
        let each = search.cycles(&search.state("")?, Fpga::Up5k);
        let count = count.map_or((cycles / each).clamp(1, MOST_STATES), u64::from);
        let (mut rng, task) =
            (ChaCha8Rng::seed_from_u64(seed), settings.watch.task("drawing states"));
        let draw = |drawn: u64| {
            task.progress(drawn, count);
            search.scramble(&mut rng, &settings.watch)
        };
        let scrambles: Vec<String> = (0..count).map(draw).try_collect()?;
        let states = scrambles.iter().map(|scramble| search.state(scramble)).try_collect()?;
        Ok(PuzzleBench { search, scrambles, states })
    }

    /// As [`Bench::chip`](super::Bench::chip). No answer may be longer than the CPU's, except for
    /// the whole 3x3x3, whose cubes are sent one at a time and have a [`Latency`].
    pub fn chip(
        &mut self,
        settings: &Settings,
        design: &Design,
        round_trip: Option<Duration>,
    ) -> Result<Throughput, Error> {
        let PuzzleBench { search, scrambles, states } = self;
        let (mut timed, watch) = (Timed::open(settings, design, round_trip)?, &settings.watch);
        search.engine().number_on(timed.chip.identity())?;
        // A board may have to be sent its tables first.
        let solved = search.state("")?;
        search.on_chip(&mut timed.chip, &[solved], watch, &mut |answer, _| answer.map(drop))?;

        let is_optimal = !search.is_two_phase();
        let (task, started) = (watch.task("solving"), timed.chip.elapsed());
        let (mut lengths, mut times, mut all_cycles) = (Vec::new(), Vec::new(), 0.0);
        for batch in states.chunks(if is_optimal { states.len().max(1) } else { 1 }) {
            let sent = timed.chip.elapsed();
            search.on_chip(&mut timed.chip, batch, watch, &mut |answer, by| {
                let (length, scramble) = (answer?.best.length(), &scrambles[lengths.len()]);
                let is_short = !is_optimal || length <= scramble.split_whitespace().count();
                let missed =
                    || Error::tool(format!("the chip found no short answer to {scramble}"));
                all_cycles += by.cycles().filter(|_| is_short).ok_or_else(missed)?;
                lengths.push(length);
                task.progress(lengths.len() as u64, states.len() as u64);
                Ok(watch.check()?)
            })?;
            times.push(timed.chip.elapsed() - sent);
        }
        let mut measured = timed.throughput(started, states.len(), all_cycles);
        measured.latency = Latency::of(times, &lengths).filter(|_| !is_optimal);
        if settings.device == Device::Verilator && design.flash_tables().is_some() {
            measured.ready_seconds = Some(time_to_ready(search, design, watch)?.as_secs_f64());
        }
        Ok(measured)
    }
}

/// From the end of configuration, with blank SPRAM and a sleeping flash, to the first answer.
fn time_to_ready(search: &mut Search, design: &Design, watch: &Watch) -> Result<Duration, Error> {
    let _task = watch.task("powering up");
    let flash = design.flash_contents(&[]);
    let board = SimulatedBoard::power_up(design, Simulator::Verilator, None, &flash)?;
    let (mut chip, solved) = (Chip::connect(board)?, search.state("")?);
    search.on_chip(&mut chip, &[solved], watch, &mut |answer, _| answer.map(drop))?;
    Ok(chip.elapsed())
}

//! Timing a chip.

use std::time::Duration;

use itertools::Itertools;
use permafrost_hdl::board::Fpga;
use permafrost_sim::{SimulatedBoard, Simulator};

use super::{Bench, Cases, Latency, Throughput};
use crate::solve::Start;
use crate::solver::Compute;
use crate::toolchain::{Effort, Image};
use crate::{Chip, Design, Device, Error, Settings, Solver, Watch};

/// The clock cycles that a measurement takes, unless it is given a count.
const CYCLES: u64 = 80_000_000;
/// The same on `sim` and `bitstream`.
const SLOW_CYCLES: u64 = 500_000;
const MOST_STATES: u64 = 20_000;

impl Bench {
    /// Times a chip from the first byte of the first request to the last byte of the last reply.
    ///
    /// No answer may be longer than the CPU's, except for the whole 3x3x3, whose cubes are sent one
    /// at a time and have a [`Latency`]. A simulated design is built first, since it has no figure
    /// unless it closes timing. Only it takes a `round_trip`.
    pub fn chip(
        &self,
        settings: &Settings,
        design: &Design,
        round_trip: Option<Duration>,
    ) -> Result<Throughput, Error> {
        let (watch, mut search) = (&settings.watch, self.search.clone());
        let cases = self.cases_for_a_chip(settings)?;
        let starts: Vec<Start> = cases.lines.iter().map(|line| search.state(line)).try_collect()?;
        let (chip, fmax_mhz) = open(settings, design, round_trip)?;
        let mut solver = Solver::from(chip);
        // A board that has just been powered up must first build or load its tables.
        self.first_answer(&mut solver)?;

        let one_by_one = search.is_two_phase();
        let task = one_by_one.then(|| watch.task("timing each state"));
        let (mut lengths, mut times, mut cycles) = (Vec::new(), Vec::new(), 0.0);
        for batch in starts.chunks(if one_by_one { 1 } else { starts.len().max(1) }) {
            let sent = chip_of(&mut solver).elapsed();
            solver.solve_all(&mut search, batch.iter().cloned(), |found| {
                let (found, line) = (found?, &cases.lines[lengths.len()]);
                let length = found.solution.best.length();
                cases.check_length(lengths.len(), length, "the chip")?;
                let is_short = one_by_one || length <= line.split_whitespace().count();
                let missed = || Error::tool(format!("the chip found no short answer to {line}"));
                cycles += found.by.cycles().filter(|_| is_short).ok_or_else(missed)?;
                lengths.push(length);
                Ok::<(), Error>(())
            })?;
            times.push(chip_of(&mut solver).elapsed() - sent);
            task.iter().for_each(|task| task.progress(lengths.len() as u64, starts.len() as u64));
        }

        let chip = chip_of(&mut solver);
        let whole = Throughput::of(starts.len(), times.iter().sum());
        let mut measured = Throughput {
            chip: Some(chip.identity().clone()),
            cycles_per_solve: Some(cycles / starts.len() as f64),
            retries: Some(chip.retries()),
            fmax_mhz,
            latency: Latency::of(times, &lengths).filter(|_| one_by_one),
            ..whole
        };
        if settings.device == Device::Verilator && design.flash_tables().is_some() {
            measured.ready_seconds = Some(self.time_to_ready(design, watch)?.as_secs_f64());
        }
        Ok(measured)
    }

    fn cases_for_a_chip(&self, settings: &Settings) -> Result<Cases, Error> {
        let is_slow = matches!(settings.device, Device::Sim | Device::Bitstream);
        if self.is_whole_cube(2) {
            let count = if is_slow { 1_000 } else { MOST_STATES as usize };
            return Ok(Cases::cubes(self.count.unwrap_or(count), self.seed));
        }
        let each = self.search.cycles(&self.solved(), Fpga::Up5k);
        let count = (if is_slow { SLOW_CYCLES } else { CYCLES } / each).clamp(1, MOST_STATES);
        let count = self.count.unwrap_or(count as usize);
        Cases::scrambles(&self.search, count, self.seed, &settings.watch)
    }

    fn solved(&self) -> Start {
        self.search.puzzle().0.goal().clone().into()
    }

    fn first_answer(&self, solver: &mut Solver) -> Result<(), Error> {
        solver.solve(&mut self.search.clone(), self.solved()).map(drop)
    }

    /// From the end of configuration, with blank SPRAM and a sleeping flash, to the first answer.
    fn time_to_ready(&self, design: &Design, watch: &Watch) -> Result<Duration, Error> {
        let _task = watch.task("powering up");
        let flash = design.flash_contents(&[]);
        let board = SimulatedBoard::power_up(design, Simulator::Verilator, None, &flash)?;
        let mut solver = Solver::over(board)?;
        self.first_answer(&mut solver)?;
        Ok(chip_of(&mut solver).elapsed())
    }
}

/// The chip, and if it is simulated the frequency at which its design closes timing.
fn open(
    settings: &Settings,
    design: &Design,
    round_trip: Option<Duration>,
) -> Result<(Chip, Option<f64>), Error> {
    if !settings.device.is_simulated() {
        return Ok((settings.connect(design)?, None));
    }
    let image = Image::build(design, Effort::default(), &settings.watch)?;
    let mut board = settings.simulate(design)?;
    board.set_round_trip(round_trip.unwrap_or_default());
    Ok((Chip::connect_watched(board, &settings.watch)?, Some(image.report().fmax_mhz)))
}

fn chip_of(solver: &mut Solver) -> &mut Chip {
    solver.chip().expect("the solver was made from a chip")
}

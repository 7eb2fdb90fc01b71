//! The cubes of a measurement, and timing a chip on them.

use std::time::Duration;

use permafrost_hdl::design::Design;
use permafrost_puzzles::cube::search::Solver;
use permafrost_puzzles::cube::{Cube, Solution};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

use super::puzzle::Latency;
use crate::toolchain::{Effort, Image};
use crate::{Chip, Error, Settings};

/// Uniformly random cubes, each with a shortest solution from the CPU.
///
/// ```no_run
/// use permafrost::{Device, Settings, bench::Bench};
///
/// let settings = Settings::new(Device::Verilator);
/// let measured = Bench::new(20_000, 0).chip(&settings, &settings.design(&[])?, None)?;
/// println!("{:.0} solves a second", measured.solves_per_second);
/// # Ok::<(), permafrost::Error>(())
/// ```
pub struct Bench {
    pub(super) cubes: Vec<Cube>,
    pub(super) solutions: Vec<Solution>,
}

/// What a [`Bench`] has measured.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Throughput {
    /// The states that were solved.
    pub count: usize,
    /// Wall time or, for a simulated chip, its cycles over its clock.
    pub seconds: f64,
    /// The one over the other.
    pub solves_per_second: f64,
    /// Absent for a program.
    #[serde(flatten)]
    pub chip: Option<ChipFigures>,
    /// Where states were sent one at a time.
    #[serde(flatten)]
    pub latency: Option<Latency>,
    /// From power-up to the first answer, where a simulated chip loads tables from its flash.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ready_seconds: Option<f64>,
}

impl Throughput {
    pub(super) fn of(count: usize, time: Duration, chip: Option<ChipFigures>) -> Throughput {
        let seconds = time.as_secs_f64();
        let solves_per_second = count as f64 / seconds;
        Throughput { count, seconds, solves_per_second, chip, latency: None, ready_seconds: None }
    }
}

/// The conditions of a chip's [`Throughput`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ChipFigures {
    /// The board's name.
    pub board: String,
    /// Its clock.
    pub clock_mhz: f64,
    /// The link's speed.
    pub baud: u32,
    /// Cycles for which the engine computed.
    pub cycles_per_solve: f64,
    /// Frames that were sent again.
    pub retries: u64,
    /// Where a simulated design closes timing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fmax_mhz: Option<f64>,
    /// The USB delay that a simulation was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round_trip_ms: Option<f64>,
}

impl Bench {
    /// With one seed, a larger `count` gives the same cubes and then more.
    pub fn new(count: u32, seed: u64) -> Bench {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let cubes: Vec<Cube> = (0..count).map(|_| Cube::random(&mut rng)).collect();
        Bench { solutions: Solver::default().solve(&cubes), cubes }
    }

    /// Times a chip from the first byte of the first request to the last byte of the last reply.
    ///
    /// A simulated design is built first, since it has no figure unless it closes timing. Only it
    /// takes a `round_trip`.
    pub fn chip(
        &self,
        settings: &Settings,
        design: &Design,
        round_trip: Option<Duration>,
    ) -> Result<Throughput, Error> {
        let mut timed = Timed::open(settings, design, round_trip)?;
        let chip = &mut timed.chip;
        // A board that has just been powered up builds its table first.
        chip.solve_cube(&Cube::SOLVED)?;

        let task = settings.watch.task("solving");
        let (started, mut answered, mut cycles) = (chip.elapsed(), 0, 0.0);
        chip.solve_cubes(&self.cubes, |answer| {
            self.check_length(answered, answer.solution.len(), "the chip")?;
            answered += 1;
            cycles += answer.cycles;
            task.progress(answered as u64, self.cubes.len() as u64);
            settings.watch.check().map_err(Error::from)
        })?;
        Ok(timed.throughput(started, answered, cycles))
    }

    pub(super) fn check_length(&self, index: usize, length: usize, who: &str) -> Result<(), Error> {
        match self.solutions[index].len() {
            shortest if shortest == length => Ok(()),
            shortest => Err(Error::tool(format!(
                "{who} takes {length} moves for {}, but the CPU takes {shortest}",
                self.cubes[index].facelets()
            ))),
        }
    }
}

/// A chip that is being timed.
pub(crate) struct Timed {
    pub chip: Chip,
    fmax_mhz: Option<f64>,
    round_trip: Option<Duration>,
}

impl Timed {
    pub fn open(
        settings: &Settings,
        design: &Design,
        round_trip: Option<Duration>,
    ) -> Result<Timed, Error> {
        if !settings.device.is_simulated() {
            return Ok(Timed { chip: settings.connect(design)?, fmax_mhz: None, round_trip: None });
        }
        let image = Image::build(design, Effort::default(), &settings.watch)?;
        let mut board = settings.simulate(design)?;
        board.set_round_trip(round_trip.unwrap_or_default());
        Ok(Timed {
            chip: Chip::connect(board)?,
            fmax_mhz: Some(image.report().fmax_mhz),
            round_trip,
        })
    }

    /// The figures for `count` solves since `started`, on which the engine spent `cycles` in all.
    pub fn throughput(&self, started: Duration, count: usize, cycles: f64) -> Throughput {
        let identity = self.chip.identity();
        let figures = ChipFigures {
            board: identity.board.clone(),
            clock_mhz: f64::from(identity.clock_hz) / 1e6,
            baud: identity.baud,
            cycles_per_solve: cycles / count as f64,
            retries: self.chip.retries(),
            fmax_mhz: self.fmax_mhz,
            round_trip_ms: self.round_trip.map(|time| time.as_secs_f64() * 1e3),
        };
        Throughput::of(count, self.chip.elapsed() - started, Some(figures))
    }
}

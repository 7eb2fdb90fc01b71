//! The cubes of a measurement, and timing a chip on them.

use std::time::Duration;

use permafrost_hdl::design::Design;
use permafrost_puzzles::cube::search::Solver;
use permafrost_puzzles::cube::{Cube, Solution};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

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
    /// The cubes that were solved.
    pub count: usize,
    /// Wall time or, for a simulated chip, its cycles over its clock.
    pub seconds: f64,
    /// The one over the other.
    pub solves_per_second: f64,
    /// Absent for a program.
    #[serde(flatten)]
    pub chip: Option<ChipFigures>,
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
        let (mut chip, fmax_mhz) = if settings.device.is_simulated() {
            let image = Image::build(design, Effort::default(), &settings.watch)?;
            let mut board = settings.simulate(design)?;
            board.set_round_trip(round_trip.unwrap_or_default());
            (Chip::connect(board)?, Some(image.report().fmax_mhz))
        } else {
            (settings.connect(design)?, None)
        };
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
        let figures = ChipFigures {
            board: chip.identity().board.clone(),
            clock_mhz: f64::from(chip.identity().clock_hz) / 1e6,
            baud: chip.identity().baud,
            cycles_per_solve: cycles / answered as f64,
            retries: chip.retries(),
            fmax_mhz,
            round_trip_ms: fmax_mhz.and(round_trip).map(|time| time.as_secs_f64() * 1e3),
        };
        Ok(self.throughput(chip.elapsed() - started, Some(figures)))
    }

    pub(super) fn throughput(&self, time: Duration, chip: Option<ChipFigures>) -> Throughput {
        let (count, seconds) = (self.cubes.len(), time.as_secs_f64());
        Throughput { count, seconds, solves_per_second: count as f64 / seconds, chip }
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

//! The cubes of a measurement, and timing a chip on them.

use std::time::Duration;

use permafrost_hdl::design::Design;
use permafrost_puzzles::cube2::search::Solver;
use permafrost_puzzles::cube2::{Cube, Solution};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::timing::{Throughput, Timed};
use crate::engines::cube2 as engine;
use crate::{Error, Settings};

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
        engine::solve(chip, &[Cube::SOLVED], |_, _| Ok(()))?;

        let task = settings.watch.task("solving");
        let (started, mut answered, mut cycles) = (chip.elapsed(), 0, 0.0);
        engine::solve(chip, &self.cubes, |solution, spent| {
            self.check_length(answered, solution.len(), "the chip")?;
            answered += 1;
            cycles += spent;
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

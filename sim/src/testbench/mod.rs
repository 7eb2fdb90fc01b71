//! Testbenches. The tests and `permafrost testbench` run the same ones, on either simulator.

mod abandon;
mod blocks;
mod buttons;
mod compiled;
mod cube;
mod lights;
mod line;
mod link;
mod session;
mod snake;
mod tables;
mod two_phase;

use std::path::Path;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::{Circuit, Pins, Simulator};
pub use compiled::{engine as compiled_engine, machine as compiled_machine};
pub use cube::{DISTANCES, check_shortest};
pub use session::Session;

/// A check of the gateware against something independent.
#[derive(Clone, Copy)]
pub struct Testbench {
    /// The puzzle or block, a dash, and the subject.
    pub name: &'static str,
    /// What it checks, in one line.
    pub about: &'static str,
    /// Runs it. A pass gives a short account of what was seen.
    pub run: fn(&Setup) -> Outcome,
}

/// Where a testbench runs.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    /// The simulator.
    pub simulator: Simulator,
    /// The file for its waveform.
    pub vcd: Option<&'a Path>,
}

impl Setup<'_> {
    /// Runs `bench` on `block` alone.
    fn with<T>(
        &self,
        block: impl Pins,
        bench: impl FnOnce(&mut dyn Circuit) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let mut circuit = self.simulator.start(block, self.vcd)?;
        let outcome = bench(circuit.as_mut());
        circuit.finish()?;
        outcome
    }
}

/// Why a testbench did not pass.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The gateware did something wrong.
    #[error("{0}")]
    Mismatch(String),
    /// The simulator could not be run.
    #[error(transparent)]
    Simulator(#[from] crate::Error),
}

/// A short account of a pass, or the reason for a failure.
pub type Outcome = Result<String, Failure>;

/// Fails the testbench with a formatted message unless the condition holds.
macro_rules! check {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::testbench::Failure::Mismatch(format!($($message)+)));
        }
    };
}
use check;

/// Declares a module's `BENCHES`. The line above each says what it checks.
macro_rules! benches {
    ($(#[doc = $about:literal] $name:literal => $run:expr,)+) => {
        pub const BENCHES: &[super::Testbench] =
            &[$(super::Testbench { name: $name, about: $about.trim_ascii(), run: $run }),+];
    };
}
use benches;

/// Random numbers that are the same on every run.
pub fn seeded(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// Every testbench.
pub fn all() -> Vec<Testbench> {
    [
        cube::BENCHES,
        blocks::BENCHES,
        buttons::BENCHES,
        lights::BENCHES,
        line::BENCHES,
        snake::BENCHES,
        link::BENCHES,
        abandon::BENCHES,
        tables::BENCHES,
        compiled::BENCHES,
        two_phase::BENCHES,
    ]
    .concat()
}

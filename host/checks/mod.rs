//! Evidence that things work: this computer's tools, a chip's answers, and the gateware itself.

mod compiled;
mod doctor;
mod model_checker;
mod outcome;
mod selftest;
mod suite;

pub use doctor::{Finding, UDEV_RULE, doctor};
pub use model_checker::ModelChecker;
pub use outcome::Outcome;
pub use selftest::{selftest, selftest_of};
pub use suite::Suite;

//! Evidence that things work: this computer's tools, a chip's answers, and the gateware itself.

mod compiled;
mod doctor;
mod machine_check;
mod machine_verdict;
mod model_checker;
mod outcome;
mod report;
mod selftest;
mod suite;

pub use doctor::{UDEV_RULE, doctor, doctor_row};
pub use machine_check::MachineCheck;
pub use model_checker::ModelChecker;
pub use outcome::Outcome;
pub use report::report;
pub use selftest::{selftest, selftest_of};
pub use suite::Suite;

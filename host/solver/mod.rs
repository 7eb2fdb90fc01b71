//! Who computes. Every solve goes through a [`Solver`], which alone chooses between chip and CPU.

mod board;
mod device;
mod dispatch;
mod question;
#[cfg(feature = "sim")]
mod recorded;
mod register;
mod settings;
mod wanted;

pub use device::Device;
pub use dispatch::Solver;
pub use question::{Deliver, Found, QUICK_ANSWER, Question, Sealed};
pub use register::{Contents, Machine, Register};
pub use settings::Settings;
pub use wanted::{Recipe, Wanted};

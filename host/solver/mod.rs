//! Who computes. Every solve goes through a [`Solver`], which alone chooses between chip and CPU.

mod board;
mod device;
mod dispatch;
mod question;
#[cfg(feature = "sim")]
mod recorded;
mod register;
mod settings;

pub use device::Device;
pub use dispatch::Solver;
pub(crate) use question::{Compute, Deliver, QUICK_ANSWER};
pub use question::{ComputedBy, Found, Question};
pub(crate) use register::Operate;
pub use register::{Contents, Machine, Register};
pub use settings::Settings;

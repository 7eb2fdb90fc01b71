//! From Verilog to a flashed board. Each slow step is cached under a hash of all that it reads.

pub mod access;
mod image;
mod machine;
mod placement;
mod programmer;
mod synthesis;
pub mod usb;

pub use image::{Effort, Image};
pub use machine::Machine;
pub use placement::Report;
pub use programmer::{Programmer, Programming};

/// Told of each slow step as it begins. A step that is already cached is not announced.
pub type Announce<'a> = &'a dyn Fn(&str);

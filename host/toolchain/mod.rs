//! From Verilog to a flashed board. Each slow step is cached under a hash of all that it reads.

mod flash;
mod image;
mod machine;
mod placement;
mod synthesis;

pub(crate) use flash::find_own;
pub use flash::{Flash, Flashed, Programmer};
pub use image::{Effort, Image};
pub use machine::{Machine, cube_solver_verilog};
pub use placement::Report;

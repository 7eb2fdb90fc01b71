//! From RGB readings to the likeliest possible 3x3x3 or 2x2x2.
//!
//! Two steps alternate until they agree: each colour is fitted to the stickers that have it, and
//! whole pieces are assigned to slots at the least cost. A cost is a negative log likelihood, in
//! quarters. `clients/c/permafrost_colours.c` takes the same steps, and gives the same answers.

mod assignment;
mod calibration;
mod laws;
mod model;
mod pieces;
mod resolve;
pub mod simulate;

pub use calibration::Calibration;
pub use model::{Rgb, Scan};
pub use resolve::Resolved;

const FACES: usize = 6;
/// More than any cube can cost.
const NONE: i32 = 16_000;

/// What each sticker costs in each colour.
type Costs = Vec<[i32; FACES]>;
/// Each sticker's colour, as the number of its face.
type Colours = Vec<usize>;

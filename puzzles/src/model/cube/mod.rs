//! NxNxN cubes: their geometry, the names of their moves, and their stickers as text.

pub(crate) mod cubies;
pub(crate) mod face;
pub(crate) mod geometry;
pub mod hold;
pub(crate) mod lookalikes;
pub(crate) mod misreads;
pub(crate) mod moves;
pub(crate) mod pattern;
mod reid;
pub(crate) mod scheme;
pub(crate) mod stickers;
pub mod text;

//! The 2x2x2 cube, as stickers ([`Facelets`]) and as pieces ([`Cube`]).

mod facelets;
mod geometry;
pub mod patterns;
mod pieces;
mod solution;
pub mod table;
mod turn;

pub use facelets::Facelets;
pub use geometry::{CORNERS, Face, STICKERS, corner_faces, corner_stickers, sticker_sources};
pub use pieces::{Corner, Cube, MOVABLE, PERMUTATIONS, STATES, TWISTS};
pub use solution::Solution;
pub use turn::Turn;

/// Half turns that the hardest states need.
pub const DIAMETER: usize = 11;

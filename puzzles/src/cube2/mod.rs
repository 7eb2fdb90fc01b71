//! The 2x2x2 cube, as stickers ([`Facelets`]) and as pieces ([`Cube`]).

mod facelets;
mod geometry;
mod hold;
pub mod patterns;
mod pieces;
mod scramble;
pub mod search;
mod solution;
pub mod table;
pub mod text;
mod turn;

pub use facelets::Facelets;
pub use geometry::{CORNERS, Face, STICKERS, corner_faces, corner_stickers, sticker_sources};
pub use hold::{Held, Labels};
pub use pieces::{Corner, Cube, MOVABLE, PERMUTATIONS, STATES, TWISTS};
pub(crate) use scramble::face_and_layers;
pub use scramble::{Scramble, solves};
pub use solution::Solution;
pub use text::{CubeParser, Form};
pub use turn::{Turn, spell_out};

pub use crate::model::{Error as ParseCubeError, FaceOrder};

/// Half turns that the hardest states need.
pub const DIAMETER: usize = 11;

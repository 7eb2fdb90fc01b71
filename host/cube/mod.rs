//! The 2x2x2 cube, with types for its pieces and turns.

mod register;
mod search;

pub use permafrost_puzzles::cube2::{
    Cube, CubeParser, Face, FaceOrder, Facelets, Form, Held, Turn,
};
pub use search::Search;

//! The 2x2x2 cube, with types for its pieces and turns.

mod register;
mod search;

use permafrost_puzzles::cube2::CubeParser;
pub use permafrost_puzzles::cube2::{Cube, Face, FaceOrder, Facelets, Form, Turn};
pub use search::Search;

use crate::Error;

/// Reads a cube as moves, as stickers or as either. `str::parse` does so with the defaults.
pub fn read(text: &str, form: Form, order: FaceOrder) -> Result<Cube, Error> {
    Ok(CubeParser::new(form, order).parse(text)?.cube)
}

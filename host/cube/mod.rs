//! The 2x2x2 cube.

mod goal;
mod register;
mod route;
mod search;

pub use permafrost_puzzles::cube2::search::Scrambler;
pub use permafrost_puzzles::cube2::{
    Corner, Cube, CubeParser, Face, FaceOrder, Facelets, Form, Held, ParseCubeError, Solution, Turn,
};
pub use permafrost_puzzles::model::Metric;
pub use route::{Route, Routes};
pub use search::Search;

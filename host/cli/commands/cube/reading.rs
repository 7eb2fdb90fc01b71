//! The options that say how to read a cube.

use permafrost::Error;
use permafrost::cube::{self, Cube, FaceOrder, Form};

#[derive(Clone, Copy, clap::Args)]
#[command(next_help_heading = "Reading the cube")]
pub struct Reading {
    /// Read the input as moves, even if it looks like stickers
    #[arg(long, conflicts_with = "facelets")]
    pub scramble: bool,

    /// Read the input as a cube's stickers, however they are spaced
    #[arg(long)]
    pub facelets: bool,

    /// The order in which stickers list the faces
    #[arg(long, value_name = "FACES", default_value_t)]
    pub order: FaceOrder,
}

impl Reading {
    pub fn form(&self) -> Form {
        match (self.scramble, self.facelets) {
            (true, _) => Form::Scramble,
            (_, true) => Form::Stickers,
            _ => Form::Either,
        }
    }

    pub fn cube(&self, text: &str) -> Result<Cube, Error> {
        cube::read(text, self.form(), self.order)
    }
}

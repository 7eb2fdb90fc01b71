//! The options that say how to read a cube.

use permafrost::Error;
use permafrost::cube::{CubeParser, FaceOrder, Form, Held};
use permafrost_puzzles::notation;

use crate::cli::options::Options;

#[derive(clap::Args)]
#[command(next_help_heading = "Reading the cube")]
pub struct Reading {
    /// Read the input as moves, even if it looks like stickers
    #[arg(long, conflicts_with = "facelets")]
    pub scramble: bool,

    /// Read the input as 24 stickers, however they are spaced
    #[arg(long)]
    pub facelets: bool,

    /// The order in which stickers list the faces
    #[arg(long, value_name = "FACES", default_value_t)]
    pub order: FaceOrder,
}

impl Reading {
    /// A cube from the command line.
    pub fn read(&self, text: &str, options: &Options) -> Result<Held, Error> {
        let held = self.parser().parse(text)?;
        notation::remark(text).into_iter().for_each(|remark| options.watch().notice(remark));
        Ok(held)
    }

    pub fn parser(&self) -> CubeParser {
        let form = match (self.scramble, self.facelets) {
            (true, _) => Form::Scramble,
            (_, true) => Form::Stickers,
            _ => Form::Either,
        };
        CubeParser::new(form, self.order)
    }
}

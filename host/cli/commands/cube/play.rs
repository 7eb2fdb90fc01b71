//! `permafrost cube play`.

use anyhow::Result;
use crossterm::event::KeyCode;
use permafrost_puzzles::cube::search::Scrambler;
use permafrost_puzzles::cube::{Cube, Face, Turn};

use super::net;
use super::register::Register;
use crate::cli::options::Options;
use crate::cli::output::use_colour;
use crate::cli::play::{self, Game, View};

/// Turn the cube in the chip's register from the keyboard
///
/// Each key goes to the register, and the picture is what the chip reports back.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  permafrost cube play
  permafrost cube play --device usb")]
pub struct Args {}

pub fn run(_: Args, options: &Options) -> Result<()> {
    play::require_terminal(options)?;
    play::run(CubeGame {
        register: Register::open(options)?,
        title: format!("2x2x2 cube on {}", options.device),
    })
}

struct CubeGame {
    register: Register,
    title: String,
}

impl Game for CubeGame {
    type Move = Turn;

    fn title(&self) -> String {
        self.title.clone()
    }

    fn keys(&self) -> String {
        "u r f turn a face clockwise   U R F anticlockwise".into()
    }

    fn key(&mut self, key: KeyCode) -> Option<Turn> {
        let letter = key.as_char()?;
        let face = (Face::ALL.into_iter()).find(|f| f.letter().eq_ignore_ascii_case(&letter))?;
        Turn::new(face, if letter.is_lowercase() { 1 } else { 3 })
    }

    fn make(&mut self, turn: &Turn) -> Result<()> {
        self.register.turn(&[*turn])
    }

    fn undo(&mut self, turn: &Turn) -> Result<()> {
        self.register.turn(&[turn.inverse()])
    }

    fn scramble(&mut self) -> Result<()> {
        let scramble = Scrambler::wca().scramble(&mut rand::rng());
        self.register.load(&Cube::SOLVED.after(&scramble))
    }

    fn solution(&mut self) -> Result<Vec<Turn>> {
        Ok(self.register.solve()?.to_vec())
    }

    fn view(&mut self) -> Result<View> {
        let contents = self.register.read()?;
        Ok(View { picture: net::draw(&contents.facelets, use_colour()), done: contents.done })
    }
}

//! `permafrost cube play`.

use anyhow::Result;
use crossterm::event::KeyCode;
use permafrost::cube::{Cube, Face, Facelets, Search, Turn};
use permafrost::solve::{Answer, Draw};
use permafrost::{Error, Register, Watch};

use super::net;
use crate::cli::options::Options;
use crate::cli::output::use_colour;
use crate::cli::play::{self, Game};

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
    play::run(CubeGame, Register::new(&mut options.solver()?, Search::default()), options.watch())
}

struct CubeGame;

impl Game<Search> for CubeGame {
    type Step = Turn;

    fn title(&self) -> String {
        "2x2x2 cube".into()
    }

    fn keys(&self) -> String {
        "u r f turn a face clockwise   U R F anticlockwise".into()
    }

    fn key(&mut self, key: KeyCode) -> Option<Turn> {
        let letter = key.as_char()?;
        let face = (Face::ALL.into_iter()).find(|f| f.letter().eq_ignore_ascii_case(&letter))?;
        Turn::new(face, if letter.is_lowercase() { 1 } else { 3 })
    }

    fn make(&mut self, register: &mut Register<Search>, turn: Turn) -> Result<(), Error> {
        register.make(&[turn])
    }

    fn name(turn: Turn) -> String {
        turn.to_string()
    }

    fn inverse(turn: Turn) -> Turn {
        turn.inverse()
    }

    fn scramble(&self) -> Result<(Facelets, Option<String>), Error> {
        let (search, watch) = (Search::default(), Watch::default());
        let moves = (search.scrambler(Draw::Competition, &watch))
            .and_then(|mut scrambler| scrambler(&mut rand::rng()))
            .expect("the whole cube has competition scrambles");
        Ok((moves.parse::<Cube>().expect("a scramble is a cube").facelets(), Some(moves)))
    }

    fn unknown_key(letter: char) -> String {
        format!("{letter} does nothing: the register keeps DBL still, so only u, r and f turn.")
    }

    fn moves(&self, answer: Answer) -> Result<Vec<Turn>, String> {
        let turns = answer.best.moves().split_whitespace().map(str::parse::<Turn>);
        turns.collect::<Result<_, _>>().map_err(|error| error.to_string())
    }

    fn picture(&self, facelets: &Facelets) -> String {
        net::draw(facelets, use_colour())
    }
}

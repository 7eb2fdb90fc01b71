//! `permafrost line play`.

use anyhow::Result;
use crossterm::event::KeyCode;
use permafrost::line::{Line, Puzzle, Search};
use permafrost::{Error, Register};
use rand::seq::IndexedRandom;

use super::{Shape, picture};
use crate::cli::options::Options;
use crate::cli::output::use_colour;
use crate::cli::play::{self, Game};

/// Play in the terminal: each key goes to the chip's register
#[derive(clap::Args)]
#[command(after_help = "Examples:
  permafrost line play
  permafrost line play --length 8")]
pub struct Args {
    #[command(flatten)]
    shape: Shape,
}

pub fn run(args: Args, options: &Options) -> Result<()> {
    let puzzle = args.shape.puzzle()?;
    play::require_terminal(options)?;
    let (mut solver, mut search) = (options.solver()?, args.shape.window.search());
    let scrambles = search.lines_at(puzzle.length(), 1..)?;
    let mut register = Register::new(&mut solver, search);
    if puzzle != Puzzle::CLASSIC {
        register.load(puzzle.goal())?;
    }
    play::run(LineGame { puzzle, scrambles }, register, options.watch())
}

struct LineGame {
    puzzle: Puzzle,
    scrambles: Vec<Line>,
}

impl Game<Search> for LineGame {
    type Step = u8;

    fn title(&self) -> String {
        "1D Rubik".into()
    }

    fn keys(&self) -> String {
        let (last, window) = (self.puzzle.moves().end - 1, self.puzzle.window());
        format!("0 to {last} reverse the {window} numbers from that position")
    }

    fn key(&mut self, key: KeyCode) -> Option<u8> {
        let start = key.as_char()?.to_digit(10)? as u8;
        self.puzzle.moves().contains(&start).then_some(start)
    }

    fn make(&mut self, register: &mut Register<Search>, start: u8) -> Result<(), Error> {
        register.make(&[start])
    }

    fn name(start: u8) -> String {
        start.to_string()
    }

    fn scramble(&self) -> Result<(Line, Option<String>), Error> {
        Ok((self.scrambles.choose(&mut rand::rng()).map_or(self.puzzle.goal(), |&line| line), None))
    }

    fn moves(&self, solution: Vec<u8>) -> Result<Vec<u8>, String> {
        Ok(solution)
    }

    fn picture(&self, line: &Line) -> String {
        picture::text(self.puzzle, *line, use_colour())
    }
}

//! `permafrost line play`.

use anyhow::Result;
use crossterm::event::KeyCode;
use permafrost_puzzles::line::{Line, Solver};
use rand::seq::IndexedRandom;

use super::register::Register;
use super::{Shape, picture};
use crate::cli::options::Options;
use crate::cli::output::use_colour;
use crate::cli::play::{self, Game, View};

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
    play::run(LineGame {
        register: Register::open(puzzle, options)?,
        scrambles: Solver::new(puzzle).lines_at(1..),
    })
}

struct LineGame {
    register: Register,
    scrambles: Vec<Line>,
}

impl Game for LineGame {
    type Move = u8;

    fn title(&self) -> String {
        format!("1D Rubik on {}", self.register.device)
    }

    fn keys(&self) -> String {
        let puzzle = self.register.puzzle;
        let (last, window) = (puzzle.moves().end - 1, puzzle.window());
        format!("0 to {last} reverse the {window} numbers from that position")
    }

    fn key(&mut self, key: KeyCode) -> Option<u8> {
        let start = key.as_char()?.to_digit(10)? as u8;
        self.register.puzzle.moves().contains(&start).then_some(start)
    }

    fn make(&mut self, &start: &u8) -> Result<()> {
        self.register.make(&[start])
    }

    fn undo(&mut self, start: &u8) -> Result<()> {
        self.make(start)
    }

    fn scramble(&mut self) -> Result<()> {
        let line = self.scrambles.choose(&mut rand::rng());
        line.map_or(Ok(()), |&line| self.register.load(line))
    }

    fn solution(&mut self) -> Result<Vec<u8>> {
        Ok(self.register.solve()?.0.to_vec())
    }

    fn view(&mut self) -> Result<View> {
        let (line, done) = self.register.read()?;
        let picture = picture::text(self.register.puzzle, line, use_colour());
        Ok(View { picture, done })
    }
}

//! `permafrost lights play`.

use anyhow::Result;
use crossterm::event::KeyCode;
use permafrost::lights::{Grid, Mode, Puzzle, Search, Size, Solution};
use permafrost::{Error, Register};

use super::{BoardArg, ModeArg, picture, register::reshaped};
use crate::cli::failure::bad_input;
use crate::cli::options::Options;
use crate::cli::output::use_colour;
use crate::cli::play::{self, Game};

/// Play in the terminal: each press goes to the chip's register
#[derive(clap::Args)]
#[command(
    after_help = "With no board, play goes on with the one in the register, or a random one if that is dark.

Examples:
  permafrost lights play
  permafrost lights play --size 7 --mode row-column
  permafrost lights play 111/111/111"
)]
pub struct Args {
    #[command(flatten)]
    board: BoardArg,

    /// Start from a random board of this size, or part a flat GRID into rows
    #[arg(long, value_name = "ROWSxCOLS")]
    size: Option<Size>,

    #[command(flatten)]
    mode: ModeArg,
}

pub fn run(args: Args, options: &Options) -> Result<()> {
    let given = args.board.parse(args.mode, args.size)?;
    let size = given.as_ref().map(|puzzle| puzzle.lights().size());
    if !size.or(args.size).is_none_or(picture::fits_terminal) {
        let max = picture::TERMINAL_SIDE;
        return Err(bad_input(format_args!("play takes boards up to {max}x{max}")));
    }
    play::require_terminal(options)?;
    let mut solver = options.solver()?;
    let mut register = Register::new(&mut solver, Search::default());
    let start = given.clone().map_or_else(|| reshaped(&mut register, args.size, args.mode), Ok)?;
    let game = LightsGame { cursor: (0, 0), start: start.clone() };
    let is_dark = given.is_none() && start.lights().is_empty();
    register.load(if is_dark { game.scramble()?.0 } else { start })?;
    play::run(game, register, options.watch())
}

/// A row and a column, from 0.
type Cell = (usize, usize);

struct LightsGame {
    cursor: Cell,
    /// It gives the size and the rules.
    start: Puzzle,
}

impl Game<Search> for LightsGame {
    type Step = Cell;

    fn title(&self) -> String {
        let rules = self.start.mode().map_or("with a matrix", Mode::name);
        format!("Lights Out, {} {rules},", self.start.lights().size())
    }

    fn keys(&self) -> String {
        format!("Arrows move   Space presses {} (row,column)", Self::name(self.cursor))
    }

    fn key(&mut self, key: KeyCode) -> Option<Cell> {
        let size = self.start.lights().size();
        let (rows, columns) = (size.rows(), size.columns());
        let (row, column) = self.cursor;
        self.cursor = match key {
            KeyCode::Up => ((row + rows - 1) % rows, column),
            KeyCode::Down => ((row + 1) % rows, column),
            KeyCode::Left => (row, (column + columns - 1) % columns),
            KeyCode::Right => (row, (column + 1) % columns),
            _ => self.cursor,
        };
        (key == KeyCode::Char(' ')).then_some(self.cursor)
    }

    fn make(&mut self, register: &mut Register<Search>, cell: Cell) -> Result<(), Error> {
        self.cursor = cell;
        register.make(&[cell])
    }

    fn name((row, column): Cell) -> String {
        format!("{},{}", row + 1, column + 1)
    }

    fn scramble(&self) -> Result<(Puzzle, Option<String>), Error> {
        let size = self.start.lights().size();
        let dark = self.start.with_lights(Grid::empty(size));
        let lights = match dark.mode() {
            Some(mode) => mode.random_board(size, &mut rand::rng()),
            None => dark.after(&Grid::from_fn(size, |_, _| rand::random())),
        };
        Ok((dark.with_lights(lights), None))
    }

    fn moves(&self, solution: Solution) -> Result<Vec<Cell>, String> {
        Ok(solution.presses.cells().collect())
    }

    fn picture(&self, puzzle: &Puzzle) -> String {
        let cursor = Grid::from_fn(puzzle.lights().size(), |r, c| (r, c) == self.cursor);
        picture::text(puzzle.lights(), &cursor, use_colour())
    }
}

//! `permafrost lights play`.

use std::fmt;

use anyhow::Result;
use crossterm::event::KeyCode;
use permafrost_puzzles::lights::{Grid, Mode, Puzzle, Size};

use super::register::Register;
use super::{BoardArg, ModeArg, picture};
use crate::cli::failure::{bad_input, no_solution};
use crate::cli::options::Options;
use crate::cli::output::use_colour;
use crate::cli::play::{self, Game, View};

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

    /// Start from a random board of this size
    #[arg(long, value_name = "ROWSxCOLS", conflicts_with = "grid")]
    size: Option<Size>,

    #[command(flatten)]
    mode: ModeArg,
}

pub fn run(args: Args, options: &Options) -> Result<()> {
    let given = args.board.parse(args.mode)?;
    let size = given.as_ref().map(|puzzle| puzzle.lights().size());
    if !size.or(args.size).is_none_or(picture::fits_terminal) {
        let max = picture::TERMINAL_SIDE;
        return Err(bad_input(format_args!("play takes boards up to {max}x{max}")));
    }
    play::require_terminal(options)?;
    let mut register = Register::open(options);
    let start = match &given {
        Some(puzzle) => puzzle.clone(),
        None => register.reshaped(args.size, args.mode)?,
    };
    register.load(start.clone())?;
    let mut game = LightsGame { register, cursor: Cell(0, 0), start };
    if given.is_none() && game.start.lights().is_empty() {
        game.scramble()?;
    }
    play::run(game)
}

/// A row and a column, from 0.
#[derive(Clone, Copy)]
struct Cell(usize, usize);

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0 + 1, self.1 + 1)
    }
}

struct LightsGame<'a> {
    register: Register<'a>,
    cursor: Cell,
    /// It gives the size and the rules.
    start: Puzzle,
}

impl Game for LightsGame<'_> {
    type Move = Cell;

    fn title(&self) -> String {
        let rules = self.start.mode().map_or("with a matrix", Mode::name);
        let size = self.start.lights().size();
        format!("Lights Out, {size} {rules}, on {}", self.register.device())
    }

    fn keys(&self) -> String {
        format!("Arrows move   Space presses {} (row,column)", self.cursor)
    }

    fn key(&mut self, key: KeyCode) -> Option<Cell> {
        let size = self.start.lights().size();
        let (rows, columns) = (size.rows(), size.columns());
        let Cell(row, column) = self.cursor;
        self.cursor = match key {
            KeyCode::Up => Cell((row + rows - 1) % rows, column),
            KeyCode::Down => Cell((row + 1) % rows, column),
            KeyCode::Left => Cell(row, (column + columns - 1) % columns),
            KeyCode::Right => Cell(row, (column + 1) % columns),
            _ => self.cursor,
        };
        (key == KeyCode::Char(' ')).then_some(self.cursor)
    }

    fn make(&mut self, &cell: &Cell) -> Result<()> {
        self.cursor = cell;
        self.register.press(&[(cell.0, cell.1)])
    }

    fn undo(&mut self, cell: &Cell) -> Result<()> {
        self.make(cell)
    }

    fn scramble(&mut self) -> Result<()> {
        let size = self.start.lights().size();
        let dark = self.start.with_lights(Grid::empty(size));
        let lights = match dark.mode() {
            Some(mode) => mode.random_board(size, &mut rand::rng()),
            None => dark.after(&Grid::from_fn(size, |_, _| rand::random())),
        };
        self.register.load(dark.with_lights(lights))
    }

    fn solution(&mut self) -> Result<Vec<Cell>> {
        let outcome = self.register.solve()?.outcome;
        let answer = outcome.map_err(|_| no_solution("No solution: `lights check` says why."))?;
        let cells = answer.presses.cells();
        Ok(cells.map(|(row, column)| Cell(row, column)).collect())
    }

    fn view(&mut self) -> Result<View> {
        let (puzzle, done) = self.register.read()?;
        let mut cursor = Grid::empty(puzzle.lights().size());
        cursor.toggle(self.cursor.0, self.cursor.1);
        let picture = picture::text(puzzle.lights(), &cursor, use_colour());
        Ok(View { picture, done })
    }
}

//! `permafrost play`.

use anyhow::Result;
use crossterm::event::KeyCode;
use itertools::Itertools;
use permafrost::solve::{Answer, Search};
use permafrost::{Error, Puzzle, Register, State, Watch};

use crate::cli::output::{printable, use_colour};
use crate::cli::play::{self, Game};
use crate::cli::{cut::Cut, failure::with_flash_command, options::Options, view};

/// The letters that can be moves. Every game has other uses for h, q and s.
const KEYS: &str = "abcdefgijklmnoprtuvwxyz";
const KEYS_IN_A_LINE: usize = 8;

/// Turn any puzzle in the chip's register from the keyboard
///
/// Each key goes to the register, and the picture is what the chip reports back.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  permafrost play skewb
  permafrost play 3x3x3 --device usb
  permafrost play 3x3x3 --moves R,U --device cpu")]
pub struct Args {
    #[arg(help = Puzzle::NAMES)]
    puzzle: String,

    #[command(flatten)]
    cut: Cut,
}

pub fn run(args: Args, options: &Options) -> Result<()> {
    let puzzle = Puzzle::open(&args.puzzle)?;
    let search = Search::new(&puzzle, args.cut.options(&puzzle)?)?;
    play::require_terminal(options)?;
    let advise = |error| with_flash_command(error, &args.puzzle, &args.cut.flags());
    let mut solver = options.solver()?;
    let mut register = Register::new(&mut solver, search.clone());
    if !puzzle.start().is_solved() {
        register.load(puzzle.start().clone()).map_err(|error| advise(error.into()))?;
    }
    let pages = search.puzzle().move_names().chunks(KEYS.len()).map(assign_keys).collect();
    let game = AnyPuzzle { search, pages, page: 0, watch: options.watch() };
    play::run(game, register, options.watch()).map_err(advise)
}

/// The name of a move, and of its inverse.
type Step = [String; 2];

/// A move named by one letter gets that key, with capitals first. The others get what is left.
fn assign_keys(moves: &[Step]) -> Vec<(char, Step)> {
    let mut free = KEYS.chars().collect_vec();
    let mut keys = vec![None; moves.len()];
    for fits in [
        |name: &str, key: char| name == key.to_ascii_uppercase().to_string(),
        |name: &str, key: char| name == key.to_string(),
        |_: &str, _: char| true,
    ] {
        for (key, [name, _]) in keys.iter_mut().zip(moves).filter(|(key, _)| key.is_none()) {
            *key = free.iter().position(|&free| fits(name, free)).map(|at| free.remove(at));
        }
    }
    keys.into_iter().flatten().zip(moves.iter().cloned()).collect()
}

struct AnyPuzzle {
    search: Search,
    /// A puzzle with more moves than there are keys has several pages of them.
    pages: Vec<Vec<(char, Step)>>,
    page: usize,
    watch: Watch,
}

impl Game<Search> for AnyPuzzle {
    type Step = Step;

    fn title(&self) -> String {
        self.search.puzzle().name().into()
    }

    fn keys(&self) -> String {
        let keys = self.pages.get(self.page).into_iter().flatten();
        let keys = keys.map(|(key, [name, _])| format!("{key}: {}", printable(name))).collect_vec();
        let more = if self.pages.len() > 1 { "   Tab more moves" } else { "" };
        let lines = keys.chunks(KEYS_IN_A_LINE).map(|line| line.join("   ")).join("\n");
        format!("{lines}\nA capital turns the other way{more}")
    }

    fn key(&mut self, key: KeyCode) -> Option<Step> {
        if key == KeyCode::Tab {
            self.page = (self.page + 1) % self.pages.len().max(1);
        }
        let (letter, page) = (key.as_char()?, self.pages.get(self.page)?);
        let (_, step) = page.iter().find(|(key, _)| key.eq_ignore_ascii_case(&letter))?;
        Some(if letter.is_lowercase() { step.clone() } else { Self::inverse(step.clone()) })
    }

    fn make(&mut self, register: &mut Register<Search>, [name, _]: Step) -> Result<(), Error> {
        register.apply(&name).map(drop)
    }

    fn name([name, _]: Step) -> String {
        printable(&name)
    }

    fn inverse([name, inverse]: Step) -> Step {
        [inverse, name]
    }

    fn scramble(&self) -> Result<(State, Option<String>), Error> {
        let (puzzle, moves) =
            (self.search.puzzle(), self.search.scramble(&mut rand::rng(), &self.watch)?);
        // A Twiddle ID's own tiles are no part of a scramble.
        let state = puzzle.after(&puzzle.solved(), &moves)?;
        Ok((state, Some(printable(&moves))))
    }

    fn moves(&self, answer: Answer) -> Result<Vec<Step>, String> {
        let step = |name: &str| self.search.puzzle().undoing(name).map(|back| [name.into(), back]);
        let steps = answer.best.moves().split_whitespace().map(step);
        steps.collect::<Result<_, _>>().map_err(|error| printable(&error.to_string()))
    }

    fn picture(&self, state: &State) -> String {
        let seen = self.search.puzzle().view(state);
        seen.map_or_else(|error| error.to_string(), |seen| view::draw(&seen, use_colour()))
    }
}

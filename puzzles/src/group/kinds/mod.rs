//! The kinds of puzzle: how each is named or defined, and how its moves and states are written.

pub mod cube;
pub mod definition;
mod names;
pub mod twiddle;

use std::rc::Rc;

use super::algebra::{Colour, Turn};
use super::error::{Result, malformed};
use super::puzzle::{NamedState, Puzzle, State};
use crate::notation::{Refusal, Vocabulary};

/// What a move's name stands for: turns that commute, such as the layers of a wide move.
pub type Block = Rc<[Turn]>;

/// All that the solver knows of a puzzle beyond what its moves do.
pub trait Kind {
    /// The move whose name starts `text`, and the length of that name.
    fn recognise(&self, text: &str) -> Result<(Block, usize), Refusal>;

    /// The states in a state file.
    fn read_states(&self, puzzle: &Puzzle, text: &str) -> Result<Vec<NamedState>>;

    fn looks_like_stickers(&self, _text: &str) -> bool {
        false
    }

    fn read_stickers(&self, _text: &str) -> Result<State> {
        Err(malformed(
            "only an NxNxN cube can be given as stickers; use a scramble or a state file",
        ))
    }

    /// How many ways of holding the puzzle its moves reach. All count as one state.
    fn ways_to_hold(&self) -> usize {
        1
    }

    /// Whether some shortest solution may need this generator.
    fn search_needs(&self, _generator: usize) -> bool {
        true
    }

    /// Everything that a search may end on.
    fn search_goals(&self, state: &State) -> Vec<Vec<Colour>> {
        vec![state.goal.clone()]
    }

    /// Chooses the goal afresh, if the puzzle may end up held any way.
    fn regrip(&self, state: State) -> State {
        state
    }

    /// The slots to solve directly, in order. Without this advice, the solver picks its own.
    fn placing_order(&self) -> Option<Vec<usize>> {
        None
    }
}

impl Vocabulary for Box<dyn Kind> {
    type Move = Block;

    fn recognise(&self, text: &str) -> Result<(Block, usize), Refusal> {
        Kind::recognise(self.as_ref(), text)
    }
}

/// The digits that start `text`, as a number, and what follows. A huge number saturates.
fn leading_number(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(usize::MAX), rest))
}

/// Three numbers with the given letters between them, as in `4x4n3`, and what follows.
fn dimensions(text: &str, [first, second]: [char; 2]) -> Option<([usize; 3], &str)> {
    let (a, rest) = leading_number(text)?;
    let (b, rest) = leading_number(rest.strip_prefix(first)?)?;
    let (c, rest) = leading_number(rest.strip_prefix(second)?)?;
    Some(([a, b, c], rest))
}

//! What differs between kinds of puzzle: how moves and states are written, and how they are held.

use std::sync::Arc;

use super::algebra::{Generator, Turn};
use super::cube::geometry::Geometry;
use super::error::{Result, malformed};
use super::state::State;
use super::view::Net;
use crate::message::Message;
use crate::notation::{Refusal, Vocabulary};

/// What a move's name stands for: turns that commute, such as the layers of a wide move.
pub type Block = Arc<[Turn]>;

/// How a state file gives a state.
pub enum Given {
    State(State),
    /// The moves that make it.
    Moves(String),
}

/// An entry of a state file.
pub struct Entry {
    pub name: Option<String>,
    pub line: usize,
    pub given: Result<Given>,
    pub notice: Option<Message>,
}

impl Entry {
    /// The entries of a file that holds just one state.
    pub fn only(state: Result<State>) -> Vec<Entry> {
        vec![Entry { name: None, line: 1, given: state.map(Given::State), notice: None }]
    }
}

/// All that is known of a puzzle beyond what its moves do.
pub trait Kind: Send + Sync {
    /// The move whose name starts `text`, and the length of that name.
    fn recognise(&self, text: &str) -> Result<(Block, usize), Refusal>;

    /// As [`Vocabulary::claims_digits`].
    fn claims_digits(&self, text: &str) -> bool {
        self.recognise(text).is_ok()
    }

    /// The entries of a state file.
    fn read_states(&self, _text: &str) -> Result<Vec<Entry>> {
        Err(malformed("this puzzle has no state files; give its scrambles"))
    }

    /// The moves that turn the whole puzzle, and so have no place in a short answer.
    fn rotations(&self) -> &[String] {
        &[]
    }

    /// The move with this name, if a definition gives it a name of its own.
    fn defined_move(&self, _name: &str) -> Option<&Generator> {
        None
    }

    /// How it unfolds, if it is no cube and can be drawn.
    fn net(&self) -> Option<Net> {
        None
    }

    /// A cube has stickers, and may be held any way.
    fn cube(&self) -> Option<&Geometry> {
        None
    }
}

impl Vocabulary for Arc<dyn Kind> {
    type Move = Block;

    fn recognise(&self, text: &str) -> Result<(Block, usize), Refusal> {
        Kind::recognise(self.as_ref(), text)
    }

    fn claims_digits(&self, text: &str) -> bool {
        Kind::claims_digits(self.as_ref(), text)
    }
}

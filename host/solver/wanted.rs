//! The engine that a question needs: a built-in one, or one that is made for its puzzle.

use std::sync::Arc;

use permafrost_hdl::board::Board;
use permafrost_hdl::engine::Blueprint;
use permafrost_hdl::protocol::{EngineKind, Identity};
use permafrost_puzzles::watch::Watch;

use crate::error::Error;

/// How to make the engine for one puzzle. Making it may take seconds, and knowing it does not.
#[doc(hidden)]
pub trait Recipe: Send + Sync {
    /// The puzzle's name, for people.
    fn name(&self) -> &str;

    /// What a chip that holds the engine says in its identity.
    fn hash(&self) -> u64;

    /// The engine, with tables that suit the board.
    fn blueprint(&self, board: &Board, watch: &Watch) -> Result<Arc<dyn Blueprint>, Error>;

    /// The engine's number on a chip, unless its image was made for another puzzle or for none.
    fn check(&self, chip: &Identity) -> Result<u8, Error> {
        match chip.puzzles.iter().find(|held| held.hash == self.hash()) {
            Some(held) => Ok(held.engine),
            None => Err(Error::OtherPuzzle {
                held: chip.puzzles.first().map(|held| held.name.clone()),
                board: chip.board.clone(),
                baud: chip.baud,
            }),
        }
    }
}

/// The engine that could answer a question.
#[doc(hidden)]
#[derive(Clone)]
pub enum Wanted {
    BuiltIn(EngineKind),
    Made(Arc<dyn Recipe>),
}

impl From<EngineKind> for Wanted {
    fn from(kind: EngineKind) -> Wanted {
        Wanted::BuiltIn(kind)
    }
}

impl Wanted {
    /// Tells it from any other.
    pub(super) fn key(&self) -> u64 {
        match self {
            Wanted::BuiltIn(kind) => *kind as u64,
            Wanted::Made(recipe) => recipe.hash(),
        }
    }
}

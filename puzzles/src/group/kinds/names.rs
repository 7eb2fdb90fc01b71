//! A fixed list of moves' names.

use super::Block;
use crate::group::algebra::Turn;
use crate::notation::{Refusal, Vocabulary};

/// Names, longest first, each with its turns.
pub struct Names(Vec<(String, Block)>);

impl Names {
    pub fn new(names: impl IntoIterator<Item = (String, Vec<Turn>)>) -> Names {
        let mut names: Vec<(String, Block)> =
            names.into_iter().map(|(name, turns)| (name, turns.into())).collect();
        names.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
        Names(names)
    }
}

impl Vocabulary for Names {
    type Move = Block;

    fn recognise(&self, text: &str) -> Result<(Block, usize), Refusal> {
        let longest = self.0.iter().find(|(name, _)| text.starts_with(name));
        longest.map(|(name, block)| (block.clone(), name.len())).ok_or(Refusal::Unknown)
    }
}

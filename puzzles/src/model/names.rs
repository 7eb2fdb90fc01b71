//! A fixed list of moves' names, and the numbers within names.

use super::algebra::Turn;
use super::kind::Block;
use crate::notation::{Refusal, Vocabulary, leading_number};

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

/// Three numbers with the given letters between them, as in `4x4n3`, and what follows.
pub fn dimensions(text: &str, [first, second]: [char; 2]) -> Option<([usize; 3], &str)> {
    let (a, rest) = leading_number(text)?;
    let (b, rest) = leading_number(rest.strip_prefix(first)?)?;
    let (c, rest) = leading_number(rest.strip_prefix(second)?)?;
    Some(([a, b, c], rest))
}

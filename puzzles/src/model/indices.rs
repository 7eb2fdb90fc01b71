//! A sequence as a list of the mechanism's moves.

use std::collections::HashMap;
use std::iter::repeat_n;

use itertools::Itertools;

use super::algebra::Turn;
use super::error::{Result, at_most};
use super::puzzle::Puzzle;
use crate::notation::{self, MAX_MOVES, Step};

impl Puzzle {
    /// The index in the [mechanism](Puzzle::mechanism) of each move of a sequence, however it is
    /// spelt. `None` if there is one that answers may not use.
    pub fn move_indices(&self, text: &str) -> Result<Option<Vec<usize>>> {
        let perms = self.alphabet.moves().into_iter().map(|turn| self.action.perm(&[turn]));
        let known: HashMap<_, _> = perms.zip(0..).collect();
        let (mut indices, still) = (Vec::new(), self.action.perm(&[]));
        for Step { base, amount } in notation::parse(&self.script.kind, text)? {
            let perm = |amount: i32| {
                let word = base.iter().map(|turn| Turn::new(turn.generator, turn.amount * amount));
                self.script.action.perm(&word.collect_vec())
            };
            let whole = perm(amount);
            if let Some(&index) = known.get(&whole) {
                indices.push(index);
            } else if whole != still {
                // Some puzzles count only single steps as moves.
                let Some(&step) = known.get(&perm(amount.signum())) else { return Ok(None) };
                let count = amount.unsigned_abs() as usize;
                at_most(MAX_MOVES, indices.len() + count, "moves")?;
                indices.extend(repeat_n(step, count));
            }
        }
        Ok(Some(indices))
    }
}

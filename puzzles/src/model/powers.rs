//! Finding the moves that are only powers of other moves.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::quality::FixedState;
use itertools::Itertools;

use super::algebra::{Generator, Perm, Turn};

/// The powers of some moves, by what they do. Only hashes are kept, as there may be thousands.
#[derive(Default)]
pub struct Powers<'a>(HashMap<u64, (&'a Perm, Turn)>);

impl<'a> Powers<'a> {
    /// Enters the powers of move `index` that are written as one token.
    pub fn add(&mut self, index: usize, generator: &Generator, perm: &'a Perm) {
        for amount in generator.amounts() {
            let hash = FixedState::default().hash_one(perm.power(amount));
            self.0.entry(hash).or_insert((perm, Turn::new(index, amount)));
        }
    }

    pub fn find(&self, perm: &Perm) -> Option<Turn> {
        let &(base, turn) = self.0.get(&FixedState::default().hash_one(perm))?;
        (base.power(turn.amount) == *perm).then_some(turn)
    }
}

/// Keeps each move that is no power of another, whatever the order in which they are listed.
/// Moves from `first_rotation` on are kept only if no earlier one does the same.
///
/// Gives the indices of those that are kept, which gain the others' names as aliases, and each
/// move as a turn of a kept one, numbered by its place among those. A move that does nothing has none.
pub fn independent(
    moves: &mut [(Generator, Perm)],
    first_rotation: usize,
) -> (Vec<usize>, Vec<Option<Turn>>) {
    let (mut powers, mut turns) = (Powers::default(), vec![None; moves.len()]);
    let active = (0..moves.len()).filter(|&index| moves[index].0.order > 1);
    let rank =
        |&i: &usize| (i >= first_rotation, Reverse(moves[i].0.order), moves[i].0.is_stepwise());
    for index in active.sorted_by_key(rank) {
        let (generator, perm) = &moves[index];
        turns[index] = powers.find(perm).or_else(|| {
            powers.add(index, generator, perm);
            Some(Turn::new(index, 1))
        });
    }
    let is_kept = |&index: &usize| turns[index].is_some_and(|turn| turn.generator == index);
    let kept = (0..moves.len()).filter(is_kept).collect_vec();
    for (index, turn) in turns.iter_mut().enumerate() {
        let Some(Turn { generator: base, amount }) = turn else { continue };
        let is_rotation_of_a_move = *base < first_rotation && index >= first_rotation;
        if amount.abs() > 1 && !moves[index].0.is_power && !is_rotation_of_a_move {
            let name = moves[index].0.name.clone();
            moves[*base].0.aliases.push((name, *amount));
        }
        *base = kept.partition_point(|other| other < base);
    }
    (kept, turns)
}

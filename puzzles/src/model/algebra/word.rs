//! Words in a puzzle's generators: how they cancel, what they cost and how they are written.

use itertools::Itertools;

use super::{Generator, Spelling};
use crate::model::Metric;

/// A generator, done `amount` times. A negative amount undoes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    pub generator: usize,
    pub amount: i32,
}

impl Turn {
    pub fn new(generator: usize, amount: i32) -> Turn {
        Turn { generator, amount }
    }

    pub fn inverse(self) -> Turn {
        Turn::new(self.generator, -self.amount)
    }
}

/// The turns that undo `word`.
pub fn inverse(word: &[Turn]) -> impl Iterator<Item = Turn> {
    word.iter().rev().map(|turn| turn.inverse())
}

/// A puzzle's generators, and which of them commute.
#[derive(Clone, Debug)]
pub struct Alphabet {
    pub generators: Vec<Generator>,
    pub commute: Vec<Vec<bool>>,
}

impl Alphabet {
    /// Some generators alone, renumbered in the order given.
    pub fn select(&self, chosen: &[usize]) -> Alphabet {
        let row = |&a: &usize| chosen.iter().map(|&b| self.commute[a][b]).collect();
        Alphabet {
            generators: chosen.iter().map(|&g| self.generators[g].clone()).collect(),
            commute: chosen.iter().map(row).collect(),
        }
    }

    /// Every turn that counts as one move.
    pub fn moves(&self) -> Vec<Turn> {
        let generators = self.generators.iter().enumerate();
        let turns = generators.flat_map(|(index, g)| g.amounts().map(move |n| Turn::new(index, n)));
        turns.collect()
    }

    /// Appends turns to `word`. Each merges with an earlier turn of its generator, if only
    /// generators that commute with it stand between.
    pub fn extend(&self, word: &mut Vec<Turn>, turns: impl IntoIterator<Item = Turn>) {
        for Turn { generator, amount } in turns {
            let commute = &self.commute[generator];
            let blocks = |turn: &Turn| turn.generator == generator || !commute[turn.generator];
            let twin = word.iter().rposition(blocks).filter(|&i| word[i].generator == generator);
            let earlier = twin.map_or(0, |i| word.remove(i).amount);
            let amount = self.generators[generator].reduce(earlier + amount);
            if amount != 0 {
                word.insert(twin.unwrap_or(word.len()), Turn::new(generator, amount));
            }
        }
    }

    /// `turns`, with everything cancelled that can be.
    pub fn word(&self, turns: impl IntoIterator<Item = Turn>) -> Vec<Turn> {
        let mut word = Vec::new();
        self.extend(&mut word, turns);
        word
    }

    /// How many moves `word` counts as.
    pub fn length(&self, word: &[Turn]) -> usize {
        let moves = |turn: &Turn| match self.generators[turn.generator].spelling {
            Spelling::Powers => 1,
            Spelling::Steps(_) => turn.amount.unsigned_abs() as usize,
        };
        word.iter().map(moves).sum()
    }

    /// `word` as the fewest turns that each count as one move in `metric`.
    pub fn steps(&self, word: &[Turn], metric: Metric) -> Vec<Turn> {
        let steps = |&Turn { generator, amount }: &Turn| {
            let route = self.generators[generator].route(amount, metric);
            route.into_iter().map(move |amount| Turn::new(generator, amount))
        };
        word.iter().flat_map(steps).collect()
    }

    /// `word` as tokens with spaces between.
    pub fn spell(&self, word: &[Turn]) -> String {
        word.iter().map(|turn| self.generators[turn.generator].spell(turn.amount)).join(" ")
    }
}

/// The length of a growing word. It keeps only the last turns, against which new ones may cancel.
#[derive(Clone, Default)]
pub struct Tally {
    pub length: usize,
    tail: Vec<Turn>,
}

impl Tally {
    const TAIL: usize = 12;

    /// The tally with `turns` appended.
    pub fn extended(&self, turns: &[Turn], alphabet: &Alphabet) -> Tally {
        let mut tail = self.tail.clone();
        alphabet.extend(&mut tail, turns.iter().copied());
        Tally {
            length: self.length + alphabet.length(&tail) - alphabet.length(&self.tail),
            tail: tail[tail.len().saturating_sub(Tally::TAIL)..].to_vec(),
        }
    }
}

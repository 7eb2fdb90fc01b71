//! Words in a puzzle's generators: how they cancel, what they cost and how they are written.

use std::iter::repeat_n;

use itertools::Itertools;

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

/// How a generator's powers are written. Each token counts as one move.
#[derive(Clone, Debug)]
pub enum Spelling {
    /// Any power is one token: `R`, `R2`, `R'`.
    Powers,
    /// Only single steps are tokens: the name goes forwards, and this goes back.
    Steps(String),
}

/// A move whose powers are moves too.
#[derive(Clone, Debug)]
pub struct Generator {
    /// The name of its first power.
    pub name: String,
    /// How many turns bring it full circle.
    pub order: i32,
    pub(crate) spelling: Spelling,
}

impl Generator {
    pub(crate) fn is_stepwise(&self) -> bool {
        matches!(self.spelling, Spelling::Steps(_))
    }

    /// The amount nearest to zero that does the same.
    fn reduce(&self, amount: i32) -> i32 {
        let amount = amount.rem_euclid(self.order);
        if 2 * amount > self.order { amount - self.order } else { amount }
    }

    /// The amounts that count as one move.
    pub(crate) fn amounts(&self) -> impl Iterator<Item = i32> {
        let most = if self.is_stepwise() { 1 } else { self.order / 2 };
        (1..=most).flat_map(|n| [n, self.reduce(-n)]).dedup()
    }

    /// The moves that turn it by `amount`.
    pub fn spell(&self, amount: i32) -> String {
        let (name, amount) = (&self.name, self.reduce(amount));
        let count = amount.unsigned_abs() as usize;
        let prime = if amount < 0 { "'" } else { "" };
        match &self.spelling {
            Spelling::Powers if count == 1 => format!("{name}{prime}"),
            Spelling::Powers => format!("{name}{count}{prime}"),
            Spelling::Steps(back) if amount < 0 => repeat_n(back, count).join(" "),
            Spelling::Steps(_) => repeat_n(name, count).join(" "),
        }
    }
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

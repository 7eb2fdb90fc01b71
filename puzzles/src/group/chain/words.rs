//! A stabiliser chain with short words.
//!
//! Two short words that agree on the first base points give a word that fixes them: one undone,
//! then the other. That fills the early levels with the shortest words there are. The deep levels
//! are filled as Minkwitz does, by sifting products of entries and keeping whatever is shorter.

use std::collections::VecDeque;

use itertools::Itertools;
use num_bigint::BigUint;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::group::ball::Ball;
use crate::group::{Budget, Error};
use crate::model::algebra::{Alphabet, Perm, Turn, inverse};
use crate::model::error::too_large;
use crate::watch::{Stopped, Watch};

/// Words kept for each entry, so that a solver has a choice.
const CHOICES: usize = 10;
/// Among words that agree so far, how many of the shortest are paired with all the rest.
const PIVOTS: usize = 6;
const SIFTS_PER_ROUND: usize = 4000;
const FEWEST_ROUNDS: usize = 4;
const LONGEST: usize = 10_000;

#[derive(Clone)]
pub struct Word {
    pub turns: Vec<Turn>,
    pub perm: Perm,
    length: usize,
}

pub struct WordTable {
    /// The point that each level solves.
    pub base: Vec<usize>,
    /// For each level and point, words that bring that point to the level's base point and keep
    /// the earlier base points, shortest first.
    entries: Vec<Vec<Vec<Word>>>,
}

impl Word {
    fn new(turns: impl IntoIterator<Item = Turn>, perm: Perm, alphabet: &Alphabet) -> Word {
        let turns = alphabet.word(turns);
        Word { length: alphabet.length(&turns), turns, perm }
    }

    fn then(&self, next: &Word, alphabet: &Alphabet) -> Word {
        let turns = self.turns.iter().chain(&next.turns).copied();
        Word::new(turns, self.perm.then(&next.perm), alphabet)
    }

    fn inverse(&self) -> Word {
        Word {
            turns: inverse(&self.turns).collect(),
            perm: self.perm.inverse(),
            length: self.length,
        }
    }
}

impl WordTable {
    /// The first `complete` levels get every entry: their sizes multiply to `order`.
    /// The later ones get those that have short words.
    pub fn new(
        ball: &Ball,
        alphabet: &Alphabet,
        base: Vec<usize>,
        complete: usize,
        order: &BigUint,
        budget: Budget,
    ) -> Result<WordTable, Error> {
        let entries = vec![vec![Vec::new(); ball.state(0).len()]; base.len()];
        let mut table = WordTable { base, entries };
        let word = |index| Word::new(ball.word(index), ball.perm(index), alphabet);
        let words = (0..ball.size()).map(word).collect_vec();
        table.pair_up(0, words.iter().collect(), alphabet, budget.watch)?;
        let moves = &words[..words.partition_point(|word| word.length <= 1)];
        table.carry(moves, alphabet);

        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let mut limit = 16;
        for round in 0.. {
            budget.check(table.bytes())?;
            let reached = table.reach(complete);
            if reached == *order && round >= FEWEST_ROUNDS {
                break;
            }
            table.sift_products(moves, limit, alphabet, &mut rng, budget.watch)?;
            if table.reach(complete) == reached {
                limit += limit / 3;
            }
            if limit > LONGEST && reached < *order {
                return Err(too_large(format_args!(
                    "this puzzle lacks 3-cycles, and placing some piece would take over {LONGEST} moves"
                )).into());
            }
        }
        Ok(table)
    }

    /// The words that bring `point` to the base point of `level`.
    pub fn words(&self, level: usize, point: usize) -> &[Word] {
        &self.entries[level][point]
    }

    fn bytes(&self) -> usize {
        let bytes = |word: &Word| Perm::bytes(word.perm.0.len()) + size_of_val(&word.turns[..]);
        self.entries.iter().flatten().flatten().map(bytes).sum()
    }

    /// How many elements the first `levels` can express.
    fn reach(&self, levels: usize) -> BigUint {
        let size =
            |level: &Vec<Vec<Word>>| 1 + level.iter().filter(|words| !words.is_empty()).count();
        self.entries[..levels].iter().map(size).map(BigUint::from).product()
    }

    /// Enters quotients of `words`, which agree on the base points before `level`.
    fn pair_up(
        &mut self,
        level: usize,
        words: Vec<&Word>,
        alphabet: &Alphabet,
        watch: &Watch,
    ) -> Result<(), Stopped> {
        let Some(&base) = self.base.get(level).filter(|_| words.len() > 1) else {
            return Ok(());
        };
        for pivot in words.iter().take(PIVOTS) {
            watch.check()?;
            let undo = pivot.inverse();
            let opening = |word: &Word| word.turns.first().copied();
            for word in words.iter().filter(|word| opening(word) != opening(pivot)) {
                let point = undo.perm.source(word.perm.source(base));
                if point != base && self.wants(level, point, pivot.length + word.length) {
                    self.offer_both_ways(level, undo.then(word, alphabet));
                }
            }
        }
        let by_source = words.into_iter().sorted_by_key(|word| word.perm.source(base));
        for (_, agreeing) in &by_source.chunk_by(|word| word.perm.source(base)) {
            self.pair_up(level + 1, agreeing.collect(), alphabet, watch)?;
        }
        Ok(())
    }

    /// Reaches far points by carrying them nearer, with the moves that keep the earlier levels.
    fn carry(&mut self, moves: &[Word], alphabet: &Alphabet) {
        let mut moves = moves.iter().collect_vec();
        for (entries, &base) in self.entries.iter_mut().zip(&self.base) {
            let best = entries.iter().filter_map(|words| words.first().cloned());
            let mut queue: VecDeque<Word> = best.sorted_by_key(|word| word.length).collect();
            while let Some(word) = queue.pop_front() {
                for step in &moves {
                    let point = step.perm.source(word.perm.source(base));
                    if point != base && entries[point].is_empty() {
                        entries[point].push(step.then(&word, alphabet));
                        queue.push_back(entries[point][0].clone());
                    }
                }
            }
            moves.retain(|step| step.perm.source(base) == base);
        }
    }

    fn sift_products(
        &mut self,
        moves: &[Word],
        limit: usize,
        alphabet: &Alphabet,
        rng: &mut impl Rng,
        watch: &Watch,
    ) -> Result<(), Stopped> {
        let best = self.entries.iter().flatten().filter_map(|words| words.first());
        let known = moves.iter().chain(best).cloned().collect_vec();
        for _ in 0..SIFTS_PER_ROUND.min(4 * known.len().pow(2)) {
            watch.check()?;
            // The second is from as deep a level as the first, so the product starts no higher.
            let first = rng.random_range(0..known.len());
            let mut pair = [&known[first], &known[rng.random_range(first..known.len())]];
            pair.rotate_left(rng.random_range(0..2));
            self.sift(pair[0].then(pair[1], alphabet), limit, alphabet);
        }
        Ok(())
    }

    /// Offers `word` to the first level that it disturbs, and what remains of it to the next.
    fn sift(&mut self, mut word: Word, limit: usize, alphabet: &Alphabet) {
        for level in 0..self.base.len() {
            let point = word.perm.source(self.base[level]);
            if point == self.base[level] {
                continue;
            }
            if word.length > limit {
                return;
            }
            let rest =
                self.entries[level][point].first().map(|best| best.inverse().then(&word, alphabet));
            self.offer_both_ways(level, word);
            match rest {
                Some(rest) => word = rest,
                None => return,
            }
        }
    }

    fn wants(&self, level: usize, point: usize, length: usize) -> bool {
        self.entries[level][point].get(CHOICES - 1).is_none_or(|worst| length < worst.length)
    }

    fn offer_both_ways(&mut self, level: usize, word: Word) {
        for word in [word.inverse(), word] {
            let words = &mut self.entries[level][word.perm.source(self.base[level])];
            let place = words.partition_point(|known| known.length <= word.length);
            if place < CHOICES && words[..place].iter().all(|known| known.perm != word.perm) {
                words.retain(|known| known.perm != word.perm);
                words.insert(place, word);
                words.truncate(CHOICES);
            }
        }
    }
}

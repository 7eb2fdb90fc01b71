//! Random definitions, and a plain model of them that shares no code with the solver.

use std::collections::HashMap;

use itertools::Itertools;
use rand::{Rng, seq::SliceRandom};

use crate::model::Metric;

/// For each slot, where its piece comes from and the twist that it gains.
pub type Effect = Vec<(usize, usize)>;
/// For each slot, its piece and that piece's twist.
pub type Pieces = Vec<(usize, usize)>;

/// The last slot is a set of its own, with one piece that only twists.
const LONE_TWISTS: usize = 3;

pub struct Plain {
    twists: usize,
    pub solved: Pieces,
    /// Moves with a name of their own.
    named: Vec<(String, Effect)>,
    /// Moves that are spelt as the powers that they are.
    spelt: Vec<(String, Effect)>,
    /// A slot and a piece.
    pub illegal: Option<(usize, usize)>,
}

impl Plain {
    /// A few pieces, some alike. Its aliases are powers with names of their own, a power that is
    /// spelt as one, or a move that only looks like a power.
    pub fn random(rng: &mut impl Rng, has_illegal: bool, has_aliases: bool) -> Plain {
        let (slots, twists) = (rng.random_range(3..=5), rng.random_range(1..=2));
        let kind = |slot| (if slot > 1 && rng.random_bool(0.3) { 1 } else { slot }, 0);
        let solved = (0..slots).map(kind).chain([(0, 0)]).collect();
        let illegal = has_illegal.then(|| (rng.random_range(1..slots), 0));
        let mut plain = Plain { twists, solved, named: Vec::new(), spelt: Vec::new(), illegal };
        for name in ["P", "Q", "R"].into_iter().take(rng.random_range(1..=3)) {
            plain.named.push((name.into(), plain.random_effect(rng)));
        }
        if has_aliases {
            let first = plain.named[0].1.clone();
            for name in ["flip", "hop"].into_iter().take(rng.random_range(1..=2)) {
                plain.named.push((name.into(), plain.power(&first, rng.random_range(1..=5))));
            }
            let square = plain.power(&first, 2);
            match Some(plain.random_effect(rng)).filter(|it| *it != square && rng.random()) {
                Some(other) => plain.named.push(("P2".into(), other)),
                None => plain.spelt.push(("P2".into(), square)),
            }
        }
        plain
    }

    fn random_effect(&self, rng: &mut impl Rng) -> Effect {
        let slots = self.solved.len() - 1;
        let (mut order, still) =
            ((0..slots).collect_vec(), rng.random_range(0..=3_usize).saturating_sub(2));
        let is_tip = rng.random_bool(0.15);
        if !is_tip {
            order[still..].shuffle(rng);
        }
        let twists = if is_tip { 1 } else { self.twists };
        let lone = if is_tip {
            1
        } else {
            rng.random_range(0..2 * LONE_TWISTS).saturating_sub(LONE_TWISTS)
        };
        let mut effect =
            order.into_iter().map(|from| (from, rng.random_range(0..twists))).collect_vec();
        effect.push((slots, lone));
        effect
    }

    /// The definition, with its moves in a random order.
    pub fn text(&self, rng: &mut impl Rng) -> String {
        let (slots, twists) = (self.solved.len() - 1, self.twists);
        let rows = |cells: &[(usize, usize)]| {
            let (pieces, turns): (Vec<_>, Vec<_>) = cells[..slots].iter().copied().unzip();
            let [pieces, turns] = [pieces, turns].map(|row| row.iter().join(" "));
            format!("A\n{pieces}\n{turns}\nB\n0\n{}\nEnd\n", cells[slots].1)
        };
        let moves = self.named.iter().chain(&self.spelt);
        let mut moves = moves
            .map(|(name, it)| format!("MoveTransformation {name}\n{}", rows(it)))
            .collect_vec();
        moves.shuffle(rng);
        let illegal =
            self.illegal.map(|(slot, piece)| format!("Illegal A {} {}", slot + 1, piece + 1));
        let sets = format!("Set A {slots} {twists}\nSet B 1 {LONE_TWISTS}");
        let (solved, moves) = (rows(&self.solved), moves.concat());
        format!("{sets}\nStartState\n{solved}{moves}{}", illegal.unwrap_or_default())
    }

    pub fn after(&self, pieces: &Pieces, effect: &Effect) -> Pieces {
        let arrive = |(slot, &(from, by)): (usize, &(usize, usize))| {
            let twists = if slot + 1 == pieces.len() { LONE_TWISTS } else { self.twists };
            (pieces[from].0, (pieces[from].1 + by) % twists)
        };
        effect.iter().enumerate().map(arrive).collect()
    }

    /// Every power of a move, from the one that does nothing.
    fn powers(&self, effect: &Effect) -> Vec<Effect> {
        let still = (0..effect.len()).map(|slot| (slot, 0)).collect_vec();
        let next = |power: &Effect| Some(self.after(power, effect)).filter(|next| *next != still);
        std::iter::successors(Some(still.clone()), next).collect()
    }

    fn power(&self, effect: &Effect, times: i32) -> Effect {
        let mut powers = self.powers(effect);
        powers.swap_remove(times.rem_euclid(powers.len() as i32) as usize)
    }

    /// Whether these are all powers of one move.
    pub fn are_of_one_move(&self, effects: &[&Effect]) -> bool {
        let mut families = self.named.iter().map(|(_, effect)| self.powers(effect));
        families.any(|powers| effects.iter().all(|effect| powers.contains(effect)))
    }

    /// What counts as one move, each with a way to write it.
    pub fn steps(&self, metric: Metric) -> Vec<(String, Effect)> {
        let is_taken = |name: &str| self.named.iter().any(|(other, _)| other == name);
        let mut steps = Vec::new();
        for (name, effect) in &self.named {
            let has_powers = metric == Metric::HalfTurns && !is_taken(&format!("{name}2"));
            let order = self.powers(effect).len() as i32;
            for times in (1..order).filter(|&times| has_powers || times == 1 || times == order - 1)
            {
                steps.push((format!("({name}){times}"), self.power(effect, times)));
            }
        }
        steps.into_iter().unique_by(|(_, effect)| effect.clone()).collect()
    }

    pub fn is_legal(&self, pieces: &Pieces) -> bool {
        self.illegal.is_none_or(|(slot, piece)| pieces[slot].0 != piece)
    }

    /// Every state with its distance and a scramble, nearest first.
    pub fn states(&self, metric: Metric) -> Vec<(Pieces, usize, String)> {
        let (steps, mut next) = (self.steps(metric), 0);
        let mut states = vec![(self.solved.clone(), 0, String::new())];
        let mut seen = HashMap::from([(self.solved.clone(), ())]);
        while let Some((pieces, distance, scramble)) = states.get(next).cloned() {
            for (name, effect) in &steps {
                let after = self.after(&pieces, effect);
                if self.is_legal(&after) && seen.insert(after.clone(), ()).is_none() {
                    states.push((after, distance + 1, format!("{scramble} {name}")));
                }
            }
            next += 1;
        }
        states
    }

    /// An answer as the steps that it counts.
    pub fn read(&self, moves: &str, metric: Metric) -> Vec<Effect> {
        let steps = |token: &str| {
            let named = self.named.iter().filter(|(name, _)| token.starts_with(name));
            let (name, effect) = named.max_by_key(|(name, _)| name.len()).expect(token);
            let count: i32 = token[name.len()..].trim_end_matches('\'').parse().unwrap_or(1);
            let sign = if token.ends_with('\'') { -1 } else { 1 };
            if metric == Metric::HalfTurns {
                return vec![self.power(effect, sign * count)];
            }
            assert!(count == 1 || self.illegal.is_none(), "{token} does not say which way it goes");
            vec![self.power(effect, sign); count as usize]
        };
        moves.split_whitespace().flat_map(steps).collect()
    }

    /// Where the steps lead, if each ends in a legal state.
    pub fn replay(&self, start: &Pieces, steps: &[Effect]) -> Option<Pieces> {
        let step =
            |pieces, effect| Some(self.after(&pieces, effect)).filter(|it| self.is_legal(it));
        steps.iter().try_fold(start.clone(), step)
    }
}

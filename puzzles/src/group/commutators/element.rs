//! Group elements, as the search for commutators builds them.

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use crate::group::alg::Alg;
use crate::group::invariants::prime_factors;
use crate::model::algebra::{Alphabet, Layout, Perm, Turn};

/// No alg longer than this is kept.
pub const LONGEST: usize = 4000;

/// An alg with its permutation.
#[derive(Clone)]
pub struct Element {
    pub alg: Arc<Alg>,
    pub perm: Perm,
    /// Its moves, before any cancel.
    pub length: usize,
}

impl Element {
    pub fn word(word: Vec<Turn>, perm: Perm, alphabet: &Alphabet) -> Element {
        let length = alphabet.length(&word);
        Element { alg: Arc::new(Alg::Word(word)), perm, length }
    }

    pub fn commutator(a: &Element, b: &Element) -> Element {
        Element {
            alg: Arc::new(Alg::Commutator(a.alg.clone(), b.alg.clone())),
            perm: a.perm.then(&b.perm).then(&b.perm.then(&a.perm).inverse()),
            length: 2 * (a.length + b.length),
        }
    }

    pub fn conjugated(&self, setup: &[Turn], perm: &Perm, alphabet: &Alphabet) -> Element {
        Element {
            alg: self.alg.conjugated(setup, alphabet),
            perm: perm.then(&self.perm).then(&perm.inverse()),
            length: self.length + 2 * setup.len(),
        }
    }

    /// This undone, then `other`.
    pub fn undone_then(&self, other: &Element, alphabet: &Alphabet) -> Element {
        let word = Alg::Product(self.alg.inverse(), other.alg.clone()).word(alphabet);
        Element::word(word, self.perm.inverse().then(&other.perm), alphabet)
    }

    /// The powers of prime order. They move few pieces, since most cycles vanish in them.
    pub fn powers(&self) -> Vec<Element> {
        let order = self.perm.order_up_to(LONGEST * LONGEST).unwrap_or(1);
        let exponents = prime_factors(order).into_iter().map(|prime| order / prime);
        let power = |times: usize| Element {
            alg: Arc::new(Alg::Power(self.alg.clone(), times)),
            perm: self.perm.power(times as i32),
            length: self.length * times,
        };
        exponents.filter(|&times| times > 1 && self.length * times <= LONGEST).map(power).collect()
    }

    /// The slots whose pieces it moves or twists.
    pub fn support(&self, layout: &Layout) -> FixedBitSet {
        let mut support = FixedBitSet::with_capacity(layout.slots());
        let moved = |&slot: &usize| self.perm.source(layout.first(slot)) != layout.first(slot);
        support.extend((0..layout.slots()).filter(moved));
        support
    }
}

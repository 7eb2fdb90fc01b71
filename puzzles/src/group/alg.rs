//! Words that remember how they were built, so that they can be shown in bracket notation.

use std::sync::Arc;

use crate::model::algebra::{Alphabet, Turn, inverse};

#[derive(Clone, Debug)]
pub enum Alg {
    Word(Vec<Turn>),
    /// `[A, B]` is A B A' B'.
    Commutator(Arc<Alg>, Arc<Alg>),
    /// `[A: B]` is A B A'.
    Conjugate(Vec<Turn>, Arc<Alg>),
    /// `(A)3` is A A A.
    Power(Arc<Alg>, usize),
    /// One after the other.
    Product(Arc<Alg>, Arc<Alg>),
}

impl Alg {
    /// `[setup: self]`, as one conjugate however often this is done.
    pub fn conjugated(self: &Arc<Alg>, setup: &[Turn], alphabet: &Alphabet) -> Arc<Alg> {
        let (inner_setup, core) = match &**self {
            Alg::Conjugate(inner_setup, core) => (&inner_setup[..], core),
            _ => (&[][..], self),
        };
        let setup = alphabet.word(setup.iter().chain(inner_setup).copied());
        if setup.is_empty() { core.clone() } else { Arc::new(Alg::Conjugate(setup, core.clone())) }
    }

    pub fn inverse(&self) -> Arc<Alg> {
        Arc::new(match self {
            Alg::Word(word) => Alg::Word(inverse(word).collect()),
            Alg::Commutator(a, b) => Alg::Commutator(b.clone(), a.clone()),
            Alg::Conjugate(setup, core) => Alg::Conjugate(setup.clone(), core.inverse()),
            Alg::Power(base, times) => Alg::Power(base.inverse(), *times),
            Alg::Product(a, b) => Alg::Product(b.inverse(), a.inverse()),
        })
    }

    /// The flat word, cancelled.
    pub fn word(&self, alphabet: &Alphabet) -> Vec<Turn> {
        let mut word = Vec::new();
        self.append(alphabet, &mut word);
        word
    }

    /// Appends the flat word to `word`, cancelling as it goes.
    fn append(&self, alphabet: &Alphabet, word: &mut Vec<Turn>) {
        match self {
            Alg::Word(turns) => alphabet.extend(word, turns.iter().copied()),
            Alg::Commutator(a, b) => {
                let (a, b) = (a.word(alphabet), b.word(alphabet));
                let forwards = a.iter().chain(&b).copied();
                alphabet.extend(word, forwards.chain(inverse(&a)).chain(inverse(&b)));
            }
            Alg::Conjugate(setup, core) => {
                alphabet.extend(word, setup.iter().copied());
                core.append(alphabet, word);
                alphabet.extend(word, inverse(setup));
            }
            Alg::Power(base, times) => alphabet.extend(word, base.word(alphabet).repeat(*times)),
            Alg::Product(a, b) => {
                a.append(alphabet, word);
                b.append(alphabet, word);
            }
        }
    }

    /// The alg in bracket notation.
    pub fn spell(&self, alphabet: &Alphabet) -> String {
        let spell = |alg: &Alg| alg.spell(alphabet);
        match self {
            Alg::Word(word) => alphabet.spell(word),
            Alg::Commutator(a, b) => format!("[{}, {}]", spell(a), spell(b)),
            Alg::Conjugate(setup, core) => format!("[{}: {}]", alphabet.spell(setup), spell(core)),
            Alg::Power(base, times) => format!("({}){times}", spell(base)),
            Alg::Product(a, b) => format!("{} {}", spell(a), spell(b)),
        }
    }
}

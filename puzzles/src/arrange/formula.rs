//! Conditions and sums as trees, and their values.

use std::cmp::Ordering;

use super::number::{Number, Operator, Undefined};

/// Something whose value is a number.
#[derive(Clone, Debug)]
pub enum Term {
    Constant(Number),
    /// The chosen item at this position.
    Letter(usize),
    /// Operations from left to right. A long sum makes a wide tree, not a deep one.
    Chain(Box<Term>, Vec<(Operator, Term)>),
}

/// The orderings of two numbers that satisfy a comparison.
pub type Relation = &'static [Ordering];

/// Something that is true or false.
#[derive(Clone, Debug)]
pub enum Claim {
    Compare(Term, Relation, Term),
    All(Vec<Claim>),
    Any(Vec<Claim>),
}

impl Term {
    fn value(&self, chosen: &[Number]) -> Result<Number, Undefined> {
        match self {
            Term::Constant(number) => Ok(number.clone()),
            Term::Letter(position) => Ok(chosen[*position].clone()),
            Term::Chain(first, rest) => {
                rest.iter().try_fold(first.value(chosen)?, |left, (operator, right)| {
                    left.apply(*operator, &right.value(chosen)?)
                })
            }
        }
    }

    fn items_needed(&self) -> usize {
        match self {
            Term::Constant(_) => 0,
            Term::Letter(position) => position + 1,
            Term::Chain(first, rest) => rest
                .iter()
                .map(|(_, term)| term.items_needed())
                .fold(first.items_needed(), usize::max),
        }
    }
}

impl Claim {
    /// Reads from left to right, and no further than it takes to know.
    pub fn holds(&self, chosen: &[Number]) -> Result<bool, Undefined> {
        let (claims, decisive) = match self {
            Claim::Compare(left, relation, right) => {
                let ordering = left.value(chosen)?.compare(&right.value(chosen)?);
                return Ok(relation.contains(&ordering));
            }
            Claim::All(claims) => (claims, false),
            Claim::Any(claims) => (claims, true),
        };
        for claim in claims {
            if claim.holds(chosen)? == decisive {
                return Ok(decisive);
            }
        }
        Ok(!decisive)
    }

    /// How many items must have been chosen before all its letters are bound.
    pub fn items_needed(&self) -> usize {
        match self {
            Claim::Compare(left, _, right) => left.items_needed().max(right.items_needed()),
            Claim::All(claims) | Claim::Any(claims) => {
                claims.iter().map(Claim::items_needed).fold(0, usize::max)
            }
        }
    }
}

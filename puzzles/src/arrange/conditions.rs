//! Conditions on chosen items, each tested as soon as its letters are bound.

use super::formula::Claim;
use super::number::{Inexact, Number, Undefined};
use super::{Arrangement, parser};
use crate::notation::NotationError;

/// Conditions over the letters a, b, c, ..., which stand for the chosen items in order.
#[derive(Clone, Debug)]
pub struct Conditions {
    /// At index `n`, the claims whose last letter is the `n`th. At 0, those without a letter.
    by_last_letter: Vec<Vec<Claim>>,
    take: usize,
}

impl Conditions {
    /// No conditions yet, on arrangements of `take` items.
    pub fn new(take: usize) -> Conditions {
        Conditions { by_last_letter: Vec::new(), take }
    }

    /// Adds the conditions in `text`, such as `a + b = 5 and a < c`.
    pub fn add(&mut self, text: &str) -> Result<(), NotationError> {
        self.file(parser::parse(text, self.take)?);
        Ok(())
    }

    fn file(&mut self, claim: Claim) {
        if let Claim::All(parts) = claim {
            return parts.into_iter().for_each(|part| self.file(part));
        }
        let needed = claim.items_needed();
        if self.by_last_letter.len() <= needed {
            self.by_last_letter.resize_with(needed + 1, Vec::new);
        }
        self.by_last_letter[needed].push(claim);
    }

    /// The length of the shortest prefix that breaks a condition, or divides by zero in one.
    ///
    /// Hand it to [`prune`](super::Arrangements::prune): conditions on the items that have not
    /// changed since the arrangement before are taken to hold still.
    pub fn failing_prefix<T: AsRef<Number>>(
        &self,
        arrangement: &Arrangement<T>,
    ) -> Result<Option<usize>, Inexact> {
        let settled = match arrangement.unchanged {
            0 => 0,
            unchanged => unchanged + 1,
        };
        for (prefix, claims) in self.by_last_letter.iter().enumerate().skip(settled) {
            for claim in claims {
                match claim.holds(arrangement.chosen) {
                    Ok(true) => {}
                    Ok(false) | Err(Undefined::DivisionByZero) => return Ok(Some(prefix)),
                    Err(Undefined::Inexact(cause)) => return Err(cause),
                }
            }
        }
        Ok(None)
    }
}

impl AsRef<Number> for Number {
    fn as_ref(&self) -> &Number {
        self
    }
}

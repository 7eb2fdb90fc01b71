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
    items: Vec<Number>,
    /// The items of the last arrangement.
    chosen: Vec<Number>,
}

impl Conditions {
    /// No conditions yet, on arrangements of `take` of these items. The error is the first item that
    /// is no number such as 7, -0.5 or 2/3.
    pub fn new<'a>(items: &[&'a str], take: usize) -> Result<Conditions, &'a str> {
        let items = items.iter().map(|&item| Number::parse(item).ok_or(item));
        let items = items.collect::<Result<_, _>>()?;
        Ok(Conditions { by_last_letter: Vec::new(), take, items, chosen: Vec::new() })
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

    /// The length of the shortest prefix that breaks a condition, or divides by zero in one. The
    /// arrangement is one of the items' indices.
    ///
    /// Hand it to [`prune`](super::Arrangements::prune): conditions on the items that have not
    /// changed since the arrangement before are taken to hold still.
    pub fn failing_prefix(
        &mut self,
        arrangement: &Arrangement<usize>,
    ) -> Result<Option<usize>, Inexact> {
        self.chosen.truncate(arrangement.unchanged);
        let changed = &arrangement.chosen[self.chosen.len()..];
        self.chosen.extend(changed.iter().map(|&index| self.items[index].clone()));
        let settled = match arrangement.unchanged {
            0 => 0,
            unchanged => unchanged + 1,
        };
        for (prefix, claims) in self.by_last_letter.iter().enumerate().skip(settled) {
            for claim in claims {
                match claim.holds(&self.chosen) {
                    Ok(true) => {}
                    Ok(false) | Err(Undefined::DivisionByZero) => return Ok(Some(prefix)),
                    Err(Undefined::Inexact(cause)) => return Err(cause),
                }
            }
        }
        Ok(None)
    }
}

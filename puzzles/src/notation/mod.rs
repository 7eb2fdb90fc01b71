//! Move notation, for every puzzle.
//!
//! A puzzle's [`Vocabulary`] knows the names of its moves. Everything around the names is read
//! here: amounts and primes, `(A)3`, `[A, B]`, `[A: B]`, `A: [B, C]`, comments and spacing.

mod asides;
mod error;
mod parser;
mod suffix;
#[cfg(test)]
mod tests;

pub use asides::{uncommented, without_comment};
pub use error::{NotationError, Refusal};

/// The most moves that a text may expand to, and the largest amount.
pub const MAX_MOVES: usize = 1_000_000;
/// The deepest that brackets may nest.
pub const MAX_DEPTH: usize = 100;

/// The names of one puzzle's moves.
pub trait Vocabulary {
    /// What a name stands for.
    type Move: Clone;

    /// The move whose name starts `text`, and the length of that name in bytes. Prefer the longest
    /// name, and leave amounts and primes to the parser. `text` is never empty.
    fn recognise(&self, text: &str) -> Result<(Self::Move, usize), Refusal>;

    /// Whether the digits that start `text` could belong to a name, although they touch the move
    /// before. If so `y3Rw` is refused, since it may mean `y3 Rw` or `y 3Rw`.
    fn claims_digits(&self, text: &str) -> bool {
        self.recognise(text).is_ok()
    }
}

/// A move and how often it is made: `R2'` is R with amount -2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step<M> {
    /// The move that was named.
    pub base: M,
    /// Negative for the inverse, and possibly 0. Its size is at most [`MAX_MOVES`].
    pub amount: i32,
}

/// The flat sequence that `text` stands for.
pub fn parse<V: Vocabulary>(
    vocabulary: &V,
    text: &str,
) -> Result<Vec<Step<V::Move>>, NotationError> {
    let mut steps = Vec::new();
    parse_into(vocabulary, text, &mut steps)?;
    Ok(steps)
}

/// As [`parse`], but replaces the contents of `steps`, so that a batch need not allocate.
pub fn parse_into<V: Vocabulary>(
    vocabulary: &V,
    text: &str,
    steps: &mut Vec<Step<V::Move>>,
) -> Result<(), NotationError> {
    steps.clear();
    parser::Parser::new(vocabulary, text, steps).run()
}

/// Whether a character only spaces text out. Pasted text brings invisible ones along.
pub fn is_spacing(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\u{feff}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}')
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The digits that start `text`, as a number, and what follows. A huge number saturates.
pub fn leading_number(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(usize::MAX), rest))
}

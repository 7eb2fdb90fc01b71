//! The notation of moves.

use super::Puzzle;
use crate::notation::{self, NotationError, Refusal, Vocabulary};

impl Puzzle {
    /// Reads moves such as `1 2 1`, `(0 1)3` or `[0, 2]`. Each is the position, from 0, at which its window starts.
    pub fn parse_moves(self, text: &str) -> Result<Vec<u8>, NotationError> {
        let steps = notation::parse(&Names(self), text)?;
        // A move undoes itself, so only the parity of its amount matters.
        let made = steps.into_iter().filter(|step| step.amount % 2 != 0);
        Ok(made.map(|step| step.base).collect())
    }
}

struct Names(Puzzle);

impl Vocabulary for Names {
    type Move = u8;

    fn recognise(&self, text: &str) -> Result<(u8, usize), Refusal> {
        let last = self.0.moves().end - 1;
        let because = |reason| Err(Refusal::Because(reason));
        match *text.as_bytes() {
            // These would read as one move with an amount, which nobody means.
            [b'0'..=b'9', b'0'..=b'9', ..] | [b'0'..=b'9', b'-' | b'+', b'0'..=b'9', ..] => {
                because("part the moves with spaces, as in `1 2 1`".to_owned())
            }
            [digit @ b'0'..=b'9', ..] => match digit - b'0' {
                start if start <= last => Ok((start, 1)),
                start => because(format!("there is no move {start}; the moves are 0 to {last}")),
            },
            _ => Err(Refusal::Unknown),
        }
    }
}

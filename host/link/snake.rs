//! The snake engine's requests.

use std::collections::BTreeSet;

use permafrost_hdl::protocol::snake::{self as wire, Page};
use permafrost_puzzles::snake::Snake;

use super::chip::malformed;
use super::{Answer, Chip, Error};

/// Solutions in a page. Each page searches from the start, and no target needs more than two.
const PAGE_SIZE: u8 = 200;

impl Chip {
    /// Every snake that comes to `target`, in ascending order. The cycles are those of all pages.
    ///
    /// ```no_run
    /// use permafrost::{Chip, EngineKind};
    ///
    /// let snakes = Chip::simulate(EngineKind::Snake)?.solve_snake(66)?.solution;
    /// assert_eq!(snakes.len(), 136);
    /// assert_eq!(snakes[0].digits(), [1, 2, 6, 4, 7, 8, 3, 5, 9]);
    /// # Ok::<(), permafrost::Error>(())
    /// ```
    pub fn solve_snake(&mut self, target: i64) -> Result<Answer<Vec<Snake>>, Error> {
        let (mut found, mut cycles) = (BTreeSet::new(), 0.0);
        loop {
            let page = Page { target, skip: found.len() as u16, limit: PAGE_SIZE };
            let Some(request) = page.encode() else {
                return Err(Error::Refused(format!("the target {target} is out of its range")));
            };
            let reply = self.query(wire::SOLVE, &request)?;
            let snakes = wire::decode_page(&reply.payload).ok_or_else(|| malformed(&reply))?;
            cycles += f64::from(reply.cycles);
            for &snake in &snakes {
                if snake.value() != Some(target) || !found.insert(snake) {
                    return Err(Error::WrongAnswer(format!("{snake} for the target {target}")));
                }
            }
            if snakes.len() < usize::from(page.limit) {
                let solution = Vec::from_iter(found);
                return Ok(Answer { solution, cycles });
            }
        }
    }
}

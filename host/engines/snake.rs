//! The snake's engine.

use std::collections::BTreeSet;

use permafrost_hdl::protocol::snake::{self as wire, Page};
use permafrost_puzzles::snake::Snake;

use crate::Error;
use crate::link::{Chip, malformed};

/// Solutions in a page. Each page searches from the start, and no target needs more than two.
const PAGE_SIZE: u8 = 200;

/// Every snake that comes to `target`, in ascending order. The cycles are those of all pages.
pub fn solve(chip: &mut Chip, target: i64) -> Result<(Vec<Snake>, f64), Error> {
    let (mut found, mut cycles) = (BTreeSet::new(), 0.0);
    loop {
        let page = Page { target, skip: found.len() as u16, limit: PAGE_SIZE };
        let Some(request) = page.encode() else {
            return Err(Error::Refused(format!("the target {target} is out of its range")));
        };
        let reply = chip.query(wire::SOLVE, &request)?;
        let snakes = wire::decode_page(&reply.payload).ok_or_else(|| malformed(&reply))?;
        cycles += f64::from(reply.cycles);
        for &snake in &snakes {
            if snake.value() != Some(target) || !found.insert(snake) {
                return Err(Error::WrongAnswer(format!("{snake} for the target {target}")));
            }
        }
        if snakes.len() < usize::from(page.limit) {
            return Ok((Vec::from_iter(found), cycles));
        }
    }
}

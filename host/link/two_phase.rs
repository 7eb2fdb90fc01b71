//! The 3x3x3 engine's search. Its register takes the requests of a compiled puzzle's.

use itertools::Itertools;
use permafrost_hdl::cube3::tables;
use permafrost_hdl::protocol::cube3::{self as wire, SOLVE};
use permafrost_puzzles::cube3::Cubie;
use permafrost_puzzles::cube3::reference::{LANES, Outcome, Request};
use permafrost_puzzles::watch::Watch;

use super::chip::malformed;
use super::{Answer, Chip, Error};

impl Chip {
    /// Sends the 3x3x3 engine its tables, unless it has them.
    #[doc(hidden)]
    pub fn prepare_two_phase(&mut self, watch: &Watch) -> Result<(), Error> {
        self.provide_tables(SOLVE, tables, watch)
    }

    /// Has the chip search from `cube`, which with `in_register` it holds already, and replays any
    /// solution. An impossible cube is refused as the chip refuses it.
    #[doc(hidden)]
    pub fn search_two_phase(
        &mut self,
        cube: &Cubie,
        in_register: bool,
        request: Request,
    ) -> Result<Answer<Outcome>, Error> {
        let payload = wire::encode_request(request, (!in_register).then_some(cube));
        // A node takes a clock, or a round of them once the other lanes are done.
        let reply =
            self.long_query(SOLVE, &payload, request.budget.saturating_mul(LANES as u64))?;
        let outcome =
            wire::decode_reply(request, &reply.payload).ok_or_else(|| malformed(&reply))?;
        let outcome = outcome.map_err(|flaw| match cube.flaw() {
            Some(_) => Error::no_solution(flaw),
            None => Error::WrongAnswer(format!("that {flaw}")),
        })?;
        match &outcome.solution {
            Some(turns)
                if cube.after(turns) != Cubie::SOLVED || turns.len() > request.longest.into() =>
            {
                Err(Error::WrongAnswer(turns.iter().join(" ")))
            }
            _ => Ok(Answer { solution: outcome, cycles: reply.cycles.into() }),
        }
    }
}

//! The requests of an engine that was compiled from a puzzle.

use permafrost_hdl::protocol::compiled::{self as wire, LOAD, RESET, SOLVE, SOLVE_REGISTER, TURN};
use permafrost_hdl::protocol::{Opcode, Reply};
use permafrost_puzzles::search::chip::{Limits, Outcome, Packing, Word};

use super::chip::malformed;
use super::{Answer, Chip, Error};

/// A register's `state_o` and `done_o`.
type Shown = (Word, bool);

impl Chip {
    /// How the search from each state ends, handed to `deliver` in order. Nothing is replayed.
    pub(crate) fn search_states(
        &mut self,
        (packing, limits): (&Packing, Limits),
        states: &[Word],
        mut deliver: impl FnMut(Answer<Outcome>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.batch(
            (Opcode::of(wire::ENGINE, SOLVE), &wire::encode_search(packing, limits, &[])),
            (states, packing.bytes()),
            |state, payload| payload.extend(state.bytes(packing.bytes())),
            |states, reply| answers(packing, states.len(), &reply)?.try_for_each(&mut deliver),
        )
    }

    /// As [`Chip::search_states`], from the state in the register.
    pub(crate) fn search_register(
        &mut self,
        packing: &Packing,
        limits: Limits,
    ) -> Result<Answer<Outcome>, Error> {
        let payload = wire::encode_search(packing, limits, &[]);
        let reply = self.query(Opcode::of(wire::ENGINE, SOLVE_REGISTER), &payload)?;
        answers(packing, 1, &reply)?.next().ok_or_else(|| malformed(&reply))
    }

    /// Streams codes, perhaps none, to the register of the engine with this number.
    pub(crate) fn turn_puzzle(
        &mut self,
        (engine, packing): (u8, &Packing),
        codes: &[u8],
    ) -> Result<Shown, Error> {
        let opcode = Opcode::of(engine, TURN);
        let reply =
            if codes.is_empty() { self.query(opcode, &[]) } else { self.moves(opcode, codes) };
        shown(packing, &reply?)
    }

    /// Puts a state in that register.
    pub(crate) fn load_puzzle(
        &mut self,
        (engine, packing): (u8, &Packing),
        state: Word,
    ) -> Result<Shown, Error> {
        let reply = match state == packing.goals()[0] {
            true => self.command(Opcode::of(engine, RESET), &[]),
            false => self.command(Opcode::of(engine, LOAD), &state.bytes(packing.bytes())),
        };
        shown(packing, &reply?)
    }
}

fn shown(packing: &Packing, reply: &Reply) -> Result<Shown, Error> {
    wire::decode_register(packing, &reply.payload).ok_or_else(|| malformed(reply))
}

fn answers(
    packing: &Packing,
    count: usize,
    reply: &Reply,
) -> Result<impl Iterator<Item = Answer<Outcome>> + use<>, Error> {
    let outcomes = wire::decode_answers(packing, &reply.payload).filter(|all| all.len() == count);
    let cycles = f64::from(reply.cycles) / count as f64;
    let outcomes = outcomes.ok_or_else(|| malformed(reply))?;
    Ok(outcomes.into_iter().map(move |solution| Answer { solution, cycles }))
}

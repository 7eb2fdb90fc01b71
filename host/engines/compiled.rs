//! An engine that was compiled from a puzzle. The caller replays its answers on that puzzle.

use permafrost_hdl::protocol::compiled::{self as wire, LOAD, RESET, SOLVE, SOLVE_REGISTER, TURN};
use permafrost_hdl::protocol::{Opcode, Reply};
use permafrost_puzzles::search::chip::{Limits, Outcome, Packing, Word};

use crate::Error;
use crate::link::{Chip, malformed};

/// Hands `deliver` how the search from each state ends, in order.
pub fn solve(
    chip: &mut Chip,
    (packing, limits): (&Packing, Limits),
    states: &[Word],
    mut deliver: impl FnMut(Outcome, f64) -> Result<(), Error>,
) -> Result<(), Error> {
    chip.batch(
        (Opcode::of(wire::ENGINE, SOLVE), &wire::encode_search(packing, limits, &[])),
        (states, packing.bytes()),
        |state, payload| payload.extend(state.bytes(packing.bytes())),
        |states, reply| {
            let cycles = f64::from(reply.cycles) / states.len() as f64;
            let outcomes = outcomes(packing, states.len(), &reply)?;
            outcomes.into_iter().try_for_each(|outcome| deliver(outcome, cycles))
        },
    )
}

/// As [`solve`], from the state in the register.
pub fn solve_register(
    chip: &mut Chip,
    packing: &Packing,
    limits: Limits,
) -> Result<(Outcome, f64), Error> {
    let payload = wire::encode_search(packing, limits, &[]);
    let reply = chip.query(Opcode::of(wire::ENGINE, SOLVE_REGISTER), &payload)?;
    Ok((outcomes(packing, 1, &reply)?.remove(0), reply.cycles.into()))
}

/// Streams codes, perhaps none, to the register of the engine with this number. Gives its
/// `state_o` and `done_o`.
pub fn turn(
    chip: &mut Chip,
    (engine, packing): (u8, &Packing),
    codes: &[u8],
) -> Result<(Word, bool), Error> {
    readback(packing, &chip.moves(Opcode::of(engine, TURN), codes)?)
}

/// Puts a state in that register.
pub fn load(chip: &mut Chip, (engine, packing): (u8, &Packing), state: Word) -> Result<(), Error> {
    let reply = match state == packing.goals()[0] {
        true => chip.command(Opcode::of(engine, RESET), &[]),
        false => chip.command(Opcode::of(engine, LOAD), &state.bytes(packing.bytes())),
    };
    readback(packing, &reply?).map(drop)
}

fn readback(packing: &Packing, reply: &Reply) -> Result<(Word, bool), Error> {
    wire::decode_register(packing, &reply.payload).ok_or_else(|| malformed(reply))
}

fn outcomes(packing: &Packing, count: usize, reply: &Reply) -> Result<Vec<Outcome>, Error> {
    let outcomes = wire::decode_answers(packing, &reply.payload);
    outcomes.filter(|all| all.len() == count).ok_or_else(|| malformed(reply))
}

//! The 3x3x3's engine. Its register takes the same requests as a compiled puzzle's.

use std::sync::Arc;

use itertools::Itertools;
use permafrost_hdl::board::{Board, Fpga};
use permafrost_hdl::cube3::{TwoPhase, tables};
use permafrost_hdl::engine::EngineSpec;
use permafrost_hdl::protocol::cube3::{self as wire, SOLVE};
use permafrost_puzzles::cube3::Cubie;
use permafrost_puzzles::cube3::reference::{LANES, Outcome, Request};

use super::EngineId;
use crate::link::{Chip, malformed};
use crate::{Error, Message, Watch};

pub const ID: EngineId = EngineId::Puzzle(wire::PUZZLE_HASH);

/// The engine with its tables made, or why it does not fit `board`.
pub fn spec(board: &Board, watch: &Watch) -> Result<Arc<dyn EngineSpec>, Error> {
    if let Err(cause) = TwoPhase.needs(board) {
        let there = if board.fpga == Fpga::Hx1k { "an HX8K" } else { "it" };
        let cause = format!("the 3x3x3 does not fit: {cause}; its cross would fit {there}");
        return Err(Error::BadInput(Message::from(cause).remedy("goal", "cross")));
    }
    let _task = watch.task("making the chip's tables");
    TwoPhase.tables();
    Ok(Arc::new(TwoPhase))
}

/// Has the chip search from `cube`, which with `in_register` it holds already, and replays any
/// solution. The chip is sent its tables first, if it lacks them.
pub fn search(
    chip: &mut Chip,
    cube: &Cubie,
    in_register: bool,
    request: Request,
) -> Result<(Outcome, f64), Error> {
    chip.provide_tables(ID.number_on(chip.identity())?, || Ok(tables().image()))?;
    let payload = wire::encode_request(request, (!in_register).then_some(cube));
    // A node takes a clock, or a round of them once the other lanes are done.
    let reply = chip.long_query(SOLVE, &payload, request.budget.saturating_mul(LANES as u64))?;
    let outcome = wire::decode_reply(request, &reply.payload).ok_or_else(|| malformed(&reply))?;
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
        _ => Ok((outcome, reply.cycles.into())),
    }
}

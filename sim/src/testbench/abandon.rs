//! Every engine drops its work when the host asks, at any moment, and is as good as new after.

use permafrost_hdl::protocol::{EngineKind, Opcode, Request, Status, cube2, lights, line, snake};
use permafrost_puzzles::cube2::Cube;
use permafrost_puzzles::line::Line;

use super::{Outcome, Setup, benches, check, seeded};
use crate::Simulator;

benches! {
    /// the table search drops a batch, and the batches behind it
    "cube-abandon" => |setup| abandon(setup, "icebreaker", cubes()),
    /// IDA* does the same
    "cube-abandon-ida" => |setup| abandon(setup, "hx8k", cubes()),
    /// the engine drops a search of half a million cycles a board
    "lights-abandon" => |setup| abandon(setup, "icebreaker", boards()),
    /// the engine drops a batch of lines
    "line-abandon" => |setup| abandon(setup, "icebreaker", lines()),
    /// the engine drops a page
    "snake-abandon" => |setup| abandon(setup, "icebreaker", pages()),
}

/// From the end of the Abandon request to its reply, with three abandoned replies before that.
const CYCLE_LIMIT: u64 = 12_000;

/// An engine's operation, with the payloads of a long request and of a short one.
struct Work(EngineKind, Opcode, Vec<u8>, Vec<u8>);

fn cubes() -> Work {
    let word = cube2::encode_cube(&Cube::random(&mut seeded(8))).to_le_bytes();
    Work(EngineKind::Cube, cube2::SOLVE, word.repeat(40), word.to_vec())
}

fn boards() -> Work {
    let long = [&[lights::cell_byte(14, 14)][..], &[0; 60]].concat();
    Work(EngineKind::Lights, Opcode(lights::SOLVE.0 + 1), long, vec![0x22, 7, 1, 1])
}

fn lines() -> Work {
    let word = Line::new(&[6, 5, 4, 3, 2, 1]).ok().and_then(line::encode_line).unwrap_or_default();
    Work(EngineKind::Line, line::SOLVE, word.repeat(30), word.to_vec())
}

fn pages() -> Work {
    let page = |limit| snake::Page { target: 66, skip: 0, limit }.encode().unwrap_or_default();
    Work(EngineKind::Snake, snake::SOLVE, page(255).to_vec(), page(1).to_vec())
}

fn abandon(setup: &Setup, board: &str, Work(engine, opcode, long, short): Work) -> Outcome {
    let rounds = if setup.simulator == Simulator::Verilator { 100 } else { 2 };
    setup.on(board, engine, |session| {
        let (before, mut slowest) = (session.ask(opcode, &short)?.payload, 0);
        for delay in 0..rounds {
            for (sequence, payload) in [(250, &long), (251, &short), (252, &short)] {
                session.board.send(&Request { sequence, opcode, payload }.encode());
            }
            while session.board.is_sending() {
                session.board.run(1);
            }
            session.board.run(delay);
            session
                .board
                .send(&Request { sequence: 253, opcode: Opcode::ABANDON, payload: &[] }.encode());
            let asked_at = session.board.cycles();
            for sequence in 250..=253 {
                let reply = session.next_reply()?;
                let status = if sequence == 253 { Status::Done } else { Status::Abandoned };
                let seen = (reply.sequence, reply.status);
                check!(seen == (sequence, Some(status)), "after {delay} cycles: {reply:?}");
            }
            slowest = slowest.max(session.board.cycles() - asked_at);
            let after = session.ask(opcode, &short)?.payload;
            check!(after == before, "{before:?} has become {after:?}");
        }
        check!(slowest <= CYCLE_LIMIT, "it took {slowest} cycles");
        Ok(format!("{rounds} times, within {slowest} cycles"))
    })
}

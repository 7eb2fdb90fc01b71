//! The whole search beside its reference model, and the whole engine at the UART.

use std::sync::Arc;

use permafrost_hdl::board::BOARDS;
use permafrost_hdl::cube3::TwoPhase;
use permafrost_hdl::design::Design;
use permafrost_hdl::protocol::compiled::{LOAD, TURN};
use permafrost_hdl::protocol::cube3::{self as wire, CUBE_BYTES, ENGINE, SOLVE};
use permafrost_hdl::protocol::{HEARTBEAT_CYCLES, Opcode, Request as Frame, Status};
use permafrost_puzzles::cube3::reference::{self, Request};
use permafrost_puzzles::cube3::{Cubie, FaceTurn, Flaw};

use super::{nth, pulse, turns};
use crate::Circuit;
use crate::testbench::{Failure, Outcome, Session, Setup, check, seeded};

/// More clocks than it takes to check a cube, deal it twice and copy a few solutions.
const OVERHEAD: u64 = 5000;

fn request(wanted: u8, longest: u8, budget: u64) -> Request {
    Request { wanted, longest, budget }
}

/// Runs a search with the tables in software, and gives its clocks and its reply.
fn run(block: &mut dyn Circuit, cube: &Cubie, request: Request) -> (u64, Vec<u8>) {
    (0..5).for_each(|k| block.set(&nth("rows", k), wire::encode_cube(cube) >> (20 * k) & 0xf_ffff));
    for byte in wire::encode_request(request, None) {
        block.set("byte_in", byte.into());
        pulse(block, "shift");
    }
    pulse(block, "start");
    let [addresses, data] = ["address", "data"].map(|name| [0, 1, 2, 3].map(|k| nth(name, k)));
    let mut clocks = 0;
    while block.get("busy") == 1 && clocks <= request.budget + OVERHEAD {
        let words =
            [0, 1, 2, 3].map(|k| reference::tables()[k].get(block.get(&addresses[k]) as usize));
        block.tick();
        (0..4).for_each(|k| block.set(&data[k], words[k].map_or(0, |&word| word.into())));
        clocks += 1;
    }

    let length = (block.get("solved") == 1).then(|| block.get("length") as u8);
    let mut reply = vec![block.get("ending") as u8, length.unwrap_or(wire::NO_LENGTH)];
    while reply.len() < wire::TERMS_BYTES {
        reply.push(block.get("byte_out") as u8);
        pulse(block, "shift");
    }
    for place in 0..length.unwrap_or(0) {
        block.set("place", place.into());
        block.tick();
        reply.push(block.get("turn") as u8);
    }
    (clocks, reply)
}

pub fn search(block: &mut dyn Circuit) -> Outcome {
    let mut rng = seeded(9);
    let cases = [
        (Cubie::SOLVED.after(&turns(&mut rng, &FaceTurn::ALL, 5)), request(21, 255, 20_000)),
        (Cubie::SOLVED.after(&turns(&mut rng, &FaceTurn::ALL, 11)), request(12, 255, 20_000)),
        (Cubie::SOLVED.after(&turns(&mut rng, &FaceTurn::PHASE_2, 12)), request(0, 14, 12_000)),
        (Cubie::random(&mut rng), request(6, 6, 20_000)),
    ];
    let mut nodes = 0;
    for (cube, request) in cases {
        let ((clocks, reply), expected) =
            (run(block, &cube, request), reference::search(&cube, request));
        let seen = wire::decode_reply(request, &reply);
        check!(seen == Some(Ok(expected.clone())), "{cube:?} gives {seen:?}, not {expected:?}");
        // Lanes that are done leave their clocks unused.
        let slack =
            if expected.ending == reference::Ending::Exhausted { expected.nodes } else { 0 };
        check!(clocks < expected.nodes + slack + 2 * OVERHEAD, "{expected:?} took {clocks} clocks");
        nodes += expected.nodes;
    }
    Ok(format!("{} searches of {nodes} nodes in all", cases.len()))
}

fn solve(
    session: &mut Session,
    cube: Option<&Cubie>,
) -> Result<Result<Vec<FaceTurn>, Flaw>, Failure> {
    let request = request(21, 21, 20_000);
    let reply = session.ask(SOLVE, &wire::encode_request(request, cube))?;
    match wire::decode_reply(request, &reply.payload) {
        Some(Ok(reference::Outcome { solution: Some(solution), .. })) => Ok(Ok(solution)),
        Some(Err(flaw)) if reply.cycles < 500 => Ok(Err(flaw)),
        _ => Err(Failure::Mismatch(format!("{cube:?} got {reply:?}"))),
    }
}

pub fn engine(setup: &Setup) -> Outcome {
    let design = Design::of(&BOARDS[0], 12_000_000, vec![Arc::new(TwoPhase)]);
    setup.with_session(&design.map_err(Failure::Mismatch)?, |session| {
        check!(solve(session, None)? == Ok(Vec::new()), "the register does not start solved");
        let scramble = [3, 1, 8, 12, 16].map(|index| FaceTurn::ALL[index]);
        let cube = Cubie::SOLVED.after(&scramble);
        let register = session.ask(Opcode::of(ENGINE, TURN), &scramble.map(wire::encode_turn))?;
        let held = register.payload.first_chunk().map(wire::decode_cube);
        check!(held == Some(cube), "the register holds {held:?}");

        let mut flawed = [cube; 4];
        flawed[0].corners[0] = cube.corners[1];
        flawed[1].twists[7] = (cube.twists[7] + 1) % 3;
        flawed[2].flips[11] ^= 1;
        flawed[3].edges.swap(0, 11);
        for (cube, flaw) in flawed.iter().zip([Flaw::Pieces, Flaw::Twist, Flaw::Flip, Flaw::Swap]) {
            check!(solve(session, Some(cube))? == Err(flaw), "it missed that {flaw}");
        }
        session.expect(&[
            (SOLVE, &[0; 8], Status::BadPayload),
            (Opcode::of(ENGINE, 9), &[], Status::NoOperation),
        ])?;

        // A search for no turns at all would go on for hours.
        let endless = request(0, 255, wire::MAX_BUDGET);
        let payload = wire::encode_request(endless, Some(&Cubie::random(&mut seeded(10))));
        session.board.send(&Frame { sequence: 200, opcode: SOLVE, payload: &payload }.encode());
        session.board.run(3 * u64::from(HEARTBEAT_CYCLES));
        session
            .board
            .send(&Frame { sequence: 201, opcode: Opcode::ABANDON, payload: &[] }.encode());
        let status = session.next_reply()?.status;
        check!(status == Some(Status::Abandoned), "an abandoned search says {status:?}");
        session.next_reply()?;
        check!(session.heartbeats() >= 3, "it fell silent while it searched");

        let solution = solve(session, None)?;
        check!(solution == Ok(FaceTurn::undoing(&scramble)), "the register got {solution:?}");
        let bytes = wire::encode_cube(&flawed[2]).to_le_bytes();
        session.ask(Opcode::of(ENGINE, LOAD), &bytes[..CUBE_BYTES])?;
        check!(solve(session, None)? == Err(Flaw::Flip), "it solved an impossible register");
        Ok("its register, four flaws, and an abandoned search".into())
    })
}

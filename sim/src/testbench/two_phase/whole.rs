//! The whole search beside its reference model, and the whole engine at the UART.

use std::sync::Arc;

use permafrost_hdl::board::BOARDS;
use permafrost_hdl::cube3::TwoPhase;
use permafrost_hdl::design::Design;
use permafrost_hdl::protocol::compiled::{LOAD, TURN};
use permafrost_hdl::protocol::cube3::{self as wire, CUBE_BYTES, ENGINE, NEXT, SOLVE};
use permafrost_hdl::protocol::{HEARTBEAT_CYCLES, Opcode, Request as Frame, Status};
use permafrost_puzzles::cube2::Face;
use permafrost_puzzles::cube3::reference::{self, ChipMetric, LANES, ReferenceModel, Request};
use permafrost_puzzles::cube3::{Cubie, FaceTurn, Flaw};

use super::{nth, pulse, turns};
use crate::Circuit;
use crate::testbench::{Failure, Outcome, Session, Setup, check, seeded};

/// More clocks than it takes to check a cube, load it, and copy a few solutions.
const OVERHEAD: u64 = 5000;

fn request(wanted: u8, longest: u8, budget: u64) -> Request {
    Request { wanted, longest, budget }
}

/// Pulses `port` and runs the search with the tables in software, and gives its clocks and its reply.
fn run(
    block: &mut dyn Circuit,
    metric: ChipMetric,
    port: &str,
    request: Request,
) -> (u64, Vec<u8>) {
    for byte in wire::encode_request(request, None) {
        block.set("byte_in", byte.into());
        pulse(block, "shift");
    }
    pulse(block, port);
    let [addresses, data] = ["address", "data"].map(|name| [0, 1, 2, 3].map(|k| nth(name, k)));
    let mut clocks = 0;
    while block.get("busy") == 1 && clocks <= LANES as u64 * request.budget + OVERHEAD {
        let words = [0, 1, 2, 3]
            .map(|k| reference::tables(metric)[k].get(block.get(&addresses[k]) as usize));
        block.tick();
        (0..4).for_each(|k| block.set(&data[k], words[k].map_or(0, |&word| word.into())));
        clocks += 1;
    }

    let length = (block.get("solved") == 1).then(|| block.get("turns") as u8);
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

/// A cube, the face that is left out, and the requests: the first starts, and the others resume.
type Case = (Cubie, Option<Face>, Vec<Request>);

fn beside_model(block: &mut dyn Circuit, metric: ChipMetric, cases: &[Case]) -> Outcome {
    let (mut nodes, mut solutions) = (0, 0);
    for (cube, left_out, requests) in cases {
        (0..5).for_each(|k| {
            block.set(&nth("rows", k), wire::encode_cube(cube) >> (20 * k) & 0xf_ffff)
        });
        block.set("left_out", left_out.map_or(7, |face| face as u128));
        let mut model = ReferenceModel::new(metric, cube, *left_out);
        for (earlier, &request) in requests.iter().enumerate() {
            let (clocks, reply) =
                run(block, metric, if earlier == 0 { "start" } else { "resume" }, request);
            let (seen, expected) = (wire::decode_reply(request, &reply), model.run(request));
            check!(seen == Some(Ok(expected.clone())), "{cube:?} gives {seen:?}, not {expected:?}");
            // Lanes that are done leave their clocks unused, which only a short search comes to.
            let is_near = |turns: &Vec<FaceTurn>| metric.length(turns) <= metric.near().into();
            let is_short = expected.ending == reference::Ending::Exhausted
                || expected.solution.as_ref().is_some_and(is_near);
            let slack = if is_short { (LANES as u64 - 1) * expected.nodes } else { 0 };
            check!(
                clocks < expected.nodes + slack + 2 * OVERHEAD,
                "{expected:?} took {clocks} clocks"
            );
            nodes += expected.nodes;
            solutions += usize::from(expected.solution.is_some());
        }
    }
    Ok(format!("{} cubes, {solutions} solutions and {nodes} nodes", cases.len()))
}

pub fn search(block: &mut dyn Circuit) -> Outcome {
    let mut rng = seeded(9);
    let mut scrambled =
        |from: &[FaceTurn], count| Cubie::SOLVED.after(&turns(&mut rng, from, count));
    let cases = [
        (scrambled(&FaceTurn::ALL, 5), None, vec![request(21, 255, 20_000)]),
        (scrambled(&FaceTurn::ALL, 14), None, vec![request(14, 255, 8000), request(21, 21, 4000)]),
        (scrambled(&FaceTurn::PHASE_2, 12), None, vec![request(0, 14, 6000)]),
        (
            scrambled(&FaceTurn::ALL, 40),
            Some(Face::F),
            vec![request(6, 6, 20_000), request(0, 14, 14_000)],
        ),
    ];
    beside_model(block, ChipMetric::FaceTurns, &cases)
}

pub fn axial(block: &mut dyn Circuit) -> Outcome {
    let mut rng = seeded(11);
    let mut scrambled = |count| Cubie::SOLVED.after(&turns(&mut rng, &FaceTurn::ALL, count));
    let cases = [
        (scrambled(5), None, vec![request(17, 255, 10_000)]),
        (scrambled(20), None, vec![request(12, 255, 10_000)]),
    ];
    beside_model(block, ChipMetric::Axial, &cases)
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

/// Next goes on with a search that leaves D out, and a repeat of it gives the same solution again.
fn next_solutions(session: &mut Session) -> Result<(), Failure> {
    let cube = Cubie::SOLVED.after(&[1, 4, 1, 4, 1, 4].map(|index| FaceTurn::ALL[index]));
    let (request, mut model) =
        (request(8, 8, 3000), ReferenceModel::new(ChipMetric::FaceTurns, &cube, Some(Face::D)));
    let terms = wire::encode_request(request, None);
    let first = session
        .ask(wire::solve_without(Some(Face::D)), &wire::encode_request(request, Some(&cube)))?;
    let (second, repeated) = (session.ask(NEXT, &terms)?, session.repeat(NEXT, &terms)?);
    check!(
        repeated.payload[wire::TERMS_BYTES..] == second.payload[wire::TERMS_BYTES..],
        "a repeat got {repeated:?}"
    );
    for reply in [first, second, session.ask(NEXT, &terms)?] {
        let (seen, expected) = (wire::decode_reply(request, &reply.payload), model.run(request));
        check!(seen == Some(Ok(expected.clone())), "it said {seen:?}, not {expected:?}");
    }
    Ok(())
}

pub fn engine(setup: &Setup) -> Outcome {
    let design = Design::of(&BOARDS[0], 12_000_000, vec![Arc::new(TwoPhase::default())]);
    setup.with_session(&design.map_err(Failure::Mismatch)?, |session| {
        let terms = wire::encode_request(request(4, 4, 20_000), None);
        session.expect(&[(NEXT, &terms, Status::BadPayload)])?;
        check!(solve(session, None)? == Ok(Vec::new()), "the register does not start solved");
        next_solutions(session)?;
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
            (Opcode::of(ENGINE, 7), &[], Status::NoOperation),
        ])?;

        session.expect(&[(NEXT, &terms, Status::BadPayload)])?;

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
        Ok("its register, next solutions, four flaws, and an abandoned search".into())
    })
}

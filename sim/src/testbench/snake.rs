//! Testbenches for the snake.

use permafrost_hdl::protocol::snake::{self as wire, Page};
use permafrost_hdl::protocol::{EngineKind, Opcode, Status};
use permafrost_puzzles::snake::{self, CLASSIC_TARGET, Snake};

use super::{Failure, Outcome, Session, Setup, benches, check};
use crate::Simulator;

benches! {
    /// the 136 solutions for 66 come over the UART, from at most 60,000 cycles of search
    "snake-engine" => engine,
    /// pages join up without loss and repeat exactly, and bad requests are refused
    "snake-pages" => pages,
    /// other targets agree with the CPU: all 256 in Verilator
    "snake-targets" => targets,
}

const CYCLE_LIMIT: u32 = 60_000;

/// The solutions on a page, and the cycles that they took.
fn fetch(
    session: &mut Session,
    target: i64,
    skip: u16,
    limit: u8,
) -> Result<(Vec<Snake>, u32), Failure> {
    let request = Page { target, skip, limit }.encode();
    let reply = session.ask(wire::SOLVE, &request.unwrap_or_default())?;
    match wire::decode_page(&reply.payload) {
        Some(snakes) => Ok((snakes, reply.cycles)),
        None => Err(Failure::Mismatch(format!("these are no snakes: {reply:?}"))),
    }
}

fn check_complete(mut snakes: Vec<Snake>, target: i64) -> Result<usize, Failure> {
    snakes.sort();
    let expected = snake::solve(target);
    let (found, count) = (snakes.len(), expected.len());
    check!(snakes == expected, "the {found} solutions for {target} are not the CPU's {count}");
    Ok(count)
}

fn engine(setup: &Setup) -> Outcome {
    setup.on("icebreaker", EngineKind::Snake, |session| {
        let (snakes, cycles) = fetch(session, CLASSIC_TARGET, 0, u8::MAX)?;
        let count = check_complete(snakes, CLASSIC_TARGET)?;
        check!(cycles <= CYCLE_LIMIT, "the search took {cycles} cycles");
        Ok(format!("{count} solutions in {cycles} cycles"))
    })
}

fn pages(setup: &Setup) -> Outcome {
    setup.on("icebreaker", EngineKind::Snake, |session| {
        let (whole, _) = fetch(session, CLASSIC_TARGET, 0, 6)?;
        check!(whole.len() == 6, "a page of 6 came back as {whole:?}");
        for (skip, limit) in [(0, 0), (0, 1), (1, 2), (1, 2), (3, 3)] {
            let (page, _) = fetch(session, CLASSIC_TARGET, skip, limit)?;
            let expected = &whole[skip.into()..][..limit.into()];
            check!(page == expected, "{limit} after {skip} came back as {page:?}");
        }

        session.expect(&[
            (wire::SOLVE, &[0; 3], Status::BadPayload),
            (Opcode::new(EngineKind::Snake, 1), &[0; 4], Status::NoOperation),
        ])?;
        Ok("6 solutions in pages of 0 to 3".into())
    })
}

fn targets(setup: &Setup) -> Outcome {
    /// No snake comes to more, so its sums are the widest.
    const HIGHEST: i64 = 219;
    let targets = match setup.simulator {
        Simulator::Verilator => wire::TARGETS,
        Simulator::RustHdl => HIGHEST..=HIGHEST,
    };
    setup.on("icebreaker", EngineKind::Snake, |session| {
        let mut total = 0;
        for target in targets.clone() {
            let (mut snakes, _) = fetch(session, target, 0, u8::MAX)?;
            if snakes.len() == usize::from(u8::MAX) {
                snakes.extend(fetch(session, target, u8::MAX.into(), u8::MAX)?.0);
            }
            total += check_complete(snakes, target)?;
        }
        Ok(format!("{total} solutions for the targets {targets:?}"))
    })
}

//! Testbenches for the snake.

use permafrost_hdl::board::BOARDS;
use permafrost_hdl::design::Design;
use permafrost_hdl::protocol::snake::{self as wire, Page};
use permafrost_hdl::protocol::{EngineKind, Opcode, Status};
use permafrost_puzzles::snake::{self, CLASSIC_TARGET, Snake};

use super::{Failure, Outcome, Session, Setup, Testbench, check};

pub const BENCHES: &[Testbench] = &[
    Testbench {
        name: "snake-engine",
        about: "the 136 solutions for 66 come over the UART, from at most 60,000 cycles of search",
        run: engine,
    },
    Testbench {
        name: "snake-pages",
        about: "pages join up without loss, repeat exactly, and wait for a slow line",
        run: pages,
    },
    Testbench {
        name: "snake-targets",
        about: "the lowest and highest targets, and those just beyond them, agree with the CPU",
        run: targets,
    },
];

const CYCLE_LIMIT: u32 = 60_000;

fn design() -> Design {
    Design::fastest(&BOARDS[0], &[EngineKind::Snake])
}

/// The solutions on a page, and the cycles that they took.
fn fetch(
    session: &mut Session,
    target: i64,
    skip: u16,
    limit: u8,
) -> Result<(Vec<Snake>, u32), Failure> {
    let request = Page {
        target,
        skip,
        limit,
    }
    .encode();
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
    check!(
        snakes == expected,
        "the {found} solutions for {target} are not the CPU's {count}"
    );
    Ok(count)
}

fn engine(setup: &Setup) -> Outcome {
    setup.with_session(&design(), |session| {
        let (snakes, cycles) = fetch(session, CLASSIC_TARGET, 0, u8::MAX)?;
        let count = check_complete(snakes, CLASSIC_TARGET)?;
        check!(cycles <= CYCLE_LIMIT, "the search took {cycles} cycles");
        Ok(format!("{count} solutions in {cycles} cycles"))
    })
}

fn pages(setup: &Setup) -> Outcome {
    /// The target with the most solutions: more than the link's buffer holds.
    const CROWDED: i64 = 97;
    setup.with_session(&design(), |session| {
        let mut snakes = Vec::new();
        for limit in [0, 1, 2, 255, 255] {
            let (page, _) = fetch(session, CROWDED, snakes.len() as u16, limit)?;
            check!(
                page.len() <= limit.into(),
                "{} for a limit of {limit}",
                page.len()
            );
            snakes.extend(page);
        }
        let (again, _) = fetch(session, CROWDED, 1, 4)?;
        check!(
            Some(&again[..]) == snakes.get(1..5),
            "a page came back as {again:?}"
        );

        let short = session.exchange(wire::SOLVE, &[0; 3])?;
        check!(
            short.status == Some(Status::BadPayload),
            "a short request got {short:?}"
        );
        let unknown = session.exchange(Opcode::new(EngineKind::Snake, 1), &[0; 4])?;
        check!(
            unknown.status == Some(Status::NoOperation),
            "operation 1 got {unknown:?}"
        );
        Ok(format!(
            "{} solutions in 5 pages",
            check_complete(snakes, CROWDED)?
        ))
    })
}

fn targets(setup: &Setup) -> Outcome {
    setup.with_session(&design(), |session| {
        let mut counts = Vec::new();
        for target in [-2, -1, 219, 220] {
            let (snakes, _) = fetch(session, target, 0, u8::MAX)?;
            counts.push(format!("{} for {target}", check_complete(snakes, target)?));
        }
        Ok(counts.join(", "))
    })
}

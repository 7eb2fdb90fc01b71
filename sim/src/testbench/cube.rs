//! Testbenches for the cube's register machine and engine.

use std::sync::LazyLock;

use permafrost_hdl::cube2::{CubeMachine, register_value};
use permafrost_hdl::protocol::cube2::{self as wire, Readback, command};
use permafrost_hdl::protocol::{EngineKind, Opcode, Reply, Status};
use permafrost_puzzles::cube2::{Cube, Facelets, TWISTS, Turn, search};
use rand::{Rng, seq::IndexedRandom};

use super::{Failure, Outcome, Session, Setup, benches, check, seeded};
use crate::Circuit;
use crate::circuit::pins;

pins!(CubeMachine, clk_i, [rst_i, cmd_i, load_i, state_i, state_o, done_o]);

benches! {
    /// each quarter turn has period 4, and each half turn period 2
    "cube-periods" => periods,
    /// a random scramble from solved, checked against the software model at every turn
    "cube-scramble" => scramble,
    /// random commands, loads and resets, with the unused codes among them
    "cube-ports" => ports,
    /// turns, loads and resets over the UART, each applied once even if repeated
    "cube-register" => |setup| setup.on("icebreaker", EngineKind::Cube, register),
    /// the UP5K's table search finds shortest solutions and refuses impossible states
    "cube-engine" => |setup| setup.on("icebreaker", EngineKind::Cube, |session| engine(session, 40)),
    /// the HX8K's IDA* search does the same
    "cube-ida" => |setup| setup.on("hx8k", EngineKind::Cube, |session| engine(session, 3)),
    /// the HX1K's smaller register and search do the same
    "cube-small" => |setup| setup.on("icestick", EngineKind::Cube, small),
}

fn small(session: &mut Session) -> Outcome {
    Ok(format!("{}; {}", register(session)?, engine(session, 2)?))
}

fn check_state(machine: &mut dyn Circuit, model: &Facelets) -> Result<(), Failure> {
    let state = machine.get("state_o");
    check!(state == register_value(model), "state_o is {state:024o}, not the cube {model}");
    let done = machine.get("done_o") == 1;
    check!(done == model.is_solved(), "done_o is {done} for the cube {model}");
    Ok(())
}

fn periods(setup: &Setup) -> Outcome {
    setup.with(CubeMachine::default(), |machine| {
        for turn in Turn::ALL {
            machine.set("cmd_i", command(turn).into());
            let period = (1..=4).find(|_| {
                machine.tick();
                machine.get("done_o") == 1
            });
            let expected = if turn.quarters() == 2 { 2 } else { 4 };
            check!(period == Some(expected), "{turn} has period {period:?}");
        }
        Ok("9 turns".into())
    })
}

fn scramble(setup: &Setup) -> Outcome {
    setup.with(CubeMachine::default(), |machine| {
        let mut rng = seeded(2);
        let (mut cube, mut names) = (Cube::SOLVED, Vec::new());
        for _ in 0..20 {
            let turn = Turn::ALL[rng.random_range(0..Turn::ALL.len())];
            machine.set("cmd_i", command(turn).into());
            machine.tick();
            cube = cube.turned(turn);
            names.push(turn.name());
            check_state(machine, &cube.facelets())?;
        }
        Ok(format!("{} gives {}", names.join(" "), cube.facelets()))
    })
}

fn ports(setup: &Setup) -> Outcome {
    const CYCLES: usize = 2000;
    setup.with(CubeMachine::default(), |machine| {
        let mut rng = seeded(3);
        let mut cube = Cube::SOLVED;
        for _ in 0..CYCLES {
            let (reset, load) = (rng.random_ratio(1, 30), rng.random_ratio(1, 10));
            let (code, loaded) = (rng.random_range(0..16), Cube::random(&mut rng));
            machine.set("rst_i", reset.into());
            machine.set("load_i", load.into());
            machine.set("cmd_i", code.into());
            machine.set("state_i", register_value(&loaded.facelets()));
            machine.tick();
            cube = match Turn::ALL.into_iter().find(|&turn| command(turn) == code) {
                _ if reset => Cube::SOLVED,
                _ if load => loaded,
                Some(turn) => cube.turned(turn),
                None => cube,
            };
            check_state(machine, &cube.facelets())?;
        }
        Ok(format!("{CYCLES} clocks"))
    })
}

fn check_register(reply: Reply, cube: &Cube) -> Result<(), Failure> {
    let seen = Readback::decode(&reply.payload).map(|r| (r.facelets, r.done));
    let expected = (cube.facelets(), *cube == Cube::SOLVED);
    check!(seen == Some(expected), "the register is not {}: {reply:?}", expected.0);
    Ok(())
}

fn register(session: &mut Session) -> Outcome {
    let mut rng = seeded(4);
    check_register(session.ask(wire::TURN, &[])?, &Cube::SOLVED)?;
    let loaded = Cube::random(&mut rng);
    check_register(session.ask(wire::LOAD, &wire::encode_stickers(&loaded.facelets()))?, &loaded)?;

    let turns: Vec<Turn> = (0..30).filter_map(|_| Turn::ALL.choose(&mut rng).copied()).collect();
    let holds = [0, 1, 2, 3, 4, 8, 12];
    let codes: Vec<u8> = turns.iter().copied().map(command).chain(holds).collect();
    let turned = loaded.after(&turns);
    check_register(session.ask(wire::TURN, &codes)?, &turned)?;
    check_register(session.repeat(wire::TURN, &codes)?, &turned)?;
    check_register(session.repeat(wire::RESET, &[])?, &turned)?;

    session.expect(&[
        (wire::LOAD, &[0; 20][..], Status::BadPayload),
        (wire::RESET, &[0], Status::BadPayload),
        (wire::SOLVE, &[0; 5], Status::BadPayload),
        (Opcode::new(EngineKind::Cube, 9), &[], Status::NoOperation),
    ])?;
    check_register(session.ask(wire::TURN, &[])?, &turned)?;
    check_register(session.ask(wire::RESET, &[])?, &Cube::SOLVED)?;
    Ok(format!("a load, {} turns and a reset", turns.len()))
}

/// Every state's distance from solved, by the CPU's breadth-first search.
pub static DISTANCES: LazyLock<Vec<u8>> = LazyLock::new(search::distances);

pub fn distance(cube: &Cube) -> usize {
    DISTANCES[cube.permutation_rank() * TWISTS + cube.twist_rank()].into()
}

/// Checks that an answer's word is a shortest solution of `cube`.
pub fn check_shortest(cube: &Cube, word: u32) -> Result<(), Failure> {
    let shortest = distance(cube);
    let right = |turns: &[Turn]| turns.len() == shortest && cube.after(turns) == Cube::SOLVED;
    let solved = wire::decode_answer(word).is_some_and(|solution| right(&solution));
    check!(solved, "{} takes {shortest} turns, and got {word:#x}", cube.facelets());
    Ok(())
}

fn check_answers(reply: &Reply, cubes: &[Option<Cube>]) -> Result<(), Failure> {
    let (words, _) = reply.payload.as_chunks();
    check!(words.len() == cubes.len(), "{} cubes got {reply:?}", cubes.len());
    for (&word, cube) in words.iter().zip(cubes) {
        let word = u32::from_le_bytes(word);
        let Some(cube) = cube else {
            check!(word == wire::IMPOSSIBLE, "an impossible state got {word:#x}");
            continue;
        };
        check_shortest(cube, word)?;
    }
    Ok(())
}

/// Solves a batch of `count` random cubes, and the cases that a batch rarely holds.
fn engine(session: &mut Session, count: usize) -> Outcome {
    let mut rng = seeded(5);
    let random: Vec<Option<Cube>> = (0..count).map(|_| Some(Cube::random(&mut rng))).collect();
    let words = random.iter().flatten().map(wire::encode_cube);
    let batch = session.ask(wire::SOLVE, &words.flat_map(u32::to_le_bytes).collect::<Vec<u8>>())?;
    check_answers(&batch, &random)?;

    let solved = wire::encode_cube(&Cube::SOLVED);
    let mut cases = vec![(solved, Some(Cube::SOLVED))];
    // A doubled piece, piece 7, a twist of 3, a spare bit.
    cases.extend([1, 7, 3 << 3, 1 << 30].map(|fault| (solved | fault, None)));
    let one_turn = Turn::ALL.map(|turn| Cube::SOLVED.turned(turn));
    cases.extend(one_turn.map(|cube| (wire::encode_cube(&cube), Some(cube))));
    let (words, cubes): (Vec<u32>, Vec<Option<Cube>>) = cases.into_iter().unzip();
    let payload: Vec<u8> = words.into_iter().flat_map(u32::to_le_bytes).collect();
    check_answers(&session.ask(wire::SOLVE, &payload)?, &cubes)?;

    let cube = Cube::random(&mut rng);
    let stickers = wire::encode_stickers(&cube.facelets());
    let [mut twisted, mut mirrored] = [stickers.clone(), stickers.clone()];
    twisted[..3].rotate_left(1);
    mirrored.swap(0, 1);
    for (stickers, expected) in [(twisted, None), (mirrored, None), (stickers, Some(cube))] {
        session.ask(wire::LOAD, &stickers)?;
        check_answers(&session.ask(wire::SOLVE_REGISTER, &[])?, &[expected])?;
    }
    check_register(session.ask(wire::TURN, &[])?, &cube)?;
    Ok(format!("{count} random cubes at {} cycles each", batch.cycles as usize / count))
}

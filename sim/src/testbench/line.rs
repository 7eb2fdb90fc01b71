//! Testbenches for the 1D Rubik.

use permafrost_hdl::line::LineMachine;
use permafrost_hdl::protocol::line::{self as wire, HOLD, Readback, Word, state_word};
use permafrost_hdl::protocol::{EngineKind, MAX_PAYLOAD, Opcode, Reply, Status};
use permafrost_puzzles::arrange::Arrangements;
use permafrost_puzzles::line::{DIAMETER, LENGTH, Line, LineSolver, Puzzle};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::{Failure, Outcome, Setup, benches, check, seeded};
use crate::Simulator;
use crate::circuit::pins;

pins!(LineMachine, clk_i, [rst_i, cmd_i, load_i, state_i, state_o, done_o]);

benches! {
    /// the register machine follows a software model through random moves, loads and resets
    "line-machine" => machine,
    /// the register over the UART: moves count once, and bad requests change nothing
    "line-register" => register,
    /// the search over the UART agrees with the CPU: on all 720 arrangements in Verilator
    "line-engine" => engine,
}

const PUZZLE: Puzzle = Puzzle::CLASSIC;
/// For all 720 searches together, so that their speed cannot slip.
const CYCLE_LIMIT: u32 = 720 * 1820;

fn all_lines() -> Vec<Line> {
    let mut arrangements = Arrangements::permutations(PUZZLE.goal().numbers().to_vec(), LENGTH);
    std::iter::from_fn(|| Line::new(arrangements.advance()?.chosen).ok()).collect()
}

fn encode(lines: &[Line]) -> Vec<u8> {
    let words = lines.iter().filter_map(|&line| wire::encode_line(line));
    words.flatten().collect()
}

fn machine(setup: &Setup) -> Outcome {
    const CLOCKS: usize = 5000;
    setup.with(LineMachine::default(), |circuit| {
        let (lines, mut rng) = (all_lines(), seeded(1));
        let mut model = PUZZLE.goal();
        for clock in 0..CLOCKS {
            let (state, done) = (circuit.get("state_o"), circuit.get("done_o") == 1);
            check!(
                state == u128::from(state_word(model.numbers())) && done == model.is_solved(),
                "clock {clock}: state_o is {state:#o} and done_o is {done} for {model}"
            );
            let (reset, load) = (rng.random_ratio(1, 30), rng.random_ratio(1, 10));
            let command = rng.random_range(0..=HOLD);
            let offered = *lines.choose(&mut rng).unwrap_or(&model);
            circuit.set("rst_i", reset.into());
            circuit.set("load_i", load.into());
            circuit.set("state_i", state_word(offered.numbers()).into());
            circuit.set("cmd_i", command.into());
            circuit.tick();
            model = match (reset, load, command) {
                (true, ..) => PUZZLE.goal(),
                (_, true, _) => offered,
                (.., HOLD) => model,
                _ => PUZZLE.apply(model, &[command]),
            };
        }
        Ok(format!("{CLOCKS} clocks, ending at {model}"))
    })
}

fn check_register(reply: Reply, expected: Line) -> Result<(), Failure> {
    let word = Word::try_from(&reply.payload[..]).ok();
    let seen = word.and_then(Readback::decode).map(|r| (r.line, r.done));
    check!(
        seen == Some((expected, expected.is_solved())),
        "the register should hold {expected}: {reply:?}"
    );
    Ok(())
}

fn check_answers(reply: &Reply, lines: &[Line], solver: &mut LineSolver) -> Result<(), Failure> {
    let (words, rest) = reply.payload.as_chunks();
    check!(words.len() == lines.len() && rest.is_empty(), "{} lines got {reply:?}", lines.len());
    for (&line, &word) in lines.iter().zip(words) {
        let (chip, cpu) = (wire::decode_answer(word), solver.solve(line).ok());
        check!(chip == cpu, "{line}: the chip says {chip:?}, not {cpu:?}");
    }
    Ok(())
}

fn register(setup: &Setup) -> Outcome {
    setup.on("icebreaker", EngineKind::Line, |session| {
        let goal = PUZZLE.goal();
        check_register(session.ask(wire::MOVE, &[])?, goal)?;
        let moves = [0, 1, 2, 1, 0];
        let moved = PUZZLE.apply(goal, &moves);
        check_register(session.ask(wire::MOVE, &moves)?, moved)?;
        check_register(session.repeat(wire::MOVE, &moves)?, moved)?;
        check_register(session.repeat(wire::LOAD, &encode(&[goal]))?, moved)?;
        check_register(session.repeat(wire::RESET, &[])?, moved)?;
        let answer = session.ask(wire::SOLVE_REGISTER, &[])?;
        check_answers(&answer, &[moved], &mut LineSolver::new(PUZZLE))?;

        session.expect(&[
            (wire::LOAD, &[1, 2], Status::BadPayload),
            (wire::LOAD, &[1, 2, 3, 4], Status::BadPayload),
            (wire::RESET, &[0], Status::BadPayload),
            (wire::SOLVE_REGISTER, &[0], Status::BadPayload),
            (wire::SOLVE, &[0, 0], Status::BadPayload),
            (Opcode::new(EngineKind::Line, 5), &[0], Status::NoOperation),
        ])?;
        let zeros = session.ask(wire::SOLVE, &Word::default())?;
        let verdict = Word::try_from(&zeros.payload[..]).map(wire::decode_answer);
        check!(matches!(verdict, Ok(None)), "six zeros got {zeros:?}");
        check_register(session.ask(wire::MOVE, &[HOLD])?, moved)?;

        for &line in all_lines().iter().step_by(37) {
            check_register(session.ask(wire::LOAD, &encode(&[line]))?, line)?;
        }
        check_register(session.ask(wire::RESET, &[])?, goal)?;
        Ok(format!("moved to {moved}, solved, loaded and reset"))
    })
}

/// For the slower simulator: a line at each distance, and a few odd ones.
fn sample(solver: &mut LineSolver) -> Vec<Line> {
    let even = (0..=DIAMETER).filter_map(|distance| solver.lines_at(distance..=distance).pop());
    let odd = all_lines().into_iter().filter(|&line| PUZZLE.why_unsolvable(line).is_some());
    even.chain(odd.step_by(90)).collect()
}

fn engine(setup: &Setup) -> Outcome {
    setup.on("icebreaker", EngineKind::Line, |session| {
        let (mut solver, mut cycles) = (LineSolver::new(PUZZLE), 0);
        let lines = match setup.simulator {
            Simulator::Verilator => all_lines(),
            Simulator::RustHdl => sample(&mut solver),
        };
        for batch in lines.chunks(MAX_PAYLOAD / wire::WORD_BYTES) {
            let reply = session.ask(wire::SOLVE, &encode(batch))?;
            check_answers(&reply, batch, &mut solver)?;
            cycles += reply.cycles;
        }
        let (count, mean) = (lines.len(), cycles / lines.len() as u32);
        check!(cycles <= CYCLE_LIMIT, "the searches took {cycles} cycles");
        Ok(format!("{count} arrangements at a mean of {mean} cycles"))
    })
}

//! Lights Out: the register machine against the rules, and the engine against the CPU's solver.

use permafrost_hdl::board::Board;
use permafrost_hdl::lights::{LightsMachine, max_side};
use permafrost_hdl::protocol::lights::{self as wire, MAX_SIDE};
use permafrost_hdl::protocol::{EngineKind, MAX_PAYLOAD, Opcode, Status};
use permafrost_puzzles::lights::{Grid, Mode, Puzzle, Size};
use rand::Rng;

use super::{Failure, Outcome, Session, Setup, benches, check, seeded};
use crate::Simulator;
use crate::circuit::pins;

benches! {
    /// presses, loads and resets of the register machine against the rules
    "lights-machine" => machine,
    /// the chip's verdicts and lengths against the CPU's, by shape and mode
    "lights-shapes" => |setup| shapes(setup, "icebreaker"),
    /// the same for the small engine of the HX1K
    "lights-shapes-small" => |setup| shapes(setup, "icestick"),
    /// a batch of solvable classic 5x5 boards takes at most 200 cycles each
    "lights-cycles" => cycles,
    /// loading, pressing and solving the register through the UART
    "lights-register" => register,
    /// malformed requests are refused and leave the engine working
    "lights-refusals" => refusals,
}

pins!(
    LightsMachine<MAX_SIDE>,
    clk_i,
    [rst_i, mode_i, last_row_i, last_column_i, cmd_i, press_i, load_i, state_i, state_o, done_o]
);

fn size(rows: usize, columns: usize) -> Size {
    Size::new(rows, columns).expect("the benches' sizes are valid")
}

fn side_on(board: &str) -> usize {
    Board::named(board).map_or(0, max_side)
}

fn boards_per_request(size: Size) -> usize {
    (MAX_PAYLOAD - 1) / wire::board_bytes(size)
}

fn machine(setup: &Setup) -> Outcome {
    let mut rng = seeded(1);
    setup.with(LightsMachine::<MAX_SIDE>::default(), |circuit| {
        let (mut model, mut mode) = ([0u16; MAX_SIDE], Mode::Classic);
        let (mut rows, mut columns) = (1, 1);
        let (clocks, mut dark) = (8_000, 0);
        for clock in 0..clocks {
            let reset = clock % 50 == 0;
            if reset {
                (rows, columns) = (rng.random_range(1..=16), rng.random_range(1..=16));
                mode = Mode::ALL[rng.random_range(0..2)];
            }
            let (row, column) = (rng.random_range(0..16), rng.random_range(0..16));
            let (press, load, bits) = (rng.random_bool(0.8), rng.random_bool(0.2), rng.random());
            circuit.set("rst_i", reset.into());
            circuit.set("mode_i", (mode == Mode::RowColumn).into());
            circuit.set("last_row_i", rows as u128 - 1);
            circuit.set("last_column_i", columns as u128 - 1);
            circuit.set("cmd_i", wire::cell_byte(row, column).into());
            circuit.set("press_i", press.into());
            circuit.set("load_i", load.into());
            circuit.set("state_i", u16::into(bits));
            let (shown, done) = (circuit.get("state_o"), circuit.get("done_o") == 1);
            check!(shown == u128::from(model[row]), "clock {clock}: row {row} is {shown:b}");
            check!(done == (model == [0; MAX_SIDE]), "clock {clock}: done_o is {done}");
            dark += usize::from(done);
            circuit.tick();

            let on_board = row < rows && column < columns;
            if reset {
                model.fill(0);
            } else if on_board && load {
                model[row] = bits & u16::MAX >> (16 - columns);
            } else if on_board && press {
                for (r, c) in (0..rows).flat_map(|r| (0..columns).map(move |c| (r, c))) {
                    let reached = match mode {
                        Mode::Classic => r.abs_diff(row) + c.abs_diff(column) <= 1,
                        Mode::RowColumn => r == row || c == column,
                    };
                    model[r] ^= u16::from(reached) << c;
                }
            }
        }
        Ok(format!("{clocks} clocks, {dark} of them dark"))
    })
}

/// Holds the chip's verdict against the CPU's: the same solvability, and as few presses.
fn compare(lights: &Grid, mode: Mode, verdict: Option<&Grid>) -> Result<(), Failure> {
    let puzzle = Puzzle::new(lights.clone(), mode);
    let fewest = puzzle.solve().ok().map(|answer| answer.presses.count());
    check!(
        verdict.map(Grid::count) == fewest
            && verdict.is_none_or(|presses| puzzle.after(presses).is_empty()),
        "{mode} {lights}: the chip says {verdict:?}, and the CPU needs {fewest:?} presses"
    );
    Ok(())
}

/// Has the chip solve boards of one size, checks each verdict, and gives the cycles.
fn solve(session: &mut Session, mode: Mode, boards: &[Grid]) -> Result<u32, Failure> {
    let size = boards[0].size();
    let payload = wire::encode_boards(size, boards);
    let reply = session.ask(wire::in_mode(wire::SOLVE, mode), &payload)?;
    let verdicts = wire::decode_verdicts(&reply.payload, size).unwrap_or_default();
    check!(verdicts.len() == boards.len(), "{mode} {size}: {reply:?}");
    for (lights, verdict) in boards.iter().zip(&verdicts) {
        compare(lights, mode, verdict.as_ref())?;
    }
    Ok(reply.cycles)
}

/// Solvable boards, alternating with some that are one, two or all lights off being so.
fn boards(mode: Mode, size: Size, count: usize, rng: &mut impl Rng) -> Vec<Grid> {
    let board = |index: usize| {
        let mut lights = mode.random_board(size, rng);
        let column = rng.random_range(0..size.columns());
        match index % 8 {
            1 => lights.toggle(rng.random_range(0..size.rows()), column),
            3 => [0, size.rows() - 1].iter().for_each(|&row| lights.toggle(row, column)),
            5 => lights = mode.effect(&Grid::from_fn(size, |_, _| true)),
            7 => lights = Grid::empty(size),
            _ => {}
        }
        lights
    };
    (0..count).map(board).collect()
}

/// Verilator takes every shape. The slower simulator takes one of each kind, with short searches.
fn shapes(setup: &Setup, board: &str) -> Outcome {
    let side = side_on(board);
    let every = (1..=side).flat_map(|rows| (1..=side).map(move |columns| (rows, columns)));
    let some = [(1, 1), (3, 3), (4, 4), (3, 6), (2, side), (side, 1)];
    let (shapes, count): (Vec<_>, _) = match setup.simulator {
        Simulator::Verilator => (every.collect(), 8),
        Simulator::RustHdl => (some.to_vec(), 4),
    };
    let mut rng = seeded(2);
    setup.on(board, EngineKind::Lights, |session| {
        let mut solved = 0;
        for &(rows, columns) in &shapes {
            for mode in Mode::ALL {
                let size = size(rows, columns);
                let long_search = mode == Mode::RowColumn && rows % 2 == 1 && columns > 11;
                let count = if long_search { 2 } else { count };
                let count = count.min(boards_per_request(size));
                solve(session, mode, &boards(mode, size, count, &mut rng))?;
                solved += count;
            }
        }
        Ok(format!("{solved} boards of {} shapes", shapes.len()))
    })
}

fn cycles(setup: &Setup) -> Outcome {
    let size = size(5, 5);
    let mut rng = seeded(3);
    // A solvable board is the slow kind, and all of those take the same time.
    let boards = (0..boards_per_request(size)).map(|_| Mode::Classic.random_board(size, &mut rng));
    let boards: Vec<Grid> = boards.collect();
    setup.on("icebreaker", EngineKind::Lights, |session| {
        let each = f64::from(solve(session, Mode::Classic, &boards)?) / boards.len() as f64;
        let alone = solve(session, Mode::Classic, &boards[..1])?;
        check!((..=200.0).contains(&each), "a board takes {each} cycles");
        Ok(format!("{each:.1} cycles a board in a batch of {}, {alone} alone", boards.len()))
    })
}

fn expect_report(payload: &[u8], lights: &Grid, mode: Mode) -> Result<(), Failure> {
    let report = wire::Readback::decode(payload);
    let seen = report.as_ref().map(|report| (&report.lights, report.mode, report.done));
    check!(seen == Some((lights, mode, lights.is_empty())), "{report:?} is not {mode} {lights}");
    Ok(())
}

fn register(setup: &Setup) -> Outcome {
    let mut rng = seeded(4);
    setup.on("icebreaker", EngineKind::Lights, |session| {
        let power_up = Grid::empty(size(wire::POWER_UP_SIDE, wire::POWER_UP_SIDE));
        expect_report(&session.ask(wire::PRESS, &[])?.payload, &power_up, Mode::Classic)?;
        let games = [
            (Mode::RowColumn, size(16, 16)),
            (Mode::Classic, size(3, 12)),
            (Mode::RowColumn, size(5, 3)),
        ];
        for (mode, size) in games {
            let lights = mode.random_board(size, &mut rng);
            let payload = wire::encode_boards(size, [&lights]);
            let loaded = session.ask(wire::in_mode(wire::LOAD, mode), &payload)?;
            expect_report(&loaded.payload, &lights, mode)?;
            let again = session.repeat(wire::in_mode(wire::LOAD, mode), &payload[..1])?;
            expect_report(&again.payload, &lights, mode)?;
            // Solving, of another board or of this one, leaves the register alone.
            solve(session, Mode::Classic, std::slice::from_ref(&power_up))?;
            let reply = session.ask(wire::SOLVE_REGISTER, &[])?;
            let verdict = wire::decode_verdicts(&reply.payload, size).and_then(|mut v| v.pop()?);
            compare(&lights, mode, verdict.as_ref())?;

            let cells = verdict.iter().flat_map(Grid::cells);
            let cells: Vec<u8> = cells.map(|(r, c)| wire::cell_byte(r, c)).collect();
            let dark = Grid::empty(size);
            expect_report(&session.ask(wire::PRESS, &cells)?.payload, &dark, mode)?;
            expect_report(&session.repeat(wire::PRESS, &cells)?.payload, &dark, mode)?;
            expect_report(&session.ask(wire::PRESS, &cells)?.payload, &lights, mode)?;
            let cleared = session.ask(wire::in_mode(wire::LOAD, mode), &payload[..1])?;
            expect_report(&cleared.payload, &dark, mode)?;
        }
        Ok(format!("{} games played to the end", games.len()))
    })
}

fn refusals(setup: &Setup) -> Outcome {
    let side = side_on("icestick");
    let cases: [(Opcode, &[u8], Status); 9] = [
        (wire::SOLVE, &[], Status::BadPayload),
        (wire::LOAD, &[], Status::BadPayload),
        (wire::SOLVE, &[wire::cell_byte(side, 0)], Status::BadPayload),
        (wire::LOAD, &[wire::cell_byte(0, side)], Status::BadPayload),
        (wire::SOLVE, &[0x22, 1, 2], Status::BadPayload),
        (wire::SOLVE, &[0x10, 1], Status::BadPayload),
        (wire::SOLVE, &[wire::cell_byte(side - 1, side - 1)], Status::Done),
        (wire::PRESS, &[0x05, 0x50, 0xff], Status::Done),
        (Opcode::new(EngineKind::Lights, 6), &[1], Status::NoOperation),
    ];
    let mut rng = seeded(5);
    setup.on("icestick", EngineKind::Lights, |session| {
        let before = session.ask(wire::PRESS, &[0x11])?.payload;
        for case in cases {
            session.expect(&[case])?;
            solve(session, Mode::Classic, &boards(Mode::Classic, size(4, 4), 2, &mut rng))?;
        }
        check!(session.ask(wire::PRESS, &[])?.payload == before, "the register changed");
        Ok(format!("{} requests", cases.len()))
    })
}

//! The table memory: from the flash, from the UART, and from block RAM.

use std::sync::Arc;

use permafrost_hdl::board::Board;
use permafrost_hdl::design::Design;
use permafrost_hdl::peek::Peek;
use permafrost_hdl::protocol::tables::{
    self as wire, ROW_BYTES, decode_wanted, encode_rows, opcode,
};
use permafrost_hdl::protocol::{Opcode, Status};
use permafrost_hdl::tables::{FLASH_OFFSET, Tables};
use permafrost_hdl::top::WAKE_CYCLES;

use super::{Failure, Outcome, Session, Setup, benches, check};
use crate::flash::Disturbance;
use crate::{SimulatedBoard, Simulator};

benches! {
    /// Tables load from a flash that starts asleep, and the engine waits for them
    "tables-flash" => flash,
    /// Blank, damaged, foreign or half-sent tables give no answer, and can be sent again
    "tables-faults" => faults,
    /// Tables load after a glitch at any stage, and after a programmer has held the clock line
    "tables-glitches" => glitches,
    /// An upload may begin at any moment of a load from the flash
    "tables-takeover" => takeover,
    /// An HX chip has its tables from the start
    "tables-block-ram" => block_ram,
}

const ROWS: usize = 40;
/// The clocks of one pass over the flash: to wake it, for the command, and two for each bit.
const PASS: u64 = 4096 + 64 + 128 * (ROWS as u64 + 1);
const SEND: Opcode = opcode(Peek::ROW.0 >> 4);

fn tables(seed: u16) -> Tables {
    let word = |bank: u16, row: u16| (seed + 4 * row + bank).wrapping_mul(40_503);
    Tables::new([0, 1, 2, 3].map(|bank| (0..ROWS as u16).map(|row| word(bank, row)).collect()))
}

fn design(board: &str) -> Design {
    let board = Board::named(board).expect("the board is built in");
    let design = Design::of(board, board.default_baud, vec![Arc::new(Peek(tables(1)))]);
    design.expect("the engine fits any board").at_top_baud()
}

/// Powers up an iCEBreaker, and asks for a row until it is no longer busy.
fn power_up(setup: &Setup, flash: &[u8]) -> Result<(Session, Status), Failure> {
    let board = SimulatedBoard::power_up(&design("icebreaker"), setup.simulator, setup.vcd, flash)?;
    let mut session = Session::new(board);
    session.ask(Opcode::IDENTIFY, &[])?;
    for asked in 0..1000 {
        match session.exchange(Peek::ROW, &[0, 0])?.status {
            Some(Status::Busy) => {}
            Some(status) if asked > 0 => return Ok((session, status)),
            _ => break,
        }
    }
    Err(Failure::Mismatch("the engine was never busy, or stayed so".into()))
}

fn read_back(session: &mut Session) -> Result<(), Failure> {
    let tables = tables(1);
    for row in 0..ROWS {
        let words = tables.banks().iter().flat_map(|bank| bank[row].to_be_bytes());
        let read = session.ask(Peek::ROW, &(row as u16).to_le_bytes())?.payload;
        check!(read == Vec::from_iter(words), "row {row} reads {read:02x?}");
    }
    Ok(session.board.finish()?)
}

const LOADED: u8 = wire::PRESENT | wire::FROM_FLASH | wire::READS_FLASH;

fn source_is(session: &mut Session, expected: u8) -> Result<(), Failure> {
    let said = session.ask(SEND, &wire::ASK_SOURCE)?.payload;
    check!(said == [expected], "the tables' source is {said:?}, not {expected}");
    Ok(())
}

/// Each case takes many passes over the flash, so the slower simulator runs only the first.
fn affordable<'a, T>(setup: &Setup, cases: &'a [T]) -> &'a [T] {
    if setup.simulator == Simulator::Verilator { cases } else { &cases[..1] }
}

fn disturbed(setup: &Setup, disturbance: Disturbance) -> Result<Session, Failure> {
    let flash = (&tables(1).after(&[])[..], disturbance);
    let board = SimulatedBoard::power_up_disturbed(
        &design("icebreaker"),
        setup.simulator,
        setup.vcd,
        flash,
    );
    Ok(Session::new(board?))
}

fn glitches(setup: &Setup) -> Outcome {
    // rust-hdl would take minutes over the true times, so there a millisecond is far shorter.
    let millisecond = if setup.simulator == Simulator::Verilator { 36_000 } else { 40 };
    let all_high = [Some(true); 4];
    let stages =
        [("waking", 8), ("pause", 4090), ("command", 4130), ("rows", 6000), ("trailer", PASS - 60)];
    let mut cases = Vec::from_iter(stages.map(|(stage, at)| {
        let start = u64::from(WAKE_CYCLES) + at;
        (stage, Disturbance { cycles: start..start + 3 * millisecond, levels: all_high })
    }));
    let levels = [None, Some(false), None, None];
    cases.push(("held clock", Disturbance { cycles: 0..250 * millisecond, levels }));
    for (stage, disturbance) in affordable(setup, &cases) {
        let mut session = disturbed(setup, disturbance.clone())?;
        // Until the first pass and the disturbance are both over, and one more pass is, none is whole.
        session.board.run(disturbance.cycles.end.max(PASS + 2000) - session.board.cycles());
        check!(session.board.pin("led_done_o"), "{stage}: the first pass was not spoilt");
        session.board.run(2 * PASS);
        session.ask(Opcode::IDENTIFY, &[])?;
        source_is(&mut session, LOADED)?;
        read_back(&mut session)?;
    }
    Ok(format!("the tables loaded after every disturbance, of {}", affordable(setup, &cases).len()))
}

fn takeover(setup: &Setup) -> Outcome {
    let image = tables(1).image();
    let (first, rest) =
        (encode_rows(0, &image[..8]), encode_rows(1, &image[8..][..20 * ROW_BYTES]));
    let last = encode_rows(21, &image[21 * ROW_BYTES..]);
    let upload_after = |delay| -> Result<(u8, Session), Failure> {
        let mut session = disturbed(setup, Disturbance::default())?;
        session.ask(Opcode::IDENTIFY, &[])?;
        session.board.run(delay);
        session.exchange(SEND, &first)?;
        session.exchange(SEND, &rest)?;
        session.ask(SEND, &last)?;
        let source = session.ask(SEND, &wire::ASK_SOURCE)?.payload;
        Ok((source.first().copied().unwrap_or_default(), session))
    };
    // Bisection ends on the two clocks between which the flash begins to win.
    let (mut early, mut late) = (0, PASS);
    let steps = if setup.simulator == Simulator::Verilator { u32::MAX } else { 2 };
    for _ in 0..steps {
        let delay = (early + late) / 2;
        let (source, mut session) = upload_after(delay)?;
        read_back(&mut session)?;
        match source {
            LOADED => late = delay,
            source if source == wire::PRESENT | wire::READS_FLASH => early = delay,
            _ => return Err(Failure::Mismatch(format!("the tables' source is {source}"))),
        }
        if late - early == 1 {
            break;
        }
    }
    check!(early > 0, "no upload came before the flash had been read");
    for delay in (early - 6..early).take(steps as usize) {
        read_back(&mut upload_after(delay)?.1)?;
    }
    Ok("uploads that race with the end of the load leave the tables whole".into())
}

fn flash(setup: &Setup) -> Outcome {
    let (mut session, status) = power_up(setup, &tables(1).after(&[]))?;
    check!(status == Status::Done, "after loading, the engine says {status:?}");
    let cycles = session.board.cycles();
    source_is(&mut session, LOADED)?;
    // The pull-ups have the released pins, and the green LED is lit by a low one.
    let pins = ["flash_cs_o__0240", "flash_clock_o__0240", "flash_data_o__0240", "led_done_o"];
    let levels = pins.map(|pin| session.board.pin(pin));
    check!(levels == [true, true, true, false], "after loading, {pins:?} are {levels:?}");
    read_back(&mut session)?;
    Ok(format!("{ROWS} rows were ready within {cycles} cycles of power-up"))
}

/// Sends some rows of `image`. The chip must then want row `wanted`, and refuse a search.
fn refused(
    session: &mut Session,
    image: &[u8],
    rows: [usize; 2],
    wanted: usize,
) -> Result<(), Failure> {
    let payload = encode_rows(rows[0], &image[rows[0] * ROW_BYTES..rows[1] * ROW_BYTES]);
    for reply in [session.exchange(SEND, &payload)?, session.exchange(Peek::ROW, &[0, 0])?] {
        let said = (reply.status, decode_wanted(&reply.payload));
        check!(said == (Some(Status::NoTables), Some(wanted)), "after rows {rows:?}: {reply:?}");
    }
    Ok(())
}

fn faults(setup: &Setup) -> Outcome {
    let good = tables(1).after(&[]);
    let with_flipped = |at: usize| [&good[..at], &[good[at] ^ 4], &good[at + 1..]].concat();
    let flashes = [
        ("blank", Vec::new()),
        ("damaged", with_flipped(FLASH_OFFSET + 77)),
        ("of another version", with_flipped(good.len() - 1)),
        ("cut short", good[..good.len() - 100].to_vec()),
        ("another puzzle's", tables(2).after(&[])),
    ];
    for (fault, flash) in affordable(setup, &flashes[1..]) {
        let status = power_up(setup, flash)?.1;
        check!(status == Status::NoTables, "with tables that are {fault} it says {status:?}");
    }

    let (session, image, foreign) =
        (&mut power_up(setup, &flashes[0].1)?.0, tables(1).image(), tables(2).image());
    source_is(session, wire::READS_FLASH)?;
    refused(session, &foreign, [0, 20], 20)?;
    refused(session, &image, [20, ROWS + 1], 0)?;
    refused(session, &image, [0, 20], 20)?;
    // Rows that come twice, or after a gap, are dropped.
    refused(session, &foreign, [0, 20], 20)?;
    refused(session, &foreign, [21, 30], 20)?;
    let ragged = session.exchange(SEND, &encode_rows(20, &[0; 9]))?;
    check!(ragged.status == Some(Status::BadPayload), "a ragged row got {ragged:?}");
    refused(session, &image, [20, ROWS], ROWS)?;
    session.ask(SEND, &encode_rows(ROWS, &image[ROWS * ROW_BYTES..]))?;
    source_is(session, wire::PRESENT | wire::READS_FLASH)?;
    // Checked tables cannot be written over.
    session.ask(SEND, &encode_rows(0, &foreign[..80]))?;
    read_back(session)?;
    Ok(format!(
        "{} bad flashes and a bad upload were refused",
        1 + affordable(setup, &flashes[1..]).len()
    ))
}

fn block_ram(setup: &Setup) -> Outcome {
    setup.with_session(&design("hx8k"), |session| {
        check!(session.ask(SEND, &[])?.payload.is_empty(), "an empty request got a payload");
        source_is(session, wire::PRESENT | wire::BUILT_IN)?;
        read_back(session)?;
        Ok(format!("{ROWS} rows were read back"))
    })
}

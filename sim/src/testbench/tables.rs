//! The table memory: from the flash, from the UART, and from block RAM.

use std::sync::Arc;

use permafrost_hdl::board::Board;
use permafrost_hdl::design::Design;
use permafrost_hdl::peek::Peek;
use permafrost_hdl::protocol::tables::{ROW_BYTES, decode_wanted, encode_rows, opcode};
use permafrost_hdl::protocol::{Opcode, Status};
use permafrost_hdl::tables::{FLASH_OFFSET, Tables};

use super::{Failure, Outcome, Session, Setup, benches, check};
use crate::SimulatedBoard;

benches! {
    /// Tables load from a flash that starts asleep, and the engine waits for them
    "tables-flash" => flash,
    /// Blank, damaged, foreign or half-sent tables give no answer, and can be sent again
    "tables-faults" => faults,
    /// An HX chip has its tables from the start
    "tables-block-ram" => block_ram,
}

const ROWS: usize = 40;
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
    for asked in 0..100 {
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

fn flash(setup: &Setup) -> Outcome {
    let (mut session, status) = power_up(setup, &tables(1).after(&[]))?;
    check!(status == Status::Done, "after loading, the engine says {status:?}");
    let cycles = session.board.cycles();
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
    for (fault, flash) in &flashes {
        let status = power_up(setup, flash)?.1;
        check!(status == Status::NoTables, "with tables that are {fault} it says {status:?}");
    }

    let (session, image, foreign) =
        (&mut power_up(setup, &[])?.0, tables(1).image(), tables(2).image());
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
    // Checked tables cannot be written over.
    session.ask(SEND, &encode_rows(0, &foreign[..80]))?;
    read_back(session)?;
    Ok(format!("{} bad flashes and a bad upload were refused", flashes.len()))
}

fn block_ram(setup: &Setup) -> Outcome {
    setup.with_session(&design("hx8k"), |session| {
        session.ask(SEND, &[])?;
        read_back(session)?;
        Ok(format!("{ROWS} rows were read back"))
    })
}

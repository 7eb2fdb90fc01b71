//! The Lights Out engine. It takes only boards in one of the two modes, and within its size.

use permafrost_hdl::protocol::Reply;
use permafrost_hdl::protocol::lights::{self as wire, Readback};
use permafrost_puzzles::lights::{Grid, Mode, Puzzle, Size, Unsolvable};

use crate::Error;
use crate::link::{Chip, malformed};

/// The fewest presses, or why there are none. The chip decides which; the host finds the reason.
pub type Verdict = Result<Grid, Unsolvable>;

/// Hands `deliver` the verdict for each board, in order, as they arrive.
///
/// Neighbours of one size and mode share requests, and so the cost of the elimination.
pub fn solve(
    chip: &mut Chip,
    puzzles: &[Puzzle],
    mut deliver: impl FnMut(Verdict, f64) -> Result<(), Error>,
) -> Result<(), Error> {
    let shape = |puzzle: &Puzzle| (puzzle.lights().size(), puzzle.mode().unwrap_or_default());
    for alike in puzzles.chunk_by(|a, b| shape(a) == shape(b)) {
        let (size, mode) = shape(&alike[0]);
        let turned = is_quicker_transposed(size, mode);
        let turn = |grid: Grid| if turned { grid.transposed() } else { grid };
        let sent = if turned { size.transposed() } else { size };
        chip.batch(
            (wire::in_mode(wire::SOLVE, mode), &[wire::encode_size(sent)]),
            (alike, wire::board_bytes(sent)),
            |puzzle, payload| wire::encode_board(&turn(puzzle.lights().clone()), payload),
            |puzzles, reply| {
                let cycles = f64::from(reply.cycles) / puzzles.len() as f64;
                let found = presses(&reply, sent, puzzles.len())?;
                puzzles.iter().zip(found).try_for_each(|(puzzle, presses)| {
                    deliver(replayed(puzzle, presses.map(turn))?, cycles)
                })
            },
        )?;
    }
    Ok(())
}

/// The verdict for the register, which holds `puzzle` and stays as it is.
pub fn solve_register(chip: &mut Chip, puzzle: &Puzzle) -> Result<(Verdict, f64), Error> {
    let reply = chip.query(wire::SOLVE_REGISTER, &[])?;
    let presses = presses(&reply, puzzle.lights().size(), 1)?.remove(0);
    Ok((replayed(puzzle, presses)?, reply.cycles.into()))
}

/// Presses cells, perhaps none, of the register. Gives its board and `done_o`.
pub fn press(chip: &mut Chip, cells: &[(usize, usize)]) -> Result<(Puzzle, bool), Error> {
    let cells = cells.iter().filter(|(row, column)| *row.max(column) < wire::MAX_SIDE);
    let bytes: Vec<u8> = cells.map(|&(row, column)| wire::cell_byte(row, column)).collect();
    readback(chip.moves(wire::PRESS, &bytes)?)
}

/// Gives the register a board, with its size and mode.
pub fn load(chip: &mut Chip, puzzle: &Puzzle) -> Result<(), Error> {
    let opcode = wire::in_mode(wire::LOAD, puzzle.mode().unwrap_or_default());
    let payload = wire::encode_boards(puzzle.lights().size(), [puzzle.lights()]);
    readback(chip.command(opcode, &payload)?).map(drop)
}

/// On an odd height the engine tries every even set of columns, while rows cost it nothing.
fn is_quicker_transposed(size: Size, mode: Mode) -> bool {
    let (rows, columns) = (size.rows(), size.columns());
    mode == Mode::RowColumn && rows % 2 == 1 && (columns % 2 == 0 || columns > rows)
}

fn readback(reply: Reply) -> Result<(Puzzle, bool), Error> {
    let read = Readback::decode(&reply.payload).ok_or_else(|| malformed(&reply))?;
    Ok((Puzzle::new(read.lights, read.mode), read.done))
}

fn presses(reply: &Reply, size: Size, count: usize) -> Result<Vec<Option<Grid>>, Error> {
    let verdicts = wire::decode_verdicts(&reply.payload, size);
    verdicts.filter(|verdicts| verdicts.len() == count).ok_or_else(|| malformed(reply))
}

/// Replays the presses, or finds the proof that there can be none.
fn replayed(puzzle: &Puzzle, presses: Option<Grid>) -> Result<Verdict, Error> {
    let (mode, lights) = (puzzle.mode().unwrap_or_default(), puzzle.lights());
    let wrong = |said: String| Error::WrongAnswer(format!("{said} for {mode} {lights}"));
    match presses {
        Some(presses) if puzzle.after(&presses).is_empty() => Ok(Ok(presses)),
        Some(presses) => Err(wrong(presses.to_string())),
        None => puzzle.solve().err().map(Err).ok_or_else(|| wrong("no solution".into())),
    }
}

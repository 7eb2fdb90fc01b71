//! The 1D Rubik's engine. It takes only lines of six numbers.

use permafrost_hdl::protocol::Reply;
use permafrost_hdl::protocol::line::{self as wire, Readback, Word};
use permafrost_puzzles::line::{LENGTH, Line, Puzzle, Unsolvable};

use crate::Error;
use crate::link::{Chip, malformed};

/// The first in numeric order of the shortest solutions, or why there is none.
pub type Verdict = Result<Vec<u8>, Unsolvable>;

/// Hands `deliver` the verdict for each line, in order, as they arrive.
pub fn solve(
    chip: &mut Chip,
    lines: &[Line],
    mut deliver: impl FnMut(Verdict, f64) -> Result<(), Error>,
) -> Result<(), Error> {
    chip.batch(
        (wire::SOLVE, &[]),
        (lines, wire::WORD_BYTES),
        |&line, payload| payload.extend(wire::encode_line(line).into_iter().flatten()),
        |lines, reply| {
            let cycles = f64::from(reply.cycles) / lines.len() as f64;
            replayed(lines, &reply)?.into_iter().try_for_each(|verdict| deliver(verdict, cycles))
        },
    )
}

/// The verdict for the register, which holds `line` and stays as it is.
pub fn solve_register(chip: &mut Chip, line: Line) -> Result<(Verdict, f64), Error> {
    let reply = chip.query(wire::SOLVE_REGISTER, &[])?;
    Ok((replayed(&[line], &reply)?.remove(0), reply.cycles.into()))
}

/// Streams moves, perhaps none, to the register. Gives its `state_o` and `done_o`.
pub fn make(chip: &mut Chip, moves: &[u8]) -> Result<(Line, bool), Error> {
    readback(chip.moves(wire::MOVE, moves)?)
}

/// Puts a line in the register.
pub fn load(chip: &mut Chip, line: Line) -> Result<(), Error> {
    let reply = match wire::encode_line(line) {
        Some(_) if line.is_solved() => chip.command(wire::RESET, &[]),
        Some(word) => chip.command(wire::LOAD, &word),
        None => Err(Error::Refused(format!("its line has {LENGTH} numbers"))),
    };
    readback(reply?).map(drop)
}

fn readback(reply: Reply) -> Result<(Line, bool), Error> {
    let word = Word::try_from(&reply.payload[..]).map_err(|_| malformed(&reply))?;
    let read = Readback::decode(word).ok_or(Error::ImpossibleRegister)?;
    Ok((read.line, read.done))
}

/// The reply's verdicts, each checked against its line.
fn replayed(lines: &[Line], reply: &Reply) -> Result<Vec<Verdict>, Error> {
    if reply.payload.len() != wire::WORD_BYTES * lines.len() {
        return Err(malformed(reply));
    }
    let puzzle = Puzzle::CLASSIC;
    let check = |(&line, &word): (&Line, &Word)| match (
        wire::decode_answer(word),
        puzzle.why_unsolvable(line),
    ) {
        (Some(moves), _) if puzzle.apply(line, &moves).is_solved() => Ok(Ok(moves)),
        (None, Some(reason)) => Ok(Err(reason)),
        _ => Err(Error::WrongAnswer(format!("{word:02x?} for {line}"))),
    };
    lines.iter().zip(reply.payload.as_chunks().0).map(check).collect()
}

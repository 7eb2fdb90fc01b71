//! The 2x2x2's engine.

use permafrost_hdl::protocol::Reply;
use permafrost_hdl::protocol::cube2::{self as wire, Readback};
use permafrost_puzzles::cube2::{Cube, Facelets, Solution, Turn};

use crate::Error;
use crate::link::{Chip, malformed};

/// Hands `deliver` a shortest solution of each cube, in order, as they arrive.
pub fn solve(
    chip: &mut Chip,
    cubes: &[Cube],
    mut deliver: impl FnMut(Solution, f64) -> Result<(), Error>,
) -> Result<(), Error> {
    chip.batch(
        (wire::SOLVE, &[]),
        (cubes, wire::WORD_BYTES),
        |cube, payload| payload.extend(wire::encode_cube(cube).to_le_bytes()),
        |cubes, reply| {
            let cycles = f64::from(reply.cycles) / cubes.len() as f64;
            replayed(cubes, &reply)?.into_iter().try_for_each(|turns| deliver(turns, cycles))
        },
    )
}

/// A shortest solution of the register, which holds `cube` and stays as it is.
pub fn solve_register(chip: &mut Chip, cube: &Cube) -> Result<(Solution, f64), Error> {
    let reply = chip.query(wire::SOLVE_REGISTER, &[])?;
    Ok((replayed(&[*cube], &reply)?[0], reply.cycles.into()))
}

/// Streams turns, perhaps none, to the register. Gives its `state_o` and `done_o`.
pub fn turn(chip: &mut Chip, turns: &[Turn]) -> Result<(Facelets, bool), Error> {
    let codes: Vec<u8> = turns.iter().copied().map(wire::command).collect();
    readback(chip.moves(wire::TURN, &codes)?)
}

/// Puts a cube in the register.
pub fn load(chip: &mut Chip, cube: &Cube) -> Result<(), Error> {
    let reply = match *cube == Cube::SOLVED {
        true => chip.command(wire::RESET, &[]),
        false => chip.command(wire::LOAD, &wire::encode_stickers(&cube.facelets())),
    };
    readback(reply?).map(drop)
}

fn readback(reply: Reply) -> Result<(Facelets, bool), Error> {
    if reply.payload.len() <= wire::MOVABLE_STICKERS {
        return Err(malformed(&reply));
    }
    let read = Readback::decode(&reply.payload).ok_or(Error::ImpossibleRegister)?;
    Ok((read.facelets, read.done))
}

/// The reply's solutions, each replayed on its cube.
fn replayed(cubes: &[Cube], reply: &Reply) -> Result<Vec<Solution>, Error> {
    if reply.payload.len() != wire::WORD_BYTES * cubes.len() {
        return Err(malformed(reply));
    }
    let replay = |(cube, &word): (&Cube, &[u8; wire::WORD_BYTES])| {
        let word = u32::from_le_bytes(word);
        wire::decode_answer(word)
            .filter(|solution| cube.after(solution) == Cube::SOLVED)
            .ok_or_else(|| Error::WrongAnswer(format!("{word:#x} for {}", cube.facelets())))
    };
    cubes.iter().zip(reply.payload.as_chunks().0).map(replay).collect()
}

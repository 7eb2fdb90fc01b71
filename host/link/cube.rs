//! The cube engine's requests.

use permafrost_hdl::protocol::Reply;
use permafrost_hdl::protocol::cube2::{self as wire, Register};
use permafrost_puzzles::cube2::{Cube, Solution, Turn};

use super::chip::malformed;
use super::{Answer, Chip, Error};

impl Chip {
    /// A shortest solution of one cube.
    pub fn solve_cube(&mut self, cube: &Cube) -> Result<Answer<Solution>, Error> {
        let reply = self.query(wire::SOLVE, &wire::encode_cube(cube).to_le_bytes())?;
        Ok(answers(&[*cube], &reply)?[0])
    }

    /// A shortest solution of each cube, handed to `deliver` in order as they arrive.
    pub fn solve_cubes<E: From<Error>>(
        &mut self,
        cubes: &[Cube],
        mut deliver: impl FnMut(Answer<Solution>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.batch(
            (wire::SOLVE, &[]),
            (cubes, wire::WORD_BYTES),
            |cube, payload| payload.extend(wire::encode_cube(cube).to_le_bytes()),
            |cubes, reply| answers(cubes, &reply)?.into_iter().try_for_each(&mut deliver),
        )
    }

    /// A shortest solution of the cube in the register, which stays as it is.
    pub fn solve_cube_register(&mut self) -> Result<Answer<Solution>, Error> {
        let facelets = self.read_cube()?.facelets;
        let cube = Cube::from_home_facelets(&facelets).ok_or(Error::ImpossibleRegister)?;
        Ok(answers(&[cube], &self.query(wire::SOLVE_REGISTER, &[])?)?[0])
    }

    /// Reads the register.
    pub fn read_cube(&mut self) -> Result<Register, Error> {
        register(self.query(wire::TURN, &[])?)
    }

    /// Streams turns to the register's `cmd_i`, and reads it back.
    pub fn turn_cube(&mut self, turns: &[Turn]) -> Result<Register, Error> {
        let codes: Vec<u8> = turns.iter().copied().map(wire::command).collect();
        register(self.moves(wire::TURN, &codes)?)
    }

    /// Puts a cube in the register, and reads it back.
    pub fn load_cube(&mut self, cube: &Cube) -> Result<Register, Error> {
        register(self.command(wire::LOAD, &wire::encode_stickers(&cube.facelets()))?)
    }

    /// Puts the solved cube in the register, and reads it back.
    pub fn reset_cube(&mut self) -> Result<Register, Error> {
        register(self.command(wire::RESET, &[])?)
    }
}

fn register(reply: Reply) -> Result<Register, Error> {
    if reply.payload.len() <= wire::MOVABLE_STICKERS {
        return Err(malformed(&reply));
    }
    Register::decode(&reply.payload).ok_or(Error::ImpossibleRegister)
}

/// The reply's solutions, each replayed on its cube.
fn answers(cubes: &[Cube], reply: &Reply) -> Result<Vec<Answer<Solution>>, Error> {
    if reply.payload.len() != wire::WORD_BYTES * cubes.len() {
        return Err(malformed(reply));
    }
    let cycles = f64::from(reply.cycles) / cubes.len() as f64;
    let replay = |(cube, &word): (&Cube, &[u8; wire::WORD_BYTES])| {
        let word = u32::from_le_bytes(word);
        wire::decode_answer(word)
            .filter(|solution| cube.after(solution) == Cube::SOLVED)
            .map(|solution| Answer { solution, cycles })
            .ok_or_else(|| Error::WrongAnswer(format!("{word:#x} for {}", cube.facelets())))
    };
    cubes.iter().zip(reply.payload.as_chunks().0).map(replay).collect()
}

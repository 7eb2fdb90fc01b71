//! The 1D Rubik engine's requests.

use permafrost_hdl::protocol::Reply;
use permafrost_hdl::protocol::line::{self as wire, Register, Word};
use permafrost_puzzles::line::{LENGTH, Line, Moves, Puzzle, Unsolvable};

use super::chip::malformed;
use super::{Answer, Chip, Error};

/// The first in numeric order of the shortest solutions, or why there is none.
type Verdict = Result<Moves, Unsolvable>;

impl Chip {
    /// A shortest solution of one line of six numbers.
    ///
    /// ```
    /// use permafrost::{Chip, EngineKind};
    ///
    /// let mut chip = Chip::simulate(EngineKind::Line)?;
    /// let answer = chip.solve_line("1 3 2 6 5 4".parse()?)?;
    /// assert_eq!(*answer.solution?, [1, 2, 1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_line(&mut self, line: Line) -> Result<Answer<Verdict>, Error> {
        let reply = self.query(wire::SOLVE, &encode(line)?)?;
        Ok(answers(&[line], &reply)?.remove(0))
    }

    /// A shortest solution of each line, handed to `deliver` in order as they arrive.
    pub fn solve_lines<E: From<Error>>(
        &mut self,
        lines: &[Line],
        mut deliver: impl FnMut(Answer<Verdict>) -> Result<(), E>,
    ) -> Result<(), E> {
        lines.iter().try_for_each(|&line| encode(line).map(drop))?;
        self.batch(
            (wire::SOLVE, &[]),
            (lines, wire::WORD_BYTES),
            |&line, payload| payload.extend(wire::encode_line(line).into_iter().flatten()),
            |lines, reply| answers(lines, &reply)?.into_iter().try_for_each(&mut deliver),
        )
    }

    /// A shortest solution of the line in the register, which stays as it is.
    pub fn solve_line_register(&mut self) -> Result<Answer<Verdict>, Error> {
        let line = self.read_line()?.line;
        Ok(answers(&[line], &self.query(wire::SOLVE_REGISTER, &[])?)?.remove(0))
    }

    /// Reads the register.
    pub fn read_line(&mut self) -> Result<Register, Error> {
        register(self.query(wire::MOVE, &[])?)
    }

    /// Streams moves to the register's `cmd_i`, and reads it back.
    pub fn move_line(&mut self, moves: &[u8]) -> Result<Register, Error> {
        match moves.iter().find(|m| !Puzzle::CLASSIC.moves().contains(m)) {
            Some(start) => Err(Error::Refused(format!("it has no move {start}"))),
            None => register(self.moves(wire::MOVE, moves)?),
        }
    }

    /// Puts a line in the register, and reads it back.
    pub fn load_line(&mut self, line: Line) -> Result<Register, Error> {
        register(self.command(wire::LOAD, &encode(line)?)?)
    }

    /// Sorts the line in the register, and reads it back.
    pub fn reset_line(&mut self) -> Result<Register, Error> {
        register(self.command(wire::RESET, &[])?)
    }
}

fn encode(line: Line) -> Result<Word, Error> {
    wire::encode_line(line).ok_or_else(|| Error::Refused(format!("its line has {LENGTH} numbers")))
}

fn register(reply: Reply) -> Result<Register, Error> {
    let word = Word::try_from(&reply.payload[..]).map_err(|_| malformed(&reply))?;
    Register::decode(word).ok_or(Error::ImpossibleRegister)
}

/// The reply's verdicts, each checked against its line.
fn answers(lines: &[Line], reply: &Reply) -> Result<Vec<Answer<Verdict>>, Error> {
    if reply.payload.len() != wire::WORD_BYTES * lines.len() {
        return Err(malformed(reply));
    }
    let cycles = f64::from(reply.cycles) / lines.len() as f64;
    let check = |(&line, &word): (&Line, &Word)| {
        let puzzle = Puzzle::CLASSIC;
        let solution = match (wire::decode_answer(word), puzzle.obstacle(line)) {
            (Some(moves), _) if puzzle.apply(line, &moves).is_solved() => Ok(moves),
            (None, Some(obstacle)) => Err(obstacle),
            _ => return Err(Error::WrongAnswer(format!("{word:02x?} for {line}"))),
        };
        Ok(Answer { solution, cycles })
    };
    lines.iter().zip(reply.payload.as_chunks().0).map(check).collect()
}

//! The Lights Out engine's requests.

use permafrost_hdl::board::Board;
use permafrost_hdl::lights::max_side;
use permafrost_hdl::protocol::lights::{self as wire, Register};
use permafrost_hdl::protocol::{Identity, Reply};
use permafrost_puzzles::lights::{Grid, Mode, Puzzle, Size, Unsolvable};

use super::chip::malformed;
use super::{Answer, Chip, Error};

/// The fewest presses, or why there are none. The chip decides which; the host finds the reason.
type Verdict = Answer<Result<Grid, Unsolvable>>;

/// The image does not say, so this goes by its board.
pub fn max_lights_side(chip: &Identity) -> usize {
    Board::named(&chip.board).map_or(wire::MAX_SIDE, max_side)
}

impl Chip {
    /// The most rows, and the most columns, that this chip's Lights Out engine takes.
    pub fn max_lights_side(&self) -> usize {
        max_lights_side(self.identity())
    }

    /// The fewest presses for one board, or the reason that there are none.
    pub fn solve_lights(&mut self, lights: &Grid, mode: Mode) -> Result<Verdict, Error> {
        let mut verdicts = Vec::new();
        self.solve_lights_boards(std::slice::from_ref(lights), mode, |verdict| {
            verdicts.push(verdict);
            Ok::<(), Error>(())
        })?;
        Ok(verdicts.remove(0))
    }

    /// As [`Chip::solve_lights`] for each board, handed to `deliver` in order as they arrive.
    ///
    /// Neighbours of one size share requests, and so the cost of the elimination.
    pub fn solve_lights_boards<E: From<Error>>(
        &mut self,
        boards: &[Grid],
        mode: Mode,
        mut deliver: impl FnMut(Verdict) -> Result<(), E>,
    ) -> Result<(), E> {
        for alike in boards.chunk_by(|a, b| a.size() == b.size()) {
            let size = self.fitting(alike[0].size())?;
            let turned = is_quicker_transposed(size, mode);
            let turn = |grid: Grid| if turned { grid.transposed() } else { grid };
            let sent = if turned { size.transposed() } else { size };
            self.batch(
                (wire::in_mode(wire::SOLVE, mode), &[wire::encode_size(sent)]),
                (alike, wire::board_bytes(sent)),
                |lights, payload| wire::encode_board(&turn(lights.clone()), payload),
                |boards, reply| {
                    let cycles = f64::from(reply.cycles) / boards.len() as f64;
                    let found = verdicts(&reply, sent, boards.len())?;
                    boards.iter().zip(found).try_for_each(|(lights, presses)| {
                        deliver(checked(lights, mode, presses.map(turn), cycles)?)
                    })
                },
            )?;
        }
        Ok(())
    }

    /// As [`Chip::solve_lights`] for the board in the register, which stays as it is.
    pub fn solve_lights_register(&mut self) -> Result<Verdict, Error> {
        let Register { lights, mode, .. } = self.read_lights()?;
        let reply = self.query(wire::SOLVE_REGISTER, &[])?;
        let presses = verdicts(&reply, lights.size(), 1)?.remove(0);
        checked(&lights, mode, presses, reply.cycles.into())
    }

    /// Reads the register.
    pub fn read_lights(&mut self) -> Result<Register, Error> {
        register(self.query(wire::PRESS, &[])?)
    }

    /// Presses cells of the register, and reads it back. Each is a row and a column, from 0.
    /// A cell that is not on the board changes nothing.
    pub fn press_lights(&mut self, cells: &[(usize, usize)]) -> Result<Register, Error> {
        let cells = cells.iter().filter(|(r, c)| *r.max(c) < wire::MAX_SIDE);
        let bytes: Vec<u8> = cells.map(|&(r, c)| wire::cell_byte(r, c)).collect();
        register(self.moves(wire::PRESS, &bytes)?)
    }

    /// Gives the register a board, with its size and mode, and reads it back.
    pub fn load_lights(&mut self, lights: &Grid, mode: Mode) -> Result<Register, Error> {
        let payload = wire::encode_boards(self.fitting(lights.size())?, [lights]);
        register(self.command(wire::in_mode(wire::LOAD, mode), &payload)?)
    }

    fn fitting(&self, size: Size) -> Result<Size, Error> {
        let max = self.max_lights_side();
        if size.longer_side() > max {
            return Err(Error::Refused(format!(
                "the board is {size}, and its limit is {max}x{max}"
            )));
        }
        Ok(size)
    }
}

/// On an odd height the engine tries every even set of columns, while rows cost it nothing.
fn is_quicker_transposed(size: Size, mode: Mode) -> bool {
    let (rows, columns) = (size.rows(), size.columns());
    mode == Mode::RowColumn && rows % 2 == 1 && (columns % 2 == 0 || columns > rows)
}

fn register(reply: Reply) -> Result<Register, Error> {
    Register::decode(&reply.payload).ok_or_else(|| malformed(&reply))
}

fn verdicts(reply: &Reply, size: Size, count: usize) -> Result<Vec<Option<Grid>>, Error> {
    let verdicts = wire::decode_verdicts(&reply.payload, size);
    (verdicts.filter(|verdicts| verdicts.len() == count)).ok_or_else(|| malformed(reply))
}

/// Replays the presses, or finds the proof that there can be none.
fn checked(
    lights: &Grid,
    mode: Mode,
    presses: Option<Grid>,
    cycles: f64,
) -> Result<Verdict, Error> {
    let puzzle = Puzzle::new(lights.clone(), mode);
    let wrong = |said: String| Error::WrongAnswer(format!("{said} for {mode} {lights}"));
    let solution = match presses {
        Some(presses) if puzzle.after(&presses).is_empty() => Ok(presses),
        Some(presses) => return Err(wrong(presses.to_string())),
        None => Err((puzzle.solve().err()).ok_or_else(|| wrong("no solution".into()))?),
    };
    Ok(Answer { solution, cycles })
}

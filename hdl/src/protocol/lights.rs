//! The Lights Out engine's messages. `docs/reference/protocol.md` describes them.

use permafrost_puzzles::lights::{Grid, Mode, Size};

use super::{EngineKind, Opcode};

/// A size, then boards. The reply has a verdict for each. Add 1 for row-and-column rules.
pub const SOLVE: Opcode = Opcode::new(EngineKind::Lights, 0);
/// A size, then the rows to put in the register. The reply is a report. Add 1 as for [`SOLVE`].
pub const LOAD: Opcode = Opcode::new(EngineKind::Lights, 2);
/// Cells to press, perhaps none. The reply is a report.
pub const PRESS: Opcode = Opcode::new(EngineKind::Lights, 4);
/// The reply is the verdict for the board in the register, which stays as it is.
pub const SOLVE_REGISTER: Opcode = Opcode::new(EngineKind::Lights, 5);

/// The most rows and columns that a size byte can name.
pub const MAX_SIDE: usize = 16;
/// The register starts as a dark classic board with this many rows and columns.
pub const POWER_UP_SIDE: usize = 5;

/// In a report: every light is out. In a verdict: the presses that follow put every light out.
pub const DONE_FLAG: u8 = 1;
/// In a report: the rules are row-and-column.
pub const ROW_COLUMN_FLAG: u8 = 2;

/// What the register machine holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Readback {
    /// The lights that are on.
    pub lights: Grid,
    /// The rules that presses follow.
    pub mode: Mode,
    /// The machine's `done_o`.
    pub done: bool,
}

/// [`SOLVE`] or [`LOAD`], under these rules.
pub fn in_mode(opcode: Opcode, mode: Mode) -> Opcode {
    Opcode(opcode.0 + u8::from(mode == Mode::RowColumn))
}

/// The byte for a cell. Row and column count from 0 and are below [`MAX_SIDE`].
pub fn cell_byte(row: usize, column: usize) -> u8 {
    assert!(row < MAX_SIDE && column < MAX_SIDE);
    (row << 4 | column) as u8
}

/// A size travels as its last cell.
pub fn encode_size(size: Size) -> u8 {
    cell_byte(size.rows() - 1, size.columns() - 1)
}

fn decode_size(byte: u8) -> Size {
    let (rows, columns) = (usize::from(byte >> 4) + 1, usize::from(byte & 0xf) + 1);
    Size::new(rows, columns).expect("a nibble plus one is a valid side")
}

fn row_bytes(size: Size) -> usize {
    size.columns().div_ceil(8)
}

/// The bytes that a board of this size takes.
pub fn board_bytes(size: Size) -> usize {
    size.rows() * row_bytes(size)
}

/// Appends a board to a payload.
pub fn encode_board(board: &Grid, payload: &mut Vec<u8>) {
    let (start, size) = (payload.len(), board.size());
    payload.resize(start + board_bytes(size), 0);
    for (row, column) in board.cells() {
        payload[start + row * row_bytes(size) + column / 8] |= 1 << (column % 8);
    }
}

/// The payload of [`SOLVE`] or [`LOAD`], for boards that are all of this size.
pub fn encode_boards<'a>(size: Size, boards: impl IntoIterator<Item = &'a Grid>) -> Vec<u8> {
    let mut payload = vec![encode_size(size)];
    for board in boards {
        encode_board(board, &mut payload);
    }
    payload
}

/// Takes a grid off the front of `bytes`. No bit may be set beyond its last column.
fn take_grid(bytes: &mut &[u8], size: Size) -> Option<Grid> {
    let rows = bytes.split_off(..board_bytes(size))?;
    let grid = Grid::from_fn(size, |row, column| {
        rows[row * row_bytes(size) + column / 8] >> (column % 8) & 1 == 1
    });
    let ones: u32 = rows.iter().map(|byte| byte.count_ones()).sum();
    (ones as usize == grid.count()).then_some(grid)
}

/// Reads the reply to [`SOLVE`] or [`SOLVE_REGISTER`]: for each board its presses, if it has any.
pub fn decode_verdicts(mut bytes: &[u8], size: Size) -> Option<Vec<Option<Grid>>> {
    let mut verdicts = Vec::new();
    while let Some(&flags) = bytes.split_off_first() {
        verdicts.push(match flags & DONE_FLAG {
            0 => None,
            _ => Some(take_grid(&mut bytes, size)?),
        });
    }
    Some(verdicts)
}

impl Readback {
    /// Reads the reply to [`LOAD`] or [`PRESS`].
    pub fn decode(bytes: &[u8]) -> Option<Readback> {
        let (&[flags, size], mut rows) = bytes.split_first_chunk()?;
        Some(Readback {
            lights: take_grid(&mut rows, decode_size(size))?,
            mode: match flags & ROW_COLUMN_FLAG {
                0 => Mode::Classic,
                _ => Mode::RowColumn,
            },
            done: flags & DONE_FLAG != 0,
        })
    }
}

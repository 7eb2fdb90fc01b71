//! Grids as people write them.

use std::str::FromStr;

use fixedbitset::FixedBitSet;

use super::rows::{self, is_delimiter, is_padding};
use super::{Grid, MAX_SIDE, Mode, Size};

/// Why some text is not a Lights Out puzzle. Rows and cells count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its own description")]
pub enum ParseError {
    #[error("the board is empty: write its rows with / between them, as in 110/100/000")]
    Empty,
    #[error(
        "row {row}, cell {cell}: {found:?} is not a light: write off and on as 0 1, . # or - x"
    )]
    Character { row: usize, cell: usize, found: char },
    #[error("row {row}, cell {cell}: {found:?} mixes digits with symbols: write 0 1, . # or - x")]
    Mixed { row: usize, cell: usize, found: char },
    #[error("row {row}, cell {cell} is empty: write 0 for a light that is off")]
    EmptyCell { row: usize, cell: usize },
    #[error("rows must be equally long, but row 1 has {expected} cells and row {row} has {found}")]
    Ragged { row: usize, found: usize, expected: usize },
    #[error("a board has 1 to {MAX_SIDE} rows and 1 to {MAX_SIDE} columns, as in 5x5")]
    Size,
    #[error("the modes are classic and row-column")]
    Mode,
    #[error(
        "this is a Flip random seed, which only Flip's own generator can expand: \
         use the game ID, from Game > Specific, which has a colon in place of the #"
    )]
    FlipSeed,
    #[error("a Flip ID may have at most {most} cells")]
    FlipSize { most: usize },
    #[error("the Flip ID has no comma: it should read WxH:MATRIX,GRID")]
    FlipComma,
    #[error("the Flip ID's {part} holds {found:?}, which is not a hexadecimal digit")]
    FlipDigit { part: &'static str, found: char },
    #[error(
        "the Flip ID's {part} has {found} digits where its size needs {expected}: copy it whole"
    )]
    FlipLength { part: &'static str, found: usize, expected: usize },
    #[error("the Flip ID has rules of its own, which are not {0}: leave the mode out")]
    FlipMode(Mode),
    #[error("these brackets do not hold one board: write a list of rows, as in [[1,1,0],[1,0,0]]")]
    Brackets,
}

impl FromStr for Grid {
    type Err = ParseError;

    /// Reads rows parted by `/` or line ends, with off and on as `0 1`, `. #` or `- x`. On one
    /// line, `|`, `;`, spaces, commas or brackets may part rows of two or more cells.
    fn from_str(text: &str) -> Result<Grid, ParseError> {
        let mut reader = RowReader::default();
        let mut rows: Vec<FixedBitSet> = Vec::new();
        for line in rows::split(text)? {
            let row = rows.len() + 1;
            let cells = reader.read(line, row)?;
            let (found, expected) = (cells.len(), rows.first().unwrap_or(&cells).len());
            if found != expected {
                return Err(ParseError::Ragged { row, found, expected });
            }
            Size::new(row, found)?;
            rows.push(cells);
        }
        if rows.is_empty() {
            return Err(ParseError::Empty);
        }
        Ok(Grid { rows })
    }
}

/// Holds a grid to digits or to symbols, so that `1.0` or `-1` is never taken for several cells.
#[derive(Default)]
struct RowReader {
    digits: Option<bool>,
    cells: Vec<bool>,
}

impl RowReader {
    fn read(&mut self, line: &str, row: usize) -> Result<FixedBitSet, ParseError> {
        self.cells.clear();
        let mut empty_field = false;
        for field in line.trim_start().trim_start_matches('|').split(is_delimiter) {
            let before = self.cells.len();
            for found in field.chars().filter(|&c| !is_padding(c)) {
                let cell = self.cells.len() + 1;
                let lit = match found {
                    '0' | '.' | '-' => false,
                    '1' | '#' | 'x' | 'X' => true,
                    _ => return Err(ParseError::Character { row, cell, found }),
                };
                if *self.digits.get_or_insert(found.is_ascii_digit()) != found.is_ascii_digit() {
                    return Err(ParseError::Mixed { row, cell, found });
                }
                if empty_field {
                    return Err(ParseError::EmptyCell { row, cell });
                }
                Size::new(row, cell)?;
                self.cells.push(lit);
            }
            empty_field |= self.cells.len() == before;
        }
        let mut bits = FixedBitSet::with_capacity(self.cells.len());
        bits.extend((0..self.cells.len()).filter(|&cell| self.cells[cell]));
        Ok(bits)
    }
}

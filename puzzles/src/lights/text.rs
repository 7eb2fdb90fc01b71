//! Grids as people write them.

use std::str::FromStr;

use fixedbitset::FixedBitSet;

use super::rows::{self, is_delimiter, is_padding};
use super::{Grid, ParseError, Size};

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

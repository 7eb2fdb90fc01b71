//! A rectangle of bits: the lights of a board, or the cells to press.

use std::{fmt, ops::BitXorAssign, str::FromStr};

use fixedbitset::FixedBitSet;

use super::{MAX_SIDE, ParseError};

/// The rows and columns of a board, each from 1 to [`MAX_SIDE`]. It is written `ROWSxCOLUMNS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: usize,
    columns: usize,
}

impl Size {
    /// The size, if it is within the limits.
    pub fn new(rows: usize, columns: usize) -> Result<Size, ParseError> {
        let fits = |side| (1..=MAX_SIDE).contains(&side);
        (fits(rows) && fits(columns)).then_some(Size { rows, columns }).ok_or(ParseError::Size)
    }

    /// The height.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The width.
    pub fn columns(self) -> usize {
        self.columns
    }

    /// Rows times columns.
    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// The larger of the height and the width.
    pub fn longer_side(self) -> usize {
        self.rows.max(self.columns)
    }

    /// This size with rows and columns exchanged.
    pub fn transposed(self) -> Size {
        Size { rows: self.columns, columns: self.rows }
    }
}

impl FromStr for Size {
    type Err = ParseError;

    /// Reads `4x7`, or `5` for a square.
    fn from_str(text: &str) -> Result<Size, ParseError> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let side = |side: &str| side.trim().parse().map_err(|_| ParseError::Size);
        Size::new(side(rows)?, side(columns)?)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

/// One bit for each cell of a board. Rows and columns count from 0. It is written `110/100/000`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    pub(super) rows: Vec<FixedBitSet>,
}

impl Grid {
    /// A grid with no cell set.
    pub fn empty(size: Size) -> Grid {
        Grid { rows: vec![FixedBitSet::with_capacity(size.columns); size.rows] }
    }

    /// A grid whose cells are `is_set(row, column)`, asked row by row.
    pub fn from_fn(size: Size, mut is_set: impl FnMut(usize, usize) -> bool) -> Grid {
        let mut grid = Grid::empty(size);
        for (row, bits) in grid.rows.iter_mut().enumerate() {
            bits.extend((0..size.columns).filter(|&column| is_set(row, column)));
        }
        grid
    }

    /// Its rows and columns.
    pub fn size(&self) -> Size {
        Size { rows: self.rows.len(), columns: self.rows[0].len() }
    }

    /// Whether a cell is set.
    ///
    /// # Panics
    /// If the row is outside the grid.
    pub fn get(&self, row: usize, column: usize) -> bool {
        self.rows[row][column]
    }

    /// Inverts a cell.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    pub fn toggle(&mut self, row: usize, column: usize) {
        self.rows[row].toggle(column);
    }

    /// How many cells are set.
    pub fn count(&self) -> usize {
        self.rows.iter().map(|row| row.count_ones(..)).sum()
    }

    /// Whether no cell is set.
    pub fn is_empty(&self) -> bool {
        self.rows.iter().all(FixedBitSet::is_clear)
    }

    /// The row and column of each cell that is set, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(row, bits)| bits.ones().map(move |column| (row, column)))
    }

    /// How many cells are set in both grids.
    pub fn overlap(&self, other: &Grid) -> usize {
        let pairs = self.rows.iter().zip(&other.rows);
        pairs.map(|(a, b)| a.intersection_count(b)).sum()
    }

    /// The grid mirrored in its main diagonal.
    pub fn transposed(&self) -> Grid {
        let mut mirrored = Grid::empty(self.size().transposed());
        for (row, column) in self.cells() {
            mirrored.toggle(column, row);
        }
        mirrored
    }

    /// All cells as one vector, row by row.
    pub(super) fn flattened(&self) -> FixedBitSet {
        let size = self.size();
        let mut flat = FixedBitSet::with_capacity(size.cells());
        flat.extend(self.cells().map(|(row, column)| row * size.columns + column));
        flat
    }

    pub(super) fn from_flat(size: Size, flat: &FixedBitSet) -> Grid {
        Grid::from_fn(size, |row, column| flat[row * size.columns + column])
    }
}

impl BitXorAssign<&Grid> for Grid {
    /// # Panics
    /// If the sizes differ.
    fn bitxor_assign(&mut self, other: &Grid) {
        assert_eq!(self.size(), other.size());
        for (row, toggles) in self.rows.iter_mut().zip(&other.rows) {
            *row ^= toggles;
        }
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(self.size().cells() + self.rows.len());
        for row in &self.rows {
            text.extend((0..row.len()).map(|column| if row[column] { '1' } else { '0' }));
            text.push('/');
        }
        f.write_str(text.trim_end_matches('/'))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}

//! One aspect of a state as a small number, which a table moves.

use super::{Indexed, Space};

/// The value that each move leads to, from each value.
#[derive(Clone, Debug)]
pub struct Coordinate {
    size: usize,
    moves: usize,
    table: Vec<u16>,
}

impl Coordinate {
    /// Tabulates `row`, which gives what each of the moves makes of a value.
    pub fn new<Row>(size: usize, moves: usize, row: impl Fn(usize) -> Row) -> Coordinate
    where
        Row: IntoIterator<Item = usize>,
    {
        let narrow = |value| u16::try_from(value).expect("a coordinate fits 16 bits");
        Coordinate { size, moves, table: (0..size).flat_map(row).map(narrow).collect() }
    }

    /// The value after a move.
    #[inline]
    pub fn after(&self, value: u16, step: usize) -> u16 {
        self.table[usize::from(value) * self.moves + step]
    }

    /// The value after each move.
    #[inline]
    pub fn row(&self, value: u16) -> &[u16] {
        &self.table[usize::from(value) * self.moves..][..self.moves]
    }
}

/// Coordinates that move side by side. The last one varies fastest in the index.
impl<const N: usize> Space for [&Coordinate; N] {
    type State = [u16; N];

    fn moves(&self) -> usize {
        self[0].moves
    }

    fn after(&self, values: &[u16; N], step: usize) -> Option<[u16; N]> {
        Some(std::array::from_fn(|k| self[k].after(values[k], step)))
    }
}

impl<const N: usize> Indexed for [&Coordinate; N] {
    fn size(&self) -> usize {
        self.iter().map(|coordinate| coordinate.size).product()
    }

    fn index(&self, values: &[u16; N]) -> usize {
        self.iter().zip(values).fold(0, |index, (c, &value)| index * c.size + usize::from(value))
    }
}

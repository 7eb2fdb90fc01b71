//! The solvers against brute force and published tables, and the parsers against any text.

mod parsing;
mod published;
mod solving;

use super::{Grid, Mode, Size};

fn size(rows: usize, columns: usize) -> Size {
    Size::new(rows, columns).unwrap()
}

/// The rules in the words of their definition, sharing nothing with the solvers.
fn toggles(mode: Mode, press: (usize, usize), light: (usize, usize)) -> bool {
    match mode {
        Mode::Classic => press.0.abs_diff(light.0) + press.1.abs_diff(light.1) <= 1,
        Mode::RowColumn => press.0 == light.0 || press.1 == light.1,
    }
}

fn grid_of_bits(size: Size, bits: usize) -> Grid {
    Grid::from_fn(size, |row, column| bits >> (row * size.columns() + column) & 1 == 1)
}

/// What each press toggles, with the cells numbered row by row.
fn press_masks(mode: Mode, size: Size) -> Vec<usize> {
    let place = |cell| (cell / size.columns(), cell % size.columns());
    let mask = |press| {
        let toggled = (0..size.cells()).filter(|&cell| toggles(mode, place(press), place(cell)));
        toggled.map(|cell| 1 << cell).sum()
    };
    (0..size.cells()).map(mask).collect()
}

const UNREACHED: u8 = u8::MAX;

/// The fewest presses for every board, by trying every set of presses.
fn brute_force(masks: &[usize]) -> Vec<u8> {
    let mut fewest = vec![UNREACHED; 1 << masks.len()];
    fewest[0] = 0;
    let mut board = 0;
    for step in 1usize..1 << masks.len() {
        board ^= masks[step.trailing_zeros() as usize];
        fewest[board] = fewest[board].min((step ^ step >> 1).count_ones() as u8);
    }
    fewest
}

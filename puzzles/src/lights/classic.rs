//! Classic rules, solved by chasing the lights.
//!
//! Once the top row's presses are chosen, each later row must press exactly below the lights that
//! are still on. What is left in the bottom row, the *residue*, is linear in the top row. So the
//! system to solve has one unknown for each column, not one for each cell.

use fixedbitset::FixedBitSet;

use super::linear::Elimination;
use super::{Grid, Size, Solution, Unsolvable, search};

/// The lights that `presses` toggle.
pub fn effect(presses: &Grid) -> Grid {
    let mut toggled = presses.clone();
    for (row, bits) in toggled.rows.iter_mut().enumerate() {
        add_sideways(bits, &presses.rows[row]);
        let beside = [row.wrapping_sub(1), row + 1];
        for neighbour in beside.iter().filter_map(|&row| presses.rows.get(row)) {
            *bits ^= neighbour;
        }
    }
    toggled
}

pub fn solve(lights: &Grid) -> Result<Solution, Unsolvable> {
    let size = lights.size();
    let elimination = eliminate(size);
    let dark = Grid::empty(size);
    let quiet = elimination.null_space.iter().map(|top| chase(&dark, top).0);
    let (_, residue) = chase(lights, &dark.rows[0]);
    match elimination.preimage(residue) {
        Some(top) => Ok(search::shorten(chase(lights, &top).0, quiet)),
        None => Err(Unsolvable::among(quiet, lights, true)),
    }
}

pub fn nullity(size: Size) -> usize {
    eliminate(size).null_space.len()
}

/// Reduces the map from top row to residue on a dark board.
fn eliminate(size: Size) -> Elimination {
    let dark = Grid::empty(size);
    let mut corner = dark.rows[0].clone();
    corner.insert(0);
    // The map commutes with `add_sideways`, which takes unit j to units j - 1 and j + 1. So one
    // chase gives the first residue, and each other follows from the two before it.
    let mut residues = vec![chase(&dark, &corner).1];
    for column in 1..size.columns() {
        let before = residues.get(column.wrapping_sub(2));
        let mut residue = before.unwrap_or(&dark.rows[0]).clone();
        add_sideways(&mut residue, &residues[column - 1]);
        residues.push(residue);
    }
    Elimination::of(residues)
}

/// The presses that start with `top` and clear all rows but the last, and the residue.
fn chase(lights: &Grid, top: &FixedBitSet) -> (Grid, FixedBitSet) {
    let mut rows = Vec::with_capacity(lights.rows.len());
    let mut pressed = top.clone();
    for lit in &lights.rows {
        let mut still_lit = lit.clone();
        still_lit ^= &pressed;
        add_sideways(&mut still_lit, &pressed);
        if let Some(above) = rows.last() {
            still_lit ^= above;
        }
        rows.push(std::mem::replace(&mut pressed, still_lit));
    }
    (Grid { rows }, pressed)
}

/// Toggles in `row` the left and right neighbours of each cell of `pressed`.
fn add_sideways(row: &mut FixedBitSet, pressed: &FixedBitSet) {
    const TOP: u32 = usize::BITS - 1;
    let spare_bits = row.len().wrapping_neg() % usize::BITS as usize;
    let (words, pressed) = (row.as_mut_slice(), pressed.as_slice());
    let word = |index: usize| pressed.get(index).copied().unwrap_or(0);
    for (index, bits) in words.iter_mut().enumerate() {
        *bits ^= word(index) << 1 | word(index.wrapping_sub(1)) >> TOP;
        *bits ^= word(index) >> 1 | word(index + 1) << TOP;
    }
    words[words.len() - 1] &= usize::MAX >> spare_bits;
}

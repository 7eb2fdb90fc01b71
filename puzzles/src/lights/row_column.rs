//! Row-and-column rules, solved by parities.
//!
//! A light changes with the parity of the presses in its row, plus that of its column, plus its own
//! press. So every solution is the board itself with some rows and some columns inverted. Where the
//! width is odd, any two whole rows are a quiet pattern; where the height is odd, any two columns.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::linear::parity;
use super::search::{EXHAUSTIVE_BITS, walsh_transform};
use super::{Grid, Size, Solution, Unsolvable};

/// The lights that `presses` toggle.
pub fn effect(presses: &Grid) -> Grid {
    inverted(presses, &row_parities(presses), &column_parities(presses))
}

pub fn nullity(size: Size) -> usize {
    let free = |lines: usize, length: usize| (lines - 1) * (length % 2);
    free(size.rows(), size.columns()) + free(size.columns(), size.rows())
}

/// Solves a board that is no wider than it is high.
pub fn solve(lights: &Grid) -> Result<Solution, Unsolvable> {
    let mut presses = any_solution(lights)?;
    let size = lights.size();
    let mut optimal = true;
    match (size.rows() % 2 == 1, size.columns() % 2 == 1) {
        (false, false) => {}
        (false, true) => lighten_rows(&mut presses),
        (true, false) => lighten_columns(&mut presses),
        (true, true) if size.columns() - 1 <= EXHAUSTIVE_BITS => {
            invert_best_columns(&mut presses);
            lighten_rows(&mut presses);
        }
        (true, true) => {
            optimal = false;
            let mut before = usize::MAX;
            while presses.count() < before {
                before = presses.count();
                lighten_rows(&mut presses);
                lighten_columns(&mut presses);
            }
        }
    }
    Ok(Solution::new(presses, optimal))
}

fn any_solution(lights: &Grid) -> Result<Grid, Unsolvable> {
    let size = lights.size();
    let (mut rows, mut columns) = (row_parities(lights), column_parities(lights));
    let (odd_height, odd_width) = (size.rows() % 2 == 1, size.columns() % 2 == 1);
    let differing = |lines: &FixedBitSet| (1..lines.len()).find(|&line| lines[line] != lines[0]);
    let refuse = |quiet| Err(Unsolvable::among([quiet], lights, true));
    if odd_width && let Some(other) = differing(&rows) {
        return refuse(Grid::from_fn(size, |row, _| row == 0 || row == other));
    }
    if odd_height && let Some(other) = differing(&columns) {
        return refuse(Grid::from_fn(size, |_, column| column == 0 || column == other));
    }
    // A line of odd length shows the parity of all the presses. With none, either value will do.
    let odd_presses = if odd_width { rows[0] } else { columns[0] };
    for (lines, odd_length) in [(&mut rows, odd_width), (&mut columns, odd_height)] {
        if odd_length {
            lines.remove_range(1..);
        } else if odd_presses {
            lines.toggle_range(..);
        }
    }
    Ok(inverted(lights, &rows, &columns))
}

fn row_parities(grid: &Grid) -> FixedBitSet {
    let mut parities = FixedBitSet::with_capacity(grid.rows.len());
    parities.extend(grid.rows.iter().positions(parity));
    parities
}

fn column_parities(grid: &Grid) -> FixedBitSet {
    let mut parities = FixedBitSet::with_capacity(grid.size().columns());
    grid.rows.iter().for_each(|row| parities ^= row);
    parities
}

fn inverted(grid: &Grid, rows: &FixedBitSet, columns: &FixedBitSet) -> Grid {
    let mut grid = grid.clone();
    for (row, bits) in grid.rows.iter_mut().enumerate() {
        *bits ^= columns;
        if rows[row] {
            bits.toggle_range(..);
        }
    }
    grid
}

/// Inverts the even number of rows that leaves the fewest presses. The width must be odd.
fn lighten_rows(presses: &mut Grid) {
    let width = presses.size().columns();
    let mut odd = false;
    for row in &mut presses.rows {
        if 2 * row.count_ones(..) > width {
            row.toggle_range(..);
            odd = !odd;
        }
    }
    let heaviest = presses.rows.iter_mut().max_by_key(|row| row.count_ones(..));
    if odd && let Some(row) = heaviest {
        row.toggle_range(..);
    }
}

fn lighten_columns(presses: &mut Grid) {
    let mut turned = presses.transposed();
    lighten_rows(&mut turned);
    *presses = turned.transposed();
}

/// Inverts the even set of columns after which `lighten_rows` leaves the fewest presses.
fn invert_best_columns(presses: &mut Grid) {
    let width = presses.size().columns() as u32;
    let rows = presses.rows.iter().map(|row| row.as_slice()[0]);
    let rows = rows.collect_vec();
    // An index names all columns but the last, which makes the set even.
    let columns = |index: usize| index | (index.count_ones() as usize % 2) << (width - 1);
    let weigh = |index| lightened_weight(rows.iter().map(|row| row ^ columns(index)), width);
    let bounds = lower_bounds(&rows, width);
    let mut best = bounds.iter().position_min().unwrap_or(0);
    let mut fewest = weigh(best);
    for (index, &bound) in bounds.iter().enumerate() {
        if bound < fewest && weigh(index) < fewest {
            (best, fewest) = (index, weigh(index));
        }
    }
    for row in &mut presses.rows {
        row.as_mut_slice()[0] ^= columns(best);
    }
}

/// The presses that `lighten_rows` would leave.
fn lightened_weight(rows: impl Iterator<Item = usize>, width: u32) -> i64 {
    let (mut total, mut heaviest, mut odd) = (0, 0, false);
    for weight in rows.map(usize::count_ones) {
        let lighter = weight.min(width - weight);
        total += lighter;
        heaviest = heaviest.max(lighter);
        odd ^= lighter < weight;
    }
    i64::from(total + if odd { width - 2 * heaviest } else { 0 })
}

/// For each even set of columns, the presses left if every row could take its lighter side.
///
/// That sum is an XOR convolution of the rows with the cost of one row, so two Walsh transforms
/// give it for all sets in a time that does not grow with the height.
fn lower_bounds(rows: &[usize], width: u32) -> Vec<i64> {
    let bits = width as usize - 1;
    let mut bounds = vec![0i64; 1 << bits];
    for row in rows {
        // Of a row and its inverse, the even one is named by an index as the column sets are.
        let even = if row.count_ones() % 2 == 0 { *row } else { !row };
        bounds[even & ((1 << bits) - 1)] += 1;
    }
    let spectrum = (0..=bits).map(|ones| cost_spectrum(bits, ones)).collect_vec();
    walsh_transform(&mut bounds);
    for (index, bound) in bounds.iter_mut().enumerate() {
        *bound *= spectrum[index.count_ones() as usize];
    }
    walsh_transform(&mut bounds);
    bounds.iter_mut().for_each(|bound| *bound >>= bits);
    bounds
}

/// The Walsh transform of one row's cost, at any index with `ones` of its `bits` set.
fn cost_spectrum(bits: usize, ones: usize) -> i64 {
    // Krawtchouk's numbers: the coefficients of (1 - t)^ones (1 + t)^(bits - ones).
    let mut coefficients = vec![0i64; bits + 1];
    coefficients[0] = 1;
    for factor in 0..bits {
        let sign = if factor < ones { -1 } else { 1 };
        for power in (1..=bits).rev() {
            coefficients[power] += sign * coefficients[power - 1];
        }
    }
    let cost = |weight: usize| weight.min(bits + 1 - weight) as i64;
    let terms = coefficients.iter().enumerate();
    terms.map(|(weight, c)| c * cost(weight.next_multiple_of(2))).sum()
}

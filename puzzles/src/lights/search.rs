//! Finding the lightest of all the solutions that differ by quiet patterns.

use std::ops::{Add, Sub};

use itertools::Itertools;

use super::{Grid, Solution};

/// A search of up to 2 to this power candidates is exhaustive, so its answer is the shortest.
pub const EXHAUSTIVE_BITS: usize = 24;

/// A larger search settles for the best within each of a few groups of quiet patterns.
const GROUP_PATTERNS: usize = 16;
const GROUPS: usize = 8;

/// Shortens a solution, given a basis of the quiet patterns.
pub fn shorten(mut presses: Grid, quiet: impl ExactSizeIterator<Item = Grid>) -> Solution {
    let exhaustive = quiet.len() <= EXHAUSTIVE_BITS;
    let group = if exhaustive { EXHAUSTIVE_BITS } else { GROUP_PATTERNS };
    for patterns in quiet.chunks(group).into_iter().take(GROUPS) {
        add_best_combination(&mut presses, &patterns.collect_vec());
    }
    Solution::new(presses, exhaustive)
}

/// Weighs all 2^k combinations of k patterns at once, in k 2^k steps whatever the board's size.
///
/// A cell's signature says which patterns hold it, and a combination inverts the cell if it shares
/// an odd number of bits with that signature. So the Walsh transform of "idle cells minus pressed
/// cells, by signature" is that same difference for each combination.
fn add_best_combination(presses: &mut Grid, patterns: &[Grid]) {
    let mut balance = vec![0i32; 1 << patterns.len()];
    let mut signatures = vec![0; presses.size().columns()];
    for (row, pressed) in presses.rows.iter().enumerate() {
        signatures.fill(0);
        for (bit, pattern) in patterns.iter().enumerate() {
            for column in pattern.rows[row].ones() {
                signatures[column] |= 1 << bit;
            }
        }
        for (column, &signature) in signatures.iter().enumerate() {
            balance[signature] += if pressed[column] { -1 } else { 1 };
        }
    }
    walsh_transform(&mut balance);
    let best = balance.iter().position_min_by_key(|&&idle| -idle);
    for (bit, pattern) in patterns.iter().enumerate() {
        if best.is_some_and(|best| best >> bit & 1 == 1) {
            *presses ^= pattern;
        }
    }
}

/// The Walsh-Hadamard transform, in place. Doing it twice multiplies by the length, a power of two.
pub fn walsh_transform<T: Copy + Add<Output = T> + Sub<Output = T>>(values: &mut [T]) {
    // Depth first, so that all but the outermost levels work within the cache.
    if let [a, b] = values {
        (*a, *b) = (*a + *b, *a - *b);
    } else if values.len() > 2 {
        let (low, high) = values.split_at_mut(values.len() / 2);
        walsh_transform(low);
        walsh_transform(high);
        for (a, b) in low.iter_mut().zip(high) {
            (*a, *b) = (*a + *b, *a - *b);
        }
    }
}

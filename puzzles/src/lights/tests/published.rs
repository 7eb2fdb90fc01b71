use itertools::Itertools;

use super::*;
use crate::lights::Puzzle;

#[test]
fn classic_nullities_match_oeis_a159257() {
    let published = [
        0, 0, 0, 4, 2, 0, 0, 0, 8, 0, 6, 0, 0, 4, 0, 8, 2, 0, 16, 0, 0, 0, 14, 4, 0, 0, 0, 0, 10,
        20, 0, 20,
    ];
    let nullities = (1..=32).map(|side| Mode::Classic.nullity(size(side, side)));
    assert_eq!(nullities.collect_vec(), published);
}

#[test]
fn all_on_minima_match_oeis_a075464() {
    let published = [
        1, 4, 5, 4, 15, 28, 33, 40, 25, 44, 55, 72, 105, 56, 117, 104, 147, 188, 141, 224, 245,
        276, 231, 270, 353, 356, 405, 416, 345, 376, 553, 428,
    ];
    let minima = (1..=32).map(|side| {
        let all_on = Grid::from_fn(size(side, side), |_, _| true);
        let answer = Puzzle::new(all_on, Mode::Classic).solve().unwrap();
        assert!(answer.optimal);
        answer.presses.count()
    });
    assert_eq!(minima.collect_vec(), published);
}

#[test]
fn row_column_nullities_of_squares() {
    let nullities = (1..=11).map(|side| Mode::RowColumn.nullity(size(side, side)));
    assert_eq!(nullities.collect_vec(), [0, 0, 4, 0, 8, 0, 12, 0, 16, 0, 20]);
}

/// The entry for 7 presses is the one that makes the sum 2^23; the OEIS has two digits swapped.
#[test]
fn lengths_on_5x5_match_oeis_a079873() {
    let published = [
        1, 25, 300, 2300, 12650, 53130, 176176, 467104, 982335, 1596279, 1935294, 1684446, 1004934,
        383670, 82614, 7350,
    ];
    let fewest = brute_force(&press_masks(Mode::Classic, size(5, 5)));
    let mut counts = [0; 16];
    for (board, &length) in fewest.iter().enumerate() {
        if length == UNREACHED {
            continue;
        }
        let seen = &mut counts[usize::from(length)];
        *seen += 1;
        // The solver takes the first boards of each length, and a sample of the rest.
        if *seen < 300 || *seen % 300 == 0 {
            let puzzle = Puzzle::new(grid_of_bits(size(5, 5), board), Mode::Classic);
            assert_eq!(puzzle.solve().unwrap().presses.count(), usize::from(length));
        }
    }
    assert_eq!(counts, published);
}

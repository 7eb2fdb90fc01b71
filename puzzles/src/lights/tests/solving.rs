use itertools::{Itertools, iproduct};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::lights::{Puzzle, Rules, Solution, ToggleMatrix};

fn with_matrix(lights: Grid, toggles: impl Fn(usize, usize) -> bool) -> Puzzle {
    let cells = lights.size().cells();
    let toggles = Grid::from_fn(size(cells, cells), toggles);
    let rules = Rules::Matrix(ToggleMatrix { toggles });
    Puzzle { lights, rules }
}

#[track_caller]
fn solved(puzzle: &Puzzle) -> Solution {
    let answer = puzzle.solve().unwrap();
    assert!(puzzle.after(&answer.presses).is_empty(), "{puzzle:?}");
    answer
}

/// Checks the answer, or the proof that there is none, for every board under these rules.
fn check_every_board(size: Size, masks: &[usize], puzzle: impl Fn(Grid) -> Puzzle) {
    for (board, fewest) in brute_force(masks).into_iter().enumerate() {
        let puzzle = puzzle(grid_of_bits(size, board));
        if fewest == UNREACHED {
            let pattern = puzzle.solve().unwrap_err().pattern;
            let overlap = |bits| pattern.overlap(&grid_of_bits(size, bits));
            assert!(overlap(board) % 2 == 1, "{puzzle:?}");
            assert!(masks.iter().all(|&mask| overlap(mask) % 2 == 0));
        } else {
            let answer = solved(&puzzle);
            assert_eq!(answer.presses.count(), usize::from(fewest), "{puzzle:?}");
            assert!(answer.optimal);
        }
    }
}

#[test]
fn every_small_board_agrees_with_brute_force() {
    for (mode, rows, columns) in iproduct!(Mode::ALL, 1..=6, 1..=6) {
        if rows * columns <= 12 {
            let size = size(rows, columns);
            let masks = press_masks(mode, size);
            check_every_board(size, &masks, |lights| Puzzle::new(lights, mode));
            let solvable = brute_force(&masks).iter().filter(|&&n| n != UNREACHED).count();
            assert_eq!(solvable, 1 << (size.cells() - mode.nullity(size)));
        }
    }
}

#[test]
fn asymmetric_matrices_agree_with_brute_force() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..40 {
        let masks = (0..8).map(|_| rng.random_range(0..256)).collect_vec();
        check_every_board(size(2, 4), &masks, |lights| {
            with_matrix(lights, |press, light| masks[press] >> light & 1 == 1)
        });
    }
}

#[test]
fn each_mode_agrees_with_plain_elimination_on_its_matrix() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let shapes = iproduct!(1..=9, 1..=9).chain([(2, 65), (65, 4), (14, 14), (11, 5)]);
    for (mode, (rows, columns), _) in iproduct!(Mode::ALL, shapes, 0..3) {
        let lights = mode.random_board(size(rows, columns), &mut rng);
        let place = |cell| (cell / columns, cell % columns);
        let plain = with_matrix(lights.clone(), |a, b| toggles(mode, place(a), place(b)));
        let (answer, expected) = (solved(&Puzzle::new(lights, mode)), solved(&plain));
        assert!(answer.optimal && plain.after(&answer.presses).is_empty());
        let (found, plainly) = (answer.presses.count(), expected.presses.count());
        assert!(found == plainly || (found < plainly && !expected.optimal));
    }
}

#[test]
fn a_million_lights() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for mode in Mode::ALL {
        let lights = mode.random_board(size(1000, 1000), &mut rng);
        assert!(solved(&Puzzle::new(lights, mode)).optimal);
    }
}

#[test]
fn answers_are_optimal_up_to_2_to_the_24_candidates_and_valid_beyond() {
    let cases = [
        (Mode::Classic, size(24, 29), None),
        (Mode::Classic, size(39, 39), Some(32)),
        (Mode::RowColumn, size(25, 301), None),
        (Mode::RowColumn, size(27, 27), Some(52)),
    ];
    for (mode, size, too_many) in cases {
        let few = Grid::from_fn(size, |row, column| row == 2 * column + 1 && row < 12);
        let answer = solved(&Puzzle::new(mode.effect(&few), mode));
        assert_eq!(answer.optimal, too_many.is_none(), "{mode} {size}");
        match too_many {
            Some(nullity) => assert_eq!(mode.nullity(size), nullity),
            None => assert_eq!(answer.presses, few),
        }
    }
}

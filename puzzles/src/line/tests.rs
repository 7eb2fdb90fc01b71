use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{DIAMETER, Line, LineSolver, Puzzle, Unsolvable};

fn line(text: &str) -> Line {
    text.parse().unwrap()
}

fn solve(text: &str, window: usize) -> Result<String, Unsolvable> {
    let puzzle = Puzzle::new(line(text).numbers().len(), window).unwrap();
    let moves = LineSolver::new(puzzle).solve(line(text))?;
    Ok(moves.iter().join(" "))
}

fn census(length: usize, window: usize) -> Vec<usize> {
    let puzzle = Puzzle::new(length, window).unwrap();
    LineSolver::new(puzzle).census().to_vec()
}

#[test]
fn known_lines_get_their_known_solutions() {
    assert_eq!(solve("1 2 3 4 5 6", 4).unwrap(), "");
    assert_eq!(solve("1 3 2 6 5 4", 4).unwrap(), "1 2 1");
    assert_eq!(solve("5 6 2 1 4 3", 4).unwrap(), "0 2");
    assert_eq!(solve("6 5 4 1 2 3", 4).unwrap(), "0 1 2");
    assert_eq!(solve("2 1 3 4 5 6 7 8 10 9", 2).unwrap(), "0 8");
}

#[test]
fn each_solution_is_the_first_sequence_that_works() {
    let puzzle = Puzzle::CLASSIC;
    let mut solver = LineSolver::new(puzzle);
    let sequences = (0..=DIAMETER)
        .flat_map(|length| std::iter::repeat_n(0..3, length).multi_cartesian_product());
    let solved_by = |moves: &Vec<u8>| {
        let backwards = moves.iter().rev().copied().collect_vec();
        puzzle.apply(puzzle.goal(), &backwards)
    };
    let firsts = sequences.unique_by(solved_by).collect_vec();
    assert_eq!(firsts.len(), 360);
    for moves in firsts {
        assert_eq!(*solver.solve(solved_by(&moves)).unwrap(), moves);
    }
}

#[test]
fn censuses_match_those_computed_with_gap() {
    assert_eq!(census(6, 4), [1, 3, 6, 11, 20, 35, 55, 81, 81, 47, 18, 2]);
    assert_eq!(census(7, 4), [1, 4, 12, 34, 96, 264, 617, 904, 572, 16]);
    let eight = [1, 5, 19, 69, 249, 863, 2580, 5694, 7338, 3186, 156];
    assert_eq!(census(8, 4), eight);
}

#[test]
fn a_window_of_two_counts_inversions() {
    assert_eq!(census(5, 2), [1, 4, 9, 15, 20, 22, 20, 15, 9, 4, 1]);
}

#[test]
fn the_two_hardest_lines_are_found() {
    let hardest = LineSolver::new(Puzzle::CLASSIC).lines_at(DIAMETER..);
    assert_eq!(hardest.len(), 2);
    assert!(hardest.contains(&line("6 4 2 5 3 1")));
}

#[test]
fn each_unsolvable_line_has_its_reason() {
    assert_eq!(solve("2 1 3 4 5 6", 4), Err(Unsolvable::Odd));
    assert_eq!(solve("1 3 2 4 5", 3), Err(Unsolvable::OddDistance(3)));
    assert_eq!(solve("2 3 1 4 5", 4), Err(Unsolvable::Unreachable(10)));
}

#[test]
fn no_reachable_line_is_called_unsolvable() {
    for (length, window) in (2..=7).flat_map(|n| (1..=n).map(move |w| (n, w))) {
        let puzzle = Puzzle::new(length, window).unwrap();
        for line in LineSolver::new(puzzle).lines_at(..) {
            assert_eq!(puzzle.why_unsolvable(line), None, "{line}, window {window}");
        }
    }
}

#[test]
fn lines_are_read_as_people_write_them() {
    for text in [
        "132654",
        "1,3,2,6,5,4",
        "[1, 3, 2, 6, 5, 4]",
        "\"1\";\"3\";\"2\";\"6\";\"5\";\"4\";",
        "\u{feff}1\t3\u{a0}2 6 5 4\r\n",
        "1 3 2 6 5 4 // 3 moves",
    ] {
        assert_eq!(line(text).numbers(), [1, 3, 2, 6, 5, 4], "{text:?}");
    }
}

#[test]
fn bad_lines_name_their_fault() {
    for (text, words) in [
        ("", "this has 0"),
        ("1 2 3 4 5 6 7 8 9 10 11", "this has 11"),
        ("1 2 x", "column 5: unexpected 'x'"),
        ("0 1 2 3 4 5", "1 to 6, so 0 does not belong"),
        ("1 2 999", "999 does not belong"),
        ("1 2 2 4 5 6", "2 appears more than once, and 3 is missing"),
    ] {
        let message = text.parse::<Line>().unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn moves_use_the_shared_notation() {
    let read = |text| match Puzzle::CLASSIC.parse_moves(text) {
        Ok(moves) => moves.iter().join(" "),
        Err(error) => error.to_string(),
    };
    assert_eq!(read("1 2’ 1 // back"), "1 2 1");
    assert_eq!(read("(0 1)2 (1 2)'"), "0 1 0 1 2 1");
    assert_eq!(read("[0: [1, 2]]"), "0 1 2 1 2 0");
    assert!(read("0 3").starts_with("column 3: there is no move 3"));
    assert!(read("121").contains("part the moves with spaces"));
    assert!(read("0-1").contains("part the moves with spaces"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), ..Default::default() })]

    #[test]
    fn no_text_panics(text in r"([0-9]|[ ,:#/'()\[\]]|\PC){0,24}") {
        let _ = text.parse::<Line>();
        if let Ok(moves) = Puzzle::CLASSIC.parse_moves(&text) {
            Puzzle::CLASSIC.apply(Puzzle::CLASSIC.goal(), &moves);
        }
    }

    #[test]
    fn a_line_reads_back_as_written(
        numbers in (2..=10u8).prop_flat_map(|n| Just((1..=n).collect_vec()).prop_shuffle()),
    ) {
        let written = Line::new(&numbers).unwrap();
        prop_assert_eq!(line(&written.to_string()), written);
    }
}

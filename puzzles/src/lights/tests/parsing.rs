use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::lights::{MAX_SIDE, Puzzle, Rules};

/// A 3x2 Flip game, three wide, in which each press toggles its cell and the next one.
const SHIFTING: &str = "3x2:c183060c1,60";
const CLASSIC: &str = "3x3:d074191345d1644c17058,798";

fn refusal(text: &str) -> String {
    Puzzle::parse(text, None).unwrap_err().to_string()
}

#[test]
fn every_spelling_gives_the_same_grid() {
    for text in [
        "##./#../...",
        "xx-/X--/---",
        "1 1 0 / 1 0 0 / 0 0 0",
        "110|100|000",
        "110 100 000\n",
        "110,100,000",
        "1 1 0; 1 0 0; 0 0 0",
        "1,1,0 1,0,0 0,0,0",
        "[1 1 0; 1 0 0; 0 0 0]",
        "[[1,1,0],[1,0,0],[0,0,0]]",
        "{{1, 1, 0}, {1, 0, 0}, {0, 0, 0}};",
        "[[1 1 0]\n [1 0 0]\n [0 0 0]]",
        "[1, 1, 0]\n[1, 0, 0]\n[0, 0, 0]",
        "[\n [\n 1,\n 1,\n 0\n ],\n [1,0,0],\n [0,0,0]\n]",
        "['##.', '#..', '...']",
        "1,1,0/1, 0, 0/0,0,0/",
        "\u{feff}1;1;0;\r\n\"1\";\"0\";\"0\";\r\n0\t0\u{a0}0\r\n;;;\r\n",
    ] {
        assert_eq!(text.parse::<Grid>().unwrap().to_string(), "110/100/000");
    }
}

#[test]
fn single_cells_between_marks_stay_one_row() {
    for text in ["1 1 0", "1;1;0;", "|1|1|0|", "1, 1, 0", "[1,1,0]", "110"] {
        assert_eq!(text.parse::<Grid>().unwrap().to_string(), "110");
    }
}

#[test]
fn the_proof_for_a_large_board_is_cut_short() {
    let corner = Grid::from_fn(size(59, 59), |row, column| row + column == 0);
    let proof = Puzzle::new(corner, Mode::Classic).solve().unwrap_err().to_string();
    assert!(proof.len() < 250 && proof.contains("cells), but"), "{proof}");
}

#[test]
fn each_fault_is_named() {
    for (text, words) in [
        (" \n", "empty"),
        ("110/10/000", "row 1 has 3 cells and row 2 has 2"),
        ("110|1|000", "row 2 has 1"),
        ("110 10 000", "row 2 has 2"),
        ("[[1,1,0],[1,0,0]", "brackets"),
        ("[[1,1],[1,0]] [[1,1],[1,0]]", "brackets"),
        ("[['11','10'],['11','10']]", "brackets"),
        ("[[1,1],1,[1,0]]", "brackets"),
        ("110//000", "row 2 has 0"),
        ("110/120", "row 2, cell 2: '2' is not a light"),
        ("1.0,0.0", "mixes digits with symbols"),
        ("1,,0/,1,0", "row 1, cell 2 is empty"),
        ("5x5c#12345", "random seed"),
        ("3x3:d074,798", "matrix has 4 digits where its size needs 21"),
        ("3x3:d074191345d1644c17058", "no comma"),
        ("3x3:d074191345d1644c17058,79g", "grid holds 'g'"),
        ("100x100:0,0", "at most 4096 cells"),
        ("0x3:0,0", "1 to 4096 rows"),
        (&"1".repeat(MAX_SIDE + 1), "1 to 4096 columns"),
        (&"1/".repeat(MAX_SIDE + 1), "1 to 4096 rows"),
    ] {
        assert!(refusal(text).contains(words), "{}", refusal(text));
    }
}

#[test]
fn a_flip_id_with_a_known_matrix_takes_that_mode() {
    let puzzle = Puzzle::parse(CLASSIC, None).unwrap();
    assert_eq!(puzzle.mode(), Some(Mode::Classic));
    assert_eq!(puzzle.solve().unwrap().presses.to_string(), "010/100/010");
    assert!(Puzzle::parse(CLASSIC, Some(Mode::RowColumn)).is_err());
}

#[test]
fn a_flip_matrix_is_read_press_by_press_and_width_first() {
    let puzzle = Puzzle::parse(SHIFTING, None).unwrap();
    assert!(matches!(puzzle.rules(), Rules::Matrix(_)));
    assert_eq!(puzzle.lights().to_string(), "011/000");
    assert_eq!(puzzle.solve().unwrap().presses.to_string(), "010/000");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_text_panics(
        text in "\\PC{0,20}|[-01.#x/,;|()\\[\\] \n]{0,24}|[01/]{0,12}|[0-3]x[0-3]c?[:#][0-9a-fé]{0,5},?[0-9a-f]{0,2}"
    ) {
        if let Ok(puzzle) = Puzzle::parse(&text, None) && let Ok(answer) = puzzle.solve() {
            prop_assert!(puzzle.after(&answer.presses).is_empty());
        }
    }

    #[test]
    fn a_grid_survives_any_spelling(
        (rows, columns, bits) in (1..6usize, 1..6usize, any::<usize>()),
        (off, on) in prop::sample::select(&[("0", "1"), (".", "#"), ("-", "x")]),
        gap in prop::sample::select(&["", " ", ",", ", ", "\t", ";"]),
        end in prop::sample::select(&["/", " / ", "\n", "\r\n", "\r"]),
    ) {
        let grid = grid_of_bits(size(rows, columns), bits);
        let spelt = grid.to_string().replace('0', &format!("{off}{gap}"));
        let spelt = spelt.replace('1', &format!("{on}{gap}")).replace('/', end);
        prop_assert_eq!(Puzzle::parse(&spelt, None).unwrap().lights, grid);
    }
}

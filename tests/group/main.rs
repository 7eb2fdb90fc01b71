//! The `group` commands, end to end.

mod files;
mod model;
#[path = "../support/mod.rs"]
mod support;

use std::fs;

use itertools::Itertools;
use serde_json::{Value, json};

use model::{Cube, Twiddle};
use support::{record, run, run_with_input};

fn moves(answer: &Value) -> &str {
    let moves = answer["moves"].as_str().unwrap();
    assert_eq!(answer["length"], moves.split_whitespace().count());
    assert_eq!(answer["device"], "cpu");
    moves
}

fn scramble(puzzle: &str) -> String {
    let printed = record(&["group", "scramble", puzzle, "--seed", "5"]);
    printed["scramble"].as_str().unwrap().to_owned()
}

#[test]
fn a_scrambled_cube_is_solved_step_by_step() {
    let scramble = scramble("3x3x3");
    let answer = record(&["group", "solve", "3x3x3", "--scramble", &scramble, "--method", "pure"]);
    let mut cube = Cube::solved(3, ['U', 'R', 'F', 'D', 'L', 'B']);
    cube.play(&scramble);
    assert!(!cube.is_solved());
    cube.play(moves(&answer));
    assert!(cube.is_solved());
    let steps = answer["steps"].as_array().unwrap();
    let cycles = steps.iter().filter(|step| step["kind"] == "three-cycle").collect_vec();
    assert!(
        cycles.len() >= 6 && cycles.iter().all(|step| step["alg"].as_str().unwrap().contains(", "))
    );
}

#[test]
fn stickers_may_have_any_colours_and_be_held_any_way() {
    for (name, size) in [("3x3x3", 3), ("6x6x6", 6)] {
        let mut cube = Cube::solved(size, ['w', 'o', 'g', 'b', 'r', 'y']);
        cube.play(&scramble(name));
        cube.hold(1, 3);
        cube.play(moves(&record(&["group", "solve", name, "--facelets", &cube.stickers()])));
        assert!(cube.is_solved(), "{name}");
    }
}

#[test]
fn a_cube_may_be_a_net_or_list_its_faces_in_another_order() {
    let net = ["   WWG\n", "OOO GGY RRR WBB\n", "   YYB\n"].map(|row| row.repeat(3)).concat();
    let from_net = run_with_input(&["group", "solve", "333", "--state", "-", "--json"], net);
    assert_eq!(moves(&from_net.records()[0]), "R'");

    let stickers = ["wwg", "ooo", "ggy", "rrr", "wbb", "yyb"].map(|row| row.repeat(3)).concat();
    let command = ["group", "solve", "3x3", "--facelets", &stickers];
    run(&command).assert_failure(2, "--order ULFRBD");
    assert_eq!(moves(&record(&[&command[..], &["--order", "ULFRBD"]].concat())), "R'");
    run(&["cube", "solve", &stickers]).assert_failure(2, "permafrost solve 3x3x3");
}

#[test]
fn a_text_with_two_readings_is_refused() {
    let rotated = run(&["group", "solve", "3x3x3", "--scramble", "(R U) x2"]);
    assert!(rotated.code == 2 && rotated.stderr.contains("(R U)2"), "{rotated:?}");
}

#[test]
fn twiddles_of_every_sort_are_solved() {
    for (name, width, height, block) in
        [("6x6n4", 6, 6, 4), ("4x4n3o", 4, 4, 3), ("5x3n2r", 5, 3, 2), ("4x3n3", 4, 3, 3)]
    {
        let per_number = if name.ends_with('r') { width } else { 1 };
        let solved = (0..width * height).map(|slot| (slot / per_number + 1, 0)).collect_vec();
        let mut board = Twiddle { width, block, tiles: solved.clone() };
        board.play(&scramble(name));
        let tiles = match name.ends_with('o') {
            true => board
                .tiles
                .iter()
                .map(|&(n, turns)| format!("{n}{}", &"uldr"[turns..=turns]))
                .join(""),
            false => board.tiles.iter().map(|(n, _)| n).join(","),
        };
        let answer = record(&["group", "solve", &format!("{name}:{tiles}")]);
        board.play(moves(&answer));
        if !name.ends_with('o') {
            board.tiles.iter_mut().for_each(|tile| tile.1 = 0);
        }
        assert_eq!(board.tiles, solved, "{name}");
        assert!(answer["length"].as_u64().unwrap() <= 400);
    }
}

#[test]
fn a_small_puzzle_gets_an_optimal_answer_unless_commutators_are_asked_for() {
    let id = "3x3n2:7,6,2,1,4,3,8,5,9";
    let searched = record(&["group", "solve", id]);
    assert_eq!((&searched["length"], &searched["optimal"]), (&json!(6), &json!(true)));
    let built = record(&["group", "solve", id, "--method", "commutator"]);
    assert_eq!(built["optimal"], false);
    assert!(built["steps"].as_array().unwrap().iter().all(|step| step["kind"] != "search"));
}

#[test]
fn a_batch_goes_on_and_exits_with_the_gravest_code() {
    let input = "3x2n2:1,2,3,4,5,6\n\n3x2n2:2,3,1,4,5,6\n3x2n2:1,2\n2x2n2m1:2,4,1,3\n";
    let batch = run_with_input(&["group", "solve", "--file", "-", "--json"], input);
    batch.assert_failure(2, "line 4: the ID has 2 tiles");
    let [solved, unsolvable, malformed, turned] = &batch.records()[..] else {
        panic!("{batch:?}");
    };
    assert_eq!((moves(solved), moves(turned)), ("", "M0,0,-1"));
    assert_eq!((&unsolvable["line"], &malformed["line"]), (&json!(3), &json!(4)));

    let lines = "R U\nWWGGWBRRRRGYYBYBGYOOOOWB\n";
    let cubes =
        run_with_input(&["group", "solve", "2x2x2", "--file", "-", "--json"], lines).records();
    assert_eq!(cubes.iter().map(moves).collect_vec(), ["U' R'", "U' R'"]);
}

#[test]
fn an_even_state_can_be_unsolvable() {
    run(&["group", "solve", "3x2n2:2,3,1,4,5,6"]).assert_failure(1, "120 elements and no 3-cycle");
}

#[test]
fn definitions_and_states_come_from_files_in_any_encoding() {
    let folder = tempfile::tempdir().unwrap();
    let [puzzle, states] =
        ["ring.tws", "ring.scr"].map(|name| folder.path().join(name).display().to_string());
    let definition = b"# caf\xe9\r\nName Ring\x1b[2J\r\nSet P 5 1\r\nSolved\r\nEnd\r\n\
        Move 1H\r\nP\r\n2 3 4 5 1\r\nEnd\r\nMove S\r\nP\r\n2 1 3 4 5\r\nEnd";
    fs::write(&puzzle, definition).unwrap();
    fs::write(&states, "ScrambleAlg one\n1H2 S\nEnd\nScramble two\nP\n2 1 3 4 5\nEnd\n").unwrap();

    let info = run(&["group", "info", &puzzle]).stdout;
    assert!(info.contains("120 states") && !info.contains('\x1b'), "{info}");
    let answers = support::records(&["group", "solve", &puzzle, "--state", &states]);
    assert_eq!(answers.iter().map(moves).collect_vec(), ["S 1H2'", "S"]);
    assert_eq!(answers[1]["name"], "two");
}

#[test]
fn the_facts_have_their_promised_form() {
    let info = record(&["group", "info", "2x2x2"]);
    assert_eq!(info["order"], "3674160");
    assert_eq!(
        (&info["orbits"][0]["pieces"], &info["orbits"][0]["orientations"]),
        (&json!(8), &json!(3))
    );
    assert_eq!(info["invariants"], json!(["the total twist of corners is a multiple of 3"]));
    assert_eq!(
        record(&["group", "cycles", "8"]),
        json!({"max": 4, "mean": "649/210", "device": "cpu"})
    );

    let analysis = record(&["group", "analyze", "3x3x3", "U"]);
    assert_eq!((&analysis["order"], &analysis["parity"]["edges"]), (&json!(4), &json!("odd")));
    assert_eq!(analysis["cycles"][1]["pieces"], json!(["UB", "UR", "UF", "UL"]));
}

#[test]
fn discovered_commutators_are_pure() {
    let found = record(&["group", "commutators", "2x2x2", "--count", "1"]);
    let [cycle, twist] = &found["commutators"].as_array().unwrap()[..] else {
        panic!("{found}");
    };
    for (commutator, length, sizes) in [(cycle, 8, &[3][..]), (twist, 14, &[1, 1])] {
        let analysis = record(&["group", "analyze", "2x2x2", commutator["alg"].as_str().unwrap()]);
        let cycles = analysis["cycles"].as_array().unwrap().iter();
        assert_eq!(
            cycles.map(|cycle| cycle["pieces"].as_array().unwrap().len()).collect_vec(),
            sizes
        );
        assert!(commutator["length"].as_u64().unwrap() <= length);
    }
}

#[test]
fn bad_input_is_refused_with_the_reason() {
    let cases: [(&[&str], &str); 13] = [
        (&["info", "101x101x101"], "the limit is 100"),
        (&["info", "2x3x4"], "a cube is NxNxN"),
        (&["info", "99999999999999999999x3n2"], "the limit is 256"),
        (&["info", "3x3n4"], "fit on the board"),
        (&["info", "3x3n2#12345"], "random seed"),
        (&["info", "missing.tws"], "no puzzle or file is called missing.tws"),
        (&["solve", "3x3x3"], "give the state"),
        (&["solve", "3x3x3", "--scramble", "R Q"], "column 3: `Q` is not a move"),
        (&["solve", "2x2n2:1,2,2,4"], "2 of tile 2"),
        (&["solve", "2x2n2o:1,2,3,4"], "one of u, l, d, r"),
        (&["solve", "2x2n2", "--facelets", "UUUU"], "only an NxNxN cube"),
        (&["analyze", "3x3n2", "M2,2,1"], "with the block on the board"),
        (&["cycles", "1001"], "the limit is 1000"),
    ];
    for (args, words) in cases {
        run(&[&["group"], args].concat()).assert_failure(2, words);
    }
}

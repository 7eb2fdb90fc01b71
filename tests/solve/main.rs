//! `solve`, `scramble` and `census`, end to end.

mod best_so_far;
#[cfg(feature = "tool-tests")]
mod chip;
mod definitions;
mod goals;
#[allow(dead_code)]
#[path = "../group/model.rs"]
mod model;
mod one_way;
mod rubik;
#[path = "../support/mod.rs"]
mod support;

use std::fs;

use itertools::Itertools;
use serde_json::{Value, json};

use model::Cube;
use support::{record, records, run, run_with_input};

const FACES: [char; 6] = ['U', 'R', 'F', 'D', 'L', 'B'];
const FAR: &str = "R U F' L2 U' R2 F L' U2 R F2 L U' F R' U L2 F' U R";

fn text<'a>(answer: &'a Value, field: &str) -> &'a str {
    answer[field].as_str().unwrap()
}

/// The cube after a scramble and its answer, on the tests' own model.
fn played(size: usize, scramble: &str, answer: &Value) -> Cube {
    let mut cube = Cube::solved(size, FACES);
    cube.play(scramble);
    cube.play(text(answer, "moves"));
    cube
}

#[test]
fn the_cpu_answers_unless_a_device_is_named() {
    let quiet = run(&["solve", "skewb", "R U L'", "--json"]);
    let answer = &quiet.records()[0];
    assert_eq!((text(answer, "moves"), text(answer, "device")), ("L U' R'", "cpu"));
    assert_eq!((&answer["length"], &answer["optimal"]), (&json!(3), &json!(true)));
    assert_eq!(quiet.stderr, "");

    let stood_in = run(&["solve", "3x3n2:7,6,2,1,4,3,8,5,9", "--all", "--device", "sim", "--json"]);
    assert!(stood_in.stderr.contains("runs on the CPU"));
    assert_eq!(stood_in.records()[0]["length"], 6);

    let twisted = "UUUFURRRFRFFDDDDLLLLBBBB";
    let args = ["solve", "2x2x2", "--file", "-", "--device", "sim", "--json"];
    let answers = run_with_input(&args, format!("R U\n{twisted}\nF\n")).records();
    assert_eq!((text(&answers[0], "moves"), text(&answers[0], "device")), ("U' R'", "sim"));
    assert_eq!((&answers[1]["line"], text(&answers[2], "moves")), (&json!(2), "F'"));
}

#[test]
fn scrambles_repeat_and_their_answers_do_not_depend_on_the_batch() {
    let args = ["scramble", "pyraminx", "--count", "300", "--seed", "1"];
    let scrambles = run(&args).stdout;
    assert_eq!(scrambles, run(&args).stdout);
    let answers =
        run_with_input(&["solve", "pyram", "--file", "-", "--json"], &*scrambles).records();
    assert_eq!(answers.len(), 300);
    for (scramble, answer) in scrambles.lines().zip(&answers) {
        assert_eq!(answer["length"], scramble.split(' ').count());
    }
    let alone = record(&["solve", "pyraminx", scrambles.lines().last().unwrap()]);
    assert_eq!(alone["moves"], answers[299]["moves"]);
}

#[test]
fn a_cuber_can_generate_algorithms() {
    let args = ["solve", "3x3x3", "R U2 R' U' R U' R' U", "--moves", "R,U", "--all", "--auf"];
    let answer = record(&args);
    assert_eq!(answer["solutions"], json!(["U' R U R' U R U2 R'"]));
    assert_eq!(answer["length"], 7);
    assert_eq!(run(&args).stdout.lines().next(), Some("(U') R U R' U R U2 R'"));

    let answer = record(&["solve", "2x2x2", "R U2 F", "--moves", "LDB", "--metric", "qtm"]);
    assert!(played(2, "R U2 F", &answer).is_solved() && answer["length"] == 4);
}

#[test]
fn a_part_of_a_cube_is_solved_by_name_or_by_pattern() {
    let cross = "????????? ????R??R? ????F??F? ?D?DDD?D? ????L??L? ????B??B?";
    let named = record(&["solve", "3x3x3", FAR, "--goal", "cross"]);
    assert_eq!(named["moves"], record(&["solve", "3x3x3", FAR, "--to", cross])["moves"]);
    let (stickers, wanted) = (played(3, FAR, &named).stickers(), cross.replace(' ', ""));
    assert!(stickers.chars().zip(wanted.chars()).all(|(has, wants)| wants == '?' || has == wants));
}

#[test]
fn a_large_puzzle_gets_the_optimum_only_near_solved() {
    for (scramble, optimal) in [("F U' Rw'", true), ("Rw U2 F' 2L D Bw2 R' Uw F2 L", false)] {
        let answer = record(&["solve", "5x5x5", scramble]);
        assert!(played(5, scramble, &answer).is_solved() && answer["optimal"] == optimal);
    }
}

#[test]
fn a_definition_brings_its_states_and_keeps_its_rotations_out_of_answers() {
    let folder = tempfile::tempdir().unwrap();
    let [ring, states] =
        ["ring.tws", "ring.scr"].map(|name| folder.path().join(name).display().to_string());
    // With all three swaps, `x` maps moves onto moves, and so is a rotation.
    let moves = "Move A\nP\n2 1 3\nEnd\nMove B\nP\n1 3 2\nEnd\nMove C\nP\n3 2 1\nEnd\n\
                 Move x\nP\n2 3 1\nEnd\n";
    fs::write(&ring, format!("Name Ring\nSet P 3 1\nSolved\nEnd\n{moves}")).unwrap();
    fs::write(&states, "ScrambleAlg one\nx\nEnd\nScramble two\nP\n2 1 3\nEnd\n").unwrap();
    let answers = records(&["solve", &ring, "--state", &states]);
    let found = answers.iter().map(|answer| (text(answer, "name"), answer["length"].clone()));
    assert_eq!(found.collect_vec(), [("one", json!(2)), ("two", json!(1))]);
    assert_eq!(record(&["census", &ring])["counts"], json!([1, 3, 2]));
}

#[test]
fn each_refusal_has_its_code_and_its_cause() {
    let cases: [(&[&str], i32, &str); 9] = [
        (&["solve", "3x3x3", "F", "--moves", "RU"], 1, "no solution"),
        (&["solve", "skewb", "R U L", "--max-length", "2"], 1, "no solution has at most 2 moves"),
        (
            &["solve", "3x3x3", FAR, "--moves", "RUFL", "--optimal", "--time-limit", "0"],
            1,
            "time limit",
        ),
        (&["solve", "skewb"], 2, "give the state"),
        (&["solve", "skewb", "R", "--auf"], 2, "need a cube"),
        (&["solve", "skewb", "R", "--slack", "11"], 2, "--slack 10 or less"),
        (&["solve", "skewb", "R", "--time-limit", "nan"], 2, "--time-limit"),
        (&["census", "3x3x3"], 2, "would not fit"),
        (&["census", "skewb", "--memory", "8"], 2, "use --memory"),
    ];
    for (args, code, words) in cases {
        run(args).assert_failure(code, words);
    }
}

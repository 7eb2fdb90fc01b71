//! Stickers in other layouts, and stickers that were misread.

use itertools::Itertools;
use serde_json::Value;

use crate::*;

const MIXED: &str = "F2 D' L B U2 R' F D2 B' L2 U R2 D F'";

fn faces() -> Vec<Vec<u8>> {
    stickers(MIXED).as_bytes().chunks(9).map(Vec::from).collect()
}

fn text(faces: &[Vec<u8>]) -> String {
    String::from_utf8(faces.concat()).unwrap()
}

fn failure(puzzle: &str, stickers: &str) -> Value {
    let run = support::run(&["solve", puzzle, stickers, "--json"]);
    assert_eq!(run.code, 2, "{run:?}");
    run.records().remove(0)
}

fn cause(stickers: &str) -> String {
    failure("3x3x3", stickers)["error"].as_str().unwrap().to_owned()
}

fn net_rows() -> Vec<Vec<u8>> {
    let faces = faces();
    let row = |of: &[usize], row: usize| {
        of.iter().flat_map(|&face| faces[face][3 * row..][..3].to_vec()).collect()
    };
    [&[0][..], &[4, 2, 1, 5], &[3]]
        .into_iter()
        .flat_map(|of| [0, 1, 2].map(|at| row(of, at)))
        .collect()
}

#[test]
fn a_net_may_have_brackets_or_stand_on_one_line() {
    let boxed = |row: &Vec<u8>| {
        let indent = if row.len() == 3 { " ".repeat(9) } else { String::new() };
        indent + &row.iter().map(|&it| format!("[{}]", it.to_ascii_lowercase() as char)).join("")
    };
    let net = net_rows().iter().map(boxed).join("\n");
    read(&net).gives(&[&net]);
    assert_eq!(stickers(&net), stickers(MIXED));

    let (flat, cube) = (text(&net_rows()), "3x3x3".parse::<Puzzle>().unwrap());
    assert!(cause(&flat).ends_with("use --order net"));
    let state = cube.with_stickers(&flat, "net".parse().unwrap()).unwrap();
    assert_eq!(state, cube.state(&stickers(MIXED)).unwrap());
}

#[test]
fn a_turned_face_is_named_and_mended() {
    let mut turned = faces();
    turned[3].reverse();
    let failure = failure("3x3x3", &text(&turned));
    assert_eq!(failure["repair"], stickers(MIXED));
    let words = failure["error"].as_str().unwrap();
    assert!(words.ends_with("the D face was read upside down"), "{words}");
    for (a, b) in "URFDLB".char_indices().cartesian_product("URFDLB".char_indices()) {
        let is_blamed = words.contains(&format!("{} and {} are opposite", a.1, b.1));
        assert!(!is_blamed || a.0.abs_diff(b.0) == 3, "{words}");
    }
    // A camera that is turned anticlockwise shows the right column as the top row.
    turned[0] = [2, 5, 8, 1, 4, 7, 0, 3, 6].map(|index| turned[0][index]).into();
    assert!(
        cause(&text(&turned))
            .contains("the U face was read a quarter turn anticlockwise, and the D")
    );
}

#[test]
fn a_mirror_image_gets_both_its_causes() {
    let mut mirrored = faces();
    mirrored.iter_mut().flat_map(|face| face.chunks_mut(3)).for_each(<[u8]>::reverse);
    let words = cause(&text(&mirrored));
    assert!(
        words.contains("mirror image, so reverse each row") && words.contains("--order"),
        "{words}"
    );
}

#[test]
fn the_likely_repair_is_a_field() {
    let mut slipped = faces();
    slipped[1][0] = if slipped[1][0] == b'U' { b'D' } else { b'U' };
    assert_eq!(failure("3x3x3", &text(&slipped))["repair"], stickers(MIXED));
    assert_eq!(failure("2x2x2", "WWGGWBRRRRGYYBYBGYOOOOWR")["repair"], "WWGGWBRRRRGYYBYBGYOOOOWB");
}

#[test]
fn unknown_stickers_are_filled_in_if_one_cube_fits() {
    let mut hidden = faces();
    hidden[..3].iter_mut().for_each(|face| face[4] = b'?');
    (hidden[0][0], hidden[2][1], hidden[5][8]) = (b'?', b'?', b'?');
    assert_eq!(stickers(&text(&hidden)), stickers(MIXED));
    let small = support::record(&["solve", "2x2x2", "W?GGWBRRRRGYYBYBGYO?OOW?"]);
    assert_eq!(small["moves"], "U' R'");

    // Two edges that are wholly unknown may both be flipped.
    let mut open = faces();
    (open[0][7], open[2][1], open[0][5], open[1][1]) = (b'?', b'?', b'?', b'?');
    assert!(cause(&text(&open)).contains("give the colour of one of U6, U8, R2, F2"));
}

#[test]
fn a_2x2x2s_stickers_may_be_spaced_in_any_way() {
    let spaced = |width| {
        "UUFFUBRRRRFDDBDBFDLLLLUB".as_bytes().chunks(width).map(String::from_utf8_lossy).join(" ")
    };
    let cube = "2x2x2".parse::<Puzzle>().unwrap();
    for text in [1, 2, 3, 6].map(spaced) {
        assert_eq!(support::record(&["solve", "2x2x2", &text])["moves"], "U' R'", "{text}");
        assert_eq!(cube.state(&text).unwrap(), cube.state("R U").unwrap(), "{text}");
    }
    // With a slip they are still no moves.
    let slip = failure("2x2x2", &spaced(1).replacen('U', "F", 1));
    assert!(slip["error"].as_str().unwrap().ends_with("use --scramble"), "{slip}");
    for (puzzle, moves) in [("2x2x2", "R2 U F D L ".repeat(4)), ("3x3x3", "R U F D L B ".repeat(4))]
    {
        let puzzle = puzzle.parse::<Puzzle>().unwrap();
        assert_eq!(puzzle.state(&moves).unwrap(), puzzle.after(puzzle.start(), &moves).unwrap());
    }
}

#[test]
fn json_may_have_a_key_for_each_face() {
    let faces = faces().into_iter().map(|face| String::from_utf8(face).unwrap()).collect_vec();
    let named = "URFDLB".chars().zip(&faces).map(|(name, face)| format!("{name}={face}")).join(" ");
    let object = |keys: [&str; 6], value: fn(&String) -> Value| {
        Value::from_iter(keys.into_iter().zip(faces.iter().map(value)).rev())
    };
    let strings = object(["U", "R", "F", "D", "L", "B"], |face| face.as_str().into());
    let rows = object(["Top", "right", "front", "bottom", "left", "back"], |face| {
        let letters = face.chars().map(String::from).collect_vec();
        letters.chunks(3).collect()
    });
    read(strings.to_string()).gives(&[&named]);
    read(format!("{rows:#}")).gives(&[&named]);
    read(format!(r#"{{"id": 7, "facelets": {rows}}}"#)).gives(&[&named]);
    read(format!("[{strings}, {rows}]")).gives(&[&named, &named]);
    read(strings.to_string().replace(r#""B":"#, r#""far":"#)).gives(&["!but this has 45"]);
    read(strings.to_string().replace('}', r#", "scramble": "R U"}"#)).gives(&["R U"]);
    let algs = r#"{"U": "R U", "R": "F2", "F": "B U", "D": "U", "L": "R", "B": "B"}"#;
    read(algs).gives(&["R U", "F2", "B U", "U", "R", "B"]);
}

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

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::cube2::hold::rotations;
use crate::cube2::{Facelets, PERMUTATIONS, TWISTS};

fn cube(text: &str) -> Cube {
    text.parse().unwrap_or_else(|e| panic!("{text}: {e}"))
}

fn refusal(text: &str) -> String {
    text.parse::<Cube>().unwrap_err().to_string()
}

#[test]
fn solved_cubes_are_solved_in_any_hold() {
    for text in ["UUUURRRRFFFFDDDDLLLLBBBB", "FFFFLLLLUUUUBBBBRRRRDDDD", "R L'", "x y", ""] {
        assert_eq!(cube(text), Cube::SOLVED, "{text}");
    }
}

#[test]
fn every_way_to_write_stickers_gives_the_same_cube() {
    let texts = [
        "UUFFUDRRRRFBBDBDFBLLLLUD",
        "WWGGWBRRRRGYYBYBGYOOOOWB",
        "wwggwbrrrrgyybybgyoooowb // from the camera",
        "UUFF UBRR RRFD DBDB FDLL LLUB",
        "UUFF-UBRR-RRFD-DBDB-FDLL-LLUB",
        "0022/0511/1123/3535/2344/4405",
        "[0,0,2,2,0,5,1,1,1,1,2,3,3,5,3,5,2,3,4,4,4,4,0,5]",
        "U=0022 F=1123 R=0511 D=3535 B=4405 L=2344",
        "    U U\r\n    F F\r\nF D R R U B L L\r\nL L F D R R U B\r\n    D B\r\n    D B",
        "+--+\n|UU|\n|FF|\n+--+\n|FD|RR|UB|LL|\n|LL|FD|RR|UB|\n|DB|\n|DB|\n+--+\n",
    ];
    for text in texts {
        assert_eq!(cube(text), cube("R U"), "{text}");
    }
}

#[test]
fn long_words_are_stickers_unless_forced() {
    let text = "RURURURURURURURURURU";
    assert!(refusal(text).contains("this has 20; these may be moves; set scramble"));
    let mut parser = CubeParser::new(Form::Scramble, FaceOrder::default());
    assert_eq!(parser.parse(text).unwrap().cube, cube("(R U)10"));
    assert_eq!(cube("R2U2R2U2R2U2R2U2R2U2R2U2R2"), cube("R2"));
    assert!(refusal("UUUURRRRFFFFDDDDLLLLBBB8").contains("1 of 8"));
    assert!(refusal("UUUU RRR FFF DDDD LLLL BBBB").contains("this has 22"));
}

#[test]
fn each_impossible_cube_has_its_own_reason() {
    let cases = [
        ("UUUUURRRRFFFFDDDDLLLLBBB", "5 of U and 3 of B"),
        ("UUUURRRRFFFFDDDDLLLLBBBX", "3 of B and 1 of X, and 7 colours"),
        ("UUUUFRRRFRFFDDDDLLLLBBBB", "the URF corner (UFR) is mirrored"),
        ("UUUURRRRFFFFDDDDLLBLBBBL", "the DBL corner (DLB) is mirrored"),
        ("UUURRURRFFFFDDDDLLLLBBBB", "(RRF) cannot exist: it has R twice"),
        ("UUUUDRRRFFFFDDRDLLLLBBBB", "U and D are opposite colours"),
        ("UUUURRRBRFFFDDDDLFLLBBLB", "doubled: it is at both UFL and URF"),
        ("UUFFFDLLRRFDUBRRLLUBDBDB", "set order to ULFRBD"),
        ("UUUFURRRFRFFDDDDLLLLBBBB", "twist any one corner anticlockwise"),
    ];
    for (text, words) in cases {
        let error = text.parse::<Cube>().unwrap_err();
        assert!(error.to_string().contains(words), "{text}: {error}");
        assert_eq!(error.is_unsolvable(), words.contains("twist"), "{text}");
    }
}

#[test]
fn a_turn_is_read_and_a_fault_has_a_kind_and_a_place() {
    assert!(Turn::ALL.iter().all(|turn| turn.name().parse() == Ok(*turn)));
    assert!(["", "D", "R U", "R4"].iter().all(|text| text.parse::<Turn>().is_err()));
    let error = "R\nU Q".parse::<Cube>().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Notation);
    assert_eq!(error.position().map(|at| (at.line, at.column)), Some((2, 3)));
}

#[test]
fn another_face_order_is_read_on_request() {
    let mut parser = CubeParser::new(Form::Either, "ulfrbd".parse().unwrap());
    let held = parser.parse("UUFFFDLLRRFDUBRRLLUBDBDB").unwrap();
    assert_eq!(held.cube, cube("R U"));
    assert!("ULFRBB".parse::<FaceOrder>().is_err());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_hold_and_any_names_are_understood(
        permutation in 0..PERMUTATIONS,
        twist in 0..TWISTS,
        hold in 0..24usize,
        names in Just(b"WRGYOB".to_vec()).prop_shuffle(),
    ) {
        let Facelets(faces) = Cube::from_ranks(permutation, twist).facelets();
        let stickers = rotations()[hold].sources.map(|source| names[faces[source] as usize]);
        let Held { cube, labels } = identify(&stickers).unwrap();
        prop_assert_eq!(cube.facelets().0.map(|face| labels.0[face as usize]), stickers);
    }

    #[test]
    fn shuffled_stickers_get_a_reason(
        stickers in Just(b"UUUURRRRFFFFDDDDLLLLBBBB".to_vec()).prop_shuffle(),
    ) {
        prop_assert!(refusal(str::from_utf8(&stickers).unwrap()).contains("corner"));
    }

    #[test]
    fn no_text_panics(text in r"([URFDLB0-5]{4}|[urwM?|=:#/+\- \r\n]|\PC){0,12}") {
        if let Ok(cube) = text.parse::<Cube>() {
            prop_assert!(Cube::from_corners(*cube.corners()).is_some());
        }
    }
}

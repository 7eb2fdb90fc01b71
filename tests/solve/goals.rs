//! Named goals and their colours, checked on stickers.

use itertools::Itertools;
use permafrost::Puzzle;
use serde_json::Value;

use super::support::{record, records, run};
use super::{FAR, text};

const F2L: &str = "????????? ???RRRRRR ???FFFFFF DDDDDDDDD ???LLLLLL ???BBBBBB";
const CROSS: &str = "????????? ????R??R? ????F??F? ?D?DDD?D? ????L??L? ????B??B?";

/// Whether the cube looks so after these moves, with each colour named after its centre's face.
fn shows(moves: &str, pattern: &str) -> bool {
    let cube: Puzzle = "3x3x3".parse().unwrap();
    let stickers = cube.stickers(&cube.state(moves).unwrap()).unwrap();
    let pattern = pattern.replace(' ', "");
    pattern.chars().zip_eq(stickers.chars()).all(|(want, has)| want == '?' || want == has)
}

fn solve(scramble: &str, goal: &str, colour: &str) -> Value {
    record(&["solve", "3x3x3", scramble, "--goal", goal, "--colour", colour])
}

#[test]
fn a_cross_is_built_on_the_colour_that_was_asked_for() {
    let downs = [
        ("white", "x2"),
        ("yellow", ""),
        ("green", "x'"),
        ("blue", "x"),
        ("red", "z"),
        ("orange", "z'"),
    ];
    let lengths = downs.map(|(colour, down)| {
        // The scramble's own rotation must not change which colour is which.
        let answer = solve(&format!("{FAR} x y"), "cross", colour);
        assert!(
            shows(&format!("{FAR} x y {} y' x' {down}", text(&answer, "moves")), CROSS),
            "{answer}"
        );
        assert!(shows(&format!("{FAR} x y {}", text(&answer, "held")), CROSS), "{answer}");
        assert_eq!(answer["colour"], colour);
        answer["length"].as_u64().unwrap()
    });
    assert_eq!(solve(FAR, "cross", "any")["length"], *lengths.iter().min().unwrap());

    let ran = run(&["solve", "3x3x3", "R U", "--goal=cross", "--colour=white"]);
    assert!(ran.stdout.starts_with("z2 D' L'\n"), "{ran:?}");
    run(&["solve", "3x3x3", "R", "--colour=white"]).assert_failure(2, "--goal cross");
}

#[test]
fn stickers_say_which_colour_is_which() {
    let solved = |faces: &str| faces.chars().map(|face| face.to_string().repeat(9)).join("");
    assert_eq!(solve(&solved("YOGWRB"), "cross", "white")["held"], "");
    assert_eq!(solve(&solved("WRGYOB"), "cross", "white")["held"], "z2");
    run(&["solve", "3x3x3", &solved("123456"), "--goal=cross", "--colour=white"])
        .assert_failure(2, "which colour is which");
}

#[test]
fn a_far_goal_gets_a_short_answer_that_is_not_proved() {
    let far = format!("{FAR} D B2 R' D2 B L F2");
    let answer = solve(&far, "f2l", "white");
    assert!(shows(&format!("{far} {}", text(&answer, "held")), F2L), "{answer}");
    assert!(answer["length"].as_u64() <= Some(20) && answer["optimal"] == false, "{answer}");
}

#[test]
fn training_cases_have_the_goal_solved() {
    let cases =
        records(&["scramble", "3x3x3", "--solved=f2l", "--colour=white", "--count=5", "--seed=1"]);
    let cases = cases.iter().map(|case| text(case, "scramble")).collect_vec();
    assert!(cases.iter().all_unique(), "{cases:?}");
    assert!(cases.iter().all(|case| case.starts_with("z2 ") && shows(case, F2L)), "{cases:?}");
}

#[cfg(feature = "tool-tests")]
#[test]
fn a_goal_of_orientation_alone_is_compiled() {
    let on =
        |device| record(&["solve", "3x3x3", FAR, "--goal=eo", "--board=hx8k", "--device", device]);
    let (chip, cpu) = (on("sim"), on("cpu"));
    assert_eq!((text(&chip, "device"), &chip["length"]), ("sim", &cpu["length"]));
}

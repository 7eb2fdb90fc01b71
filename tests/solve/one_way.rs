//! `cube solve` and `solve 2x2x2` are one command, and the question stays as it was asked.

use serde_json::{Value, json};

use super::support::{record, run, run_with_input};
use super::{Cube, FAR, text};

const COLOURS: [char; 6] = ['W', 'R', 'G', 'Y', 'O', 'B'];
const WHITE_TOP: &str = "WWWW ???? ???? ???? ???? ????";

/// Asserts on the tests' own model that the answer and its rotation make the pattern.
#[track_caller]
fn assert_shows(size: usize, scramble: &str, answer: &Value, pattern: &str) {
    let mut cube = Cube::solved(size, COLOURS);
    for moves in [scramble, text(answer, "moves"), answer["rotation"].as_str().unwrap_or("")] {
        cube.play(moves);
    }
    let (stickers, pattern) = (cube.stickers(), pattern.replace(' ', ""));
    let agrees = |(has, wants)| wants == '?' || has == wants;
    assert!(stickers.chars().zip(pattern.chars()).all(agrees), "{answer} makes {stickers}");
}

fn stickers(size: usize, moves: &str) -> String {
    let mut cube = Cube::solved(size, COLOURS);
    cube.play(moves);
    cube.stickers()
}

#[test]
fn both_spellings_take_every_option_and_agree() {
    let scramble = "R U2 F' R2 U F D L";
    let cases: [&[&str]; 9] = [
        &["--to", WHITE_TOP],
        &["--goal", "layer"],
        &["--cost", "F=2.5,F2=4"],
        &["--hint"],
        &["--all", "--metric", "qtm"],
        &["--solutions", "5"],
        &["--auf"],
        &["--moves", "ldb", "--optimal", "--memory", "64"],
        &["--max-length", "11", "--search-time", "1", "--time-limit", "600", "--scramble"],
    ];
    for options in cases {
        let short = record(&[&["cube", "solve", scramble, "--device", "cpu"], options].concat());
        let mut long = record(&[&["solve", "2x2x2", scramble], options].concat());
        assert_eq!(long.as_object_mut().unwrap().shift_remove("optimal"), Some(json!(true)));
        assert_eq!(short, long, "{options:?}");
    }
    let seeded = |command: &[&str]| run(&[command, &["--seed=3", "--count=3"]].concat()).stdout;
    assert_eq!(seeded(&["cube", "scramble"]), seeded(&["scramble", "2x2x2", "--competition"]));
    let two_faces = seeded(&["cube", "scramble", "--moves=UR", "--distance=14"]);
    assert!(two_faces.split_whitespace().count() == 3 * 14 && !two_faces.contains('F'));
    assert_eq!(record(&["cube", "census", "--moves=LD"])["total"], 29160);
}

#[test]
fn a_colour_of_a_pattern_is_that_colour_on_a_2x2x2() {
    let scramble = "R U2 F' R2 U F D L";
    // The table, and then the general search with a fixed and with a moving DBL corner.
    for options in [&[][..], &["--auf"], &["--moves", "LDB"]] {
        let solve = |to| record(&[&["solve", "2x2x2", scramble, "--to", to], options].concat());
        assert_shows(2, scramble, &solve(WHITE_TOP), WHITE_TOP);
        let whole = stickers(2, "R U y");
        assert_shows(2, scramble, &solve("R U y"), &whole);
    }
    let yellow_top = "YYYY ???? ???? ???? ???? ????";
    let answer = record(&["solve", "2x2x2", "YYRWGBGOGOWOOYWBGWRBRRYB", "--to", yellow_top]);
    assert_eq!(answer["moves"], "F' U' R'");
}

#[test]
fn a_patterns_moves_start_white_up_however_the_cube_is_given() {
    for (size, scramble) in [(2, "L U"), (2, "B x' R"), (3, "z2 R"), (3, "M y F")] {
        let (name, given) = (format!("{size}x{size}x{size}"), stickers(size, scramble));
        let solve = |given: &str, to| record(&["solve", &name, given, "--to", to]);
        assert_eq!(solve(&given, scramble)["length"], 0, "{scramble}");
        assert_shows(size, scramble, &solve(&given, "R U"), &stickers(size, "R U"));
    }
    // Neither a mirrored nor a Japanese cube has such a hold.
    for solved in ["WWWW OOOO GGGG YYYY RRRR BBBB", "WWWW RRRR GGGG BBBB OOOO YYYY"] {
        assert_eq!(record(&["solve", "2x2x2", solved, "--to", "R U"])["moves"], "R U");
    }
}

#[test]
fn a_colour_of_a_pattern_is_that_colour_on_larger_cubes() {
    let white_cross = "?W?WWW?W? ?R??R???? ?G??G???? ????Y???? ?O??O???? ?B??B????";
    for given in ["R U F z2", &stickers(3, "R U F z2")] {
        let answer = record(&["solve", "3x3x3", given, "--to", white_cross]);
        assert_eq!((&answer["rotation"], &answer["length"]), (&json!("z2"), &json!(2)));
        assert_shows(3, "R U F z2", &answer, white_cross);
    }
    // With only its centre drawn, the white face may be turned four ways.
    let white_edges = format!("{:?<54}", "?W?WWW?W?");
    assert_shows(
        3,
        "R F x",
        &record(&["solve", "3x3x3", "R F x", "--to", &white_edges]),
        &white_edges,
    );

    let far = format!("{FAR} D B2 M");
    for (size, scramble, options) in [
        (3, &*far, &[][..]),
        (3, "R F z", &["--device", "sim", "--moves", "U,R,F,D,M"]),
        (4, "R F z2", &[]),
        (5, "R F x", &[]),
    ] {
        let name = format!("{size}x{size}x{size}");
        let answer = record(&[&["solve", &name, scramble, "--to", "R y"], options].concat());
        assert_shows(size, scramble, &answer, &stickers(size, "R y"));
        assert!(
            answer["length"].as_u64() <= Some(if scramble == far { 20 } else { 1 }),
            "{answer}"
        );
    }
    assert!(run(&["solve", "3x3x3", "R U", "--to", "R y"]).stdout.starts_with("U' // then y\n"));
}

#[test]
fn each_cube_of_a_batch_is_read_in_its_own_hold() {
    let (scrambles, pattern) = (["R U", "R U x", "R U z2 F", "R U"], stickers(3, "F"));
    let args = ["solve", "3x3x3", "--file=-", "--json", "--all", "--to", &pattern];
    let answers = run_with_input(&args, scrambles.join("\n")).records();
    assert_eq!(answers.len(), scrambles.len());
    for (scramble, answer) in scrambles.iter().zip(&answers) {
        assert_shows(3, scramble, answer, &pattern);
    }
}

#[test]
fn an_option_that_no_search_can_keep_is_refused() {
    let cases: [(&[&str], &str); 9] = [
        (&["cube", "solve", "R", "--metric", "axial"], "only the 3x3x3"),
        (&["cube", "solve", "R", "--cost", "R=2", "--memory", "1"], "limit on memory"),
        (&["cube", "solve", "R", "--cost", "R=2", "--max-length", "3"], "not both"),
        (&["solve", "3x3x3", "R", "--cost", "R=2"], "2x2x2's table"),
        (&["cube", "solve", "R", "--cost", "R=2", "--auf"], "no free turns"),
        (&["cube", "solve", "R", "--goal", "face", "--moves", "LDB"], "turns U, R and F"),
        (&["cube", "solve", "R", "--goal", "cross"], "3x3x3"),
        (&["scramble", "skewb", "--distance", "3"], "2x2x2's table"),
        (&["verilog", "--puzzle", "2x2x2", "--goal", "face"], "`face`"),
    ];
    for (args, words) in cases {
        run(args).assert_failure(2, words);
    }
}

#[test]
fn the_2x2x2s_own_engine_keeps_a_greatest_length() {
    let solve =
        |most| run(&["solve", "2x2x2", "R U F", "--device=sim", "--json", "--max-length", most]);
    let answer = &solve("3").records()[0];
    assert_eq!((text(answer, "moves"), text(answer, "device")), ("F' U' R'", "sim"));
    solve("2").assert_failure(1, "no solution has at most 2 moves");
    let done = |moves| record(&["move", "2x2x2", moves, "--device=sim"])["done"].clone();
    assert_eq!(["R", "(R U R' U')6", "R L'"].map(done), [false, true, true]);
}

#[test]
fn a_time_limit_covers_the_table_of_prices() {
    let answer = record(&["solve", "2x2x2", "R U2", "--cost=U2=3", "--time-limit=0"]);
    let said = json!([answer["moves"], answer["cost"], answer["optimal"], answer["incomplete"]]);
    assert_eq!(said, json!(["U U R'", 3.0, false, true]));
}

#[test]
fn group_solve_takes_a_state_as_solve_does() {
    for given in ["R U", &stickers(3, "R U")] {
        let answer = run(&["group", "solve", "3x3x3", given, "--json"]);
        assert_eq!((text(&answer.records()[0], "moves"), &*answer.stderr), ("U' R'", ""));
    }
    for given in [
        &["3x3x3", "R U", "--scramble"][..],
        &["2x2x2", "--facelets", "WWGG", "WBRR RRGY YBYB GYOO OOWB"],
    ] {
        let [explained, plain] = [&["group", "solve"][..], &["solve"]]
            .map(|command| record(&[command, given].concat())["length"].clone());
        assert_eq!(explained, plain);
    }
}

#[test]
fn help_gives_the_device_that_a_command_uses() {
    let commands: [(&[&str], &[&str]); 10] = [
        (&["line", "census"], &[]),
        (&["line", "scramble"], &[]),
        (&["lights", "random"], &[]),
        (&["arrange"], &["a", "b"]),
        (&["solve"], &["skewb", "R"]),
        (&["scramble"], &["skewb"]),
        (&["cube", "solve"], &["R"]),
        (&["cube", "scramble"], &[]),
        (&["group", "solve"], &["skewb", "R"]),
        (&["move"], &["2x2x2", "R"]),
    ];
    for (command, args) in commands {
        let ran = run(&[command, args, &["--json"]].concat());
        let promised = format!("[default: {}]", text(&ran.records()[0], "device"));
        assert!(run(&[command, &["--help"]].concat()).stdout.contains(&promised), "{command:?}");
        assert_eq!(ran.stderr, "");
    }
    for command in [&["robot", "list"][..], &["formal", "solve"], &["doctor"], &["verilog"]] {
        assert!(!run(&[command, &["--help"]].concat()).stdout.contains("[default: sim]"));
    }
    assert_eq!(record(&["--device=sim", "solve", "2x2x2", "R"])["device"], "sim");
}

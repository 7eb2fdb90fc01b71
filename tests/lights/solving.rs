use serde_json::json;

use crate::lights;
use crate::support::{record, records, run, run_with_input};

/// A level that a published game shipped, though it has no solution.
const UNSOLVABLE: &str = "-x---/--x--/xx---/--x--/-xxx-";

#[test]
fn the_chip_solves_and_counts_its_cycles() {
    let answer = record(&lights("solve 110/100/000"));
    assert_eq!(answer["presses"], "100/000/000");
    assert_eq!((&answer["length"], &answer["optimal"]), (&json!(1), &json!(true)));
    assert_eq!(answer["device"], "sim");
    assert!(answer["cycles"].as_f64().unwrap() > 0.0);
}

#[test]
fn row_column_answers_are_minimal_whichever_way_the_board_lies() {
    for device in ["sim", "cpu"] {
        let boards = "011/011/000\n0111/0111/0000\n";
        let command = format!("solve --mode row-column --file - --json --device {device}");
        let run = run_with_input(&lights(&command), boards);
        assert_eq!(run.records()[0]["length"], 2, "{run:?}");
        assert_eq!(run.records()[1]["length"], 2, "{run:?}");
    }
}

#[test]
fn a_board_may_be_spelt_in_many_ways_and_start_with_a_dash() {
    for board in ["--x/-xx/--x", "..#/.##/..#", "001 011 001", "001,011,001", "0,0,1/0 1 1/001"] {
        let answer = record(&lights(&format!("solve {board} --device cpu")));
        assert_eq!(answer["presses"], "000/001/000", "{board}");
    }
    run(&lights("solve --jsno")).assert_failure(2, "neither a board nor an option");
    run(&lights("solve 110/10")).assert_failure(2, "row 2 has 2");
    run(&lights("solve 5x5c#123")).assert_failure(2, "random seed");
}

#[test]
fn an_unsolvable_board_gets_a_quiet_pattern() {
    let refusal = run(&lights(&format!("solve {UNSOLVABLE}")));
    refusal.assert_failure(1, "quiet pattern");

    let checked = run(&lights(&format!("check {UNSOLVABLE} --json")));
    assert_eq!((checked.code, checked.records().len()), (1, 1));
    let mut words = checked.stderr.split([' ', ',']);
    let pattern = words.find(|word| word.contains('/')).unwrap();
    assert!(refusal.stderr.contains(pattern));
    let cells = pattern.chars().zip(UNSOLVABLE.chars());
    assert_eq!(cells.filter(|&cell| cell == ('1', 'x')).count() % 2, 1);
    let pressed =
        pattern.match_indices('1').map(|(at, _)| format!("{} {}", at / 6 + 1, at % 6 + 1));
    let presses = format!("press {}", pressed.collect::<Vec<_>>().join(" "));
    assert_eq!(record(&lights(&presses))["done"], true);
}

#[test]
fn check_tells_solvable_from_solved() {
    for (board, solved) in [("110/100/000", false), ("000/000", true)] {
        let finding = record(&lights(&format!("check {board} --device cpu")));
        assert_eq!((&finding["solvable"], &finding["solved"]), (&json!(true), &json!(solved)));
    }
}

#[test]
fn what_the_engine_cannot_take_goes_to_the_cpu_with_a_notice() {
    for (words, notice) in [
        ("3x2:c183060c1,60", "toggle matrices"),
        ("11000000000000000", "up to 16x16"),
        ("1100000000 --board icestick", "up to 7x7"),
    ] {
        let run = run(&lights(&format!("solve {words} --json")));
        assert!(run.code == 0 && run.stderr.contains(notice), "{run:?}");
        assert_eq!(run.records()[0]["device"], "cpu");
        assert_eq!(run.records()[0]["length"], 1);
    }
    let classic = record(&lights("solve 3x3:d074191345d1644c17058,798"));
    assert_eq!((&classic["device"], &classic["length"]), (&json!("sim"), &json!(3)));
}

#[test]
fn a_search_that_is_cut_short_says_so() {
    let board = run(&lights("random --size 39 --seed 1")).stdout;
    let run = run_with_input(&lights("solve --file - --json"), board);
    assert!(run.code == 0 && run.stderr.contains("a shorter one may exist"), "{run:?}");
    assert_eq!(run.records()[0]["optimal"], false);
}

#[test]
fn random_boards_are_seeded_and_solvable() {
    for shape in ["--size 4x4", "--size 1x5", "--size 3x5 --mode row-column"] {
        let draw = |seed| run(&lights(&format!("random {shape} --count 30 --seed {seed}"))).stdout;
        assert_eq!(draw(1), draw(1));
        assert_ne!(draw(1), draw(2));
        let mode = shape.split_once(" --mode").map_or("classic", |_| "row-column");
        let command = format!("solve --file - --json --device cpu --mode {mode}");
        let run = run_with_input(&lights(&command), draw(1));
        assert_eq!((run.code, run.records().len()), (0, 30), "{run:?}");
        assert!(run.records().iter().all(|answer| answer["length"] != 0));
    }
    assert_eq!(records(&lights("random"))[0]["lights"].as_str().unwrap().len(), 29);
}

#[test]
fn a_solution_is_drawn_step_by_step() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("steps.svg");
    let words = lights("solve 111/111/111 --device cpu --svg");
    assert_eq!(run(&[&words[..], &[path.to_str().unwrap()]].concat()).code, 0);
    let drawing = std::fs::read_to_string(path).unwrap();
    assert_eq!(drawing.matches("<circle").count(), 5);
    assert!(drawing.contains("5. press 3,3") && drawing.contains("solved"));
}

#[test]
fn an_hx1k_of_any_name_passes_its_selftest_and_leaves_an_8x8_to_the_cpu() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("homemade.toml");
    let file = run(&["board", "show", "icestick"]).stdout.replace("\"icestick\"", "\"homemade\"");
    std::fs::write(&path, file).unwrap();
    let board = ["--board", path.to_str().unwrap()];

    let tested = record(&[&["selftest", "--engines", "lights"], &board[..]].concat());
    assert_eq!(tested["detail"], "every light on, from 1x1 to 7x7");
    let answer = record(&[&["lights", "solve", &["11111111"; 8].join("/")], &board[..]].concat());
    assert_eq!((&answer["length"], &answer["device"]), (&40.into(), &"cpu".into()));
}

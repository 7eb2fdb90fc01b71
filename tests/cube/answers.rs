//! The other questions: all solutions, other rules, other goals, scrambles and the census.

use serde_json::json;

use crate::*;

#[test]
fn chip_and_cpu_list_the_same_solutions() {
    let args = ["R2 U2 R2", "--all"];
    let (cpu, chip) = (solve(&args), support::record(&solve_args("sim", &args)));
    assert_eq!(cpu["solutions"], json!(["U2 R2 U2", "R2 U2 R2"]));
    assert_eq!((&chip["solutions"], &chip["length"]), (&cpu["solutions"], &json!(3)));
    assert_eq!(chip["device"], "sim");
    assert_eq!(solve(&[REFERENCE, "--all"])["solutions"], json!([REFERENCE_SOLUTION]));
    let longer = solve(&["R2 U2", "--slack", "2"]);
    assert_eq!(longer["solutions"][0], "U2 R2");
    let solutions = longer["solutions"].as_array().unwrap();
    assert!(solutions.contains(&json!("R2 U2 R2 U2")), "{longer}");
    try_solve(&["R", "--slack", "11"]).assert_failure(2, "at most 10");
}

#[test]
fn a_hint_gives_away_one_move() {
    let hint = json!({"hint": "R", "length": 9, "device": "cpu", "input": REFERENCE});
    assert_eq!(solve(&[REFERENCE, "--hint"]), hint);
    assert_eq!(solve(&["", "--hint"])["hint"], Value::Null);
}

#[test]
fn a_search_beyond_the_chip_says_that_it_ran_on_the_cpu() {
    let run = support::run(&solve_args("sim", &["--json", "D", "--moves", "UR"]));
    assert_eq!(run.records(), [json!({"moves": "U'", "length": 1, "device": "cpu", "input": "D"})]);
    assert!(run.stderr.contains("runs on the CPU"), "{run:?}");
    try_solve(&["F", "--moves", "UR"]).assert_failure(1, "allowed moves cannot");
}

#[test]
fn a_robot_gets_the_cheapest_solution() {
    let answer = solve(&["F2 U", "--cost", "U'=4,F=1.5,F2=3.5"]);
    assert_eq!((&answer["moves"], &answer["cost"]), (&json!("U U2 F F"), &json!(5.0)));
}

#[test]
fn the_chip_reaches_a_full_pattern() {
    let answer = support::record(&solve_args("sim", &[SCRAMBLE, "--to", REFERENCE]));
    assert_eq!(after(SCRAMBLE, &answer["moves"]).facelets().to_string(), REFERENCE);
    assert_eq!(answer["device"], "sim");
}

#[test]
fn a_pattern_may_leave_stickers_open_or_need_another_hold() {
    let answer = solve(&[SCRAMBLE, "--to", "UUUU????????DDDD????????"]);
    let reached = after(SCRAMBLE, &answer["moves"]).facelets().to_string();
    assert_eq!((&reached[..4], &reached[12..16]), ("UUUU", "DDDD"));

    let turned = solve(&["x R", "--to", "UUUURRRRFFFFDDDDLLLLBBBB"]);
    assert_eq!((&turned["moves"], &turned["rotation"]), (&json!("R'"), &json!("x'")));
    try_solve(&["R", "--to", "UUUU"]).assert_failure(2, "24 stickers, but this has 4");
    let five_white = "UUUUU???????????????????";
    try_solve(&["R", "--to", five_white]).assert_failure(1, "no state of this cube");
}

#[test]
fn a_face_need_not_be_a_layer() {
    let bars = "R2 F2 R2";
    assert_eq!(solve(&[bars, "--goal", "face"])["length"], 0);
    assert_eq!(solve(&[bars, "--goal", "layer"])["length"], 2);
}

#[test]
fn the_census_gives_the_published_counts() {
    let census = |args: &[&str]| support::record(&[&["cube", "census"], args].concat());
    // OEIS A079761 and A079762.
    let half = [1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644];
    let quarter = [
        1, 6, 27, 120, 534, 2256, 8969, 33058, 114149, 360508, 930588, 1350852, 782536, 90280, 276,
    ];
    assert_eq!(census(&[])["counts"], json!(half));
    assert_eq!(census(&["--metric", "qtm"])["counts"], json!(quarter));
    assert_eq!(census(&["--moves", "UR"])["total"], 29160);
}

#[test]
fn scrambles_repeat_with_their_seed_and_keep_their_distance() {
    let scramble =
        |args: &[&str]| support::run(&[&["cube", "scramble", "--count=20"], args].concat());
    let lengths = |scrambles: String| -> Vec<u64> {
        let run = support::run_with_input(&solve_args("cpu", &["--json", "--file=-"]), scrambles);
        run.records().iter().map(|answer| answer["length"].as_u64().unwrap()).collect()
    };
    let wca = scramble(&["--seed=1"]).stdout;
    assert_eq!(wca, scramble(&["--seed=1"]).stdout);
    assert_ne!(wca, scramble(&["--seed=2"]).stdout);
    assert_eq!(wca.split_whitespace().count(), 20 * 11);
    assert!(lengths(wca).iter().all(|&length| length >= 4));
    assert_eq!(lengths(scramble(&["--distance=11", "--json"]).stdout), [11; 20]);
    scramble(&["--distance=12"]).assert_failure(2, "the furthest are 11");
}

#[test]
fn a_solution_is_drawn_step_by_step() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("steps.svg");
    solve(&["R U2", "--svg", path.to_str().unwrap()]);
    let picture = std::fs::read_to_string(path).unwrap();
    for caption in ["1. U2", "2. R", "solved"] {
        assert!(picture.contains(caption), "no {caption}");
    }
    let unwritable = folder.path().to_str().unwrap();
    try_solve(&["R", "--svg", unwritable]).assert_failure(2, "cannot write to");
}

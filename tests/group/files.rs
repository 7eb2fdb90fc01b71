//! Every puzzle reads the files that the 2x2x2 does.

use serde_json::{Value, json};

use crate::support::run_with_input;

/// The text of each puzzle that was answered.
fn inputs(puzzle: &str, file: &str) -> Value {
    let run = run_with_input(&["group", "solve", puzzle, "--json", "--file=-"], file);
    assert_eq!(run.code, 0, "{run:?}");
    run.records().iter().map(|record| record["input"].clone()).collect()
}

#[test]
fn a_list_may_have_titles_numbers_and_nets() {
    let rows = |row: &str| format!("{row}\n").repeat(3);
    let net = rows("      W W W") + &rows("O O O G G G R R R B B B") + &rows("      Y Y Y");
    let list = format!("3x3x3\n\n1. RU2\nE1. F\nE2 R\n{net}  R U F\n");
    assert_eq!(inputs("3x3x3", &list), json!(["RU2", "F", "E2 R", net.trim_end(), "  R U F"]));
}

#[test]
fn each_puzzle_takes_its_own_events() {
    let sheet = |event, scramble| json!({"event": event, "scrambles": [scramble]});
    let sheets =
        [sheet("222", "R"), sheet("333oh", "U"), sheet("333mbf", "F\nD"), sheet("minx", "R++")];
    let file = json!({"sheets": sheets}).to_string();
    let timer = "Puzzle;Scramble\npyra;U L'\n222;R\nskewb;B R\n";
    assert_eq!(
        [inputs("pyraminx", timer), inputs("skewb", timer)],
        [json!(["U L'"]), json!(["B R"])]
    );
    assert_eq!(inputs("2x2x2", &file), json!(["R"]));
    assert_eq!(inputs("3x3x3", &file), json!(["U", "F", "D"]));
    assert_eq!(
        inputs("3x3x3", "event,scramble\n2x2x3,R2\npll,U\n3x3 OH,F\nskewb,L"),
        json!(["U", "F"])
    );
}

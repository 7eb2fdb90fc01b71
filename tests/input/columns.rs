//! Puzzles are found by their content, in a table or JSON of any shape.

use serde_json::json;

use crate::*;

const BOTH: [&str; 2] = ["D F2 L'", "B U' R2 F"];

#[test]
fn a_table_needs_no_known_name_and_no_header() {
    for file in [
        "case,moves\nOne,D F2 L'\nTwo,B U' R2 F\n",
        "case,URL,moves\nOne,,D F2 L'\nTwo,,B U' R2 F\n",
        "My cases,,\n\nid,who,mix\n#1,Ann,D F2 L'\n#2,Bo,\"B U' R2 F\"\n",
        "9.87, D F2 L', 1700000000000\n8.76, B U' R2 F, 1700000009000\n",
        "\"9.87\";\"D F2 L'\";\"2025-01-02T03:04\"\n\"8.76\";\"B U' R2 F\";\"2025-01-02T03:05\"\n",
        "| who | mix |\n|---|---|\n| Ann | `D F2 L'` |\n| Bo | B U' R2 F |\n",
        "Category;Mix\n3x3x3;D F2 L'\n2x2x2;R U\nMorning;B U' R2 F\n",
        "333\tD F2 L'\t9.1\n222\tR U\t3.0\n333oh\tB U' R2 F\t20.2\n",
    ] {
        read(file).gives(&BOTH);
    }
}

#[test]
fn json_may_have_any_shape() {
    let [a, b] = BOTH;
    let [first, second] = BOTH.map(|moves| moves.split(' ').collect::<Vec<_>>());
    for file in [
        json!({"first": a, "second": b}),
        json!({"easy": [a], "hard": [b]}),
        json!({"one": {"title": "Warm up", "mix": a}, "two": {"title": "Final", "mix": b}}),
        json!({"user": {"name": "Ann"}, "data": {"times": [{"ms": 1, "s": a}, {"ms": 2, "s": b}]}}),
        json!({"event": {"id": "333"}, "runs": [{"scramble": first}, {"scramble": second}]}),
        json!([
            ["333", "Home", "9000", a, ""],
            ["pyra", "Home", "1", "R U", ""],
            ["333", "Club", "8000", b, "ok"]
        ]),
        json!({"title": "Club night", "version": 2, "skewb": ["R U"], "3x3": [a, b]}),
        json!({"2x2x2": ["R U"], "3x3x3": [a, b], "4x4x4": []}),
        json!({"solves": [{"cube_type": "333", "scramble": a}, {"cube_type": "clock", "scramble": "UR2+"},
            {"cube_type": "333oh", "scramble": b}]}),
    ] {
        read(file.to_string()).gives(&BOTH);
        read(format!("{file:#}")).gives(&BOTH);
    }
    read(format!("{}\n{}", json!({"n": 1, "mix": a}), json!({"n": 2, "mix": b}))).gives(&BOTH);
    read(json!({"ab": a, "ac": "R U Q"}).to_string()).gives(&[a, "!`Q` is not a move"]);
    read(format!(r#"{{"ab": "{a}", "ab": "{b}"}}"#)).gives(&BOTH);
    read(json!(first).to_string()).gives(&["!one scramble, or a scramble each"]);
    read("[".repeat(9999) + r#"{"a": "R"}"# + &"]".repeat(9999)).gives(&["!"]);
}

#[test]
fn two_columns_of_puzzles_are_refused_until_one_is_named() {
    let rows = json!([{"setup": BOTH[0], "fix": "L"}, {"setup": BOTH[1], "fix": "U R"}]);
    let table = "setup,fix\nD F2 L',L\nB U' R2 F,U R\n";
    for file in [table.to_owned(), rows.to_string()] {
        read(&file).gives(&["!hold puzzles: `setup`, `fix`; set column"]);
        read_column("3x3x3", &file, Some("Setup")).gives(&BOTH);
        read_column("3x3x3", &file, Some("2")).gives(&["L", "U R"]);
        read_column("3x3x3", &file, Some("other")).gives(&["!column"]);
    }
    read("D F2 L'\tR U\nB U' R2 F\tU R\n").gives(&["!`1`, `2`"]);
    let grid = "\tUFR\tUBR\nUFR\t\t[R U R', D]\nUBR\t[D, R U R']\t\n";
    read(grid).gives(&["!several columns"]);
    read_column("3x3x3", grid, Some("3")).gives(&["[R U R', D]", "!another holds one"]);
    read("R\tU\tF\n").gives(&["R\tU\tF"]);
}

#[test]
fn every_command_that_reads_a_file_takes_a_column() {
    for (command, file) in [
        ("lights solve", "board,b\n11/11,11/10\n"),
        ("lights check", "board,b\n1/0,11/10\n"),
        ("line solve", "state,b\n1 2 3 4 5 6,1 3 2 6 5 4\n"),
    ] {
        let words = command.split(' ').chain(["--device=cpu", "--json", "--file=-", "--column=b"]);
        let run = support::run_with_input(&words.collect::<Vec<_>>(), file);
        assert_eq!(run.records()[0]["input"], file.trim().rsplit(',').next().unwrap(), "{run:?}");
    }
}

fn export(kind: &str, scramble: &str) -> String {
    let kinds = json!({"1": {"opt": {"scrType": kind}}}).to_string();
    json!({"session1": [[[0, 1], scramble, "R", 1]], "properties": {"sessionData": kinds}})
        .to_string()
}

#[test]
fn cstimer_s_types_go_to_their_own_cubes() {
    for kind in ["eocross", "mt3qb", "mteole", "RrU", "nocache_333patspec", "r3ni", "input"] {
        read(export(kind, "R U")).gives(&["R U"]);
    }
    for kind in ["RrUu", "111111", "111", "334", "sia222", "2223"] {
        read(export(kind, "R U")).gives(&["!has no puzzle"]).notes(kind);
    }
    for (size, kind, scramble, expected) in [
        (11, "111111", "5r U", "5r U"),
        (4, "RrUu", "r U", "r U"),
        (6, "666p", "2R U2 3F'", "2Rw U2 3Fw'"),
        (7, "777s", "R&sup2;2 U F³'", "2Rw2 U 3Fw'"),
        (6, "r234567", "2) R\n3) U\n6) 2F\n7) 3R", "2Fw"),
    ] {
        read_column(&format!("{size}x{size}x{size}"), export(kind, scramble), None)
            .gives(&[expected]);
    }
}

#[test]
fn one_attempt_at_many_cubes_gives_each() {
    read(export("r3ni", "1) D F2 L'\n2) B U' R2 F")).gives(&BOTH);
    read("eventId\tscramble\n333mbf\tD F2 L'|B U' R2 F\n").gives(&BOTH);
}

#[test]
fn json_lines_may_change_their_keys() {
    let lines = [
        r#"{"id": 1, "scramble": "R U"}"#,
        r#"{"id": 2, "scramble": "R\u0027 F"}"#,
        r#"{"input": "F", "scramble": "D"}"#,
        r#"{"input": "F", "scramble": ""}"#,
        r#"{"event": "222", "scramble": "B"}"#,
        r#"{"id": 3, "scramble": "L Q"}"#,
        r#"{"id": {"scramble": "U2"}, "scramble": "L"}"#,
    ];
    read(lines.join("\n"))
        .gives(&["R U", "R' F", "D", "F", "!6: column 3", "L", "U2"])
        .notes("222 (1)");
    read_column("3x3x3", lines[2], Some("input")).gives(&["F"]);
}

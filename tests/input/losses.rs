//! Whatever could be a puzzle is answered, or is an error, or is skipped for a stated reason.

use crate::*;

#[test]
fn no_scramble_is_skipped_for_its_looks() {
    let long = "D2 L2 B U R F D' L' B' U' R' F' D2 L";
    let file = format!("No.;Time;Scramble\n1;4.1;L' U R U' L U R' B\n2;9.9;{long}\n");
    for puzzle in ["2x2x2", "3x3x3"] {
        read_column(puzzle, &file, None).gives(&["L' U R U' L U R' B", long]);
    }
}

#[test]
fn scrambles_above_a_header_are_read() {
    let read = read("Monday\nD F\n2025-01-02\nB Q\nwho,scramble\nAnn,L U\n");
    read.gives(&["D F", "!4: column 3", "L U"]).notes("line 3: skipped the title");
}

#[test]
fn a_row_that_does_not_fit_its_table_is_an_error() {
    read("who,scramble\nAnn,D F, L U\nBo,B,,\n").gives(&["!2: this row has 3 cells", "B"]);
    read("who,scramble\nAnn\nBo,B\n").gives(&["!2: the puzzle is missing", "B"]);
    read("scramble,note\nD F,\"good\nL U,bad\"\nB,\n").gives(&["!2: a quote is left open", "B"]);
    read("id,scramble\n1,#N/A\n2,...\n").gives(&["!`#N/A` is no puzzle", "!3: "]);
    read(r#"[["D F", "L"], ["R2", "U2"]]"#).gives(&["!several columns"]);
    read("#DIV/0!,D F\n1.3,L U\n").gives(&["D F", "L U"]);
    read("{\"event\": \"333\", \"mix\": \"lost\"}\nR\n")
        .gives(&["!1: no text is under `scramble`", "R"]);
    read("who,scramble,note\nAnn,,D F\n").gives(&["!another holds one"]);
    read("1.2,D F\n1.3,L Q\n1.4,B U,R\n1.5,B L\n").gives(&["D F", "!2: ", "!3: ", "B L"]);
}

#[test]
fn skips_are_counted_with_their_lines() {
    let file = "1.2;D F;ok\n1.3;;ok\n";
    read(file).gives(&["D F"]).notes("skipped 1 row with no puzzle; see line 2");
    let file = "event,scramble\n222,R\n333,U\nskewb,L\n";
    read(file)
        .gives(&["U"])
        .notes("2 scrambles not for the 3x3x3: 222 (1), skewb (1); see lines 2, 4");
    read("#1 R U\n#2, F\n").gives(&["R U", "F"]);
    read("# R U\nF\n").gives(&["F"]).notes("skipped 1 puzzle in comments; see line 1");
    read("1. F\n2.\nThird: // lost\n").gives(&["F"]).notes("skipped 2 rows with no puzzle");
    let lines = "{\"event\": \"222\", \"scramble\": \"R\"}\n{\"scramble\": \"U\"}\n";
    read(lines).gives(&["U"]).notes("222 (1); see line 1");
}

#[test]
fn a_damaged_scramble_is_no_title() {
    let mixed = [b"# \xfcber\n\n", "D’ F’\n\nB’\n\nL U\n".as_bytes()].concat();
    assert_eq!(read(mixed).entries.len(), 3);
    // `chardetng` takes this Windows-1252 for Chinese.
    read(b"B'\xa0L'\xa0B\xa0F'\xa0B'\xa0F\n").gives(&["!1: "]);
    read("DFLQUB\nR\n").gives(&["!1: ", "R"]);
    read("R\nU\n\nthird,D F\n").gives(&["R", "U", "!4: "]);
    read("https://example.org/edit?alg=D_F\n").gives(&["!this is a link"]);
}

#[test]
fn a_pipe_is_utf_8() {
    let run = support::run_with_input(&["solve", "2x2x2", "--file=-"], *b"F\x92\nR\n");
    assert!(run.stdout.starts_with("R'"), "{run:?}");
    run.assert_failure(2, "line 1: column 2: this character could not be decoded");
}

#[test]
fn text_cannot_be_reversed_on_the_terminal() {
    let run = support::run(&["solve", "2x2x2", "R\u{202e} U", "--json"]);
    assert!(run.stdout.is_ascii() && run.records()[0]["input"] == "R\u{202e} U", "{run:?}");
    let run =
        support::run_with_input(&["solve", "2x2x2", "--file=-"], "Title \u{202e}one\u{2067}\nR\n");
    assert!(run.stderr.contains(r"Title \u{202e}one\u{2067}") && run.stderr.is_ascii(), "{run:?}");
}

#[test]
fn a_captioned_scramble_may_be_one_move() {
    read("Group: B\nScramble set: B\nScramble 1: F\nScramble 2: R U\nScramble 3:\n")
        .gives(&["F", "R U"]);
}

#[test]
fn a_wrapped_line_is_no_scramble_of_its_own() {
    let wrapped = "!the rest of the line above";
    read("1. R U F\n   R2 U2\n   L\n2. F U\n   R U F\n3. B\n")
        .gives(&["R U F", wrapped, wrapped, "F U", wrapped, "B"]);
    read("Scramble 1: R U\n  F2 U\n").gives(&["R U", wrapped]);
    read(" 1. R U\n F2 L\n\n   B D2 L\n").gives(&["R U", "F2 L", "B D2 L"]);
}

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::support::{Run, run_with_input};
use crate::words;

fn solve(input: impl Into<Vec<u8>>) -> Run {
    run_with_input(&words("--device cpu line solve --file -"), input)
}

#[test]
fn a_batch_keeps_its_order_and_goes_on_after_failures() {
    let input = "132654\n213456\n4 3 2 1 5 6 7\n1 2 x\n\n562143\n";
    let batch = run_with_input(&words("--json line solve --file -"), input);
    let seen = batch.records().into_iter().map(|record| match record.get("error") {
        Some(_) => format!("line {}", record["line"]),
        None => format!("{} on {}", record["moves"], record["device"]).replace('"', ""),
    });
    let expected = ["1 2 1 on sim", "line 2", "0 on cpu", "line 4", "0 2 on sim"];
    assert_eq!(seen.collect::<Vec<_>>(), expected);
    assert_eq!(batch.code, 2);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let plain = "1 3 2 6 5 4\n5 6 2 1 4 3\n";
    let utf16 = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        "\u{feff}1 3 2 6 5 4\r\n5 6 2 1 4 3",
        "1\t3\t2\t6\t5\t4\r5\u{a0}6\u{a0}2\u{a0}1\u{a0}4\u{a0}3\r",
        "p1;p2;p3;p4;p5;p6\n1;3;2;6;5;4\n;;;;;\n\"5\";\"6\";\"2\";\"1\";\"4\";\"3\"\n",
        "Homework for 25 December\n====\n\n1. 1 3 2 6 5 4\n2) 5 6 2 1 4 3 // easy\n",
        "# two\nPuzzle 1: 1 3 2 6 5 4\nHarder:\n- 562143\n",
        "id,p1,p2,p3,p4,p5,p6\n7,1,3,2,6,5,4\n8,5,6,2,1,4,3\n",
        "Index;Perm\n7;1;3;2;6;5;4\n8;562143\n",
        ",0,1,2,3,4,5\r\r\n7,1,3,2,6,5,4\r\r\n8,5,6,2,1,4,3\r\r\n",
        "name,a,b,c,d,e,f,moves\neasy,1,3,2,6,5,4,3\nhard,5,6,2,1,4,3,2\n",
        "   p1 p2 p3 p4 p5 p6\n7  1  3  2  6  5  4\n8  5  6  2  1  4  3\n",
        "{\"state\":[1,3,2,6,5,4]}\n{\"moves\":\"0 2\",\"input\":\"562143\",\"line\":9}\n",
        "one,two,three,four,five,six,Puzzle #\n1,3,2,6,5,4,7\n5,6,2,1,4,3,8\n",
        "who,order\nAnn,1 3 2 6 5 4\nBo,5 6 2 1 4 3\n",
        "[[1,3,2,6,5,4],[5,6,2,1,4,3]]",
        "No.,Line\n7,1 3 2 6 5 4\n8\t562143\n",
    ];
    for input in texts.map(Vec::from).into_iter().chain([utf16]) {
        let batch = solve(input);
        assert_eq!((batch.code, &*batch.stdout), (0, "1 2 1\n0 2\n"), "{batch:?}");
    }
}

#[test]
fn an_index_is_no_seventh_number() {
    let names = "first,second,third,fourth,fifth,sixth";
    for file in [
        "no,values\n7,1,3,2,6,5,4".to_owned(),
        format!("PuzzleID,{names}\n7,1,3,2,6,5,4"),
        format!("id,{names},moves\n1,1,3,2,6,5,4,7"),
        "Unnamed: 0,0,1,2,3,4,5\n7,1,3,2,6,5,4".into(),
        "num,1,2,3,4,5,6\n7,1,3,2,6,5,4".into(),
    ] {
        let run = solve(&*file);
        assert_eq!((run.code, &*run.stdout), (0, "1 2 1\n"), "{file}");
    }
}

#[test]
fn a_slip_is_reported_and_never_taken_for_a_title() {
    solve("1. 1 3 two 6 5 four").assert_failure(2, "line 1: column 8: unexpected 't'");
    solve("132654\nunknown").assert_failure(2, "line 2: column 1");
    for row in ["#VALUE!,3,2,6,5,4", "5,4,3,2,1,#N/A", "5;4;;3;2;1"] {
        solve(row).assert_failure(2, "line 1: a cell is empty or holds a spreadsheet error");
    }
    solve("Only a title\n").assert_failure(2, "has no puzzle");
}

#[test]
fn no_file_panics() {
    let row = r#"([1-7]|[ ,;.:)#"\t-]|\PC){0,14}"#;
    let rows = prop::collection::vec(row, 3000);
    let rows = rows.new_tree(&mut TestRunner::deterministic()).unwrap();
    let batch = solve(format!("132654\n{}\n562143", rows.current().join("\n")));
    assert_eq!(batch.code, 2);
    assert!(batch.stdout.ends_with("0 2\n"));
}

#[test]
fn a_first_column_of_lines_is_no_index() {
    let file = "start,goal\n132654,123456\n432156,123456\n";
    let refused = solve(file);
    refused.assert_failure(2, "--column");
    assert_eq!(refused.stdout, "");
    let chosen = run_with_input(&words("--device cpu line solve --file - --column 1"), file);
    assert_eq!(chosen.stdout, solve("132654\n432156\n").stdout);
    assert_eq!(solve("1233,132654\n1234,132654\n").stdout, solve("132654\n132654\n").stdout);
}

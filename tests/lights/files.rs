use crate::lights;
use crate::support::{Run, run_with_input};

fn solve(input: impl Into<Vec<u8>>) -> Run {
    run_with_input(&lights("solve --file - --json --device cpu"), input)
}

/// Each record's presses, or the line of its error.
fn outcomes(run: &Run) -> Vec<String> {
    let outcome = |record: &serde_json::Value| match record["presses"].as_str() {
        Some(presses) => presses.to_owned(),
        None => format!("line {}", record["line"]),
    };
    run.records().iter().map(outcome).collect()
}

#[test]
fn a_resaved_file_gives_the_same_answers() {
    let plain = "110\n100\n000\n\n010/111/010\n";
    let utf16 = "\u{feff}".encode_utf16().chain(plain.encode_utf16());
    let mut files: Vec<Vec<u8>> = vec![utf16.flat_map(u16::to_le_bytes).collect()];
    files.extend(
        [
            plain,
            "110\n100\n000\n010/111/010",
            "110 // top\n100\n000\n\n010/111/010 // the cross\n",
            "```\n110\n100\n000\n\n010/111/010\n```\n",
            "\u{feff}1;1;0\r\n1;0;0\r\n0;0;0\r\n;;\r\n0;1;0\r\n1;1;1\r\n0;1;0\r\n",
            "My levels, 12/03/2024\n\n##.\n#..\n...\n# the cross\n.#.\n###\n.#.\n",
            "1. 110/100/000\nLevel 2: \"-x-/xxx/-x-\"  \n",
            "id\tpresses\n3x3:d074191345d1644c17058,d00\t1\n  0 1 0\n  1 1 1\n  0 1 0\n\n\n",
        ]
        .map(Vec::from),
    );
    for file in files {
        let run = solve(file);
        assert_eq!(outcomes(&run), ["100/000/000", "000/010/000"], "{run:?}");
        assert_eq!(run.code, 0);
    }
}

#[test]
fn a_batch_goes_on_after_a_bad_board_and_exits_with_the_gravest_code() {
    let run = solve("1/0\n11/10\nnot a board\n11/10\n\n1O1\n101\n\n11\n1\n");
    let expected = ["line 1", "10/00", "line 3", "10/00", "line 6", "line 9"];
    assert_eq!(outcomes(&run), expected);
    assert_eq!(run.code, 2);
    assert_eq!(solve("1/0\n11/10\n").code, 1);
    assert_eq!(outcomes(&solve("easy,110/100/000\n11/10\n")), ["line 1", "10/00"]);
}

#[test]
fn files_without_a_usable_board_are_refused() {
    solve("").assert_failure(2, "has no puzzle");
    solve("NaN,1,0\n1,0,0\n").assert_failure(2, "row 1, cell 1");
    solve("1\n".repeat(5000)).assert_failure(2, "1 to 4096 rows");
}

#[test]
fn a_batch_of_mixed_sizes_keeps_its_order_on_the_chip() {
    let input = "11/10\n1/0\n110/100/000\n11000000000000000/\n11/01\n";
    let run = run_with_input(&lights("solve --file - --json"), input);
    let expected = ["10/00", "line 2", "100/000/000", "10000000000000000", "01/00"];
    assert_eq!(outcomes(&run), expected);
}

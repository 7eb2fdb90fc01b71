use crate::lights;
use crate::support::{Run, record, run, run_with_input};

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
            "1 1 0  # first level\n1 0 0\n0 0 0\n\n010/111/010 # the cross\n",
            "```\n110\n100\n000\n\n010/111/010\n```\n",
            "\u{feff}1;1;0\r\n1;0;0\r\n0;0;0\r\n;;\r\n0;1;0\r\n1;1;1\r\n0;1;0\r\n",
            "My levels, 12/03/2024\n\n##.\n#..\n...\n# the cross\n.#.\n###\n.#.\n",
            "1. 110/100/000\nLevel 2: \"-x-/xxx/-x-\"  \n",
            "110\r\r\n100\r\r\n000\r\r\n\r\r\n010\r\r\n111\r\r\n010\r\r\n",
            "110|100|000\n0 1 0; 1 1 1; 0 1 0\n",
            "110 100 000\n010 111 010\n",
            "[[1,1,0],[1,0,0],[0,0,0]]\n[[0 1 0]\n [1 1 1]\n [0 1 0]]\n",
            "[[[1,1,0],[1,0,0],[0,0,0]],\n [[0,1,0],[1,1,1],[0,1,0]]]",
            "[\"110/100/000\", {\"board\": [\"010\", \"111\", \"010\"]}]",
            "A,B,C\n1,1,0\n1,0,0\n0,0,0\n\n0,1,2\n0,1,0\n1,1,1\n0,1,0\n",
            ",0,1,2\n0,1,1,0\n1,1,0,0\n2,0,0,0\n\n0,0,1,0\n1,1,1,1\n2,0,1,0\n",
            "     [,1] [,2] [,3]\n[1,] 1 1 0\n[2,] 1 0 0\n[3,] 0 0 0\n\n010/111/010\n",
            "| c1 | c2 | c3 |\n|---|---|---|\n| 1 | 1 | 0 |\n| 1 | 0 | 0 |\n| 0 | 0 | 0 |\n010/111/010",
            "board,level\n##./#../...,1\n010 111 010,2\n",
            "3\n1 1 0 \n1 0 0 \n0 0 0 \n3 3\n010\n111\n010\n",
            "name;pattern\neasy;110/100/000\ncross;010/111/010\n",
            "{\"levels\": [{\"id\": 1, \"cells\": [[1,1,0],[1,0,0],[0,0,0]]},\n{\"cells\": \"010/111/010\"}]}",
            "Board, easy\n110\n100\n000\n\n010/111/010\n",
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
fn a_mode_travels_with_its_board() {
    let answer = record(&lights("solve 111/100/100 --mode row-column --device cpu"));
    for file in [answer.to_string(), "board,mode\n111/100/100,Row-Column\n".into()] {
        assert_eq!(outcomes(&solve(file)), ["100/000/000"]);
    }
    for file in [
        r#"{"mode": "row-column", "boards": ["111/100/100", "111/100/100"]}"#,
        r#"{"Mode": "row-column", "levels": [{"board": "111/100/100"}, {"board": "111/100/100"}]}"#,
        "111/100/100,row-column\n111/100/100,row-column\n",
    ] {
        assert_eq!(outcomes(&solve(file)), ["100/000/000"; 2], "{file}");
    }
    solve("A,B,mode\n1,1,row-column\n1,0,row-column\n").assert_failure(2, "--mode row-column");
    solve("board,mode\n111/100/100,torus\n").assert_failure(2, "the modes are");
}

#[test]
fn no_part_of_a_grid_passes_for_a_board() {
    solve("1\t1\t\n1\t0\t\n0\t0\t\n").assert_failure(2, "a last column of empty cells");
    assert_eq!(outcomes(&solve("#DIV/0!,1,0\n1,0,0\n0,1,1\n")), ["line 1"]);
    for remarked in ["# # .  top row\n# . .\n. . .\n", "##.\n...\n#..  last row\n"] {
        assert_eq!(outcomes(&solve(remarked)), ["line 1"], "{remarked}");
    }
    assert_eq!(outcomes(&solve("#N/A,1,0\n1,0,0\n0,1,1\n")), ["line 1"]);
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
    solve("4\n110\n100\n000\n").assert_failure(2, "a 4x4 board has 16 cells, but this is 3x3");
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

#[test]
fn a_text_with_two_readings_is_refused_with_both() {
    let triples = |count| "110 100 000\n".repeat(count);
    for (file, boards, words) in [
        ("1,1,\n1,0,\n0,0,\n".into(), 1, "in which 0 should stand; use --size 3x2"),
        (triples(9), 1, "use --size 9x9 or --size 3x3"),
        ("110100000\n010111010\n".into(), 1, "use --size 2x9 or --size 3x3"),
        ("110\n\n100\n".into(), 2, "use --size 1x3"),
        (triples(8), 8, ""),
        (triples(19), 19, ""),
        ("[\n \"110\",\n \"100\",\n \"000\"\n]".into(), 1, ""),
    ] {
        let run = solve(file);
        assert!(run.records().len() == boards && (run.code < 2) == words.is_empty(), "{run:?}");
        assert!(run.stderr.contains(words), "{run:?}");
    }
}

#[test]
fn a_size_parts_a_flat_run_into_rows() {
    let level = "1100010000000000000000000";
    let flat = run(&["lights", "solve", level, "--device=cpu"]);
    flat.assert_failure(2, "use --size 1x25 or --size 5x5");
    assert_eq!(record(&["lights", "solve", level, "--size=5x5", "--device=cpu"])["length"], 1);

    let file = "110100000\nLevel 2: 0,1,0,1,1,1,0,1,0\n110\n100\n000\n\n1101\n";
    let sized = run_with_input(&lights("solve --file - --json --device cpu --size 3"), file);
    assert_eq!(outcomes(&sized), ["100/000/000", "000/010/000", "100/000/000", "line 7"]);
    sized.assert_failure(2, "a 3x3 board has 9 cells, but this is 1x4");
}

#[test]
fn what_a_command_prints_is_read_back_in_its_mode() {
    let printed = |words: &str| run(&lights(&format!("{words} --device cpu"))).stdout;
    let mut file = printed("load 011/011/000 --mode row-column");
    file += &printed("load 011/011/000 --mode row-column --json");
    file += &printed("press 1 1 --size 3x3");
    let answers = solve(file);
    let lengths = |run: &Run| run.records().iter().map(|r| r["length"].clone()).collect::<Vec<_>>();
    assert_eq!(lengths(&answers), [2, 2, 1], "{answers:?}");
    assert_eq!(lengths(&solve(answers.stdout)), [2, 2, 1]);

    let drawn = "random --size 1x5 --mode row-column --count 3";
    assert_eq!(lengths(&solve(printed(drawn))), [1, 1, 1]);
}

#[test]
fn the_largest_board_fits_on_a_line() {
    let mut board = ("0".repeat(4096) + "/").repeat(4096);
    // A slip in the last cell shows that all was read, without the wait for a solution.
    board.replace_range(board.len() - 2.., "2");
    solve(board).assert_failure(2, "row 4096, cell 4096");
}

//! Other ways to write moves, and texts that only look like moves.

use crate::*;

fn refusal(puzzle: &str, text: &str) -> String {
    puzzle.parse::<Puzzle>().unwrap().state(text).expect_err(text).to_string()
}

#[test]
fn other_spellings_give_the_same_state() {
    for (puzzle, written, meant) in [
        ("3x3x3", "F1D3B2L1U3", "F D' B2 L U'"),
        ("3x3x3", "U' R:[R U R', D]", "[U' R: [R U R', D]]"),
        ("3x3x3", "r Uw", "Rw Uw"),
        ("3x3x3", "(RU RU) (RU FR)2", "R U R U (R U F R)2"),
        ("4x4x4", "M E' S2", "2L 2R' 2D' 2U 2F2 2B2"),
        ("4x4x4", "[r] Uw // or u", "x Uw"),
    ] {
        let puzzle: Puzzle = puzzle.parse().unwrap();
        assert_eq!(puzzle.state(written).unwrap(), puzzle.state(meant).unwrap(), "{written}");
    }
}

#[test]
fn pieces_are_read_in_reid_s_order() {
    let solved = "UF UR UB UL DF DR DB DL FR FL BR BL UFR URB UBL ULF DRF DFL DLB DBR";
    let after_u = "UR UB UL UF DF DR DB DL FR FL BR BL URB UBL ULF UFR DRF DFL DLB DBR";
    let after_f = "LF UR UB UL RF DR DB DL FU FD BR BL LFU URB UBL LDF RUF RFD DLB DBR";
    for (pieces, moves) in [(solved, ""), (after_u, "U"), (after_f, "F")] {
        for text in
            [pieces.to_lowercase(), pieces.replace(' ', ", "), format!("{pieces} U L F R B D")]
        {
            assert_eq!(stickers(&text), stickers(moves));
        }
    }
    read(format!("{solved}\n{after_f}\n")).gives(&[solved, after_f]);
    assert!(refusal("3x3x3", &solved[3..]).contains("a cube lists what is at UF UR"));
    assert!(refusal("4x4x4", solved).contains("may be pieces or moves"));
    let corners = solved[36..].parse::<permafrost::cube::Cube>().unwrap_err();
    assert!(corners.to_string().contains("may be pieces or moves"), "{corners}");
}

#[test]
fn two_readings_are_refused_with_both() {
    for (puzzle, text, words) in [
        ("3x3x3", "(DF DR DB)", "cycles of pieces or moves"),
        ("3x3x3", "(URF+) (ubr)-", "cycles of pieces or moves"),
        ("3x3x3", "(F R) x2", "write `(R U)2`, and for the rotation `x2'`"),
        ("5x5x5", "Fw l2", "write `2R` for the slice, or `Rw` for both layers"),
        ("6x6x6", "M", "`3-4Lw`, or all the inner ones, `2-5Lw`"),
        ("4x4x4", "F1D3B2", "add a space"),
    ] {
        assert!(refusal(puzzle, text).contains(words), "{}", refusal(puzzle, text));
    }
    read("E1 R U\nE2: [R, U]\nD: [R, U]\n").gives(&["!`E1.` or `E`", "!`E2.` or", "D: [R, U]"]);
}

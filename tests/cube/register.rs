//! The commands that act on the register.

use serde_json::json;

use crate::*;

#[test]
fn the_register_is_read_back_after_each_command() {
    let solved = "UUUURRRRFFFFDDDDLLLLBBBB";
    let after_r = "UFUFRRRRFDFDDBDBLLLLUBUB";
    let cases: [(&str, &[&str], &str); 7] = [
        ("sim", &["move", "U x2 D' y F B' R"], after_r),
        ("sim", &["load", REFERENCE], REFERENCE),
        ("sim", &["reset"], solved),
        ("cpu", &["show"], solved),
        ("cpu", &["move", "R"], after_r),
        ("cpu", &["move", "L"], after_r),
        ("cpu", &["load", "GGGGOOOOWWWWBBBBRRRRYYYY"], solved),
    ];
    for (device, args, facelets) in cases {
        let record = support::record(&[&["cube", "--device", device], args].concat());
        let done = facelets == solved;
        let expected = json!({"facelets": facelets, "done": done, "device": device});
        assert_eq!(record, expected, "{args:?}");
    }
}

#[test]
fn both_spellings_of_move_agree() {
    for moves in ["R U2 F'", "U x2 D' Y F B' R", "R L"] {
        let short = support::record(&["cube", "move", moves]);
        let general = support::record(&["move", "2x2x2", moves, "--device=cpu"]);
        assert_eq!(short["facelets"], general["stickers"], "{moves}");
    }
    for command in [["cube", "move"], ["move", "2x2x2"]] {
        let lower_case = support::run(&[&command[..], &["r u"]].concat());
        lower_case.assert_failure(2, "`r` turns two layers");
    }
}

#[test]
fn with_no_input_the_register_is_solved() {
    let answer = support::record(&solve_args("sim", &[]));
    assert_eq!((&answer["length"], &answer["device"]), (&json!(0), &json!("sim")));
}

#[test]
fn a_piped_net_is_plain() {
    let net = support::run(&["cube", "move", "R", "--device=cpu"]).stdout;
    let lines: Vec<&str> = net.lines().collect();
    assert_eq!(lines[1], "       | U  F |");
    assert_eq!(lines[4], "| L  L | F  D | R  R | U  B |");
}

//! Inputs that break other solvers, one of each kind.

use crate::*;

#[test]
fn the_reference_cube_gives_its_only_solution_on_every_device() {
    for device in ["cpu", "sim"] {
        let answer = support::record(&solve_args(device, &[REFERENCE]));
        assert_eq!(answer["moves"], REFERENCE_SOLUTION);
        assert_eq!(answer["length"], 9);
        assert_eq!(answer["device"], device);
        assert_eq!(answer["cycles"].is_number(), device == "sim");
    }
}

#[test]
fn text_output_is_the_moves_alone() {
    let run = try_solve(&["R", "U"]);
    assert_eq!((&*run.stdout, &*run.stderr), ("U' R'\n", "2 moves (cpu)\n"));
}

#[test]
fn a_solved_cube_gets_no_moves() {
    for cube in ["UUUURRRRFFFFDDDDLLLLBBBB", "FFFFLLLLUUUUBBBBRRRRDDDD", "R L'", ""] {
        let answer = solve(&[cube]);
        assert_eq!((&answer["moves"], &answer["length"]), (&"".into(), &0.into()));
    }
}

#[test]
fn any_colours_and_any_face_order_will_do() {
    let cubes: [&[&str]; 5] = [
        &["UUFFUDRRRRFBBDBDFBLLLLUD"],
        &["WWGGWBRRRRGYYBYBGYOOOOWB"],
        &["wwgg", "wbrr", "rrgy", "ybyb", "gyoo", "oowb"],
        &["UUFFFDLLRRFDUBRRLLUBDBDB", "--order", "ULFRBD"],
        &["--facelets", "U U F F U B R R R R F D D B D B F D L L L L U B"],
    ];
    for args in cubes {
        assert_eq!(solve(args)["moves"], "U' R'", "{args:?}");
    }
}

#[test]
fn an_impossible_cube_gets_its_reason_before_any_device_is_opened() {
    let cases = [
        ("UUUFURRRFRFFDDDDLLLLBBBB", 1, "a corner is twisted"),
        ("UUUUFRRRFRFFDDDDLLLLBBBB", 2, "URF corner (UFR) is mirrored"),
        ("UUUUURRRRFFFFDDDDLLLLBBB", 2, "5 of U and 3 of B"),
        ("UUFFFDLLRRFDUBRRLLUBDBDB", 2, "use --order ULFRBD"),
        ("R U\nF (U/U')", 2, "line 2, column 5: unexpected `/`"),
        ("((R U)1000)1000", 2, "more than 1000000 moves"),
        (&"(".repeat(101), 2, "at most 100 deep"),
    ];
    for (cube, code, words) in cases {
        support::run(&solve_args("./no-such-port", &[cube])).assert_failure(code, words);
    }
}

#[test]
fn pasted_primes_are_primes() {
    let pasted = "R’ U’ R U’ F U’ R’ U’ R U F’";
    assert_eq!(solve(&[pasted])["length"], 10);
    assert_eq!(solve(&[pasted, "--metric", "qtm"])["length"], 11);
    assert_eq!(solve(&["F'2"])["moves"], "F2");
}

#[test]
fn the_solution_fits_the_cube_as_held_after_the_scramble() {
    let scramble = "(U) x L2 [D, B'] y' R z2 D";
    assert_eq!(after(scramble, &solve(&[scramble])["moves"]), Cube::SOLVED);
    assert_eq!(solve(&["R y"])["moves"], "F'");
}

#[test]
fn completions_and_man_pages_know_the_options() {
    let script = support::run(&["completions", "bash"]);
    assert!(script.stdout.contains("--slack"), "{script:?}");
    let page = support::run(&["man", "cube", "solve"]);
    assert!(page.stdout.contains("slack"), "{page:?}");
    support::run(&["man", "cube", "melt"]).assert_failure(2, "no command `melt`");
}

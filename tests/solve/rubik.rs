//! The whole 3x3x3.

use std::fs;

use itertools::Itertools;

use super::model::Cube;
use super::support::{command, finish, record, records, run, run_with_input};
use super::{FACES, played, text};

const SCRAMBLE: &str = "D2 F' R U2 B L' D F2 R' B2 U L2 F D' R2 B' U' L F2 D R' U2 B";

fn length(answer: &serde_json::Value) -> u64 {
    answer["length"].as_u64().unwrap()
}

fn stickers(scramble: &str) -> String {
    let mut cube = Cube::solved(3, FACES);
    cube.play(scramble);
    cube.stickers()
}

#[test]
fn random_states_are_made_and_solved_in_20_face_turns() {
    let make =
        |command: &[&str]| records(&[command, &["3x3x3", "--count", "6", "--seed", "1"]].concat());
    let made = [make(&["scramble"]), make(&["group", "scramble"])].concat();
    let scrambles = made.iter().map(|made| text(made, "scramble")).collect_vec();
    assert!(scrambles.iter().all(|moves| (15..=20).contains(&moves.split(' ').count())));

    let answers =
        run_with_input(&["solve", "3x3x3", "--file", "-", "--json"], scrambles.join("\n"));
    for (scramble, answer) in scrambles.iter().zip_eq(answers.records()) {
        assert!(played(3, scramble, &answer).is_solved());
        assert!(length(&answer) <= 20 && answer["optimal"] == false);
    }
}

#[test]
fn the_answer_is_for_the_cube_as_then_held() {
    let scramble = format!("{SCRAMBLE} M Rw E'");
    let answer = record(&["solve", "3x3x3", &scramble]);
    assert!(played(3, &scramble, &answer).is_solved());
    assert!(text(&answer, "moves").split(' ').all(|turn| turn.starts_with(FACES)));
    assert_eq!(record(&["solve", "3x3x3", &stickers(&scramble)])["moves"], answer["moves"]);
}

#[test]
fn five_faces_quarter_turns_and_patterns() {
    let five = record(&["solve", "3x3x3", SCRAMBLE, "--moves", "RLFBD"]);
    assert!(played(3, SCRAMBLE, &five).is_solved());
    assert!(!text(&five, "moves").contains('U') && length(&five) <= 24);

    let quarters = record(&["solve", "3x3x3", SCRAMBLE, "--metric", "qtm"]);
    let moves = text(&quarters, "moves");
    assert!(played(3, SCRAMBLE, &quarters).is_solved() && length(&quarters) <= 28);
    assert_eq!(length(&quarters) as usize, moves.split(' ').count() + moves.matches('2').count());

    let pattern = "F L F U' R U F2 L2 U' L' B D' B' L2 U";
    let reached = record(&["solve", "3x3x3", SCRAMBLE, "--to", pattern]);
    assert_eq!(played(3, SCRAMBLE, &reached).stickers(), stickers(pattern));
    assert!(length(&reached) <= 20);
}

#[test]
fn free_turns_do_not_cost_a_far_cube_its_short_answer() {
    let answer = record(&["solve", "3x3x3", SCRAMBLE, "--auf"]);
    assert!(played(3, SCRAMBLE, &answer).is_solved() && length(&answer) <= 20);
    let near = record(&["solve", "3x3x3", "U R F U2", "--auf"]);
    assert!(length(&near) == 2 && near["optimal"] == true);
}

#[test]
fn a_limit_says_whether_there_is_no_answer_or_none_was_found() {
    let solve = |options: &[&str]| run(&[&["solve", "3x3x3", SCRAMBLE], options].concat());
    solve(&["--max-length", "9"]).assert_failure(1, "no solution has at most 9 moves");
    solve(&["--max-length", "15", "--time-limit", "0.1"])
        .assert_failure(1, "within the time limit");
    solve(&["--optimal", "--time-limit", "0.1"])
        .assert_failure(1, "no solution was proved shortest");
    let near = record(&["solve", "3x3x3", "R U2 F' L D B2 R' F"]);
    assert!(length(&near) == 8 && near["optimal"] == true);
}

#[test]
fn an_impossible_cube_gets_its_cause() {
    // Stickers 7 and 19 are the UF edge's, and 5 and 10 the UR edge's.
    for (swaps, cause) in
        [(&[(7, 19)][..], "flipped"), (&[(19, 10)], "swapped"), (&[(8, 9), (9, 20)], "twisted")]
    {
        let mut letters = stickers("").into_bytes();
        swaps.iter().for_each(|&(a, b)| letters.swap(a, b));
        run(&["solve", "3x3x3", str::from_utf8(&letters).unwrap()]).assert_failure(1, cause);
    }
}

#[test]
fn a_damaged_cache_is_made_again_and_none_is_needed() {
    let folder = tempfile::tempdir().unwrap();
    let solve = |cache: &std::path::Path| {
        let mut command = command();
        command.env("PERMAFROST_CACHE", cache).args(["solve", "3x3x3", SCRAMBLE, "--json"]);
        let run = finish(command, "");
        assert_eq!((run.code, &*run.stderr), (0, ""));
        run.stdout
    };
    let first = solve(folder.path());
    let files = fs::read_dir(folder.path().join("two-phase")).unwrap();
    let file = files.exactly_one().ok().unwrap().unwrap().path();
    let whole = fs::read(&file).unwrap();
    let mut damaged = whole.clone();
    damaged[whole.len() / 2..][..4096].fill(0);
    fs::write(&file, damaged).unwrap();
    assert_eq!(solve(folder.path()), first);
    assert!(fs::read(&file).unwrap() == whole);
    // No folder can be made beneath a file.
    assert_eq!(solve(&file), first);
}

#[test]
fn a_solution_is_drawn_in_its_owners_colours() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("steps.svg");
    let drawn = run(&["solve", "3x3x3", "x2 R D'", "--svg", path.to_str().unwrap()]);
    assert!(drawn.stdout.starts_with("D R'\n"), "{drawn:?}");
    let svg = fs::read_to_string(path).unwrap();
    assert!(["1. D", "2. R", "solved"].iter().all(|caption| svg.contains(caption)));
    assert_eq!(svg.matches("<path").count(), 2);
    // The last panel shows the yellow face on top and in the net, and the white one in the net alone.
    let last = svg.rsplit("solved").next().unwrap();
    assert_eq!(["#ffd91a", "#ffffff"].map(|paint| last.matches(paint).count()), [18, 9]);
    run(&["solve", "skewb", "R", "--svg", "unused.svg"]).assert_failure(2, "only a cube");
}

#[test]
fn a_single_cubes_text_ends_with_a_link() {
    let link = |args: &[&str]| {
        let printed = run(&[&["solve", "3x3x3"], args].concat()).stdout;
        printed.lines().last().unwrap().split_once("twizzle.net/edit/?").unwrap().1.to_owned()
    };
    let expected = "puzzle=3x3x3&setup-alg=R+U%27&alg=U+R%27";
    assert_eq!(link(&["R U’"]), expected);
    assert_eq!(link(&[&stickers("R U'")]), expected);
    assert_eq!(link(&[&stickers("R U'"), "--to", "R"]), "puzzle=3x3x3&setup-alg=R+U%27&alg=U");
    assert!(!run(&["solve", "skewb", "R"]).stdout.contains("twizzle"));
}

#[cfg(unix)]
#[test]
fn a_peer_of_either_kind_is_timed_and_checked() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let peer = folder.path().join("peer");
    let bench = |puzzle: &str, arguments: &str, spoiler: &str| {
        let ours = env!("CARGO_BIN_EXE_permafrost");
        let script = format!(
            "#!/bin/sh\n'{ours}' solve {arguments} --file - | sed 's| //.*||; {spoiler}'\n"
        );
        fs::write(&peer, script).unwrap();
        fs::set_permissions(&peer, fs::Permissions::from_mode(0o755)).unwrap();
        let line = format!("bench --device cpu --count 4 --json --puzzle {puzzle} --peer");
        run(&line.split(' ').chain(peer.to_str()).collect_vec())
    };
    // twsearch's last argument is the definition.
    for (puzzle, arguments) in [("3x3x3", "3x3x3 --max-length $1"), ("skewb", "$8")] {
        let figures = &bench(puzzle, arguments, "").records()[0];
        assert!(figures["peer"]["count"] == 4 && figures["peer"]["ratio"].as_f64() > Some(0.0));
        bench(puzzle, arguments, "2s/$/ R/").assert_failure(3, "state 2, the peer gave");
    }
    bench("3x3x3", "3x3x3", "s/$/ R2 R2 R2 R2 R2 R2/").assert_failure(3, "too many");
    bench("skewb", "$8", "s/$/ R R R/")
        .assert_failure(0, "4 of the peer's answers are not shortest");
}

#[test]
fn the_bench_gives_each_family_its_worst_case() {
    let line = "bench --device cpu --puzzle 3x3x3 --count 3";
    let figures = record(&line.split(' ').collect_vec());
    let families = figures["families"].as_array().unwrap();
    let names = families.iter().map(|family| text(family, "name")).collect_vec();
    assert_eq!(names, ["random", "last-layer", "pll", "phase-2", "symmetric"]);
    for family in families {
        assert!(family["count"] == 3 && family["worst_length"].as_u64().unwrap() <= 20);
        assert!(family["worst_ms"].as_f64() >= family["mean_ms"].as_f64());
    }
    // The checkerboard takes 6 turns, and both patterns of spots 8.
    assert_eq!(families[4]["worst_length"], 8);
}

#[test]
fn the_axial_metric_counts_opposite_faces_once_or_is_refused() {
    let solve = |scramble| record(&["solve", "3x3x3", &stickers(scramble), "--metric", "axial"]);
    let near = solve("R L2 U' D F");
    assert!(length(&near) == 3 && near["optimal"] == true);
    let answer = solve(SCRAMBLE);
    assert!(played(3, SCRAMBLE, &answer).is_solved() && length(&answer) <= 16);
    let axis = |turn: &str| "URFDLB".find(&turn[..1]).unwrap() % 3;
    let steps = text(&answer, "moves").split(' ').map(axis).dedup().count();
    assert_eq!(length(&answer), steps as u64);

    for line in
        ["3x3x3 R --moves RUL", "3x3x3 R --goal cross", "3x3x3 R --all", "4x4x4 R", "skewb R"]
    {
        let line = format!("solve {line} --metric axial");
        run(&line.split(' ').collect_vec()).assert_failure(2, "axial");
    }
}

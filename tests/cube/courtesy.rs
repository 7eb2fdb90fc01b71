//! Nothing is lost, and nothing goes unexplained.

use std::fs;

use serde_json::json;

use crate::support::{command, finish, record, run};

#[test]
fn no_output_overwrites_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let (list, link) = (folder.path().join("k.txt"), folder.path().join("link.txt"));
    fs::write(&list, "R U\n").unwrap();
    fs::hard_link(&list, &link).unwrap();
    let (list, link) = (list.to_str().unwrap(), link.to_str().unwrap());

    run(&["cube", "solve", "--file", list, "--vcd", list]).assert_failure(2, "an input");
    run(&["--vcd", link, "lights", "solve", "--file", list]).assert_failure(2, "an input");
    let fresh = folder.path().join("both").display().to_string();
    run(&["cube", "solve", "R", "--svg", &fresh, "--vcd", &fresh])
        .assert_failure(2, "another output");
    let mut redirected = command();
    redirected.args(["line", "solve", "--file", "-", "--vcd", list]);
    let status = redirected.stdin(fs::File::open(list).unwrap()).output().unwrap().status;
    assert_eq!(status.code(), Some(2));
    assert_eq!(fs::read_to_string(list).unwrap(), "R U\n");
}

#[test]
fn an_answer_names_its_puzzle() {
    assert_eq!(record(&["cube", "solve", "R U", "--device", "cpu"])["input"], "R U");
    let mut piped = command();
    piped.args(["cube", "solve", "--file", "-", "--json", "--device", "cpu"]);
    let answer = finish(piped, "Homework\n1. F2\n").records().remove(0);
    assert_eq!((&answer["input"], &answer["line"]), (&json!("F2"), &json!(2)));
}

#[test]
fn a_pattern_of_one_face_points_to_the_goal() {
    let to = |pattern| run(&["cube", "solve", "R U F", "--device", "cpu", "--to", pattern]).stderr;
    assert!(to("UUUU ???? ???? ???? ???? ????").contains("use --goal face"));
    assert!(!to("UUUU ???? ???? DDDD ???? ????").contains("--goal"));
}

#[test]
fn slow_work_on_sim_says_so_at_the_start() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    let dark_15 = vec!["0".repeat(15); 15].join("/");
    for args in [
        &["cube", "move", "(R U)500000"][..],
        &["cube", "solve", "R U2 F' R2 U F2 R' U R2 F U'", "--slack", "2"],
        &["lights", "solve", &dark_15, "--mode", "row-column"],
    ] {
        let mut slow = command().args(args).stderr(Stdio::piped()).spawn().unwrap();
        let first = BufReader::new(slow.stderr.take().unwrap()).lines().next().unwrap().unwrap();
        slow.kill().and_then(|()| slow.wait()).unwrap();
        assert!(first.contains("slow on sim") && first.contains("--device cpu"), "{first}");
    }
    assert!(!run(&["cube", "solve", "R U"]).stderr.contains("slow"));
}

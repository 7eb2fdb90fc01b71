//! `scan`, and scans in `solve --file`.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::{Run, run_with_input};
use crate::*;

fn run(command: &str, file: impl ToString) -> Run {
    run_with_input(
        &command.split(' ').chain(["--json", "--file=-"]).collect_vec(),
        file.to_string(),
    )
}

/// The readings with their faces in the order ULFRBD.
fn reordered(rgb: &[[u8; 3]]) -> Vec<[u8; 3]> {
    [0, 4, 2, 1, 5, 3].map(|face| rgb.chunks(rgb.len() / 6).nth(face).unwrap()).concat()
}

#[test]
fn every_form_of_scan_gives_the_cube_and_its_solution() {
    for puzzle in ["3x3x3", "2x2x2"] {
        let (stickers, rgb) = scan_of(puzzle, "R U'");
        let numbered = Value::from_iter(
            (1..).map(|n: usize| n.to_string()).zip(reordered(&rgb).iter().map(|it| json!(it))),
        );
        for (options, file) in [
            ("", json!({"rgb": rgb}).to_string()),
            ("", format!("{:#}", json!([{"take": 1, "rgb": rgb}]))),
            ("", json!(rgb).to_string()),
            ("", numbered.to_string()),
            ("", format!("{numbered:#}")),
            (" --order=ULFRBD", json!({"rgb": reordered(&rgb)}).to_string()),
        ] {
            let scanned = run(&format!("scan{options}"), &file);
            assert_eq!(scanned.records()[0]["facelets"], stickers, "{scanned:?}");
            assert!(scanned.records()[0]["confidence"].as_f64().unwrap() > 0.99);
            if puzzle == "2x2x2" || file.starts_with("{\"1\"") {
                let solved = run(&format!("solve {puzzle}{options}"), &file);
                assert_eq!(solved.records()[0]["moves"], "U R'", "{solved:?}");
            }
        }
    }
}

#[test]
fn a_doubtful_scan_exits_with_1_and_a_malformed_one_with_2() {
    let (dark, good) = (json!({"rgb": vec![[9; 3]; 24]}), json!({"rgb": scan_of("2x2x2", "F").1}));
    for command in ["scan", "solve 2x2x2"] {
        let run = run(command, format!("{dark}\n{good}\n"));
        let records = run.records();
        assert_eq!((run.code, &records[0]["doubtful"][0]), (1, &json!("U1")), "{run:?}");
        assert_eq!((records[1].get("error"), &records[1]["line"]), (None, &json!(2)));
    }
    run("scan", json!({"rgb": vec![[9; 3]; 53]})).assert_failure(2, "but this has 53");
    run("scan", json!({"rgb": [[1, 2, 3], [1, 256, 3]]}))
        .assert_failure(2, "reading 2 is not three");
    run("scan", json!({"colours": "none"})).assert_failure(2, "no text is under `rgb`");
}

#[test]
fn calibration_takes_stickers_or_scrambles_and_checks_them() {
    let known = tempfile::NamedTempFile::new().unwrap();
    let with = |command: &str, scans: &[Value]| {
        std::fs::write(&known, scans.iter().join("\n")).unwrap();
        let option = format!("--calibration={}", known.path().display());
        let words = command.split(' ').chain(["--json", "--file=-", &option]).collect_vec();
        run_with_input(
            &words,
            json!({"scramble": "U", "rgb": scan_of("2x2x2", "F R").1}).to_string(),
        )
    };
    let ((stickers, first), (_, second)) = (scan_of("2x2x2", "U R2"), scan_of("2x2x2", "F' U"));
    let scans =
        [json!({"rgb": first, "facelets": stickers}), json!({"rgb": second, "scramble": "F' U"})];
    assert_eq!(with("scan", &scans).records()[0]["facelets"], scan_of("2x2x2", "F R").0);
    assert_eq!(with("solve 2x2x2", &scans).records()[0]["moves"], "R' F'");
    with("scan", &[json!({"rgb": first, "scramble": "F"})])
        .assert_failure(2, "scan 1: these readings show");
    with("scan", &[json!({"rgb": first})]).assert_failure(2, "needs `facelets` or `scramble`");
    with("scan", &[]).assert_failure(2, "has no scan");
}

#[test]
fn readings_from_0_to_1_are_refused() {
    let fractions = |rgb: &[u8; 3]| rgb.map(|channel| f64::from(channel) / 255.0);
    let rgb = scan_of("3x3x3", "R U'").1.iter().map(fractions).collect_vec();
    run("scan", json!({"rgb": rgb})).assert_failure(2, "from 0 to 255");
}

//! `solve --robot`, `robot` and `bench --robot`.

use std::fs;

use itertools::Itertools;
use serde_json::Value;

use crate::machine::Machine;
use crate::model::Cube;
use crate::support::{record, records, run};
use crate::{ROBOTS, SCRAMBLE, scrambled, words};

/// The answer, and the cube as the robot leaves it.
fn plan(robot: &str, size: usize, scramble: &str, options: &[&str]) -> (Value, Cube) {
    let (mut cube, mut by_moves) = (scrambled(size, scramble), scrambled(size, scramble));
    let (puzzle, stickers) = ([size; 3].iter().join("x"), cube.stickers());
    let answer = record(&[&["solve", &puzzle, &stickers, "--robot", robot], options].concat());
    let names = answer["actions"].as_array().unwrap().iter().map(|name| name.as_str().unwrap());
    let seconds = Machine::of(robot).run(names, &mut cube);
    assert!((seconds - answer["seconds"].as_f64().unwrap()).abs() < 1e-6, "{answer}");
    by_moves.play(answer["moves"].as_str().unwrap());
    assert_eq!(by_moves.stickers(), cube.stickers());
    (answer, cube)
}

#[test]
fn every_built_in_robot_solves_both_cubes() {
    let listed = records(&["robot", "list"]);
    assert!(listed.iter().map(|robot| robot["name"].as_str().unwrap()).eq(ROBOTS));
    // The means of a plain answer's plans are 61.6, 19.8 and 1.18.
    for (robot, most) in ROBOTS.into_iter().zip([58.0, 18.0, 11.0, 1.3, 1.05]) {
        let (answer, cube) = plan(robot, 3, SCRAMBLE, &[]);
        assert!(cube.is_solved() && answer["seconds"].as_f64().unwrap() <= most, "{answer}");
        assert_eq!(answer["device"], "cpu");
        assert!(plan(robot, 2, "R U2 F' R2 U F2 R' U R2 F U'", &[]).1.is_solved());
    }
}

#[test]
fn a_plan_may_end_at_a_2x2x2s_first_face() {
    let (answer, cube) = plan("flip-and-spin", 2, "R U2 F' R2 U F2 R' U", &["--goal", "face"]);
    let has_face = cube.stickers().as_bytes().chunks(4).any(|face| face.iter().all_equal());
    assert!(has_face && !cube.is_solved(), "{answer}");
}

#[test]
fn a_plan_repeats_and_a_near_cube_gets_the_quickest() {
    assert_eq!(plan("six-motors", 3, SCRAMBLE, &[]).0, plan("six-motors", 3, SCRAMBLE, &[]).0);
    for size in [2, 3] {
        assert_eq!(plan("flip-and-spin", size, "D", &[]).0["seconds"], 2.0);
        assert_eq!(plan("flip-and-spin", size, "y", &[]).0["seconds"], 0.0);
    }
    assert_eq!(plan("six-motors", 3, "R L'", &[]).0["actions"][0], "R'+L");
}

#[test]
fn a_pattern_is_reached_and_the_rotation_shows_it() {
    for (size, pattern) in [(3, "U2 D2 F2 B2 L2 R2"), (3, "R"), (2, "R U")] {
        let (answer, mut cube) = plan("flip-and-spin", size, "F U'", &["--to", pattern]);
        cube.play(answer["rotation"].as_str().unwrap_or_default());
        assert_eq!(cube.stickers(), scrambled(size, pattern).stickers(), "{answer}");
    }
}

#[test]
fn a_file_of_ones_own_is_planned_drawn_and_checked() {
    let folder = tempfile::tempdir().unwrap();
    let [file, picture] =
        ["mine.toml", "plan.svg"].map(|name| folder.path().join(name).display().to_string());
    let manual = include_str!("../../docs/reference/robot-files.md");
    let text = manual
        .split("```")
        .nth(1)
        .unwrap()
        .trim_start_matches("toml\n")
        .replace("\"tilt\"", "\"<tilt>\"");
    fs::write(&file, format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
    let (answer, cube) = plan(&file, 3, "R U2 F'", &["--svg", &picture]);
    assert!(cube.is_solved());
    let drawn = fs::read_to_string(&picture).unwrap();
    assert_eq!(drawn.matches("<text").count(), answer["actions"].as_array().unwrap().len() + 1);
    assert!(drawn.contains("&lt;tilt&gt;") && !drawn.contains("<tilt>"));

    for (from, to, cause) in [
        ("seconds = 0.4", "seconds = -0.4", "line 7: the time is negative"),
        ("cube = \"x\"", "cube = \"x2\"", "cannot solve every cube"),
    ] {
        fs::write(&file, text.replace(from, to)).unwrap();
        run(&["solve", "3x3x3", "R", "--robot", &file]).assert_failure(2, cause);
    }
}

#[test]
fn what_a_plan_cannot_keep_is_refused() {
    for (line, cause) in [
        ("solve 3x3x3 R --robot seven-motors", "one of flip-and-spin"),
        ("solve 4x4x4 R --robot six-motors", "2x2x2 or the 3x3x3"),
        ("solve 3x3x3 R --robot six-motors --moves RU", "a choice of moves"),
        ("solve 3x3x3 R --robot six-motors --optimal", "a proof"),
    ] {
        run(&words(line)).assert_failure(2, cause);
    }
}

#[test]
fn the_bench_gives_the_mean_of_its_plans() {
    let figures = record(&words("bench --device cpu --robot six-motors --count 4"));
    let [mean, worst] = ["mean_seconds", "worst_seconds"].map(|key| figures[key].as_f64().unwrap());
    assert!(figures["count"] == 4 && 0.8 < mean && mean <= worst && worst < 1.15, "{figures}");
}

//! The cache, when its files are not what a run left there.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::support::{command, finish};

/// Two puzzles with one layout, whose tables differ.
fn definition(second_move: &str) -> String {
    let block = |heading: &str, pieces: &str| format!("{heading}\nP\n{pieces}\nEnd\n");
    let blocks =
        [block("Solved", "1 2 3 4"), block("Move A", "2 3 4 1"), block("Move B", second_move)];
    format!("Set P 4 1\n{}", blocks.concat())
}

/// Solves on a simulated chip. Gives the answer, and any plan that this adds to the cache.
fn compile(folder: &Path, second_move: &str) -> (String, Option<PathBuf>) {
    let plans = || {
        Vec::from_iter(
            fs::read_dir(folder.join("plans"))
                .into_iter()
                .flatten()
                .flatten()
                .map(|file| file.path()),
        )
    };
    let (path, before) = (folder.join("puzzle.tws"), plans());
    fs::write(&path, definition(second_move)).unwrap();
    let mut command = command();
    command
        .env("PERMAFROST_CACHE", folder)
        .args(["solve", "--device", "sim"])
        .arg(&path)
        .arg("A B");
    let run = finish(command, "");
    assert_eq!(run.code, 0, "{run:?}");
    (run.stdout, plans().into_iter().find(|plan| !before.contains(plan)))
}

#[test]
fn a_plan_of_another_puzzle_is_made_again_and_a_dead_run_s_draft_is_removed() {
    let folder = tempfile::tempdir().unwrap();
    let (answer, plan) = compile(folder.path(), "2 1 3 4");
    let (plan, other) = (plan.unwrap(), compile(folder.path(), "1 3 2 4").1.unwrap());
    let right = fs::read(&plan).unwrap();
    fs::copy(&other, &plan).unwrap();

    let [dead, living] = ["4001", "4002"].map(|process| other.with_extension(process));
    fs::write(&dead, "half of a plan").unwrap();
    let writer = File::create(&living).unwrap();
    writer.lock().unwrap();

    assert_eq!(compile(folder.path(), "2 1 3 4").0, answer);
    assert!(fs::read(&plan).unwrap() == right);
    assert_eq!((dead.exists(), living.exists()), (false, true));
}

//! In a `console` block, a line that begins with `$ ` is a command. The lines after it are all that
//! it prints, on stdout and stderr, and `...` stands for any lines.
//!
//! The commands of one page run in order, in a folder that starts with nothing but `examples/`.

use std::path::Path;
use std::process::Command;
use std::{env, os};

use itertools::Itertools;

use crate::{ROOT, lines, pages, support};

/// Each command of a page, and the lines that it should print.
fn transcripts(page: &str) -> Vec<(&str, Vec<&str>)> {
    let mut found: Vec<(&str, Vec<&str>)> = Vec::new();
    for (_, line) in lines(page).filter(|(block, _)| *block == Some("console")) {
        match line.strip_prefix("$ ") {
            Some(command) => found.push((command, Vec::new())),
            None => found.last_mut().expect("a transcript begins with a command").1.push(line),
        }
    }
    found
}

fn run(line: &str, folder: &Path) -> String {
    let ours = support::command();
    let programs = Path::new(ours.get_program()).parent().unwrap().display();
    let mut shell = Command::new("sh");
    for (name, value) in ours.get_envs() {
        match value {
            Some(value) => shell.env(name, value),
            None => shell.env_remove(name),
        };
    }
    shell.env("PATH", format!("{programs}:{}", env::var("PATH").unwrap()));
    shell.args(["-c", &format!("exec 2>&1\n{line}")]).current_dir(folder);
    support::finish(shell, "").stdout
}

fn agree(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        (["...", rest @ ..], _) => (0..=printed.len()).any(|skip| agree(rest, &printed[skip..])),
        ([a, shown @ ..], [b, printed @ ..]) => {
            a.trim_end() == b.trim_end() && agree(shown, printed)
        }
        _ => shown.is_empty() && printed.is_empty(),
    }
}

#[test]
fn every_transcript_is_what_its_commands_print() {
    let (mut checked, mut stale) = (0, Vec::new());
    for (path, page) in pages() {
        let folder = tempfile::tempdir().unwrap();
        os::unix::fs::symlink(Path::new(ROOT).join("examples"), folder.path().join("examples"))
            .unwrap();
        for (command, shown) in transcripts(&page) {
            // What installs a program or outlives its line belongs in an `sh` block.
            assert!(
                !command.starts_with("cargo ") && !command.ends_with('&'),
                "{path:?}: {command}"
            );
            let printed = run(command, folder.path());
            if !agree(&shown, &printed.lines().collect_vec()) {
                stale.push(format!("{}\n$ {command}\n{printed}", path.display()));
            }
            checked += 1;
        }
    }
    assert!(checked > 10 && stale.is_empty(), "these print otherwise:\n\n{}", stale.join("\n"));
}

#[test]
fn a_line_too_many_or_too_few_is_noticed() {
    assert!(agree(&["a", "...", "d"], &["a", "b", "c", "d"]));
    assert!(!agree(&["a", "...", "c"], &["a", "b", "c", "d"]));
    assert!(!agree(&["a"], &["a", "b"]) && !agree(&["a", "b"], &["a"]));
}

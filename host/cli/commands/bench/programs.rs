//! Times whole programs, from start to exit, on a file of scrambles: ours, and twsearch.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use permafrost_puzzles::cube::{Cube, MOVABLE, Solution, Turn, solves, spell_out};
use tempfile::TempDir;

use super::Cases;
use crate::cli::{failure::bad_input, progress::Progress};

const SCRAMBLES: &str = "scrambles.txt";
const DEFINITION: &str = "2x2x2.tws";

/// The peer's path, made absolute. A bare name is left for a search of PATH.
pub fn find_peer(path: &Path) -> Result<PathBuf> {
    let on_path = std::env::var_os("PATH").unwrap_or_default();
    let folders = std::env::split_paths(&on_path).filter(|_| path.components().count() == 1);
    let mut candidates = [path.to_owned()].into_iter().chain(folders.map(|f| f.join(path)));
    let found = candidates.find(|candidate| candidate.is_file());
    let missing = || {
        bad_input(format!(
            "there is no program {}; --peer takes the path of twsearch",
            path.display()
        ))
    };
    Ok(std::path::absolute(found.ok_or_else(missing)?)?)
}

/// A file with a scramble for each case.
pub struct Scrambles<'a> {
    cases: &'a Cases,
    folder: TempDir,
}

impl<'a> Scrambles<'a> {
    pub fn write(cases: &'a Cases) -> Result<Self> {
        let line = |solution: &Solution| {
            let undone = solution.iter().rev().map(|turn| turn.inverse()).collect_vec();
            // The solved cube needs a scramble too: a blank line would get no answer.
            let turns = if undone.is_empty() { &[Turn::ALL[1]; 2][..] } else { &undone };
            spell_out(turns) + "\n"
        };
        let folder = tempfile::tempdir()?;
        let text: String = cases.solutions.iter().map(line).collect();
        fs::write(folder.path().join(SCRAMBLES), text).context("cannot write the scrambles")?;
        Ok(Scrambles { cases, folder })
    }

    pub fn time_permafrost(&self) -> Result<Duration> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["cube", "solve", "--device", "cpu", "--threads", "1", "--file", "-"]);
        self.time("permafrost", command)
    }

    pub fn time_twsearch(&self, program: &Path) -> Result<Duration> {
        fs::write(self.folder.path().join(DEFINITION), definition())?;
        let mut command = Command::new(program);
        command.args(["--quiet", "-t", "1", "-M", "256", "--nowrite", "-s", DEFINITION]);
        self.time("the peer", command)
    }

    fn time(&self, name: &str, mut command: Command) -> Result<Duration> {
        let _running = Progress::spinner(format!("timing {name}"));
        let answers = self.folder.path().join("answers.txt");
        command
            .current_dir(&self.folder)
            .stdin(File::open(self.folder.path().join(SCRAMBLES))?)
            .stdout(File::create(&answers)?);
        let started = Instant::now();
        let ended = command.output().with_context(|| format!("cannot run {name}"))?;
        let time = started.elapsed();

        let complaint = String::from_utf8_lossy(&ended.stderr);
        let complaint = complaint.lines().next().unwrap_or_default();
        ensure!(ended.status.success(), "{name} failed ({}) {complaint}", ended.status);
        self.check(name, &String::from_utf8_lossy(&fs::read(answers)?))?;
        Ok(time)
    }

    /// An answer is a line of nothing but turns. Whatever else a program says is passed over.
    fn check(&self, name: &str, printed: &str) -> Result<()> {
        let turn = |word| Turn::ALL.into_iter().find(|turn| turn.name() == word);
        let turns = |line| str::split_whitespace(line).map(turn).collect::<Option<Vec<Turn>>>();
        let mut answers = printed.lines().filter_map(turns).filter(|turns| !turns.is_empty());
        let unsolved =
            self.cases.cubes.iter().enumerate().filter(|(_, cube)| **cube != Cube::SOLVED);
        for (index, cube) in unsolved {
            let answer = answers.next().with_context(|| {
                format!("{name} gave no answer for scramble {}; is it twsearch?", index + 1)
            })?;
            ensure!(
                solves(&answer, cube),
                "{name} gave {}, which does not solve {}",
                spell_out(&answer),
                cube.facelets()
            );
            self.cases.check_length(index, answer.len(), name)?;
        }
        Ok(())
    }
}

/// The cube in twsearch's format, which counts pieces from 1 and lists twists by piece.
fn definition() -> String {
    let block = |heading: &str, cube: Cube| {
        let corners = cube.corners();
        let pieces = corners.iter().map(|corner| corner.piece + 1).join(" ");
        let by_piece = corners.iter().sorted_by_key(|corner| corner.piece);
        let twists = by_piece.map(|corner| corner.twist).join(" ");
        format!("{heading}\nCORNER\n{pieces}\n{twists}\nEnd\n")
    };
    let clockwise = Turn::ALL.into_iter().filter(|turn| turn.quarters() == 1);
    let moves =
        clockwise.map(|turn| block(&format!("Move {}", turn.name()), Cube::SOLVED.turned(turn)));
    let solved = block("Solved", Cube::SOLVED);
    format!("Name 2x2x2\nSet CORNER {MOVABLE} 3\n{solved}{}", moves.format(""))
}

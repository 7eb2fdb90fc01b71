//! Times whole programs, from start to exit, on a file of scrambles: ours, and twsearch.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use itertools::Itertools;
use permafrost_puzzles::cube2::{Cube, Solution, Turn, solves, spell_out};
use permafrost_sim::tools::{Tool, Workspace};

use super::cases::Bench;
use super::definition::definition;
use super::timing::Throughput;
use crate::{Error, Puzzle, Watch};

const INPUT: &str = "input.txt";
pub const DEFINITION: &str = "puzzle.tws";
pub const TWSEARCH: [&str; 8] = ["--quiet", "-t", "1", "-M", "256", "--nowrite", "-s", DEFINITION];

/// A program, the files that it finds in its folder, and its standard input.
pub struct Run<'a> {
    pub name: &'static str,
    pub program: &'a Path,
    pub arguments: &'a [&'a str],
    pub files: &'a [(&'a str, &'a str)],
    pub input: &'a str,
}

impl Run<'_> {
    /// How long it takes, and what it prints.
    pub fn time(&self, watch: &Watch) -> Result<(Duration, String), Error> {
        let _task = watch.task(&format!("timing {}", self.name));
        let (mut workspace, program) =
            (Workspace::temporary(watch)?, Bench::find_program(self.program)?);
        for &(name, text) in self.files.iter().chain([&(INPUT, self.input)]) {
            workspace.write(name, text)?;
        }
        let input = File::open(workspace.path(INPUT)).map_err(Error::tool)?;
        let started = Instant::now();
        let printed = workspace.run_as(Tool::new(self.name, self.name), &program, |command| {
            command.args(self.arguments).stdin(input)
        })?;
        Ok((started.elapsed(), printed))
    }
}

impl Bench {
    /// A program's full path. A bare name is looked for here, and then on PATH.
    pub fn find_program(path: &Path) -> Result<PathBuf, Error> {
        let found = which::which(Path::new(".").join(path)).or_else(|_| which::which(path));
        found.map_err(|_| Error::bad_input(format!("there is no program {}", path.display())))
    }

    /// Times the `permafrost` command at `program`, on one core.
    pub fn permafrost(&self, program: &Path, watch: &Watch) -> Result<Throughput, Error> {
        let arguments = "cube solve --device cpu --threads 1 --file -".split(' ').collect_vec();
        self.time("permafrost", program, &arguments, watch)
    }

    /// Times the twsearch at `program`, on one core.
    pub fn twsearch(&self, program: &Path, watch: &Watch) -> Result<Throughput, Error> {
        self.time("twsearch", program, &TWSEARCH, watch)
    }

    fn time(
        &self,
        name: &'static str,
        program: &Path,
        arguments: &[&str],
        watch: &Watch,
    ) -> Result<Throughput, Error> {
        let cube = definition(&Puzzle::open("2x2x2")?.0.for_answers().mechanism());
        let (files, input) =
            (&[(DEFINITION, &*cube)], &self.solutions.iter().map(scramble).join(""));
        let (time, printed) = Run { name, program, arguments, files, input }.time(watch)?;
        self.check(name, &printed).map(|()| Throughput::of(self.cubes.len(), time, None))
    }

    /// An answer is a line of nothing but turns. Whatever else a program says is passed over.
    fn check(&self, name: &str, printed: &str) -> Result<(), Error> {
        let turn = |word| Turn::ALL.into_iter().find(|turn| turn.name() == word);
        let turns = |line| str::split_whitespace(line).map(turn).collect::<Option<Vec<Turn>>>();
        let mut answers = printed.lines().filter_map(turns).filter(|turns| !turns.is_empty());
        for (index, cube) in self.cubes.iter().enumerate().filter(|(_, c)| **c != Cube::SOLVED) {
            let missing =
                || Error::tool(format!("{name} gave no answer for scramble {}", index + 1));
            let answer = answers.next().ok_or_else(missing)?;
            if !solves(&answer, cube) {
                let (answer, cube) = (spell_out(&answer), cube.facelets());
                return Err(Error::tool(format!(
                    "{name} gave {answer}, which does not solve {cube}"
                )));
            }
            self.check_length(index, answer.len(), name)?;
        }
        Ok(())
    }
}

/// The solved cube needs a scramble too: a blank line would get no answer.
fn scramble(solution: &Solution) -> String {
    let undone = solution.iter().rev().map(|turn| turn.inverse()).collect_vec();
    spell_out(if undone.is_empty() { &[Turn::ALL[1]; 2][..] } else { &undone }) + "\n"
}

//! Times whole programs, from start to exit, on a file of scrambles: ours, and twsearch.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Instant;

use itertools::Itertools;
use permafrost_puzzles::cube::{Cube, MOVABLE, Solution, Turn, solves, spell_out};
use permafrost_sim::tools::{Tool, Workspace};

use super::cases::{Bench, Throughput};
use crate::{Error, Watch};

const SCRAMBLES: &str = "scrambles.txt";
const DEFINITION: &str = "2x2x2.tws";

impl Bench {
    /// A program's full path. A bare name is looked for here, and then on PATH.
    pub fn find_program(path: &Path) -> Result<PathBuf, Error> {
        let found = which::which(Path::new(".").join(path)).or_else(|_| which::which(path));
        found.map_err(|_| Error::bad_input(format!("there is no program {}", path.display())))
    }

    /// Times the `permafrost` command at `program`, on one core.
    pub fn permafrost(&self, program: &Path, watch: &Watch) -> Result<Throughput, Error> {
        self.time("permafrost", program, "cube solve --device cpu --threads 1 --file -", watch)
    }

    /// Times the twsearch at `program`, on one core.
    pub fn twsearch(&self, program: &Path, watch: &Watch) -> Result<Throughput, Error> {
        self.time(
            "twsearch",
            program,
            &format!("--quiet -t 1 -M 256 --nowrite -s {DEFINITION}"),
            watch,
        )
    }

    fn time(
        &self,
        name: &'static str,
        program: &Path,
        args: &str,
        watch: &Watch,
    ) -> Result<Throughput, Error> {
        let _task = watch.task(&format!("timing {name}"));
        let (mut workspace, program) =
            (Workspace::temporary(watch)?, Bench::find_program(program)?);
        workspace.write(DEFINITION, definition())?;
        workspace.write(SCRAMBLES, String::from_iter(self.solutions.iter().map(scramble)))?;
        let scrambles = File::open(workspace.path(SCRAMBLES)).map_err(Error::tool)?;
        let started = Instant::now();
        let printed = workspace.run_as(Tool::new(name, name), &program, |command| {
            command.args(args.split(' ')).stdin(scrambles)
        })?;
        let throughput = Throughput::new(self.cubes.len(), started.elapsed(), None);
        self.check(name, &printed).map(|()| throughput)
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

//! Timing whole programs with one thread, from start to exit: ours, and a peer.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use itertools::Itertools;
use permafrost_puzzles::group::Reach;
use permafrost_sim::tools::{Tool, Workspace};

use super::{Bench, Cases, Throughput, definition::definition};
use crate::solve::{Metric, chip::cube3::USUAL_LENGTH};
use crate::{Error, Watch, quote};

const INPUT: &str = "input.txt";
const OUR_DEFINITION: &str = "puzzle";
const THEIR_DEFINITION: &str = "puzzle.tws";
const TWSEARCH: [&str; 8] =
    ["--quiet", "-t", "1", "-M", "256", "--nowrite", "-s", THEIR_DEFINITION];

const USUAL_AXIAL_LENGTH: usize = 16;
const AXES: [[char; 2]; 3] = [['U', 'D'], ['R', 'L'], ['F', 'B']];

/// Of a puzzle with more states than this, few are solved.
const SMALL: u64 = 10_000_000;
const LARGEST: u64 = 10_000_000_000;

impl Bench {
    /// A program's full path. A bare name is looked for here, and then on PATH.
    pub fn find_program(path: &Path) -> Result<PathBuf, Error> {
        let found = which::which(Path::new(".").join(path)).or_else(|_| which::which(path));
        found.map_err(|_| Error::bad_input(format!("there is no program {}", path.display())))
    }

    /// Times the `permafrost` command at `program`. Of the options it is given the moves, the goal,
    /// the axial metric and the greatest length.
    pub fn permafrost(&self, program: &Path, watch: &Watch) -> Result<Throughput, Error> {
        let (cases, options) = (self.cases_for_programs(watch)?, self.search.options());
        // `cube solve` prints bare moves. A million JSON records would take longer than solving.
        let as_json = !self.is_whole_cube(2);
        let puzzle = self.name.as_deref().unwrap_or(OUR_DEFINITION);
        let command = if as_json { ["solve", puzzle] } else { ["cube", "solve"] };
        let chosen = [
            options.moves.as_ref().map(|moves| format!("--moves={moves}")),
            options.goal.map(|goal| format!("--goal={}", goal.name())),
            self.max_length().map(|most| format!("--max-length={most}")),
            self.is_axial().then(|| "--metric=axial".into()),
            as_json.then(|| "--json".into()),
        ];
        let chosen = chosen.iter().flatten().map(String::as_str);
        let rest = "--device cpu --threads 1 --file -".split(' ');
        let arguments = command.into_iter().chain(chosen).chain(rest).collect_vec();
        let run = || self.run("permafrost", program, &arguments, cases, watch);
        if self.max_length().is_some() {
            // This run fills the cache.
            run()?;
        }
        let (time, mut printed) = run()?;
        if as_json {
            let moves = |line| {
                let record: serde_json::Value = serde_json::from_str(line).ok()?;
                Some(record["moves"].as_str()?.to_owned())
            };
            printed = printed.lines().filter_map(moves).join("\n");
        }
        let lengths = self.lengths("permafrost", cases, &printed, self.is_axial())?;
        Ok(Throughput::of(self.our_lengths.get_or_init(|| lengths).len(), time))
    }

    /// Times the peer at `program`, on the same states as [`Bench::permafrost`]. If that has been
    /// timed, their lengths are compared.
    ///
    /// The whole 3x3x3's peer takes the greatest length as its argument, and for each line of URFDLB
    /// stickers prints a line of moves. It counts face turns, so against the axial metric it is
    /// asked for 21. Any other puzzle's is twsearch.
    pub fn peer(&self, program: &Path, watch: &Watch) -> Result<Throughput, Error> {
        let cases = self.cases_for_programs(watch)?;
        let (time, printed) = match self.most_face_turns() {
            Some(most) => self.run("peer", program, &[&most.to_string()], cases, watch)?,
            None => self.run("twsearch", program, &TWSEARCH, cases, watch)?,
        };
        let theirs = self.lengths("the peer", cases, &printed, false)?;
        let ours = self.our_lengths.get().filter(|_| self.max_length().is_none());
        let pairs = || theirs.iter().zip(ours.into_iter().flatten());
        if let Some((index, (theirs, ours))) = pairs().find_position(|(theirs, ours)| theirs < ours)
        {
            return Err(Error::tool(format!(
                "the peer takes {theirs} moves for state {}, but permafrost takes {ours}",
                index + 1
            )));
        }
        // Ours have been replayed, so the fault is the peer's.
        match pairs().filter(|(theirs, ours)| theirs > ours).count() {
            0 => {}
            count => watch.notice(format!("{count} of the peer's answers are not shortest")),
        }
        Ok(Throughput::of(theirs.len(), time))
    }

    /// Set for the whole 3x3x3. Other puzzles' answers are optimal.
    fn max_length(&self) -> Option<usize> {
        let asked = self.search.options().max_length;
        let usual = if self.is_axial() { USUAL_AXIAL_LENGTH } else { USUAL_LENGTH.into() };
        self.is_whole_cube(3).then(|| asked.unwrap_or(usual))
    }

    /// The greatest length for a program that counts face turns.
    fn most_face_turns(&self) -> Option<usize> {
        self.max_length().map(|most| if self.is_axial() { USUAL_LENGTH.into() } else { most })
    }

    fn is_axial(&self) -> bool {
        self.is_whole_cube(3) && self.search.options().metric == Metric::Axial
    }

    fn cases_for_programs(&self, watch: &Watch) -> Result<&Cases, Error> {
        if let Some(cases) = self.for_programs.get() {
            return Ok(cases);
        }
        let (puzzle, seed) = (self.search.puzzle(), self.seed);
        let (_task, count) = (watch.task("drawing states"), |usual| self.count.unwrap_or(usual));
        let size = Reach::new(&puzzle.0, (&crate::Watch::default()).into())?.count();
        let cases = if self.is_whole_cube(3) {
            Cases::stickers(puzzle, count(5_000), seed)
        } else if self.search.options().max_length.is_some() || size > LARGEST.into() {
            return Err(Error::bad_input(
                "only the whole 3x3x3 is timed to a length; other puzzles are timed on optimal \
                 answers, and may have at most 10^10 states",
            ));
        } else if self.is_whole_cube(2) {
            Cases::cubes(count(1_000_000), seed)
        } else {
            Cases::walks(puzzle, count(if size > SMALL.into() { 2_000 } else { 100_000 }), seed)?
        };
        Ok(self.for_programs.get_or_init(|| cases))
    }

    /// How long a program takes with the cases on its standard input, and what it prints.
    fn run(
        &self,
        name: &'static str,
        program: &Path,
        arguments: &[&str],
        cases: &Cases,
        watch: &Watch,
    ) -> Result<(Duration, String), Error> {
        let _task = watch.task(&format!("timing {name}"));
        let (mut workspace, program) =
            (Workspace::temporary(watch)?, Bench::find_program(program)?);
        let is_tws = self.name.is_none() && !self.file.trim_start().starts_with('{');
        let theirs = match is_tws && !self.is_cut() {
            true => self.file.clone(),
            false => definition(&self.search.puzzle().0.mechanism()),
        };
        workspace.write(THEIR_DEFINITION, theirs)?;
        workspace.write(OUR_DEFINITION, &self.file)?;
        workspace.write(INPUT, cases.lines.join("\n") + "\n")?;
        let input = File::open(workspace.path(INPUT)).map_err(Error::tool)?;
        let started = Instant::now();
        let printed = workspace.run_as(Tool::new(name, name), &program, |command| {
            command.args(arguments).stdin(input)
        })?;
        Ok((started.elapsed(), printed))
    }

    /// Replays the answers. An answer is a line of nothing but moves, and all else is passed over.
    fn lengths(
        &self,
        who: &str,
        cases: &Cases,
        printed: &str,
        is_axial: bool,
    ) -> Result<Vec<usize>, Error> {
        let most = if is_axial { self.max_length() } else { self.most_face_turns() };
        let length = |line: &str| {
            let words = line.split_whitespace().filter(|word| !word.starts_with(['(', '.']));
            let axis = |word: &str| AXES.iter().position(|faces| word.starts_with(faces));
            if is_axial { words.map(axis).dedup().count() } else { words.count() }
        };
        let mut lines = printed.lines().filter(|line| length(line) > 0);
        let checked = |index: usize| {
            if cases.is_solved(index) {
                return Ok(0);
            }
            let fault =
                |what: String| Error::tool(format!("for state {}, {who} gave {what}", index + 1));
            let replay = |line| Some((line, cases.replay(self.search.puzzle(), index, line)?));
            let (line, solves) = lines.find_map(replay).ok_or_else(|| fault("no answer".into()))?;
            if !solves {
                Err(fault(format!("{}, which does not solve it", quote(line))))
            } else if most.is_some_and(|most| length(line) > most) {
                Err(fault(format!("{} moves, which is too many", length(line))))
            } else {
                cases.check_length(index, length(line), who).map(|()| length(line))
            }
        };
        (0..cases.lines.len()).map(checked).collect()
    }
}

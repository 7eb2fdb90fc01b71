//! Solving a file of puzzles: answers and failures come out in input order, as they arrive.

use std::fmt;
use std::iter::Peekable;
use std::time::{Duration, Instant};
use std::vec;

use anyhow::{Result, ensure};
use serde::Serialize;

use super::failure::bad_input;
use super::input::{Chunk, Input};
use super::output::Output;
use super::progress::Progress;

/// How long an answer may wait for others before it is handed over.
const FLUSH_INTERVAL: Duration = Duration::from_millis(50);

/// A puzzle from the input, or why it cannot be solved as it stands.
pub struct Entry<P> {
    /// Where it starts; `None` if it came from the command line.
    pub line: Option<usize>,
    pub puzzle: Result<P>,
}

/// Finds one kind of puzzle in lines of text.
pub trait Reader {
    type Puzzle;

    /// The entries that these lines complete.
    fn read(&mut self, chunk: &Chunk) -> Vec<Entry<Self::Puzzle>>;

    /// What the end of the input completes, if puzzles can span lines.
    fn finish(&mut self) -> Vec<Entry<Self::Puzzle>> {
        Vec::new()
    }
}

/// Takes one verdict for each puzzle given to a solver, in order.
pub struct Answers<'a> {
    output: &'a mut Output,
    /// The line of each entry still to print, and its failure if it never reached the solver.
    waiting: Peekable<vec::IntoIter<(Option<usize>, Option<anyhow::Error>)>>,
    /// Told how many entries are still waiting.
    on_flush: &'a dyn Fn(usize),
    flushed: Instant,
}

impl Answers<'_> {
    /// The next puzzle's answer, as for [`Output::result`].
    pub fn solved(&mut self, record: &impl Serialize, text: impl fmt::Display) -> Result<()> {
        self.waiting.next();
        self.output.result(record, text)?;
        self.print_refused()
    }

    /// The next puzzle has no answer. The batch goes on.
    pub fn failed(&mut self, error: &anyhow::Error) -> Result<()> {
        let line = self.waiting.next().and_then(|(line, _)| line);
        self.output.failed(error, line)?;
        self.print_refused()
    }

    fn print_refused(&mut self) -> Result<()> {
        while let Some((line, Some(error))) = self.waiting.next_if(|(_, error)| error.is_some()) {
            self.output.failed(&error, line)?;
        }
        if self.flushed.elapsed() >= FLUSH_INTERVAL {
            self.output.flush()?;
            self.flushed = Instant::now();
            (self.on_flush)(self.waiting.len());
        }
        Ok(())
    }
}

/// Solves every puzzle of `input`. `solve` gets as many at once as have arrived, never none.
/// If it fails, the batch ends; the answers that it gave before are still printed.
pub fn solve_file<R: Reader>(
    mut input: Input,
    mut reader: R,
    output: &mut Output,
    mut solve: impl FnMut(&[R::Puzzle], &mut Answers) -> Result<()>,
) -> Result<()> {
    let progress = match input.size() {
        Some(size) => Progress::bar("solving", size),
        None if input.is_interactive() => Progress::hidden(),
        None => Progress::spinner("solving"),
    };
    let (mut found, mut start) = (0, 0);
    while let Some(chunk) = input.next_chunk()? {
        let entries = reader.read(&chunk);
        let (count, end) = (entries.len() as u64, input.position());
        let report = |waiting| progress.set(end - (end - start) * waiting as u64 / count.max(1));
        solve_reporting(entries, output, &report, &mut solve)?;
        report(0);
        (found, start) = (found + count, end);
    }
    let last = reader.finish();
    if found == 0 && last.is_empty() {
        return Err(bad_input(format_args!("{} has no puzzle", input.name())));
    }
    solve_reporting(last, output, &|_| (), solve)
}

/// Solves entries that are all at hand: one from the command line, or those of a document.
pub fn solve_entries<P>(
    entries: Vec<Entry<P>>,
    output: &mut Output,
    solve: impl FnOnce(&[P], &mut Answers) -> Result<()>,
) -> Result<()> {
    let count = entries.len();
    let progress = match count {
        0 | 1 => Progress::hidden(),
        _ => Progress::bar("solving", count as u64),
    };
    let report = |waiting| progress.set((count - waiting) as u64);
    solve_reporting(entries, output, &report, solve)
}

fn solve_reporting<P>(
    entries: Vec<Entry<P>>,
    output: &mut Output,
    on_flush: &dyn Fn(usize),
    solve: impl FnOnce(&[P], &mut Answers) -> Result<()>,
) -> Result<()> {
    let mut puzzles = Vec::with_capacity(entries.len());
    let waiting: Vec<_> = entries
        .into_iter()
        .map(|Entry { line, puzzle }| (line, puzzle.map(|puzzle| puzzles.push(puzzle)).err()))
        .collect();
    let mut answers = Answers {
        output,
        waiting: waiting.into_iter().peekable(),
        on_flush,
        flushed: Instant::now(),
    };
    answers.print_refused()?;
    if !puzzles.is_empty() {
        solve(&puzzles, &mut answers)?;
    }
    ensure!(answers.waiting.len() == 0, "some puzzles got no answer");
    answers.output.flush()
}

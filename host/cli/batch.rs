//! Printing answers: each with who computed it, in input order, as they arrive.

use std::fmt;
use std::num::NonZeroU16;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;
use permafrost::input::{Entries, Origin};
use permafrost::{Found, Question, Solver};
use serde::Serialize;

use super::failure::Exit;
use super::output::Output;

/// How long an answer may wait for others before it is handed over.
const FLUSH_INTERVAL: Duration = Duration::from_millis(50);

/// The JSON of an answer.
#[derive(Serialize)]
pub struct Record<'a, T> {
    #[serde(flatten)]
    finding: T,
    device: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    cycles: Option<f64>,
    #[serde(flatten)]
    origin: &'a Origin,
}

impl<'a, T> Record<'a, T> {
    pub fn new<S>(finding: T, found: &'a Found<S>, origin: &'a Origin) -> Self {
        Record { finding, device: found.device.name(), cycles: found.by.cycles(), origin }
    }
}

/// `what`, and in brackets who found it.
pub fn signed<S>(what: impl fmt::Display, found: &Found<S>) -> String {
    match found.by.cycles() {
        Some(cycles) => format!("{what} ({}, {cycles:.0} cycles)", found.device),
        None => format!("{what} ({})", found.device),
    }
}

/// Has `print` show the answer to every entry. The batch goes on after a puzzle that fails.
pub fn solve_file<Q: Question>(
    (solver, question): (&mut Solver, &mut Q),
    entries: Entries<Q::Puzzle>,
    output: &mut Output,
    mut print: impl FnMut(&Found<Q::Solution>, &Origin, &mut Output) -> Result<()>,
) -> Result<()> {
    // glibc keeps as much freed memory as the largest block that it has seen go. Without this one,
    // it would return each batch's to the system and fault it back in, a fifth of the time.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(16 << 20)));
    let is_due = ticker();
    solver.solve_entries(question, entries, |origin, verdict, caught_up| {
        match verdict.map_err(Into::into).and_then(|found| print(&found, &origin, output)) {
            Err(error) if Exit::of(&error) != Exit::Device => output.failed(&error, origin.line)?,
            printed => printed?,
        }
        if caught_up || is_due.load(Relaxed) {
            output.flush()?;
            is_due.store(false, Relaxed);
        }
        Ok(())
    })
}

/// A flag that is raised at each interval. Reading the clock would be a twentieth of a cube's cost.
fn ticker() -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    let watched = Arc::downgrade(&flag);
    std::thread::spawn(move || {
        while watched.upgrade().inspect(|flag| flag.store(true, Relaxed)).is_some() {
            std::thread::sleep(FLUSH_INTERVAL);
        }
    });
    flag
}

/// One puzzle is not worth starting threads for, and more threads than cores gain nothing.
pub fn use_threads(wanted: Option<NonZeroU16>, in_batch: bool) -> Result<()> {
    let cores = match in_batch {
        true => std::thread::available_parallelism().map_or(1, usize::from),
        false => 1,
    };
    let threads = wanted.map_or(cores, |wanted| cores.min(wanted.get().into()));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    Ok(pool.use_current_thread().build_global()?)
}

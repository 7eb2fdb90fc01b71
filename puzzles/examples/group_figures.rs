//! Measures the group solver on random states, and prints the table in docs/guides/groups.md.
//!
//! `cargo run --release -p permafrost-puzzles --example group_figures [PUZZLE STATES]...`

use std::error::Error;
use std::sync::LazyLock;
use std::time::Instant;
use std::{env, fs};

use itertools::Itertools;
use permafrost_puzzles::group::{Group, Method};
use permafrost_puzzles::{model::Puzzle, watch::Watch};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// Smallest first, since the peak of memory is that of the whole process.
const PUZZLES: &str = "3x3x3 100  6x6n4 25  4x4x4 25  5x5x5 25  15x15x15 5  100x100x100 2";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = env::args().skip(1).join(" ");
    let puzzles = if arguments.is_empty() { PUZZLES } else { &arguments };
    println!(
        "| Puzzle | States | Mean moves | Most | First state, with set-up | Each further state | Peak memory |"
    );
    println!("|---|---|---|---|---|---|---|");
    for (name, states) in puzzles.split_whitespace().tuples() {
        measure(name, states.parse()?)?;
    }
    Ok(())
}

fn measure(name: &str, states: usize) -> Result<(), Box<dyn Error>> {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let start = seconds();
    let (puzzle, watch) = (Puzzle::named(name).ok_or("no such puzzle")??, Watch::default());
    let group = Group::new(puzzle, (&watch).into())?;
    let set_up = seconds() - start;
    let (mut lengths, mut times) = (Vec::new(), Vec::new());
    for _ in 0..states {
        let puzzle = group.puzzle();
        let state = puzzle.after(puzzle.start(), &puzzle.scramble(&mut rng))?;
        let start = seconds();
        let solution = group.solve(&state, Method::Auto, &watch)?;
        times.push(seconds() - start);
        // Count and replay the text, as a user would.
        lengths.push(solution.moves.split_whitespace().count());
        assert!(group.puzzle().after(&state, &solution.moves)?.is_solved());
    }
    let (first, further) = times.split_first().ok_or("no states")?;
    println!(
        "| {name} | {states} | {:.1} | {} | {:.2} s | {:.2} s | {} |",
        lengths.iter().sum::<usize>() as f64 / states as f64,
        lengths.iter().max().unwrap_or(&0),
        set_up + first,
        further.iter().sum::<f64>() / further.len().max(1) as f64,
        peak_memory().unwrap_or_else(|| "unknown".into()),
    );
    Ok(())
}

/// Processor time where Linux tells it, so that other load does not count. Otherwise wall time.
fn seconds() -> f64 {
    const TICKS_A_SECOND: f64 = 100.0;
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    let Ok(stat) = fs::read_to_string("/proc/self/stat") else {
        return START.elapsed().as_secs_f64();
    };
    let user_and_system = stat.split_whitespace().skip(13).take(2);
    user_and_system.flat_map(str::parse::<f64>).sum::<f64>() / TICKS_A_SECOND
}

/// Only Linux tells.
fn peak_memory() -> Option<String> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kibibytes: u64 = peak.split_whitespace().next()?.parse().ok()?;
    Some(format!("{} MiB", kibibytes / 1024))
}

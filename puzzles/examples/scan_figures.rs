//! Prints how often simulated scans are right, doubtful and wrong, as docs/reference/performance.md has it.
//!
//! `cargo run --release -p permafrost-puzzles --example scan_figures`

use permafrost_puzzles::colours::simulate::{CONDITIONS, KNOWN_SCANS, Tally, tally};
use permafrost_puzzles::model::{Error, Puzzle};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

const SCANS: usize = 1000;

fn main() -> Result<(), Error> {
    println!("| Right / doubtful / wrong | 3x3x3 | calibrated | 2x2x2 | calibrated |");
    println!("|---|--:|--:|--:|--:|");
    for conditions in CONDITIONS {
        print!("| {} |", conditions.name);
        for (name, known) in itertools::iproduct!(["3x3x3", "2x2x2"], [0, KNOWN_SCANS]) {
            let cube = Puzzle::named(name).expect("it is built in")?;
            let mut rng = ChaCha8Rng::seed_from_u64(1);
            let Tally { right, doubtful, wrong } = tally(&cube, conditions, known, SCANS, &mut rng);
            print!(" {right} / {doubtful} / {wrong} |");
        }
        println!();
    }
    Ok(())
}

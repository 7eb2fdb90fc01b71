//! `permafrost group`: any permutation puzzle, on the CPU.

mod facts;
mod report;
mod solve;

use anyhow::Result;
use permafrost::group::{self, Group, ThreeCycles};
use permafrost::{Error, Puzzle};
use serde_json::json;

use crate::cli::failure::bad_input;
use crate::cli::options::{Options, on_the_cpu};
use crate::cli::output::Output;

/// Solve and explore any permutation puzzle by group theory, on the CPU
///
/// A PUZZLE is a cube from 2x2x2 to 100x100x100, pyraminx, skewb, a Twiddle game ID, or a .tws or
/// KPuzzle file.
#[derive(clap::Args)]
#[command(arg = on_the_cpu(), after_help = "Examples:
  permafrost group solve 4x4x4 \"Rw U2 F' 2L D Bw2 R' Uw\"
  permafrost group solve 3x3n2:7,6,2,1,4,3,8,5,9
  permafrost group info 3x3x3")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Solve(solve::Args),

    /// Print long sequences of random moves
    #[command(after_help = "Examples:
  permafrost group scramble 5x5x5 --count 10 --seed 1
  permafrost group scramble 6x6n4 | permafrost group solve 6x6n4 --file -")]
    Scramble {
        #[arg(help = Puzzle::NAMES)]
        puzzle: String,
        /// How many
        #[arg(long, value_name = "N", default_value_t = 1)]
        count: usize,
        /// Print the same ones every time
        #[arg(long, value_name = "S")]
        seed: Option<u64>,
    },

    /// Show a puzzle's order, orbits, orientations and invariants
    #[command(after_help = "Examples:
  permafrost group info 4x4x4
  permafrost group info pyraminx.tws --json")]
    Info {
        #[arg(help = Puzzle::NAMES)]
        puzzle: String,
    },

    /// Show what a sequence does: its cycles, twists, parity and order
    #[command(after_help = "Examples:
  permafrost group analyze 3x3x3 \"[R, U]\"
  permafrost group analyze 4x4n2 \"[M0,0,1, M1,1,1]\"")]
    Analyze {
        #[arg(help = Puzzle::NAMES)]
        puzzle: String,
        /// The moves, perhaps in bracket notation
        alg: String,
    },

    /// List the short pure 3-cycles and twists that are discovered from a puzzle's moves
    #[command(after_help = "Examples:
  permafrost group commutators 3x3x3
  permafrost group commutators 6x6n4 --count 20")]
    Commutators {
        #[arg(help = Puzzle::NAMES)]
        puzzle: String,
        /// How many of each sort for each orbit
        #[arg(long, value_name = "N", default_value = "5")]
        count: std::num::NonZeroUsize,
    },

    /// Count the 3-cycles that sort an even permutation: the exact maximum and mean
    #[command(after_help = "Examples:
  permafrost group cycles 8
  permafrost group cycles 24 --json")]
    Cycles {
        /// How many pieces
        #[arg(value_name = "N")]
        pieces: usize,
    },
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    if options.vcd.is_some() {
        return Err(bad_input("`group` runs on the CPU, so there is no waveform for --vcd"));
    }
    let study = |name: &str| Group::new(&Puzzle::open(name)?, &options.watch());
    let found = match args.command {
        Command::Solve(args) => return solve::run(args, options, output),
        Command::Scramble { puzzle, count, seed } => {
            let puzzle = Puzzle::open(&puzzle)?;
            for moves in group::scrambles(&puzzle, seed.unwrap_or_else(rand::random)).take(count) {
                report::print((json!({"scramble": moves}), vec![moves]), output)?;
            }
            return Ok(());
        }
        Command::Info { puzzle } => facts::info(&study(&puzzle)?)?,
        Command::Analyze { puzzle, alg } => {
            let (order, cycles) = group::analyze(&Puzzle::open(&puzzle)?, &alg)?;
            facts::analysis(order.to_string(), &cycles)
        }
        Command::Commutators { puzzle, count } => {
            facts::commutators(&study(&puzzle)?.commutators(count.get()))
        }
        Command::Cycles { pieces } => {
            let counts = ThreeCycles::of(pieces).map_err(Error::from)?;
            (json!(counts), vec![counts.to_string()])
        }
    };
    report::print(found, output)
}

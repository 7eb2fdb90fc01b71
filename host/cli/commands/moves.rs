//! `permafrost move`.

use anyhow::Result;
use permafrost::solve::Search;
use permafrost::{Puzzle, Register, cube};
use serde_json::json;

use crate::cli::cut::Cut;
use crate::cli::{failure::with_flash_command, options::Options, output::Output};

/// Make moves in the register of a chip that was compiled from a puzzle
///
/// A flashed or served board keeps its state, and `permafrost solve PUZZLE` with no state solves it.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  permafrost move skewb \"R U L'\" --device usb
  permafrost move 3x3x3 --moves R,U \"(R U)105\"")]
pub struct Args {
    #[arg(help = Puzzle::NAMES)]
    puzzle: String,

    /// The moves; with none, the register is only read
    #[arg(value_name = "ALG")]
    words: Vec<String>,

    #[command(flatten)]
    cut: Cut,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let search = Search::new(&Puzzle::open(&args.puzzle)?, args.cut.options())?;
    if !search.puzzle().start().is_solved() {
        options
            .watch()
            .notice("the ID's own tiles are left out: this moves what the register holds");
    }
    let (mut solver, moves) = (options.solver()?, args.words.join(" "));
    let contents = match search.own_engine() {
        Some("cube") => {
            let mut register = Register::new(&mut solver, cube::Search::default());
            register
                .turn(&moves)
                .and_then(|()| register.read())
                .map(|read| (read.done, read.device))
        }
        _ => Register::new(&mut solver, search).apply(&moves).map(|read| (read.done, read.device)),
    };
    let (done, device) = contents
        .map_err(|error| with_flash_command(error.into(), &args.puzzle, &args.cut.flags()))?;
    let text = format!("{} ({device})", if done { "solved" } else { "not solved" });
    output.result(&json!({"done": done, "device": device.name()}), text)
}

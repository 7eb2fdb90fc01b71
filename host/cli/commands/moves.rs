//! `permafrost move`.

use anyhow::Result;
use permafrost::solve::Search;
use permafrost::{Contents, Puzzle, Register};
use serde_json::json;

use crate::cli::cut::Cut;
use crate::cli::output::{Output, joined, use_colour};
use crate::cli::{failure::with_flash_command, options::Options, view};

/// Make moves in a puzzle's register on the chip, and show its state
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
    let puzzle = Puzzle::open(&args.puzzle)?;
    let search = Search::new(&puzzle, args.cut.options(&puzzle)?)?;
    if !search.puzzle().start().is_solved() {
        options
            .watch()
            .notice("the ID's own tiles are left out: this moves what the register holds");
    }
    let (mut solver, moves) = (options.solver()?, args.words.join(" "));
    let Contents { state, done, device, .. } = (Register::new(&mut solver, search.clone())
        .apply(&moves))
    .map_err(|error| with_flash_command(error.into(), &args.puzzle, &args.cut.flags()))?;
    let seen = search.puzzle().view(&state)?;
    let (picture, verdict) =
        (view::draw(&seen, use_colour()), if done { "solved" } else { "not solved" });
    let record = joined(json!({"done": done, "device": device.name()}), view::record(&seen));
    output.result(&record, format_args!("{picture}\n{verdict} ({device})"))
}

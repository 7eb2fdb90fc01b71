//! `permafrost formal prove`.

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser};
use permafrost::{Settings, checks::Suite};

use crate::cli::{checks::Selection, engines::PuzzleOption, options::Options, output::Output};

/// Prove properties of the machines, the FIFO and the UART for all time
///
/// A property passes if it is proved and its covers are reached. A counterexample is printed as a
/// list of moves, with a waveform. --vcd takes the first counterexample or, if there is none, the
/// run that reaches the first cover.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  permafrost formal prove
  permafrost formal prove --list
  permafrost formal prove --puzzle skewb
  permafrost formal prove cube-twists --fault swapped-stickers --vcd fault.vcd")]
pub struct Args {
    #[command(flatten)]
    selection: Selection,

    #[command(flatten)]
    compiled: PuzzleOption,

    /// Plant a mistake in one block's Verilog, and watch its proofs fail
    #[arg(long, value_parser = fault_names(), conflicts_with = "puzzle")]
    fault: Option<String>,
}

fn fault_names() -> PossibleValuesParser {
    PossibleValuesParser::new(
        Suite::faults().map(|(name, about)| PossibleValue::new(name).help(about)),
    )
}

pub fn run(args: Args, settings: Settings, options: &Options, output: &mut Output) -> Result<()> {
    let suite = args.selection.of(match args.compiled.machine(options)? {
        Some(search) => Suite::proofs_of(search.compiled()?.clone())?,
        None => Suite::proofs(),
    })?;
    let suite = args.fault.iter().try_fold(suite, |suite, fault| suite.with_fault(fault))?;
    args.selection.run(&suite, &settings, options, output)
}

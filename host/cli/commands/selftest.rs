//! `permafrost selftest`.

use anyhow::Result;
use permafrost::checks::{Outcome, selftest, selftest_of};
use serde_json::json;

use crate::cli::output::{Output, joined};
use crate::cli::{engines::Engines, options::Options};

/// Run puzzles with known answers on every engine of the chip, leaving its registers as they are
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  permafrost selftest --device usb
  permafrost selftest --device bitstream --board icestick")]
pub struct Args {
    #[command(flatten)]
    engines: Engines,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let mut print = |outcome: &Outcome| {
        let (name, detail) = (outcome.name, &outcome.account);
        let verdict = if outcome.passed { "ok" } else { "FAILED" };
        let record =
            joined(json!(outcome), json!({"device": options.device.name(), "detail": detail}));
        output.result(&record, format_args!("{verdict:<6}  {name:<6}  {detail}"))?;
        output.flush()
    };
    match args.engines.compiled.search()? {
        Some(search) if search.own_engine().is_none() => {
            let outcome = selftest_of(search, &options.settings()?);
            print(&outcome.map_err(|error| args.engines.compiled.advise(error.into()))?)
        }
        _ => selftest(args.engines.connect(options)?, print),
    }
}

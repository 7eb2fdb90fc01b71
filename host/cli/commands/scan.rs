//! `permafrost scan`.

use std::path::PathBuf;

use anyhow::Result;
use permafrost::Device;
use permafrost::cube::FaceOrder;
use permafrost::input::Entries;
use serde_json::json;

use crate::cli::calibration::Calibration;
use crate::cli::column::Column;
use crate::cli::options::{Options, on_the_cpu};
use crate::cli::output::{Output, joined, notice};

/// Turn a camera's or a sensor's RGB readings into a cube's stickers
///
/// It gives the likeliest possible 3x3x3 or 2x2x2, in any colour scheme. If a second cube is nearly
/// as likely, it names the stickers to read again and exits with 1. It runs on the CPU.
#[derive(clap::Args)]
#[command(arg = on_the_cpu(), after_help = "\
A scan is a line of JSON with 54 or 24 readings from 0 to 255: {\"rgb\": [[200, 30, 25], ...]}

Examples:
  permafrost scan --file scans.jsonl
  permafrost scan --file - --calibration known.jsonl --json")]
pub struct Args {
    /// JSON lines with `rgb`, or the JSON of rubiks-color-resolver; - is standard input
    #[arg(long)]
    file: PathBuf,

    #[command(flatten)]
    column: Column,

    #[command(flatten)]
    calibration: Calibration,

    /// The order in which the readings list the faces. The result is in the order URFDLB
    #[arg(long, value_name = "FACES", default_value_t)]
    order: FaceOrder,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    if options.device != Device::Cpu {
        notice("note: no engine reads colours, so this runs on the CPU");
    }
    let scanner = args.calibration.scanner(args.order)?;
    for batch in args.column.pick(Entries::scans(&args.file, scanner, &options.watch())?) {
        for mut entry in batch? {
            // The readings are too long to repeat.
            entry.origin.input = "".into();
            match entry.puzzle {
                Ok(cube) => {
                    let record = joined(json!(cube), json!({"device": Device::Cpu.name()}));
                    output.result(&joined(record, &entry.origin), &cube.facelets)?;
                }
                Err(error) => output.failed(&error.into(), entry.origin.line)?,
            }
        }
        output.flush()?;
    }
    Ok(())
}

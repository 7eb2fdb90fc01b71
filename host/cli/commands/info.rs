//! `permafrost info`.

use anyhow::Result;
use itertools::Itertools;
use permafrost::{Counters, Identity};
use serde_json::json;

use crate::cli::output::{Output, counted, printable};
use crate::cli::{engines::Engines, options::Options};

/// Ask the chip what it is, what it holds, and what faults its link has seen
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  permafrost info --device usb
  permafrost info --board icestick --json")]
pub struct Args {
    #[command(flatten)]
    engines: Engines,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let mut chip = args.engines.connect(options)?;
    let Counters { framing_errors, bad_frames, overruns, .. } = chip.counters()?;
    let tables = chip.table_source()?;
    let Identity { protocol, build_id, board, clock_hz, baud, buffer_bytes, .. } = chip.identity();
    let Identity { engines, puzzles, .. } = chip.identity();
    let puzzles = puzzles.iter().map(|puzzle| puzzle.name.as_str());
    let engines = engines.iter().map(|engine| engine.name()).chain(puzzles).collect_vec();
    let (device, clock_mhz, retries) =
        (options.device.name(), f64::from(*clock_hz) / 1e6, chip.retries());
    let record = json!({
        "device": device,
        "protocol": protocol,
        "build_id": build_id.to_string(),
        "board": board,
        "clock_mhz": clock_mhz,
        "baud": baud,
        "engines": engines,
        "tables": tables.name(),
        "buffer_bytes": buffer_bytes,
        "retries": retries,
        "framing_errors": framing_errors,
        "bad_frames": bad_frames,
        "overruns": overruns,
    });
    let [framing, bad, overrun] =
        [(framing_errors, "framing error"), (bad_frames, "bad frame"), (overruns, "overrun")]
            .map(|(count, noun)| counted(count.into(), noun));
    let lines = [
        format!("device    {device}"),
        format!("board     {board}, {clock_mhz} MHz"),
        format!("engines   {}", printable(&engines.join(", "))),
        format!("tables    {tables}"),
        format!("build ID  {build_id}"),
        format!("link      protocol {protocol}, {baud} baud, {buffer_bytes}-byte buffer"),
        format!("faults    {framing}, {bad} and {overrun} since power-up"),
        format!("retries   {retries} in this session"),
    ];
    output.result(&record, lines.join("\n"))
}

//! `permafrost build`.

use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use anyhow::{Context, Result};
use clap::value_parser;
use serde::Serialize;

use crate::cli::device::{self, Engines};
use crate::cli::{failure::bad_input, options::Options, output::Output};
use crate::toolchain::{Effort, Image, Report};

const RECORD: &str = "build.json";

/// Build a bitstream that meets timing, with Yosys, nextpnr and icepack
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  permafrost build
  permafrost build --board icestick --engines lights
  permafrost build --baud 12000000 --margin 3 --out fast")]
pub struct Args {
    #[command(flatten)]
    engines: Engines,

    /// Where the image, its Verilog and the logs go [default: build/BOARD]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// How many placement seeds to try before giving up on timing
    #[arg(long, value_name = "N", default_value_t = Effort::NORMAL.seeds)]
    #[arg(value_parser = value_parser!(u32).range(1..=1000))]
    seeds: u32,

    /// Require Fmax to exceed the clock by this much
    #[arg(long, value_name = "PERCENT", default_value_t = Effort::NORMAL.margin)]
    #[arg(value_parser = value_parser!(u32).range(..=1000))]
    margin: u32,
}

#[derive(Serialize)]
struct Built<'a> {
    bitstream: String,
    board: &'static str,
    engines: Vec<String>,
    baud: u32,
    build_id: String,
    #[serde(flatten)]
    report: &'a Report,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let design = args.engines.design(options)?;
    let board = design.board.name;
    let out = args.out.unwrap_or_else(|| Path::new("build").join(board));
    let bitstream = out.join(format!("{board}.bin"));
    let unwritable = || format!("cannot write to {}", out.display());
    clear(&out, &bitstream).with_context(unwritable).map_err(bad_input)?;

    let effort = Effort { seeds: args.seeds, margin: args.margin };
    let image = device::build(&design, effort)?;
    let built = Built {
        bitstream: bitstream.display().to_string(),
        board,
        engines: design.engines.iter().map(|engine| engine.name().to_owned()).collect(),
        baud: design.baud,
        build_id: design.identity().build_id.to_string(),
        report: image.report(),
    };
    export(&image, &built, &out, &bitstream).with_context(unwritable)?;
    output.result(&built, &built)
}

/// An image from an earlier run must not pass for the result of one that fails.
fn clear(out: &Path, bitstream: &Path) -> io::Result<()> {
    fs::create_dir_all(out)?;
    for stale in [bitstream, &out.join(RECORD)] {
        match fs::remove_file(stale) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => {}
        }
    }
    tempfile::tempfile_in(out).map(drop)
}

fn export(image: &Image, built: &Built, out: &Path, bitstream: &Path) -> Result<()> {
    for file in image.evidence() {
        fs::copy(&file, out.join(file.file_name().unwrap_or_default()))?;
    }
    fs::write(out.join(RECORD), serde_json::to_string_pretty(built)? + "\n")?;

    // The image comes last, and appears whole or not at all.
    let partial = bitstream.with_extension(format!("{}.partial", std::process::id()));
    fs::write(&partial, image.bytes()?)?;
    Ok(fs::rename(partial, bitstream)?)
}

impl fmt::Display for Built<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Built { board, baud, report, .. } = self;
        let Report { cells, cells_available, flip_flops, .. } = report;
        let Report { clock_mhz, fmax_mhz, seed, .. } = report;
        writeln!(f, "bitstream  {}", self.bitstream)?;
        writeln!(f, "board      {board}, {baud} baud")?;
        writeln!(f, "engines    {}", self.engines.join(", "))?;
        writeln!(f, "build ID   {}", self.build_id)?;
        writeln!(f, "logic      {cells} of {cells_available} cells, {flip_flops} flip-flops")?;
        writeln!(f, "memories   {} block RAMs, {} SPRAMs", report.block_rams, report.sprams)?;
        write!(f, "timing     met at {clock_mhz} MHz: Fmax {fmax_mhz} MHz with seed {seed}")
    }
}

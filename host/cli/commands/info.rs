//! `permafrost info`.

use std::fmt;

use anyhow::Result;
use permafrost::EngineKind;
use serde::Serialize;

use crate::cli::device::{self, Engines};
use crate::cli::{options::Options, output::Output};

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

#[derive(Serialize)]
struct Info<'a> {
    device: &'a str,
    protocol: u8,
    build_id: String,
    board: String,
    clock_mhz: f64,
    baud: u32,
    engines: Vec<&'static str>,
    buffer_bytes: u16,
    retries: u64,
    framing_errors: u8,
    bad_frames: u8,
    overruns: u8,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let mut chip = device::require_chip(options, &args.engines.design_to_reach(options)?)?;
    let counters = chip.counters()?;
    let identity = chip.identity();
    let info = Info {
        device: options.device.name(),
        protocol: identity.protocol,
        build_id: identity.build_id.to_string(),
        board: identity.board.clone(),
        clock_mhz: f64::from(identity.clock_hz) / 1e6,
        baud: identity.baud,
        engines: identity.engines.iter().copied().map(EngineKind::name).collect(),
        buffer_bytes: identity.buffer_bytes,
        retries: chip.retries(),
        framing_errors: counters.framing_errors,
        bad_frames: counters.bad_frames,
        overruns: counters.overruns,
    };
    output.result(&info, &info)
}

impl fmt::Display for Info<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Info { protocol, baud, buffer_bytes, .. } = self;
        let Info { framing_errors, bad_frames, overruns, .. } = self;
        writeln!(f, "device    {}", self.device)?;
        writeln!(f, "board     {}, {} MHz", self.board, self.clock_mhz)?;
        writeln!(f, "engines   {}", self.engines.join(", "))?;
        writeln!(f, "build ID  {}", self.build_id)?;
        writeln!(f, "link      protocol {protocol}, {baud} baud, {buffer_bytes}-byte buffer")?;
        writeln!(
            f,
            "faults    {framing_errors} framing errors, {bad_frames} bad frames and {overruns} overruns since power-up"
        )?;
        write!(f, "retries   {} in this session", self.retries)
    }
}

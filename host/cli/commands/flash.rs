//! `permafrost flash`.

use std::time::Duration;

use anyhow::Result;
use clap::{CommandFactory, parser::ValueSource};
use itertools::Itertools;
use permafrost::discovery;
use permafrost::toolchain::{Flash, Flashed, Programmer};
use permafrost_hdl::board::BOARDS;
use serde_json::json;

use super::build::{described, logging_watch};
use crate::cli::engines::Contents;
use crate::cli::options::{Device, Options};
use crate::cli::output::{Output, joined, printable};
use crate::cli::{Cli, failure::bad_input};

/// Build if needed, program a board, and confirm that it answers with the new build ID
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  permafrost flash --board icebreaker
  permafrost flash --board icestick --engines lights --device /dev/ttyUSB3
  permafrost flash --board icebreaker --puzzle 3x3x3
  permafrost flash --board icebreaker --design buttons
  permafrost flash --board hx8k --sram --dry-run")]
pub struct Args {
    #[command(flatten)]
    contents: Contents,

    /// Load the FPGA's SRAM, which lasts until the power goes, and leave the flash alone
    #[arg(long)]
    sram: bool,

    /// Show what would be run; build nothing and touch no board
    #[arg(long)]
    dry_run: bool,

    /// The program that does the writing [default: the best one that is installed]
    #[arg(long)]
    programmer: Option<Programmer>,

    /// Choose among several boards by USB location, as `permafrost devices` lists it
    #[arg(long, value_name = "LOCATION")]
    usb: Option<String>,

    /// How long the programmer may take, and how long to wait for a replug
    #[arg(long, value_name = "SECONDS", default_value_t = 120)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=3600))]
    timeout: u64,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    if options.board.is_none() {
        let cause = "USB cannot tell the boards apart, so name yours with --board";
        return Err(bad_input(format!("{cause}; `permafrost devices` shows what it could be")));
    }
    let (design, _) = args.contents.design(options)?;
    let mut flash = Flash::default();
    // `sim` is every command's default, but someone who asks for it does not mean a real board.
    let source = Cli::command().get_matches().value_source("device");
    flash.port = match &options.device {
        Device::Port(path) => Some(path.clone()),
        Device::Usb => None,
        _ if source == Some(ValueSource::DefaultValue) => None,
        other => {
            return Err(bad_input(format!(
                "{other} cannot be flashed; use --device usb, or a port"
            )));
        }
    };
    (flash.usb, flash.programmer, flash.sram) = (args.usb, args.programmer, args.sram);
    (flash.dry_run, flash.timeout) = (args.dry_run, Some(Duration::from_secs(args.timeout)));
    let Flashed { command, port, .. } = flash.run(&design, &logging_watch())?;

    let device = port.map(|port| match &discovery::attached()[..] {
        [only] if only.has_port(&port) => Device::Usb.to_string(),
        _ => port,
    });
    let (board, baud, build_id) = (design.board.name, design.baud, design.identity().build_id);
    let engines = design.engines.iter().map(|engine| engine.name()).join(", ");
    let is_usual = baud == BOARDS[0].default_baud;
    let rate = if is_usual { String::new() } else { format!(" --baud {baud}") };
    let command_for_it = args
        .contents
        .engines
        .compiled
        .words()
        .map_or("selftest".into(), |puzzle| format!("solve {puzzle}"));
    let text = match &device {
        _ if design.buttons && args.dry_run => {
            format!("would build the buttons design for {board}\nwould run: {}", command.join(" "))
        }
        _ if design.buttons => format!(
            "wrote the buttons design to {board}. Its first three buttons turn U, R and F, and the \
             fourth gives a hint"
        ),
        None if !args.dry_run => format!("wrote {engines} to {board}, with build ID {build_id}"),
        None => format!(
            "would build {engines} for {board} at {baud} baud\nwould run: {}\n\
             the image would have build ID {build_id}",
            command.join(" ")
        ),
        Some(device) => format!(
            "{board} now holds {engines}, and answers with build ID {build_id}. Address it like \
             this:\n  permafrost {command_for_it} --device {device}{rate}"
        ),
    };
    let done = json!({"command": command, "flashed": !args.dry_run, "device": device});
    output.result(&joined(described(&design), done), printable(&text))
}

//! `permafrost board`.

use anyhow::Result;
use itertools::Itertools;
use permafrost::{Board, Device, Settings};
use serde_json::{Value, json};

use crate::cli::options::{Options, no_device};
use crate::cli::output::{Output, joined, printable};

const PINS_HEADING: &str = "# Its pins when it was shown, with directions from the FPGA's side:";

/// List the built-in boards, or print one as a file to start your own from
#[derive(clap::Args)]
#[command(arg = no_device(), after_help = "\
Examples:
  permafrost board list
  permafrost board show icebreaker > my-board.toml
  permafrost selftest --board my-board.toml")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Name the built-in boards, with their chips and clocks
    List,
    /// Print a board's file, and every pin as it was resolved
    Show {
        /// A built-in board, or a file to check [default: that of --board]
        name: Option<String>,
    },
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let Command::Show { name } = args.command else {
        return Settings::boards().try_for_each(|name| {
            let board @ Board { part, package, default_baud, .. } =
                Settings::new(Device::Sim).board(name)?.design(&[])?.board;
            let mhz = board.clock_hz() / 1_000_000;
            let text = format!("{name:12}  {part} {package:5}  {mhz} MHz  {default_baud} baud");
            output.result(&described(board), text)
        });
    };
    let settings = name.iter().try_fold(options.settings()?, |all, name| all.board(name))?;
    let (board, file) = (settings.design(&[])?.board, settings.board_file());
    // The pins are comments, so that the output is still a board file. An earlier list is dropped.
    let mut is_listed = false;
    let mut own_lines = file.lines().filter(|line| {
        is_listed = *line == PINS_HEADING || is_listed && line.starts_with("#   ");
        !is_listed
    });
    let pins = board.pins().iter().map(|pin| format!("#   {pin}")).join("\n");
    let text = format!("{}\n\n{PINS_HEADING}\n{pins}", own_lines.join("\n").trim_end());
    let record = joined(described(board), json!({"file": file, "pins": board.pins()}));
    output.result(&record, text.split('\t').map(printable).join("\t"))
}

fn described(board: &Board) -> Value {
    json!({
        "name": board.name,
        "fpga": board.part,
        "package": board.package,
        "clock_mhz": f64::from(board.clock_hz()) / 1e6,
        "baud": board.default_baud,
    })
}

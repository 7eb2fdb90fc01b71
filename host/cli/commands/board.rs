//! `permafrost board`.

use anyhow::Result;
use permafrost_hdl::board::{BOARDS, Board};
use serde_json::{Value, json};

use crate::cli::options::Options;
use crate::cli::output::{Output, joined};

/// List the built-in boards, or print one as a file to start your own from
#[derive(clap::Args)]
#[command(after_help = "\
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
    /// Print a board's file
    Show {
        /// A built-in board, or a file to check [default: that of --board]
        name: Option<String>,
    },
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let Command::Show { name } = args.command else {
        return BOARDS.iter().try_for_each(|board @ Board { name, part, package, .. }| {
            let (mhz, baud) = (board.clock_hz() / 1_000_000, board.default_baud);
            let text = format!("{name:12}  {part} {package:5}  {mhz} MHz  {baud} baud");
            output.result(&described(board), text)
        });
    };
    let settings = name.iter().try_fold(options.settings()?, |all, name| all.board(name))?;
    let (board, file) = (settings.design(&[])?.board, settings.board_file());
    output.result(&joined(described(board), json!({"file": file})), file.trim_end())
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

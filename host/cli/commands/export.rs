//! `permafrost export`.

use std::path::PathBuf;

use anyhow::Result;
use permafrost::export::Core;
use serde_json::json;

use crate::cli::options::{Options, no_device};
use crate::cli::output::{Output, printable};
use crate::cli::overwrite::Folder;
use crate::cli::{engines::PuzzleOption, failure::bad_input};

/// Write a puzzle's solver as a Verilog core for your own design, on any FPGA
#[derive(clap::Args)]
#[command(arg = no_device(), after_help = "\
The folder gets the core with ready/valid ports, a Wishbone wrapper with its C header, the tables as
hex files, a bench for Icarus, a FuseSoC file, and a page on the ports.

Examples:
  permafrost export --puzzle 2x2x2 --out pocket
  permafrost export --puzzle skewb --table-kib 8 --out skewb
  permafrost export --puzzle 3x3x3 --spram --out rubik")]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleOption,

    /// The folder to write
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// The most memory for a compiled puzzle's tables; less makes it slower [default: 128]
    #[arg(long, value_name = "N")]
    table_kib: Option<usize>,

    /// Also write a version for the iCE40 UP5K, with its tables in SPRAM and a flash loader
    #[arg(long)]
    spram: bool,
}

const RECORD: &str = "export.json";

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let unnamed = || bad_input("name the puzzle to export, as in --puzzle skewb");
    let search = args.puzzle.search()?.ok_or_else(unnamed)?;
    let claim = |names: &[String]| Folder::claim(&options.overwrite, &args.out, RECORD, names);
    // The tables take seconds to choose, and their files have no names until then.
    claim(&Core::file_names(&search)?)?;
    let Core { top, sources, bench, files, .. } =
        Core::new(&search, args.table_kib, args.spram, &options.settings()?)?;

    let names = Vec::from_iter(files.iter().map(|(name, _)| name.clone()));
    let record = json!({"top": top, "sources": sources, "bench": bench, "files": names});
    claim(&names)?.write(&record, files)?;
    let page = args.out.join(format!("{top}.md"));
    let text = format!("wrote the core {top} in {} files; see {}", names.len(), page.display());
    output.result(&record, printable(&text))
}

//! `permafrost figures`.

use anyhow::{Context, Result};
use clap::ValueEnum;
use itertools::Itertools;
use permafrost::toolchain::{Effort, Image, Machine, Report};
use permafrost::{Design, EngineKind, Settings};
use serde_json::json;

use super::build::logging_watch;
use crate::cli::failure::bad_input;
use crate::cli::options::{Options, no_device};
use crate::cli::output::{Output, joined};

const HEADING: &str = "\
| Design | Board | Cells | Flip-flops | Block RAMs | SPRAMs | Clock, MHz | Fmax, MHz |
|---|---|--:|--:|--:|--:|--:|--:|
";

/// Place and route each machine, engine and board, and print its size and Fmax
#[derive(clap::Args)]
#[command(arg = no_device(), after_help = "\
Machines and engines are measured on --board's chip. A machine stands alone, and an engine's row
includes the link. A board's row is its default image. A first run of everything takes a long while.

Examples:
  permafrost figures machines
  permafrost figures engines --board icestick
  permafrost figures machines engines --only cube")]
pub struct Args {
    /// What to measure [default: all three]
    groups: Vec<Group>,

    /// Only the rows with these names: cube, lights, line, snake, link, or a board's
    #[arg(long, value_delimiter = ',', value_name = "LIST")]
    only: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Group {
    Machines,
    Engines,
    Boards,
}

/// A row's name and kind, its design, and the machine that stands in for that, if one does.
type Row = (&'static str, &'static str, Design, Option<Machine>);

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let is_wanted = |group| args.groups.is_empty() || args.groups.contains(&group);
    let settings = options.settings()?;
    let mut rows: Vec<Row> = Vec::new();
    if is_wanted(Group::Machines) {
        for &machine in Machine::value_variants() {
            rows.push((machine.name(), "machine", settings.design(&[])?, Some(machine)));
        }
    }
    if is_wanted(Group::Engines) {
        rows.push(("link", "alone", Design { engines: Vec::new(), ..settings.design(&[])? }, None));
        for &kind in EngineKind::ALL.iter() {
            rows.push((kind.name(), "engine", settings.design(&[kind])?, None));
        }
    }
    for board in Settings::boards().filter(|_| is_wanted(Group::Boards)) {
        rows.push((board, "image", settings.clone().board(board)?.design(&[])?, None));
    }
    let names = rows.iter().map(|(name, ..)| *name).unique().collect_vec();
    if let Some(name) = args.only.iter().find(|name| !names.contains(&name.as_str())) {
        return Err(bad_input(format!("there is no row {name}; there are {}", names.join(", "))));
    }
    rows.retain(|(name, ..)| args.only.is_empty() || args.only.iter().any(|only| only == name));

    Image::find_tools()?;
    if !options.json {
        output.document(HEADING)?;
    }
    for (name, kind, design, machine) in rows {
        output.flush()?;
        let (board, watch) = (design.board.name, logging_watch());
        let measured = match machine {
            Some(machine) => machine.measure(&design, &watch),
            None => {
                Image::build(&design, Effort::default(), &watch).map(|image| image.report().clone())
            }
        };
        match measured.with_context(|| format!("{name} {kind}")) {
            Ok(report) => {
                let Report { cells, flip_flops, block_rams, sprams, clock_mhz, fmax_mhz, .. } =
                    report;
                let size = format!("{cells} | {flip_flops} | {block_rams} | {sprams}");
                let text =
                    format!("| {name} {kind} | {board} | {size} | {clock_mhz} | {fmax_mhz:.1} |");
                output.result(
                    &joined(json!({"kind": kind, "name": name, "board": board}), report),
                    text,
                )?;
            }
            Err(error) => output.failed(&error, None)?,
        }
    }
    Ok(())
}

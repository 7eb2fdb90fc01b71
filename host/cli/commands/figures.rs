//! `permafrost figures`.

use anyhow::Result;
use clap::ValueEnum;
use itertools::Itertools;
use permafrost::EngineKind;
use permafrost_hdl::board::{BOARDS, Board};
use permafrost_hdl::design::Design;
use serde::Serialize;

use crate::cli::{device, failure::bad_input, options::Options, output::Output};
use crate::toolchain::{Effort, Machine, Report};

const HEADING: &str = "\
| Design | Board | Cells | Flip-flops | Block RAMs | SPRAMs | Clock, MHz | Fmax, MHz |
|---|---|--:|--:|--:|--:|--:|--:|
";

/// Place and route each machine, engine and board, and print its size and Fmax
#[derive(clap::Args)]
#[command(after_help = "\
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

enum Subject {
    Machine(Machine, &'static Board),
    Image(Design),
}

#[derive(Serialize)]
struct Row {
    kind: &'static str,
    name: &'static str,
    #[serde(skip)]
    subject: Subject,
}

#[derive(Serialize)]
struct Measured<'a> {
    #[serde(flatten)]
    row: &'a Row,
    board: &'static str,
    #[serde(flatten)]
    report: &'a Report,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let mut rows = Vec::new();
    for group in Group::value_variants() {
        if args.groups.is_empty() || args.groups.contains(group) {
            rows.extend(rows_of(*group, options)?);
        }
    }
    if let Some(name) = args.only.iter().find(|name| rows.iter().all(|row| row.name != *name)) {
        let names = rows.iter().map(|row| row.name).unique().join(", ");
        return Err(bad_input(format!("there is no row {name}; there are {names}")));
    }
    rows.retain(|row| args.only.is_empty() || args.only.iter().any(|name| name == row.name));

    if !options.json {
        output.document(HEADING)?;
    }
    for row in &rows {
        output.flush()?;
        match measure(&row.subject) {
            Ok((board, report)) => {
                let measured = Measured { row, board, report: &report };
                output.result(&measured, measured.text())?;
            }
            Err(error)
                if matches!(
                    error.downcast_ref(),
                    Some(permafrost_sim::Error::MissingTool { .. })
                ) =>
            {
                return Err(error);
            }
            Err(error) => {
                output.failed(&error.context(format!("{} {}", row.name, row.kind)), None)?
            }
        }
    }
    Ok(())
}

fn rows_of(group: Group, options: &Options) -> Result<Vec<Row>> {
    let chosen = device::design(options, &[])?;
    let machine = |&machine: &Machine| Row {
        kind: "machine",
        name: machine.name(),
        subject: Subject::Machine(machine, chosen.board),
    };
    let engine = |kind: Option<&EngineKind>| Row {
        kind: kind.map_or("alone", |_| "engine"),
        name: kind.map_or("link", |kind| kind.name()),
        subject: Subject::Image(Design {
            engines: kind.map(|kind| kind.blueprint()).into_iter().collect(),
            ..chosen.clone()
        }),
    };
    let board = |board: &'static Board| {
        let options = Options { board: Some(board.name.to_owned()), ..options.clone() };
        Ok(Row {
            kind: "image",
            name: board.name,
            subject: Subject::Image(device::design(&options, &[])?),
        })
    };
    match group {
        Group::Machines => Ok(Machine::value_variants().iter().map(machine).collect()),
        Group::Engines => {
            Ok([None].into_iter().chain(EngineKind::ALL.iter().map(Some)).map(engine).collect())
        }
        Group::Boards => BOARDS.iter().map(board).collect(),
    }
}

fn measure(subject: &Subject) -> Result<(&'static str, Report)> {
    Ok(match subject {
        Subject::Machine(machine, board) => {
            let report =
                device::showing_steps(machine.name(), |steps| machine.measure(board, steps));
            (board.name, report?)
        }
        Subject::Image(design) => {
            let image = device::build(design, Effort::NORMAL)?;
            (design.board.name, image.report().clone())
        }
    })
}

impl Measured<'_> {
    fn text(&self) -> String {
        let Report { cells, flip_flops, block_rams, sprams, clock_mhz, fmax_mhz, .. } = self.report;
        format!(
            "| {} {} | {} | {cells} | {flip_flops} | {block_rams} | {sprams} | {clock_mhz} | {fmax_mhz:.1} |",
            self.row.name, self.row.kind, self.board
        )
    }
}

//! `permafrost flash`.

mod target;

use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use itertools::Itertools;
use permafrost_hdl::board::{BOARDS, Board};
use permafrost_hdl::design::Design;
use serde::Serialize;

use crate::cli::device::{self, Engines, port};
use crate::cli::failure::bad_input;
use crate::cli::options::Options;
use crate::cli::output::{Output, notice, printable};
use crate::toolchain::{Effort, Programmer, Programming};
use target::Target;

/// Build if needed, program a board, and confirm that it answers with the new build ID
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  permafrost flash --board icebreaker
  permafrost flash --board icestick --engines lights --device /dev/ttyUSB3
  permafrost flash --board hx8k --sram --dry-run")]
pub struct Args {
    #[command(flatten)]
    engines: Engines,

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

#[derive(Serialize)]
struct Record {
    board: &'static str,
    engines: Vec<String>,
    baud: u32,
    build_id: String,
    command: Vec<String>,
    flashed: bool,
    /// The `--device` that reaches the board, once it has answered.
    device: Option<String>,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    if options.board.is_none() {
        let cause = "USB cannot tell the boards apart, so name yours with --board";
        return Err(bad_input(format!("{cause}; `permafrost devices` shows what it could be")));
    }
    let design = args.engines.design(options)?;
    let board = design.board;
    let target = Target::choose(options, args.usb.as_deref())?;
    let programming = Programming {
        programmer: choose_programmer(board, args.programmer)?,
        board,
        target: target.usb.as_ref(),
        sram: args.sram,
    };
    check_sram(&programming)?;
    check_addressed(&programming)?;

    let tool = programming.programmer.tool();
    let mut record = Record {
        board: board.name,
        engines: design.engines.iter().map(|engine| engine.name().to_owned()).collect(),
        baud: design.baud,
        build_id: design.identity().build_id.to_string(),
        command: [vec![tool.name.to_owned()], programming.arguments()].concat(),
        flashed: !args.dry_run,
        device: None,
    };
    let ready = tool.find().map_err(Into::into).and_then(|_| target.check());
    if args.dry_run {
        if let Err(error) = ready {
            notice(format_args!("a real run would stop here: {error:#}"));
        }
    } else {
        ready?;
        let image = device::build(&design, Effort::NORMAL)?.bytes()?;
        let limit = Duration::from_secs(args.timeout);
        let path = program(&design, &image, &programming, &target, limit)
            .map_err(|error| with_caveat(error, board))?;
        record.device = Some(target.device_option(&path));
    }
    output.result(&record, printable(&record.text()))
}

/// Gives the port on which the new image has answered.
fn program(
    design: &Design,
    image: &[u8],
    programming: &Programming,
    target: &Target,
    limit: Duration,
) -> Result<String> {
    let name = programming.programmer.tool().name;
    let log = device::showing_steps(design.board.name, |announce| {
        announce(&format!("programming with {name}"));
        programming.run(image, limit)
    })?;
    let path = target.port_afterwards(programming.needs_replug(), limit);
    path.and_then(|path| confirm(design, &path).map(|()| path))
        .map_err(|error| anyhow!("{name} ended well, but {error:#}\nits log is {}", log.display()))
}

impl Record {
    fn text(&self) -> String {
        let Record { board, baud, build_id, .. } = self;
        let engines = self.engines.join(", ");
        let Some(device) = &self.device else {
            return format!(
                "would build {engines} for {board} at {baud} baud\nwould run: {}\n\
                 would expect build ID {build_id}",
                self.command.join(" ")
            );
        };
        let is_default = |board: &Board| board.default_baud == *baud;
        let rate = match is_default(&BOARDS[0]) && Board::named(board).is_some_and(is_default) {
            true => String::new(),
            false => format!(" --board {board} --baud {baud}"),
        };
        format!(
            "{board} now holds {engines}, and answers with build ID {build_id}. Address it like \
             this:\n  permafrost selftest --device {device}{rate}"
        )
    }
}

fn check_addressed(programming: &Programming) -> Result<()> {
    if programming.is_addressed() || port::candidates(Some(programming.board.bridge)).len() < 2 {
        return Ok(());
    }
    Err(bad_input(format!(
        "{} cannot be told which board to use; unplug the others",
        programming.programmer.tool().name
    )))
}

fn choose_programmer(board: &Board, chosen: Option<Programmer>) -> Result<Programmer> {
    let able = Programmer::all_for(board.bridge);
    match chosen {
        None => Ok(Programmer::best_for(board.bridge)),
        Some(programmer) if able.contains(&programmer) => Ok(programmer),
        Some(programmer) => Err(bad_input(format!(
            "{} cannot program {}; use {}",
            programmer.tool().name,
            board.name,
            able.iter().map(|p| p.tool().name).join(" or ")
        ))),
    }
}

fn check_sram(programming: &Programming) -> Result<()> {
    let name = programming.board.name;
    match programming.board.sram_setup {
        _ if !programming.sram => {}
        None => {
            let cause = format!("{name} is not wired to load its SRAM; leave out --sram");
            return Err(bad_input(cause));
        }
        Some(_) if programming.needs_replug() => {
            return Err(bad_input(format!(
                "after iceprog {name} must be replugged, which empties its SRAM; use --programmer \
                 openFPGALoader"
            )));
        }
        Some(setup) => notice(format_args!("for --sram on {name}, you must first {setup}")),
    }
    Ok(())
}

fn confirm(design: &Design, path: &str) -> Result<()> {
    let expected = design.identity().build_id;
    let found = port::connect(path, design.baud)
        .map_err(|error| anyhow!("the new image does not answer on {path}: {error:#}"))?
        .identity()
        .build_id;
    if found != expected {
        bail!(
            "the board answers with build ID {found}, not {expected}: it still runs another image"
        );
    }
    Ok(())
}

fn with_caveat(error: anyhow::Error, board: &Board) -> anyhow::Error {
    match board.caveat {
        Some(caveat) => anyhow!("{error:#}\nnote for {}: {caveat}", board.name),
        None => error,
    }
}

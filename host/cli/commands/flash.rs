//! `permafrost flash`.

use std::path::{self, Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::ValueEnum;
use itertools::Itertools;
use permafrost::toolchain::{Flash, Flashed, Programmer};
use permafrost::{Design, Error, Event, Message, Remedy, Settings, Watch, discovery};
use serde_json::{Value, json};

use super::build::{Timing, described, log};
use crate::cli::engines::Contents;
use crate::cli::failure::{bad_input, shell_word};
use crate::cli::options::{Device, Options, device_by_default};
use crate::cli::output::{Output, joined, notice, printable};

/// Build if needed, back up a board's flash, program it, and confirm that the new image runs
#[derive(clap::Args)]
#[command(arg = device_by_default("usb"), after_help = "\
Examples:
  permafrost flash --board icebreaker
  permafrost flash --board icestick --engines lights --device /dev/ttyUSB3
  permafrost flash --board icebreaker --puzzle 3x3x3
  permafrost flash --board icebreaker --design buttons
  permafrost flash --board hx8k --sram --dry-run
  permafrost flash --restore icebreaker-5c1f0e7a92b4.backup")]
pub struct Args {
    #[command(flatten)]
    contents: Contents,

    /// Load the FPGA's SRAM, which lasts until the power goes, and leave the flash alone
    #[arg(long)]
    sram: bool,

    /// Show the pins, what would be erased and what would be run; build nothing and touch no board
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

    /// Write back what an earlier flash saved
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["engines", "puzzle", "moves", "goal", "design", "sram"])]
    restore: Option<PathBuf>,

    #[command(flatten)]
    timing: Timing,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    if options.board.is_none() && args.restore.is_none() {
        let cause = "USB cannot tell the boards apart, so name yours with --board";
        return Err(bad_input(format!("{cause}; `permafrost devices` shows what it could be")));
    }
    let flash = flash_of(&args, options)?;
    let watch = watch_for(&flash, options);
    if let Some(file) = &args.restore {
        let flashed = flash.restore(file, &options.settings()?.watch(watch)).map_err(with_force)?;
        let text = match args.dry_run {
            true => planned(&flashed),
            false => format!("restored {}", flashed.erased()),
        };
        return output.result(&record(&flashed, args.dry_run), printable(&text));
    }

    let (design, _) = args.contents.design(options)?;
    let design = if args.sram { design.for_sram() } else { design };
    let flashed = flash.run(&design, &watch).map_err(with_force)?;
    let device = flashed.port.clone().map(|port| match &discovery::attached()[..] {
        [only] if only.has_port(&port) => Device::Usb.to_string(),
        _ => port,
    });
    let text = account(&args, &design, &flashed, device.as_deref())?;
    let record = joined(described(&design), record(&flashed, args.dry_run));
    let tables = flashed.tables.and_then(|source| source.name());
    let more = json!({"device": device, "tables": tables, "pins": design.board.pins()});
    output.result(&joined(record, more), printable(&text))
}

fn flash_of(args: &Args, options: &Options) -> Result<Flash> {
    let mut flash = Flash::default();
    flash.port = match &options.device {
        Device::Port(path) => Some(path.clone()),
        Device::Usb => None,
        other => {
            return Err(bad_input(format!(
                "{other} cannot be flashed; use --device usb, or a port"
            )));
        }
    };
    (flash.usb, flash.programmer, flash.sram) = (args.usb.clone(), args.programmer, args.sram);
    (flash.dry_run, flash.timeout) = (args.dry_run, Some(Duration::from_secs(args.timeout)));
    (flash.force, flash.effort) = (options.force, args.timing.effort());
    Ok(flash)
}

/// Logs each step, and gives a backup the whole command that restores it to the same board.
fn watch_for(flash: &Flash, options: &Options) -> Watch {
    let board = options.board.as_ref().map(|board| match path::absolute(board) {
        Ok(file) if Settings::boards().all(|name| name != board) => file.display().to_string(),
        _ => board.clone(),
    });
    let programmer = flash.programmer.and_then(|known| known.to_possible_value());
    let programmer = programmer.map(|value| value.get_name().to_owned());
    let given = [
        ("board", &board),
        ("usb", &flash.usb),
        ("device", &flash.port),
        ("programmer", &programmer),
    ];
    let flag = |&(name, value): &(&str, &Option<String>)| {
        Some(format!(" --{name} {}", shell_word(value.as_ref()?)))
    };
    let flags: String = given.iter().filter_map(flag).collect();
    Watch::new(move |event| match event {
        Event::Notice(Message {
            text,
            remedy: Some(Remedy { setting: "restore", value, .. }),
            ..
        }) => {
            let file = shell_word(value);
            notice(format_args!(
                "{text}; to put it back, run:\n  permafrost flash --restore {file}{flags}"
            ))
        }
        event => log(event),
    })
}

/// A programmer's failure ends with the path of its log, so `--force` is named before it.
fn with_force(error: Error) -> anyhow::Error {
    match error {
        Error::Tool(Message { text, remedy: Some(Remedy { setting: "force", .. }), .. }) => {
            anyhow::anyhow!("only --force flashes with no backup, so {text}")
        }
        other => other.into(),
    }
}

fn record(flashed: &Flashed, dry_run: bool) -> Value {
    json!({
        "command": flashed.command,
        "read_command": flashed.read_command,
        "erases": [flashed.erases.start, flashed.erases.end],
        "backup": flashed.backup.as_deref().map(Path::to_string_lossy),
        "flashed": !dry_run,
    })
}

fn planned(flashed: &Flashed) -> String {
    let line = |words: &Vec<String>| words.iter().map(|word| shell_word(word)).join(" ");
    let backup = flashed
        .read_command
        .iter()
        .map(|read| format!("would back that up with: {}\n", line(read)));
    format!(
        "would erase {}\n{}would run: {}",
        flashed.erased(),
        String::from_iter(backup),
        line(&flashed.command)
    )
}

fn account(
    args: &Args,
    design: &Design,
    flashed: &Flashed,
    device: Option<&str>,
) -> Result<String> {
    let (board, baud, engines) = (design.board.name, design.baud, design.engine_names().join(", "));
    let pins =
        format!("its pins, from the FPGA's side:\n  {}", design.board.pins().iter().join("\n  "));
    let plan = planned(flashed);
    Ok(match device.zip(flashed.tables) {
        _ if design.buttons && args.dry_run => {
            format!("would build the buttons design for {board}\n{pins}\n{plan}")
        }
        _ if design.buttons => format!(
            "wrote the buttons design to {board}. Its first three buttons turn U, R and F, and the \
             fourth gives a hint"
        ),
        None if args.dry_run => format!(
            "would build {engines} for {board} at {baud} baud\n{pins}\n{plan}\n\
             the image would have build ID {}",
            design.build_id()
        ),
        None => format!("wrote {engines} to {board}, with build ID {}", design.build_id()),
        Some((device, tables)) => {
            let is_usual = baud == Settings::new(Device::Usb).design(&[])?.baud;
            let rate = if is_usual { String::new() } else { format!(" --baud {baud}") };
            let puzzle = args.contents.engines.compiled.words();
            let command = puzzle.map_or("selftest".into(), |puzzle| format!("solve {puzzle}"));
            format!(
                "{board} now holds {engines}, and answers with build ID {}\nits tables are {tables}\n\
                 address it like this:\n  permafrost {command} --device {device}{rate}",
                design.build_id()
            )
        }
    })
}

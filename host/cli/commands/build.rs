//! `permafrost build`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::value_parser;
use itertools::Itertools;
use permafrost::toolchain::{Effort, Image, Report};
use permafrost::{Design, Event, Watch};
use serde_json::{Value, json};

use crate::cli::engines::Contents;
use crate::cli::failure::with_flag;
use crate::cli::options::{Options, no_device};
use crate::cli::output::{Output, joined, notice};
use crate::cli::{overwrite::Folder, progress};

/// Build a bitstream that meets timing, with Yosys, nextpnr and icepack
#[derive(clap::Args)]
#[command(arg = no_device(), after_help = "\
Examples:
  permafrost build
  permafrost build --board icestick --engines lights
  permafrost build --puzzle 3x3x3 --goal cross
  permafrost build --design buttons
  permafrost build --baud 12000000 --margin 10 --out fast")]
pub struct Args {
    #[command(flatten)]
    contents: Contents,

    /// Where the image, its Verilog and the logs go [default: build/BOARD]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    #[command(flatten)]
    timing: Timing,
}

/// How hard `build` and `flash` try for timing.
#[derive(clap::Args)]
pub struct Timing {
    /// How many placement seeds to try before giving up on timing
    #[arg(long, value_name = "N", default_value_t = Effort::default().seeds)]
    #[arg(value_parser = value_parser!(u32).range(1..=1000))]
    seeds: u32,

    /// Require Fmax to exceed the clock by this much. The default covers the PLL's jitter
    #[arg(long, value_name = "PERCENT", default_value_t = Effort::default().margin)]
    #[arg(value_parser = value_parser!(u32).range(..=1000))]
    margin: u32,
}

impl Timing {
    pub fn effort(&self) -> Effort {
        let mut effort = Effort::default();
        (effort.seeds, effort.margin) = (self.seeds, self.margin);
        effort
    }
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let (design, search) = args.contents.design(options)?;
    let out = args.out.unwrap_or_else(|| Path::new("build").join(design.board.name));
    let names = Image::file_names(&design);
    let bitstream = out.join(&names[0]);
    let folder = Folder::claim(&options.overwrite, &out, "build.json", &names)?;

    let image = Image::build(&design, args.timing.effort(), &logging_watch())?;
    let record = joined(json!({"bitstream": bitstream.to_string_lossy()}), described(&design));
    let mut record = joined(record, image.report());
    let mut cost = None;
    if let Some(search) = search.filter(|search| search.own_engine().is_none()) {
        let (nodes, cycles, is_floor) =
            search.compiled()?.expected_search(design.board, &options.watch())?;
        let about = if is_floor { "over" } else { "about" };
        record = joined(record, json!({"expected_nodes": nodes, "expected_cycles": cycles}));
        cost = Some(format!(
            "search     {about} {nodes} nodes in {cycles} cycles, for a random state"
        ));
    }
    folder.write(&record, image.files()?)?;

    let Report { cells, cells_available, flip_flops, block_rams, sprams, .. } = image.report();
    let Report { clock_mhz, fmax_mhz, seed, .. } = image.report();
    let mut lines = vec![format!("bitstream  {}", bitstream.display())];
    lines.extend(match design.buttons {
        true => vec![format!("board      {}", design.board.name), "design     buttons".into()],
        false => vec![
            format!("board      {}, {} baud", design.board.name, design.baud),
            format!("engines    {}", design.engine_names().join(", ")),
            format!("build ID   {}", design.build_id()),
        ],
    });
    lines.extend([
        format!("logic      {cells} of {cells_available} cells, {flip_flops} flip-flops"),
        format!("memories   {block_rams} block RAMs, {sprams} SPRAMs"),
        format!("timing     met at {clock_mhz} MHz: Fmax {fmax_mhz} MHz with seed {seed}"),
    ]);
    output.result(&record, lines.into_iter().chain(cost).join("\n"))
}

/// The JSON fields that say which image this is.
pub fn described(design: &Design) -> Value {
    if design.buttons {
        return json!({"board": design.board.name, "design": "buttons", "engines": []});
    }
    json!({
        "board": design.board.name,
        "engines": design.engine_names(),
        "baud": design.baud,
        "build_id": design.build_id().to_string(),
    })
}

/// A build's steps take minutes, so where no spinner shows them, each gets a line.
pub fn logging_watch() -> Watch {
    Watch::new(log)
}

/// What [`logging_watch`] does with an event.
pub fn log(event: Event) {
    match event {
        Event::Notice(message) => notice(with_flag(message)),
        Event::Step { label, .. } if !io::stderr().is_terminal() => notice(label),
        event => progress::draw(event),
    }
}

//! `permafrost bench`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::value_parser;
use permafrost::bench::{Bench, Latency, PuzzleBench, Throughput};
use permafrost::{Device, EngineKind};
use serde_json::json;

use super::race;
use crate::cli::output::{Output, joined};
use crate::cli::{engines::Engines, failure::bad_input, options::Options};

/// With fewer scrambles than this, a peer is timed mostly on building its tables.
const FAIR_TO_A_PEER: u32 = 100_000;

/// Measure solves a second, of the 2x2x2 or of --puzzle, over random states, with every answer checked
#[derive(clap::Args)]
#[command(after_help = "\
On a simulated device it counts cycles at the UART's pins, and divides by the clock at which that
very design closes timing, so it builds the image first. On a port or the CPU it measures wall time.

Examples:
  permafrost bench --device verilator --baud 12000000 --round-trip 1
  permafrost bench --puzzle skewb --device verilator --baud 12000000
  permafrost bench --device usb
  permafrost bench --device cpu --peer ~/twsearch/build/bin/twsearch
  permafrost bench --device cpu --puzzle 3x3x3 --max-length 20 --peer ./my-solver")]
pub struct Args {
    #[command(flatten)]
    engines: Engines,

    /// The most moves that a 3x3x3's answer may have [default: 21]
    #[arg(long, value_name = "N", requires = "puzzle")]
    max_length: Option<usize>,

    /// States to solve [default: 1000 on sim and bitstream, 1000000 on cpu, otherwise 20000; with
    /// --puzzle, by its size]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000_000))]
    count: Option<u32>,

    /// Chooses the states
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Give a simulated device a USB round trip of this many milliseconds
    #[arg(long, value_name = "MS", value_parser = parse_round_trip)]
    round_trip: Option<Duration>,

    /// A twsearch to time on the same cubes, on one core; its lengths must agree. For the 3x3x3, a
    /// program that takes the greatest length as its argument, reads stickers and prints moves
    #[arg(long, value_name = "PATH")]
    peer: Option<PathBuf>,
}

fn parse_round_trip(text: &str) -> Result<Duration, &'static str> {
    let milliseconds = text.parse().ok().filter(|ms| (0.0..=100.0).contains(ms));
    let seconds = milliseconds.map(|ms: f64| ms / 1e3);
    (seconds.map(Duration::from_secs_f64)).ok_or("it must be a number from 0 to 100")
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let (device, watch) = (&options.device, options.watch());
    if args.round_trip.is_some() && !device.is_simulated() {
        return Err(options.not_simulated("--round-trip"));
    }
    let peer = args.peer.as_deref().map(Bench::find_program).transpose()?;
    match (&args.engines.compiled.puzzle, device) {
        (Some(puzzle), Device::Cpu) => {
            let mut asked =
                args.engines.compiled.cut.options(&permafrost::Puzzle::open(puzzle)?)?;
            asked.max_length = args.max_length;
            let draws = (args.count, args.seed);
            return race::run((puzzle, &asked), draws, peer.as_deref(), &watch, output);
        }
        (Some(_), _) if peer.is_some() => {
            return Err(bad_input("with --puzzle, --peer races the CPU, so add --device cpu"));
        }
        _ => {}
    }
    let search = args.engines.compiled.search_within(args.max_length)?;
    let design = args.engines.design(search.as_ref(), options)?;
    if search.is_none() && !design.holds(EngineKind::Cube) {
        return Err(bad_input("bench solves cubes, so --engines must include cube"));
    }
    let count = args.count.unwrap_or(match device {
        Device::Sim | Device::Bitstream => 1_000,
        Device::Cpu => 1_000_000,
        _ => 20_000,
    });
    let settings = options.settings()?;
    let ours = match (search, device) {
        (Some(search), _) => {
            let mut bench = PuzzleBench::new(search, (args.count, args.seed), &settings)?;
            let measured = bench.chip(&settings, &design, args.round_trip);
            measured.map_err(|error| args.engines.compiled.advise(error.into()))?
        }
        (None, Device::Cpu) => {
            Bench::new(count, args.seed).permafrost(&std::env::current_exe()?, &watch)?
        }
        (None, _) => Bench::new(count, args.seed).chip(&settings, &design, args.round_trip)?,
    };
    let how = match device {
        Device::Cpu => "in wall time on one CPU core, text in and out",
        _ if device.is_simulated() => "simulated: cycles at the UART's pins, over the clock",
        _ => "in wall time through the port",
    };
    let Throughput { count, seconds, solves_per_second: rate, .. } = ours;
    let mut record =
        joined(json!({"device": device.name(), "simulated": device.is_simulated()}), &ours);
    let mut lines = vec![
        format!("{rate:.0} solves a second, {how}"),
        format!("states  {count} random ones in {seconds:.4} s, every answer checked"),
    ];
    if let Some(chip) = &ours.chip {
        let fmax =
            chip.fmax_mhz.map(|mhz| format!(", closed with Fmax {mhz} MHz")).unwrap_or_default();
        let delay = chip
            .round_trip_ms
            .map(|ms| format!(", a modelled round trip of {ms} ms"))
            .unwrap_or_default();
        lines.push(format!("board   {} at {} MHz{fmax}", chip.board, chip.clock_mhz));
        lines.push(format!("link    {} baud, {} retries{delay}", chip.baud, chip.retries));
        lines.push(format!("engine  {:.1} cycles a solve", chip.cycles_per_solve));
    }
    if let Some(Latency { mean_ms, p99_ms, worst_ms, mean_length, .. }) = ours.latency {
        lines.push(format!(
            "a solve {mean_ms:.1} ms and {mean_length:.2} moves in the mean; 99th percentile \
             {p99_ms:.1} ms, worst {worst_ms:.1} ms"
        ));
    }
    if let Some(seconds) = ours.ready_seconds {
        lines.push(format!(
            "ready   {seconds:.3} s after configuration, with tables from the flash"
        ));
    }
    if let Some(peer) = peer {
        let count = args.count.unwrap_or(FAIR_TO_A_PEER.max(count as u32));
        let theirs = Bench::new(count, args.seed).twsearch(&peer, &watch)?;
        let (peer_rate, ratio) = (theirs.solves_per_second, rate / theirs.solves_per_second);
        record["peer"] = joined(json!(theirs), json!({"ratio": ratio}));
        lines.push(format!(
            "peer    {peer_rate:.0} solves a second on one core, over {count} cubes"
        ));
        lines.push(format!("ratio   {ratio:.2} times the peer; every length agrees"));
    }
    output.result(&record, lines.join("\n"))
}

//! `permafrost bench`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::value_parser;
use permafrost::bench::{Bench, Latency, Throughput};
use permafrost::{Device, EngineKind, Identity, Puzzle};
use serde_json::json;

use crate::cli::output::{Output, joined};
use crate::cli::{engines::Engines, failure::bad_input, options::Options};

/// With fewer scrambles than this, a peer is timed mostly on building its tables.
const FAIR_TO_A_PEER: usize = 100_000;

/// Measure solves a second, of the 2x2x2 or of --puzzle, over random states, with every answer checked
#[derive(clap::Args)]
#[command(after_help = "\
On a simulated device it counts cycles at the UART's pins, and divides by the clock at which that
very design closes timing, so it builds the image first. On a port or the CPU it measures wall time.
For the 3x3x3 on the CPU it also times last-layer cases, cubes in phase 2 and symmetric patterns.

Examples:
  permafrost bench --device verilator --baud 12000000 --round-trip 1
  permafrost bench --puzzle skewb --device verilator --baud 12000000
  permafrost bench --device usb
  permafrost bench --device cpu --robot flip-and-spin --search-time 1
  permafrost bench --device cpu --peer ~/twsearch/build/bin/twsearch
  permafrost bench --device cpu --puzzle 3x3x3 --max-length 20 --peer ./my-solver")]
pub struct Args {
    #[command(flatten)]
    engines: Engines,

    /// The most moves that a 3x3x3's answer may have [default: 21]
    #[arg(long, value_name = "N", requires = "puzzle")]
    max_length: Option<usize>,

    /// Measure the time of this robot's plans instead, for the 3x3x3 unless --puzzle says
    #[arg(long, value_name = "ROBOT", conflicts_with_all = ["peer", "round_trip"])]
    robot: Option<String>,

    /// With --robot, search for S seconds a cube
    #[arg(long, value_name = "S", requires = "robot", value_parser = super::solve::seconds)]
    search_time: Option<Duration>,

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

impl Args {
    fn bench(&self) -> Result<Bench> {
        let chosen = &self.engines.compiled;
        let name = match chosen.puzzle.as_deref() {
            Some(name) => name,
            None if self.robot.is_some() => "3x3x3",
            // This refuses --moves and --goal without a puzzle.
            None => chosen.search().map(|_| "2x2x2")?,
        };
        let mut asked = chosen.cut.options(&Puzzle::open(name)?)?;
        (asked.max_length, asked.search_time) = (self.max_length, self.search_time);
        asked.robot = self.robot.as_deref().map(permafrost::robot::open).transpose()?;
        Ok(self.count.into_iter().fold(Bench::of(name, asked)?.seed(self.seed), Bench::count))
    }
}

fn report_plans(measured: &Throughput, asked: &Device, output: &mut Output) -> Result<()> {
    let device = measured.device.as_ref().unwrap_or(asked);
    let (count, plans) = (measured.count, measured.plans.as_ref().expect("the count is not 0"));
    let [mean, worst] = [plans.mean_ms, plans.worst_ms].map(|ms| ms / 1e3);
    let (actions, search) = (plans.mean_length, measured.seconds / count as f64);
    let how = if device.is_simulated() { "of the simulated chip's time" } else { "in wall time" };
    let lines = [
        format!("{mean:.3} s a plan in the mean, with {actions:.1} actions; worst {worst:.3} s"),
        format!("cubes   {count} random ones, every plan replayed"),
        format!("search  {search:.3} s a cube on {device}, {how}"),
    ];
    let record = json!({
        "simulated": device.is_simulated(),
        "count": count,
        "device": device.name(),
        "mean_seconds": mean,
        "worst_seconds": worst,
        "mean_actions": actions,
        "search_seconds": search,
    });
    output.result(&record, lines.join("\n"))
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
    let (chosen, settings) = (&args.engines.compiled, options.settings()?);
    if chosen.puzzle.is_some() && peer.is_some() && *device != Device::Cpu {
        return Err(bad_input("with --puzzle, --peer races the CPU, so add --device cpu"));
    }
    let bench = args.bench()?;
    if args.robot.is_some() {
        return report_plans(&bench.plans(&settings)?, device, output);
    }
    let ours = if *device == Device::Cpu {
        bench.permafrost(&std::env::current_exe()?, &watch)?
    } else {
        let search = chosen.puzzle.as_ref().map(|_| bench.search());
        let design = args.engines.design(search, options)?;
        if search.is_none() && !design.holds(EngineKind::Cube) {
            return Err(bad_input("bench solves cubes, so --engines must include cube"));
        }
        let measured = bench.chip(&settings, &design, args.round_trip);
        measured.map_err(|error| chosen.advise(error.into()))?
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
    if let Throughput {
        chip: Some(chip),
        cycles_per_solve: Some(cycles),
        retries: Some(retries),
        ..
    } = &ours
    {
        let (Identity { board, baud, .. }, mhz) = (chip, f64::from(chip.clock_hz) / 1e6);
        let round_trip_ms = args.round_trip.map(|time| time.as_secs_f64() * 1e3);
        let fmax = ours.fmax_mhz.map(|mhz| format!(", closed with Fmax {mhz} MHz"));
        let delay = round_trip_ms.map(|ms| format!(", a modelled round trip of {ms} ms"));
        record = joined(record, json!({"board": board, "clock_mhz": mhz, "baud": baud}));
        round_trip_ms.into_iter().for_each(|ms| record["round_trip_ms"] = ms.into());
        lines.push(format!("board   {board} at {mhz} MHz{}", fmax.unwrap_or_default()));
        lines.push(format!("link    {baud} baud, {retries} retries{}", delay.unwrap_or_default()));
        lines.push(format!("engine  {cycles:.1} cycles a solve"));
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
    let families = if *device == Device::Cpu { bench.families(&watch)? } else { Vec::new() };
    if let Some(peer) = peer {
        let is_too_few = chosen.puzzle.is_none() && args.count.is_none() && count < FAIR_TO_A_PEER;
        let bench = if is_too_few { bench.count(FAIR_TO_A_PEER as u32) } else { bench };
        let theirs = bench.peer(&peer, &watch)?;
        let count = theirs.count;
        let (peer_rate, ratio) = (theirs.solves_per_second, rate / theirs.solves_per_second);
        record["peer"] = joined(json!(theirs), json!({"ratio": ratio}));
        lines.push(format!(
            "peer    {peer_rate:.0} solves a second on one core, over {count} states"
        ));
        lines.push(format!("ratio   {ratio:.2} times the peer"));
    }
    if !families.is_empty() {
        let named = families.iter().map(|(name, family)| joined(json!({"name": name}), family));
        record["families"] = named.collect();
        lines.push("\nfamily      cubes   mean ms  worst ms  mean length  worst length".into());
        lines.extend(families.iter().filter_map(family_row));
    }
    output.result(&record, lines.join("\n"))
}

fn family_row((name, Throughput { count, latency, .. }): &(&str, Throughput)) -> Option<String> {
    let Latency { mean_ms, worst_ms, mean_length, worst_length, .. } = latency.as_ref()?;
    Some(format!(
        "{name:<10} {count:>6} {mean_ms:>9.2} {worst_ms:>9.1} {mean_length:>12.2} {worst_length:>13}"
    ))
}

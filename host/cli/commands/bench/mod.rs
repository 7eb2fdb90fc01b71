//! `permafrost bench`.

mod programs;

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::value_parser;
use permafrost::Chip;
use permafrost_hdl::design::Design;
use permafrost_puzzles::cube::search::Solver;
use permafrost_puzzles::cube::{Cube, Solution};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

use crate::cli::device::{self, Engines};
use crate::cli::options::{Device, Options};
use crate::cli::{failure::bad_input, output::Output, progress::Progress};
use programs::Scrambles;

/// With fewer scrambles than this, a peer is timed mostly on building its tables.
const FAIR_TO_A_PEER: u32 = 100_000;

/// Measure optimal cube solves a second, over random states, with every answer checked
#[derive(clap::Args)]
#[command(after_help = "\
On a simulated device it counts cycles at the UART's pins, and divides by the clock at which that
very design closes timing, so it builds the image first. On a port or the CPU it measures wall time.

Examples:
  permafrost bench --device verilator --baud 12000000 --round-trip 1
  permafrost bench --device usb
  permafrost bench --device cpu --peer ~/twsearch/build/bin/twsearch")]
pub struct Args {
    #[command(flatten)]
    engines: Engines,

    /// Cubes to solve [default: 1000 on sim and bitstream, 1000000 on cpu, otherwise 20000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000_000))]
    count: Option<u32>,

    /// Chooses the cubes
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Give a simulated device a USB round trip of this many milliseconds
    #[arg(long, value_name = "MS", value_parser = parse_round_trip)]
    round_trip: Option<Duration>,

    /// A twsearch to time on the same cubes, on one core; its lengths must agree
    #[arg(long, value_name = "PATH")]
    peer: Option<PathBuf>,
}

fn parse_round_trip(text: &str) -> Result<Duration, &'static str> {
    let milliseconds = text.parse().ok().filter(|ms| (0.0..=100.0).contains(ms));
    let seconds = milliseconds.map(|ms: f64| ms / 1e3);
    (seconds.map(Duration::from_secs_f64)).ok_or("it must be a number from 0 to 100")
}

/// Uniformly random states, each with a shortest solution from the CPU.
struct Cases {
    cubes: Vec<Cube>,
    solutions: Vec<Solution>,
}

#[derive(Serialize)]
struct Figures {
    device: String,
    simulated: bool,
    count: usize,
    seconds: f64,
    solves_per_second: f64,
    #[serde(flatten)]
    chip: Option<ChipFigures>,
    #[serde(skip_serializing_if = "Option::is_none")]
    peer: Option<PeerFigures>,
}

#[derive(Serialize)]
struct ChipFigures {
    board: String,
    clock_mhz: f64,
    baud: u32,
    /// Cycles for which the engine computed.
    cycles_per_solve: f64,
    retries: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    fmax_mhz: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    round_trip_ms: Option<f64>,
}

#[derive(Serialize)]
struct PeerFigures {
    count: usize,
    solves_per_second: f64,
    /// Our rate over the peer's.
    ratio: f64,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    if args.round_trip.is_some() && !options.device.is_simulated() {
        return Err(options.not_simulated("--round-trip"));
    }
    let design = args.engines.design(options)?;
    if !design.holds(permafrost::EngineKind::Cube) {
        return Err(bad_input("bench solves cubes, so --engines must include cube"));
    }
    let peer = args.peer.as_deref().map(programs::find_peer).transpose()?;
    let count = args.count.unwrap_or(match options.device {
        Device::Sim | Device::Bitstream => 1_000,
        Device::Cpu => 1_000_000,
        _ => 20_000,
    });
    let cases = Cases::random(count, args.seed);

    let (time, chip) = match options.device {
        Device::Cpu => (Scrambles::write(&cases)?.time_permafrost()?, None),
        _ => time_chip(&cases, &design, args.round_trip, options).map(|(t, c)| (t, Some(c)))?,
    };
    let mut figures = Figures {
        device: options.device.to_string(),
        simulated: options.device.is_simulated(),
        count: cases.cubes.len(),
        seconds: time.as_secs_f64(),
        solves_per_second: cases.rate(time),
        chip,
        peer: None,
    };
    if let Some(peer) = peer {
        // The same seed gives the same cubes first, and then more.
        let cases = Cases::random(args.count.unwrap_or(count.max(FAIR_TO_A_PEER)), args.seed);
        let solves_per_second = cases.rate(Scrambles::write(&cases)?.time_twsearch(&peer)?);
        figures.peer = Some(PeerFigures {
            count: cases.cubes.len(),
            solves_per_second,
            ratio: figures.solves_per_second / solves_per_second,
        });
    }
    output.result(&figures, &figures)
}

impl Cases {
    fn random(count: u32, seed: u64) -> Cases {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let cubes: Vec<Cube> = (0..count).map(|_| Cube::random(&mut rng)).collect();
        let solutions = Solver::default().solve(&cubes);
        Cases { cubes, solutions }
    }

    fn rate(&self, time: Duration) -> f64 {
        self.cubes.len() as f64 / time.as_secs_f64()
    }

    fn check_length(&self, index: usize, length: usize, solver: &str) -> Result<()> {
        let shortest = self.solutions[index].len();
        ensure!(
            length == shortest,
            "{solver} takes {length} moves for {}, but the CPU takes {shortest}",
            self.cubes[index].facelets()
        );
        Ok(())
    }
}

/// The time from the first byte of the first request to the last byte of the last reply.
fn time_chip(
    cases: &Cases,
    design: &Design,
    round_trip: Option<Duration>,
    options: &Options,
) -> Result<(Duration, ChipFigures)> {
    let (mut chip, fmax_mhz) = if options.device.is_simulated() {
        let fmax_mhz = device::build(design, options)?.report().fmax_mhz;
        let mut board = device::simulate(options, design)?;
        board.set_round_trip(round_trip.unwrap_or_default());
        (Chip::connect(board)?, Some(fmax_mhz))
    } else {
        (device::require_chip(options, design)?, None)
    };
    // A board that has just been powered up builds its table first.
    chip.solve_cube(&Cube::SOLVED)?;

    let progress = Progress::bar("solving", cases.cubes.len() as u64);
    let (started, mut answered, mut cycles) = (chip.elapsed(), 0, 0.0);
    chip.solve_cubes(&cases.cubes, |answer| {
        cases.check_length(answered, answer.solution.len(), "the chip")?;
        answered += 1;
        cycles += answer.cycles;
        progress.set(answered as u64);
        anyhow::Ok(())
    })?;
    let identity = chip.identity();
    let figures = ChipFigures {
        board: identity.board.clone(),
        clock_mhz: f64::from(identity.clock_hz) / 1e6,
        baud: identity.baud,
        cycles_per_solve: cycles / answered as f64,
        retries: chip.retries(),
        fmax_mhz,
        round_trip_ms: round_trip.map(|time| time.as_secs_f64() * 1e3),
    };
    Ok((chip.elapsed() - started, figures))
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let how = match (&self.chip, self.simulated) {
            (None, _) => "in wall time on one CPU core, text in and out",
            (Some(_), true) => "simulated: cycles at the UART's pins, over the clock",
            (Some(_), false) => "in wall time through the port",
        };
        writeln!(f, "{:.0} solves a second, {how}", self.solves_per_second)?;
        let (count, seconds) = (self.count, self.seconds);
        write!(f, "cubes   {count} random states in {seconds:.4} s, every answer checked")?;
        if let Some(chip) = &self.chip {
            write!(f, "\nboard   {} at {} MHz", chip.board, chip.clock_mhz)?;
            if let Some(fmax_mhz) = chip.fmax_mhz {
                write!(f, ", closed with Fmax {fmax_mhz} MHz")?;
            }
            write!(f, "\nlink    {} baud, {} retries", chip.baud, chip.retries)?;
            if let Some(milliseconds) = chip.round_trip_ms {
                write!(f, ", a modelled round trip of {milliseconds} ms")?;
            }
            write!(f, "\nengine  {:.1} cycles a solve", chip.cycles_per_solve)?;
        }
        if let Some(PeerFigures { count, solves_per_second, ratio }) = self.peer {
            write!(
                f,
                "\npeer    {solves_per_second:.0} solves a second on one core, over {count} cubes; every length agrees"
            )?;
            write!(f, "\nratio   {ratio:.2} times the peer")?;
        }
        Ok(())
    }
}

//! `permafrost cube move`, `load`, `reset` and `show`: each ends by reading the register back.

use std::path::PathBuf;

use anyhow::Result;
use permafrost_puzzles::cube::{Scramble, Stretch};
use serde_json::json;

use super::reading::{Reading, refused};
use super::register::Register;
use super::{net, svg};
use crate::cli::failure::bad_input;
use crate::cli::options::Options;
use crate::cli::output::{Output, notice, use_colour};
use crate::cli::progress::Progress;

/// Make moves on the cube in the chip's register
///
/// U, R and F go to the register's cmd_i. After any other move the register is reloaded with the
/// cube as it is then held, its colours renamed so that the DBL corner is at home.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  permafrost cube move \"R U R' U'\"
  permafrost cube move \"[R, U]3\" --device usb")]
pub struct MoveArgs {
    /// The moves
    #[arg(required = true)]
    moves: Vec<String>,

    #[command(flatten)]
    picture: Picture,
}

/// Put a cube in the chip's register
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  permafrost cube load LBUFULFDBRLDURDBFRLFUDRB
  permafrost cube load \"WWGG WBRR RRGY YBYB GYOO OOWB\" --device usb")]
pub struct LoadArgs {
    /// 24 stickers, or a scramble
    #[arg(required = true)]
    state: Vec<String>,

    #[command(flatten)]
    picture: Picture,

    #[command(flatten)]
    reading: Reading,
}

/// Put the solved cube in the chip's register
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  permafrost cube reset --device usb")]
pub struct ResetArgs {
    #[command(flatten)]
    picture: Picture,
}

/// Draw the cube in the chip's register
///
/// A board keeps its cube between commands. A simulated device starts solved every time, unless
/// `permafrost serve` keeps it running.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  permafrost cube show --device usb
  permafrost cube show --svg cube.svg")]
pub struct ShowArgs {
    #[command(flatten)]
    picture: Picture,
}

#[derive(clap::Args)]
struct Picture {
    /// Draw the cube in a file too
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn turn(args: MoveArgs, options: &Options, output: &mut Output) -> Result<()> {
    let scramble = Scramble::parse(&args.moves.join(" ")).map_err(bad_input)?;
    let mut register = Register::open(options)?;
    let progress = Progress::bar("turning", scramble.stretches().count() as u64);
    for (done, stretch) in (1..).zip(scramble.stretches()) {
        match stretch {
            Stretch::Turns(turns) => register.turn(&turns)?,
            Stretch::Others(moves) => {
                let cube = moves.applied_to(&register.cube()?);
                register.load(&cube)?;
            }
        }
        progress.set(done);
    }
    drop(progress);
    print(register, args.picture, options, output)
}

pub fn load(args: LoadArgs, options: &Options, output: &mut Output) -> Result<()> {
    let held = args.reading.parser().parse(&args.state.join(" "));
    let cube = held.map_err(refused)?.cube;
    let mut register = Register::open(options)?;
    register.load(&cube)?;
    print(register, args.picture, options, output)
}

pub fn reset(args: ResetArgs, options: &Options, output: &mut Output) -> Result<()> {
    let mut register = Register::open(options)?;
    register.reset()?;
    print(register, args.picture, options, output)
}

pub fn show(args: ShowArgs, options: &Options, output: &mut Output) -> Result<()> {
    print(Register::open(options)?, args.picture, options, output)
}

fn print(
    mut register: Register,
    picture: Picture,
    options: &Options,
    output: &mut Output,
) -> Result<()> {
    let contents = register.read()?;
    let (facelets, device) = (contents.facelets, options.device.name());
    let record = json!({"facelets": facelets.to_string(), "done": contents.done, "device": device});
    output.result(&record, net::draw(&facelets, use_colour()))?;
    if !options.json {
        output.flush()?;
        let verdict = if contents.done { "solved" } else { "not solved" };
        notice(format_args!("{facelets}: {verdict} ({device})"));
    }
    picture.svg.map_or(Ok(()), |path| svg::write_state(&path, &facelets))
}

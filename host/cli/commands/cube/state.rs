//! `permafrost cube move`, `load`, `reset` and `show`: each ends by reading the register back.

use std::path::PathBuf;

use anyhow::Result;
use itertools::Itertools;
use permafrost::cube::{Facelets, Search};
use permafrost::{Contents, Error, Register, View, solve};
use serde_json::json;

use super::{net, reading::Reading, svg};
use crate::cli::options::Options;
use crate::cli::output::{Output, use_colour};

/// Make moves on the cube in the chip's register
///
/// This is `move 2x2x2`, with the net alone on stdout. U, R and F go to the register's cmd_i. If
/// there is any other move, the register is loaded with the cube as it is held at the end, its
/// colours renamed so that the DBL corner is at home.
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
    let search = solve::Search::from(Search::default());
    let (puzzle, mut solver) = (search.puzzle().clone(), options.solver()?);
    let contents = Register::new(&mut solver, search).apply(&args.moves.join(" "))?;
    let View::Cube(stickers) = puzzle.view(&contents.state)? else { unreachable!("it is a cube") };
    let stickers = stickers.into_iter().flatten().collect_array().expect("its goal is whole");
    print(Facelets(stickers), &contents, args.picture, output)
}

pub fn load(args: LoadArgs, options: &Options, output: &mut Output) -> Result<()> {
    let cube = args.reading.cube(&args.state.join(" "))?;
    print_after(|register| register.load(cube.facelets()), args.picture, options, output)
}

pub fn reset(args: ResetArgs, options: &Options, output: &mut Output) -> Result<()> {
    print_after(|register| register.load(Facelets::solved()), args.picture, options, output)
}

pub fn show(args: ShowArgs, options: &Options, output: &mut Output) -> Result<()> {
    print_after(|_| Ok(()), args.picture, options, output)
}

fn print_after(
    change: impl FnOnce(&mut Register<Search>) -> Result<(), Error>,
    picture: Picture,
    options: &Options,
    output: &mut Output,
) -> Result<()> {
    let mut solver = options.solver()?;
    let mut register = Register::new(&mut solver, Search::default());
    change(&mut register)?;
    let contents = register.read()?;
    print(contents.state, &contents, picture, output)
}

fn print<S>(
    facelets: Facelets,
    Contents { done, device, .. }: &Contents<S>,
    picture: Picture,
    output: &mut Output,
) -> Result<()> {
    let record = json!({"facelets": facelets.to_string(), "done": done, "device": device.name()});
    output.result(&record, net::draw(&facelets, use_colour()))?;
    let verdict = if *done { "solved" } else { "not solved" };
    output.remark(format_args!("{facelets}: {verdict} ({device})"))?;
    picture.svg.map_or(Ok(()), |path| svg::write_state(&path, &facelets.0))
}

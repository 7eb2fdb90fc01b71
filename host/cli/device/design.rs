//! The design that the options describe, and its image.

use anyhow::Result;
use itertools::Itertools;
use permafrost::EngineKind;
use permafrost_hdl::board::{BOARDS, Board};
use permafrost_hdl::design::Design;

use crate::cli::{
    failure::bad_input,
    options::{Device, Options},
};
use permafrost::toolchain::{Effort, Image};

/// The `--engines` option.
#[derive(clap::Args)]
pub struct Engines {
    /// The engines to build in, of cube, lights, line and snake [default: the board's own set]
    #[arg(long, value_delimiter = ',', value_name = "LIST")]
    engines: Vec<EngineKind>,
}

impl Engines {
    pub fn design(&self, options: &Options) -> Result<Design> {
        design(options, &self.engines)
    }

    pub fn design_to_reach(&self, options: &Options) -> Result<Design> {
        design_to_reach(options, &self.engines)
    }
}

/// The image that the options describe. With no `engines`, it has the board's default set.
pub fn design(options: &Options, engines: &[EngineKind]) -> Result<Design> {
    let board = options.board_or_default();
    let engines = match engines {
        [] => board.default_engines(),
        chosen => chosen,
    };
    // One order, so that one set has one build ID.
    let engines = engines.iter().copied().sorted().dedup().collect_vec();
    if board.holds_one_engine() && engines.len() > 1 {
        return Err(bad_input(format!(
            "{} has room for one engine in an image; choose one with --engines",
            board.name
        )));
    }
    Ok(Design::new(
        board,
        checked_baud(board, options.baud.unwrap_or(board.default_baud))?,
        &engines,
    ))
}

/// As [`design`], for talking to a device. A real board that is not named may have any board's rate.
pub fn design_to_reach(options: &Options, engines: &[EngineKind]) -> Result<Design> {
    let is_unnamed =
        options.board.is_none() && matches!(options.device, Device::Usb | Device::Port(_));
    let is_possible = |baud: &u32| BOARDS.iter().any(|board| board.baud_rates().contains(baud));
    match options.baud.filter(|baud| is_unnamed && is_possible(baud)) {
        Some(baud) => {
            Ok(Design { baud, ..design(&Options { baud: None, ..options.clone() }, engines)? })
        }
        None => design(options, engines),
    }
}

fn checked_baud(board: &Board, baud: u32) -> Result<u32> {
    if board.baud_rates().contains(&baud) {
        return Ok(baud);
    }
    let below = board.baud_rates().find(|&rate| rate < baud);
    let above = board.baud_rates().filter(|&rate| rate > baud).last();
    Err(bad_input(format!(
        "{} cannot make {baud} baud exactly at both ends of its link; use --baud {}",
        board.name,
        below.into_iter().chain(above).join(" or ")
    )))
}

/// Builds `design` unless it is cached.
pub fn build(design: &Design, options: &Options) -> Result<Image> {
    Ok(Image::build(design, Effort::default(), &options.watch())?)
}

//! The design that the options describe, and its image.

use anyhow::Result;
use permafrost::EngineKind;
use permafrost::toolchain::{Effort, Image};
use permafrost_hdl::design::Design;

use crate::cli::options::Options;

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
    Ok(options.settings()?.design(engines)?)
}

pub fn design_to_reach(options: &Options, engines: &[EngineKind]) -> Result<Design> {
    Ok(options.settings()?.design_to_reach(engines)?)
}

/// Builds `design` unless it is cached.
pub fn build(design: &Design, options: &Options) -> Result<Image> {
    Ok(Image::build(design, Effort::default(), &options.watch())?)
}

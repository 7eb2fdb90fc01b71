//! The `--engines` option.

use anyhow::Result;
use permafrost::{Chip, EngineKind};
use permafrost_hdl::design::Design;

use super::options::Options;

#[derive(clap::Args)]
pub struct Engines {
    /// The engines to build in, of cube, lights, line and snake [default: the board's own set]
    #[arg(long, value_delimiter = ',', value_name = "LIST")]
    engines: Vec<EngineKind>,
}

impl Engines {
    pub fn design(&self, options: &Options) -> Result<Design> {
        Ok(options.settings()?.design(&self.engines)?)
    }

    /// A simulated device gets these engines. A real one has what it was flashed with.
    pub fn connect(&self, options: &Options) -> Result<Chip> {
        let settings = options.settings()?;
        Ok(settings.connect(&settings.design_to_reach(&self.engines)?)?)
    }
}

//! The options of every command that makes random puzzles.

use anyhow::Result;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::options::Options;

#[derive(clap::Args)]
pub struct Draws {
    /// How many to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// Make the same ones every time
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl Draws {
    /// Calls `draw` for each puzzle, and shows the progress.
    pub fn each(
        &self,
        options: &Options,
        mut draw: impl FnMut(&mut ChaCha8Rng) -> Result<()>,
    ) -> Result<()> {
        let mut rng = self.seed.map_or_else(ChaCha8Rng::from_os_rng, ChaCha8Rng::seed_from_u64);
        let task = options.watch().task("scrambling");
        (1..=self.count)
            .try_for_each(|done| draw(&mut rng).map(|()| task.progress(done, self.count)))
    }
}

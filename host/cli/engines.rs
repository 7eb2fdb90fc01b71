//! The options that say what an image holds: `--engines`, or `--puzzle`.

use anyhow::Result;
use permafrost::solve::Search;
use permafrost::{Chip, Design, EngineKind, Puzzle};

use super::cut::Cut;
use super::failure::{bad_input, shell_word, with_flash_command};
use super::options::Options;

#[derive(clap::Args)]
pub struct Engines {
    /// The engines to build in, of cube, lights, line and snake [default: the board's own set]
    #[arg(long, value_delimiter = ',', value_name = "LIST", conflicts_with = "puzzle")]
    engines: Vec<EngineKind>,

    #[command(flatten)]
    pub compiled: PuzzleOption,
}

#[derive(clap::Args)]
pub struct PuzzleOption {
    /// Compile this puzzle: a name such as skewb, or a .tws or KPuzzle file
    #[arg(long)]
    pub puzzle: Option<String>,

    #[command(flatten)]
    pub cut: Cut,
}

/// Those options, or `--design`.
#[derive(clap::Args)]
pub struct Contents {
    #[command(flatten)]
    pub engines: Engines,

    /// An image that needs no host, in place of the link and its engines
    #[arg(long, value_name = "NAME", ignore_case = true)]
    #[arg(conflicts_with_all = ["engines", "puzzle", "moves", "goal", "metric"])]
    design: Option<Standalone>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Standalone {
    /// Three buttons turn a 2x2x2, and a fourth has the LEDs show the next move
    Buttons,
}

impl Contents {
    /// The image, and the search of the puzzle that it is compiled from.
    pub fn design(&self, options: &Options) -> Result<(Design, Option<Search>)> {
        let search = self.engines.compiled.search()?;
        let design = match self.design {
            Some(Standalone::Buttons) => options.settings()?.buttons_design()?,
            None => self.engines.design(search.as_ref(), options)?,
        };
        Ok((design, search))
    }
}

impl Engines {
    /// The image of `search`, or else of the engines.
    pub fn design(&self, search: Option<&Search>, options: &Options) -> Result<Design> {
        let settings = options.settings()?;
        Ok(match search {
            Some(search) => search.design(&settings)?,
            None => settings.design(&self.engines)?,
        })
    }

    /// A simulated device gets these engines. A real one has what it was flashed with.
    pub fn connect(&self, options: &Options) -> Result<Chip> {
        let settings = options.settings()?;
        Ok(match self.compiled.search()? {
            Some(search) if options.device.is_simulated() => {
                settings.connect(&search.design(&settings)?)?
            }
            _ => settings.connect_to(&self.engines)?,
        })
    }
}

impl PuzzleOption {
    /// The search of the puzzle, if one is named.
    pub fn search(&self) -> Result<Option<Search>> {
        match &self.puzzle {
            Some(name) => {
                let puzzle = Puzzle::open(name)?;
                Ok(Some(Search::new(&puzzle, self.cut.options(&puzzle)?)?))
            }
            None if self.cut.flags().is_empty() => Ok(None),
            None => Err(bad_input(
                "--moves, --goal and --metric describe a puzzle; name one with --puzzle",
            )),
        }
    }

    /// As [`PuzzleOption::search`], for a command that takes the compiler's register machine.
    pub fn machine(&self, options: &Options) -> Result<Option<Search>> {
        let search = self.search()?;
        if search.as_ref().is_some_and(|search| search.own_engine().is_some()) {
            let remark = "this is the compiler's machine; on the wire, the chip's engine for this \
                          puzzle has other codes and another layout";
            options.watch().notice(remark);
        }
        Ok(search)
    }

    /// The words that name the same puzzle to `solve`, if there is one.
    pub fn words(&self) -> Option<String> {
        self.puzzle.as_ref().map(|puzzle| shell_word(puzzle) + &self.cut.flags())
    }

    pub fn advise(&self, error: anyhow::Error) -> anyhow::Error {
        with_flash_command(error, self.puzzle.as_deref().unwrap_or_default(), &self.cut.flags())
    }
}

//! Sends each puzzle to the chip if its engine can take it, and otherwise to the CPU.

use anyhow::Result;
use permafrost::{Chip, EngineKind};
use permafrost_hdl::protocol::lights::MAX_SIDE;
use permafrost_puzzles::lights::{Answer, Grid, Puzzle, Unsolvable};

use crate::cli::device;
use crate::cli::options::{Device, Options};
use crate::cli::output::notice;

/// What became of one puzzle, and who found that out.
pub struct Verdict<'a> {
    pub outcome: Result<Answer, Unsolvable>,
    pub device: &'a Device,
    pub cycles: Option<f64>,
}

impl<'a> Verdict<'a> {
    pub fn on_cpu(puzzle: &Puzzle) -> Verdict<'a> {
        Verdict { outcome: puzzle.solve(), device: &Device::Cpu, cycles: None }
    }

    pub fn of_chip(
        found: permafrost::Answer<Result<Grid, Unsolvable>>,
        device: &'a Device,
    ) -> Verdict<'a> {
        Verdict {
            outcome: found.solution.map(|presses| Answer::new(presses, true)),
            device,
            cycles: Some(found.cycles),
        }
    }
}

/// The device that the options name, opened when it is first needed.
pub struct Solvers<'a> {
    options: &'a Options,
    chip: Option<Chip>,
    last_excuse: String,
}

impl<'a> Solvers<'a> {
    pub fn new(options: &'a Options) -> Solvers<'a> {
        Solvers { options, chip: None, last_excuse: String::new() }
    }

    pub fn device(&self) -> &'a Device {
        &self.options.device
    }

    /// The chip, or `None` for `--device cpu`.
    pub fn chip(&mut self) -> Result<Option<&mut Chip>> {
        if self.chip.is_none() {
            self.chip = device::open(self.options, EngineKind::Lights)?;
        }
        Ok(self.chip.as_mut())
    }

    /// Why the chip cannot take this puzzle, if there is a chip and it cannot.
    pub fn obstacle(&mut self, puzzle: &Puzzle) -> Result<Option<String>> {
        let side = puzzle.lights().size().longer_side();
        if self.options.device == Device::Cpu {
            return Ok(None);
        }
        if puzzle.mode().is_none() {
            return Ok(Some("the engine knows the two modes, not other toggle matrices".into()));
        }
        if side <= MAX_SIDE {
            self.chip()?;
        }
        let max = self.chip.as_ref().map_or(MAX_SIDE, Chip::max_lights_side);
        Ok((side > max).then(|| format!("the engine takes boards up to {max}x{max}")))
    }

    /// The chip, if it can take this puzzle. If the CPU must stand in, the user is told.
    pub fn chip_for(&mut self, puzzle: &Puzzle) -> Result<Option<&mut Chip>> {
        let Some(excuse) = self.obstacle(puzzle)? else {
            return self.chip();
        };
        if excuse != self.last_excuse {
            notice(format_args!("note: {excuse}; using the CPU"));
            self.last_excuse = excuse;
        }
        Ok(None)
    }

    /// Gives `deliver` each puzzle with its verdict, in order.
    pub fn solve(
        &mut self,
        puzzles: &[Puzzle],
        mut deliver: impl FnMut(&Puzzle, Verdict) -> Result<()>,
    ) -> Result<()> {
        let device = self.device();
        let kind = |puzzle: &Puzzle| (puzzle.mode(), puzzle.lights().size());
        for alike in puzzles.chunk_by(|a, b| kind(a) == kind(b)) {
            let mut waiting = alike.iter();
            if let Some((chip, mode)) = self.chip_for(&alike[0])?.zip(alike[0].mode()) {
                let boards: Vec<Grid> = alike.iter().map(|p| p.lights().clone()).collect();
                chip.solve_lights_boards(&boards, mode, |found| {
                    let verdict = Verdict::of_chip(found, device);
                    waiting.next().map_or(Ok(()), |p| deliver(p, verdict))
                })?;
            } else {
                waiting.try_for_each(|puzzle| deliver(puzzle, Verdict::on_cpu(puzzle)))?;
            }
        }
        Ok(())
    }
}

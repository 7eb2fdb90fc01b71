//! The whole flow: from a design to a packed image that meets timing.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use include_dir::{Dir, include_dir};
use permafrost_hdl::board::Board;
use permafrost_hdl::design::Design;
use permafrost_sim::Error;
use permafrost_sim::bitstream::Packed;
use permafrost_sim::tools::{ICEPACK, NEXTPNR, YOSYS};

use super::placement::{CONSTRAINTS, IMAGE, Placement, TIMING, is_crowded_out, place};
use super::synthesis::{Netlist, Pins, VERILOG, synthesise};
use super::{Announce, Report};

static PCF_FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/constraints");

/// Seeds move Fmax by a tenth or so. Below this share of the goal, trying more only wastes time.
const HOPELESS: f64 = 0.75;

/// How hard to try for timing, and how much to ask.
#[derive(Clone, Copy)]
pub struct Effort {
    /// Seeds are tried from 1 up to this, until one is good enough.
    pub seeds: u32,
    /// Percent by which Fmax must exceed the clock.
    pub margin: u32,
}

impl Effort {
    pub const NORMAL: Effort = Effort { seeds: 20, margin: 0 };
}

/// A packed image that meets timing.
pub struct Image {
    netlist: Netlist,
    placement: Placement,
}

impl Image {
    /// Builds `design`, or finds it in the cache.
    pub fn build(design: &Design, effort: Effort, announce: Announce) -> Result<Image> {
        for tool in [YOSYS, NEXTPNR, ICEPACK] {
            tool.find()?;
        }
        let target = (design.board, pcf(design.board)?);
        let goal_mhz = f64::from(design.board.clock_hz()) / 1e8 * f64::from(100 + effort.margin);
        let netlist = synthesise(&design.verilog(), design.board.fpga, Pins::All, announce)?;

        // On a nearly full chip, some seeds find no placement at all.
        let mut tried = 0;
        let mut best = loop {
            tried += 1;
            match place(&netlist, target, tried, announce) {
                Err(error) if tried < effort.seeds && is_crowded_out(&error) => {}
                outcome => break outcome?,
            }
        };
        while tried < effort.seeds
            && (HOPELESS * goal_mhz..goal_mhz).contains(&best.report.fmax_mhz)
        {
            tried += 1;
            let so_far = format!("{} of {goal_mhz:.1} MHz so far", best.report.fmax_mhz);
            let announce = |step: &str| announce(&format!("{step} ({so_far})"));
            let attempt = place(&netlist, target, tried, &announce)?;
            if attempt.report.fmax_mhz > best.report.fmax_mhz {
                best = attempt;
            }
        }
        if best.report.fmax_mhz < goal_mhz {
            bail!(
                "timing was missed, so there is no image: the best Fmax up to seed {tried} is {} \
                 MHz, and {goal_mhz:.1} is needed; try fewer --engines, or `build` with more \
                 --seeds or less --margin\nthe critical path is in {}",
                best.report.fmax_mhz,
                NEXTPNR.log(&best.folder).display()
            );
        }
        Ok(Image { netlist, placement: best })
    }

    /// Its size and speed, and what made it.
    pub fn report(&self) -> &Report {
        &self.placement.report
    }

    /// The packed bytes.
    pub fn bytes(&self) -> Result<Vec<u8>, Error> {
        let path = self.placement.folder.join(IMAGE);
        fs::read(&path).map_err(Error::file(&path))
    }

    /// What a simulator needs to run the packed bytes.
    pub fn packed(&self, board: &Board) -> Result<Packed> {
        Ok(Packed {
            bytes: self.bytes()?,
            pcf: pcf(board)?,
            spram_sites: self.placement.spram_sites()?,
        })
    }

    /// The files that show how it was made: sources, logs and the timing report.
    pub fn evidence(&self) -> [PathBuf; 5] {
        let (synthesis, placement): (&Path, &Path) = (&self.netlist.folder, &self.placement.folder);
        [
            synthesis.join(VERILOG),
            YOSYS.log(synthesis),
            placement.join(CONSTRAINTS),
            placement.join(TIMING),
            NEXTPNR.log(placement),
        ]
    }
}

/// The board's pins and clock.
pub fn pcf(board: &Board) -> Result<&'static str> {
    let name = format!("{}.pcf", board.name);
    let text = PCF_FILES.get_file(&name).and_then(|f| f.contents_utf8());
    text.with_context(|| format!("constraints/{name} was missing when permafrost was compiled"))
}

#[cfg(test)]
mod tests {
    use permafrost_hdl::board::BOARDS;

    use super::*;

    #[test]
    fn every_board_constrains_its_oscillator() {
        assert_eq!(PCF_FILES.files().count(), BOARDS.len());
        for board in BOARDS {
            let line = format!("set_frequency clk_i {}\n", board.oscillator_hz / 1_000_000);
            assert!(pcf(board).unwrap().contains(&line), "{}", board.name);
        }
    }
}

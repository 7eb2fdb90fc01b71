//! The whole flow: from a design to a packed image that meets timing.

use std::path::Path;
use std::{fs, io};

use include_dir::{Dir, include_dir};
use permafrost_hdl::board::Board;
use permafrost_hdl::design::Design;
use permafrost_sim::SimulatedBoard;
use permafrost_sim::bitstream::Packed;
use permafrost_sim::tools::{ICEPACK, NEXTPNR, YOSYS};

use super::placement::{self, CONSTRAINTS, IMAGE, Placement, Report, SPRAM_SITES, TIMING, place};
use super::synthesis::{Netlist, Pins, VERILOG, synthesise};
use crate::{Error, Watch};

static PCF_FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/constraints");

/// Seeds move Fmax by a tenth or so. Below this share of the goal, trying more only wastes time.
const HOPELESS: f64 = 0.75;

/// How hard to try for timing, and how much to ask.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Effort {
    /// Seeds are tried from 1 up to this, until one is good enough.
    pub seeds: u32,
    /// Percent by which Fmax must exceed the clock.
    pub margin: u32,
}

impl Default for Effort {
    fn default() -> Effort {
        Effort { seeds: 20, margin: 0 }
    }
}

/// A packed image that meets timing.
///
/// ```no_run
/// use permafrost::{Device, Settings, Watch, toolchain::{Effort, Image}};
///
/// let design = Settings::new(Device::Usb).board("icestick")?.design(&[])?;
/// let image = Image::build(&design, Effort::default(), &Watch::default())?;
/// println!("{} cells at {} MHz", image.report().cells, image.report().fmax_mhz);
/// std::fs::write("top.bin", image.bytes()?)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Image {
    design: Design,
    netlist: Netlist,
    placement: Placement,
}

impl Image {
    /// Fails unless Yosys, nextpnr and icepack are installed.
    pub fn find_tools() -> Result<(), Error> {
        Ok([YOSYS, NEXTPNR, ICEPACK].iter().try_for_each(|tool| tool.find().map(drop))?)
    }

    /// Builds `design`, or finds it in the cache.
    pub fn build(design: &Design, effort: Effort, watch: &Watch) -> Result<Image, Error> {
        Image::find_tools()?;
        let target = (design.board, pcf(design.board)?);
        let goal_mhz =
            f64::from(design.board.clock_hz()) / 1e8 * (100.0 + f64::from(effort.margin));
        let netlist = synthesise(&design.verilog(), design.board, Pins::All, watch)?;

        // On a nearly full chip, some seeds find no placement at all.
        let mut tried = 0;
        let mut best = loop {
            tried += 1;
            match place(&netlist, target, tried, watch) {
                Err(error) if tried < effort.seeds && placement::is_crowded_out(&error) => {}
                outcome => break outcome?,
            }
        };
        while tried < effort.seeds
            && (HOPELESS * goal_mhz..goal_mhz).contains(&best.report.fmax_mhz)
        {
            tried += 1;
            let _task =
                watch.task(&format!("{} of {goal_mhz:.1} MHz so far", best.report.fmax_mhz));
            let attempt = place(&netlist, target, tried, watch)?;
            if attempt.report.fmax_mhz > best.report.fmax_mhz {
                best = attempt;
            }
        }
        if best.report.fmax_mhz < goal_mhz {
            return Err(Error::tool(format!(
                "timing was missed, so there is no image: the best Fmax up to seed {tried} is {} \
                 MHz, and {goal_mhz:.1} is needed; build with fewer engines, more seeds or less \
                 margin\nthe critical path is in {}",
                best.report.fmax_mhz,
                best.files.log(NEXTPNR).display()
            )));
        }
        Ok(Image { design: design.clone(), netlist, placement: best })
    }

    /// Its size and speed, and what made it.
    pub fn report(&self) -> &Report {
        &self.placement.report
    }

    /// The packed bytes.
    pub fn bytes(&self) -> Result<Vec<u8>, Error> {
        Ok(self.placement.files.read(IMAGE)?)
    }

    /// What a flash must hold: the packed bytes, and after them any tables that the chip loads.
    pub fn flash_contents(&self) -> Result<Vec<u8>, Error> {
        Ok(self.design.flash_contents(&self.bytes()?))
    }

    /// Writes the flash's contents to `path`, and beside it the sources, logs and timing report.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        let (synthesis, placement) = (&self.netlist.files, &self.placement.files);
        let sources = [synthesis.path(VERILOG), placement.path(CONSTRAINTS)];
        let reports = [synthesis.log(YOSYS), placement.log(NEXTPNR), placement.path(TIMING)];
        for file in sources.iter().chain(&reports) {
            fs::copy(file, path.with_file_name(file.file_name().unwrap_or_default()))?;
        }
        // The image comes last, and appears whole or not at all.
        let partial = path.with_extension(format!("{}.partial", std::process::id()));
        fs::write(&partial, self.design.flash_contents(&fs::read(placement.path(IMAGE))?))?;
        fs::rename(partial, path)
    }

    /// Powers up the packed bytes in Verilator.
    #[doc(hidden)]
    pub fn simulate(&self, vcd: Option<&Path>, watch: &Watch) -> Result<SimulatedBoard, Error> {
        let spram_sites = placement::read_json(&self.placement.files, SPRAM_SITES)?;
        let packed = Packed { bytes: self.bytes()?, pcf: pcf(self.design.board)?, spram_sites };
        Ok(packed.start(&self.design, vcd, watch)?)
    }
}

/// The board's pins and clock.
pub fn pcf(board: &Board) -> Result<&'static str, Error> {
    let name = format!("{}.pcf", board.name);
    let text = PCF_FILES.get_file(&name).and_then(|f| f.contents_utf8());
    text.ok_or_else(|| Error::tool(format!("permafrost was compiled without constraints/{name}")))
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

//! The whole flow: from a design to a packed image that meets timing.

use std::path::Path;

use permafrost_hdl::board::Board;
use permafrost_hdl::design::Design;
use permafrost_sim::SimulatedBoard;
use permafrost_sim::bitstream::Packed;
use permafrost_sim::tools::{ICEPACK, NEXTPNR, YOSYS};

use super::placement::{self, CONSTRAINTS, IMAGE, Placement, Report, SPRAM_SITES, TIMING, place};
use super::synthesis::{Netlist, VERILOG, ports, synthesise};
use crate::{Error, Watch};

/// Seeds move Fmax by a tenth or so. Below this share of the goal, trying more only wastes time.
const HOPELESS: f64 = 0.75;

/// The PLL's jitter can shorten a period by 5% (UltraPlus data sheet, table 4.22), which nextpnr does
/// not count. To cover it, Fmax must be 1 / 0.95 times the clock.
const JITTER_MARGIN: u32 = 6;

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
        Effort { seeds: 20, margin: JITTER_MARGIN }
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
    pcf: String,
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
        design.check_size().map_err(Error::bad_input)?;
        if let Board { uart_by_name: true, rx, tx, .. } = design.board {
            watch.notice(format!(
                "by the names in the .pcf, pin {rx} is the FPGA's input and pin {tx} its output; if \
                 that file names them from the host's side, give rx and tx under [pins]"
            ));
        }
        Image::find_tools()?;
        let (board, verilog) = (design.board, design.verilog());
        let goal_mhz = f64::from(board.clock_hz()) / 1e8 * (100.0 + f64::from(effort.margin));
        let (pinned, unpinned): (Vec<_>, Vec<_>) =
            ports(&verilog).into_iter().partition(|port| board.pin_of(port).is_some());
        let pcf = board.pcf(&pinned, board.oscillator_hz);
        let netlist = synthesise(&verilog, board, &unpinned, watch)?;

        let (mut best, mut tried): (Option<Placement>, _) = (None, 0);
        let best = loop {
            tried += 1;
            let so_far = best.as_ref().map(|best| best.report.fmax_mhz);
            let _task = so_far.map(|mhz| watch.task(&format!("{mhz} of {goal_mhz:.1} MHz so far")));
            let is_last = tried >= effort.seeds;
            match place(&netlist, (board, &pcf), tried, watch) {
                Ok(attempt) if Some(attempt.report.fmax_mhz) > so_far => best = Some(attempt),
                Ok(_) => {}
                // On a nearly full chip, some seeds find no placement at all.
                Err(error) if placement::is_crowded_out(&error) && (best.is_some() || !is_last) => {
                }
                Err(error) => return Err(error),
            }
            let is_near = |mhz| (HOPELESS * goal_mhz..goal_mhz).contains(&mhz);
            if let Some(best) = best.take_if(|best| is_last || !is_near(best.report.fmax_mhz)) {
                break best;
            }
        };
        if best.report.fmax_mhz < goal_mhz {
            return Err(Error::tool(format!(
                "timing was missed, so there is no image: the best Fmax up to seed {tried} is {} \
                 MHz, and {goal_mhz:.1} is needed; build with fewer engines, more seeds or less \
                 margin\nthe critical path is in {}",
                best.report.fmax_mhz,
                best.files.log(NEXTPNR).display()
            )));
        }
        Ok(Image { design: design.clone(), pcf, netlist, placement: best })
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

    /// The names that [`Image::files`] will give. The image's own comes first.
    pub fn file_names(design: &Design) -> Vec<String> {
        let logs = [YOSYS, NEXTPNR].map(|tool| format!("{}.log", tool.name));
        let image = format!("{}.bin", design.board.name);
        [image, VERILOG.into(), CONSTRAINTS.into(), TIMING.into()].into_iter().chain(logs).collect()
    }

    /// The flash's contents, the sources, the timing report and the logs, each with its name.
    pub fn files(&self) -> Result<Vec<(String, Vec<u8>)>, Error> {
        let mut names = Image::file_names(&self.design).into_iter();
        let mut files = Vec::from_iter(names.next().zip(Some(self.flash_contents()?)));
        for name in names {
            let steps = [&self.netlist.files, &self.placement.files];
            let step = steps[usize::from(!steps[0].path(&name).exists())];
            files.push((name.clone(), step.read(&name)?));
        }
        Ok(files)
    }

    /// Powers up the packed bytes in Verilator.
    pub(crate) fn simulate(
        &self,
        vcd: Option<&Path>,
        watch: &Watch,
    ) -> Result<SimulatedBoard, Error> {
        let spram_sites = placement::read_json(&self.placement.files, SPRAM_SITES)?;
        let packed = Packed { bytes: self.bytes()?, pcf: self.pcf.clone(), spram_sites };
        Ok(packed.start(&self.design, vcd, watch)?)
    }
}

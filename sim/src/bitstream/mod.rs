//! Simulating a packed image: the very bytes that a board is flashed with.
//!
//! IceStorm turns them back into Verilog, which needs a few repairs before Verilator can run it.

mod pll;
mod spram;

use std::fs::File;
use std::path::Path;

use permafrost_hdl::board::Board;
use permafrost_hdl::design::Design;
use permafrost_puzzles::watch::Watch;
use regex::Regex;

pub use spram::chip_database;

use crate::tools::{ICEBOX_VLOG, ICEUNPACK, VERILATOR};
use crate::{Error, SimulatedBoard, cache};

const BLOCK_RAM: &str = include_str!("block_ram.v");

/// A bitstream, with the facts about it that cannot be recovered from its bytes.
pub struct Packed {
    /// What icepack made.
    pub bytes: Vec<u8>,
    /// The constraints that name its pins.
    pub pcf: String,
    /// nextpnr's name for the site of each SPRAM, in the order of the table's banks.
    pub spram_sites: Vec<String>,
}

impl Packed {
    /// Powers up the image of `design`, with the table that the chip would build in its SPRAM.
    /// Tables that come from the flash are not preloaded.
    pub fn start(
        &self,
        design: &Design,
        vcd: Option<&Path>,
        watch: &Watch,
    ) -> Result<SimulatedBoard, Error> {
        VERILATOR.find()?;
        let unpacked = self.unpack(design.board, watch)?;
        let sprams = spram::instances(&unpacked, &self.spram_sites)?;
        let mut repaired = tidy(&pll::bypass(&unpacked, design.board)?);
        // The simulated board watches both LEDs, whether the image has them or not.
        for led in ["led_busy_o", "led_done_o"].iter().filter(|led| !self.pcf.contains(*led)) {
            repaired = repaired.replacen("module top (", &format!("module top (input {led}, "), 1);
        }
        let verilog = repaired.replace("endmodule", &(sprams + "endmodule")) + BLOCK_RAM;
        if design.tables().is_some() {
            let flash = (&design.flash_contents(&self.bytes)[..], Default::default());
            return SimulatedBoard::power_up_verilog(design, verilog, vcd, flash, watch);
        }
        SimulatedBoard::from_verilog(design, verilog, vcd, &design.spram_image(), watch)
    }

    fn unpack(&self, board: &Board, watch: &Watch) -> Result<String, Error> {
        let options = format!("-n top -d {} -p top.pcf top.asc", board.package);
        let inputs = [&self.bytes, self.pcf.as_bytes(), options.as_bytes()];
        let unpacked =
            cache::folder(("unpacked", &inputs), (watch, "unpacking the image"), |workspace| {
                workspace.write("top.bin", &self.bytes)?;
                workspace.write("top.pcf", &self.pcf)?;
                workspace.run(ICEUNPACK, &["top.bin", "top.asc"])?;
                let path = workspace.path("top.v");
                let verilog = File::create(&path).map_err(Error::file(&path))?;
                let program = ICEBOX_VLOG.find()?;
                workspace
                    .run_as(ICEBOX_VLOG, &program, |command| {
                        command.args(options.split(' ')).stdout(verilog)
                    })
                    .map(drop)
            })?;
        Ok(String::from_utf8_lossy(&unpacked.read("top.v")?).into_owned())
    }
}

/// Drops the comments, and the ports' second declarations.
fn tidy(unpacked: &str) -> String {
    let port = pattern(r"(?:input|output|inout) (\S+?) ?[,)]");
    let header = unpacked.lines().find(|line| line.starts_with("module "));
    let header = header.unwrap_or_default();
    let mut text = pattern(r"(?m)^(//.*)?\n").replace_all(unpacked, "").into_owned();
    for (_, [name]) in port.captures_iter(header).map(|found| found.extract()) {
        let (wire, register) = (format!("wire {name};"), format!("reg {name} = 0"));
        text = text.replace(&wire, "").replace(&format!("wire {name} ;"), "");
        if text.contains(&register) {
            let initial = format!("initial {name} = 0");
            text = text.replace(&register, &initial);
            text = text.replace(&format!("output {name}"), &format!("output reg {name}"));
        }
    }
    text
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the patterns are valid")
}

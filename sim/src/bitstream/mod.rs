//! Simulating a packed image: the very bytes that a board is flashed with.
//!
//! IceStorm turns them back into Verilog, which needs a few repairs before Verilator can run it.

mod pll;
mod spram;

use std::fs;
use std::path::Path;

use permafrost_hdl::board::Board;
use permafrost_hdl::design::Design;
use regex::Regex;

pub use spram::chip_database;

use crate::tools::{ICEBOX_VLOG, ICEUNPACK, VERILATOR};
use crate::{Error, SimulatedBoard, cache};

const BLOCK_RAM: &str = include_str!("block_ram.v");

/// An image, and the little that its bytes do not say.
pub struct Packed {
    /// What icepack made.
    pub bytes: Vec<u8>,
    /// The constraints that name its pins.
    pub pcf: &'static str,
    /// nextpnr's name for the site of each SPRAM, in the order of the table's banks.
    pub spram_sites: Vec<String>,
}

impl Packed {
    /// Powers up the image of `design`, with the table that the chip would build in its SPRAM.
    pub fn start(&self, design: &Design, vcd: Option<&Path>) -> Result<SimulatedBoard, Error> {
        VERILATOR.find()?;
        let unpacked = self.unpack(design.board)?;
        let sprams = spram::instances(&unpacked, &self.spram_sites)?;
        let repaired = tidy(&pll::bypass(&unpacked, design.board)?);
        let verilog = repaired.replace("endmodule", &(sprams + "endmodule")) + BLOCK_RAM;
        SimulatedBoard::from_verilog(design, verilog, vcd, &design.spram_image())
    }

    fn unpack(&self, board: &Board) -> Result<String, Error> {
        let options = format!("-n top -d {} -p top.pcf top.asc", board.package);
        let inputs = [&self.bytes, self.pcf.as_bytes(), options.as_bytes()];
        let folder = cache::folder("unpacked", &inputs, |folder| {
            fs::write(folder.join("top.bin"), &self.bytes)
                .and_then(|()| fs::write(folder.join("top.pcf"), self.pcf))
                .map_err(Error::file(folder))?;
            ICEUNPACK.run(folder, &["top.bin", "top.asc"])?;
            ICEBOX_VLOG.run_into(folder, &Vec::from_iter(options.split(' ')), "top.v")
        })?;
        let path = folder.join("top.v");
        fs::read_to_string(&path).map_err(Error::file(&path))
    }
}

/// Drops the comments, and the ports' second declarations.
fn tidy(unpacked: &str) -> String {
    let port = pattern(r"(?:input|output) (\S+?) ?[,)]");
    let header = unpacked.lines().find(|line| line.starts_with("module "));
    let header = header.unwrap_or_default();
    let mut text = pattern(r"(?m)^(//.*)?\n").replace_all(unpacked, "").into_owned();
    for (_, [name]) in port.captures_iter(header).map(|found| found.extract()) {
        let (wire, register) = (format!("wire {name};"), format!("reg {name} = 0;"));
        text = text.replace(&wire, "").replace(&format!("wire {name} ;"), "");
        if text.contains(&register) {
            let initial = format!("initial {name} = 0;");
            text = text.replace(&register, &initial);
            text = text.replace(&format!("output {name}"), &format!("output reg {name}"));
        }
    }
    text
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the patterns are valid")
}

//! Starting a block in either simulator.

use std::path::Path;

use permafrost_hdl::verilog;

use crate::save_file::SaveFile;
use crate::stepper::Stepper;
use crate::verilator::{Model, Source};
use crate::waveform::Recording;
use crate::{Circuit, Error, Pins, Simulator};

impl Simulator {
    /// Powers up `block`, with every input low. Its waveform goes to `vcd`, if given.
    pub fn start<B: Pins>(self, block: B, vcd: Option<&Path>) -> Result<Box<dyn Circuit>, Error> {
        let recording = vcd.map(Recording::at_10_mhz);
        let save_file = vcd.map(|vcd| (vcd, SaveFile::of(&block)));
        let circuit: Box<dyn Circuit> = match self {
            Simulator::RustHdl => Box::new(Stepper::new(block, recording)?),
            Simulator::Verilator => {
                let source = Source::of::<B>(verilog::generate("top", block));
                Box::new(Model::start(&source, recording)?)
            }
        };
        save_file.map_or(Ok(()), |(vcd, file)| file.write(vcd, self))?;
        Ok(circuit)
    }
}

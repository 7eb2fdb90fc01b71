//! Runs rust-hdl blocks directly, which is far quicker than rust-hdl's threaded `Simulation`.

use crate::waveform::{Recording, Waveform};
use crate::{Circuit, Error, Pins};

/// More passes than any design here needs to settle; reaching it means a combinational loop.
const MAX_PASSES: usize = 200;

pub struct Stepper<B> {
    block: B,
    settled: bool,
    waveform: Option<Waveform>,
}

impl<B: Pins> Stepper<B> {
    pub fn new(mut block: B, recording: Option<Recording>) -> Result<Self, Error> {
        block.connect_all();
        let waveform = recording.map(|r| Waveform::create(r, &block)).transpose()?;
        Ok(Stepper { block, settled: false, waveform })
    }

    pub fn block(&self) -> &B {
        &self.block
    }

    pub fn block_mut(&mut self) -> &mut B {
        self.settled = false;
        &mut self.block
    }

    fn settle(&mut self) {
        self.settled = rust_hdl::prelude::simulate(&mut self.block, MAX_PASSES);
        assert!(self.settled, "the gateware has a combinational loop");
    }

    fn sample(&mut self) {
        if let Some(waveform) = &mut self.waveform {
            waveform.half_cycle(&self.block);
        }
    }
}

impl<B: Pins> Circuit for Stepper<B> {
    fn ports(&self) -> &'static [&'static str] {
        B::PORTS
    }

    fn write(&mut self, port: usize, value: &[u32]) {
        self.block.write(port, value);
        self.settled = false;
    }

    fn read(&mut self, port: usize, value: &mut [u32]) {
        if !self.settled {
            self.settle();
        }
        self.block.read(port, value);
    }

    fn tick(&mut self) {
        if !self.settled {
            self.settle();
        }
        self.sample();
        self.block.set_clock(true);
        if self.waveform.is_some() {
            self.settle();
            self.sample();
        } else {
            // Nothing acts on the falling edge, so it can follow one pass behind the rising edge
            // and both settle together.
            self.block.update_all();
        }
        self.block.set_clock(false);
        self.settle();
    }

    fn finish(&mut self) -> Result<(), Error> {
        self.waveform.take().map_or(Ok(()), Waveform::finish)
    }
}

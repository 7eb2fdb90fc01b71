//! VCD files of rust-hdl blocks.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use rust_hdl::core::vcd_probe::VCDProbe;
use rust_hdl::prelude::{Block, write_vcd_change, write_vcd_header};

use crate::Error;

/// Where a waveform goes, and its time scale.
#[derive(Clone, Copy, Debug)]
pub struct Recording<'a> {
    pub path: &'a Path,
    pub half_period_ps: u64,
}

impl<'a> Recording<'a> {
    pub fn new(path: &'a Path, clock_hz: u32) -> Self {
        let half_period_ps = 500_000_000_000 / u64::from(clock_hz);
        Recording {
            path,
            half_period_ps,
        }
    }

    /// For a block on its own, which has no clock rate: a cycle is a round 100 ns.
    pub fn at_10_mhz(path: &'a Path) -> Self {
        Recording::new(path, 10_000_000)
    }
}

pub struct Waveform {
    probe: Option<VCDProbe<BufWriter<File>>>,
    half_period_ps: u64,
    time_ps: u64,
}

impl Waveform {
    pub fn create(recording: Recording, block: &dyn Block) -> Result<Waveform, Error> {
        let file = File::create(recording.path).map_err(Error::file(recording.path))?;
        Ok(Waveform {
            probe: Some(write_vcd_header(BufWriter::new(file), block)),
            half_period_ps: recording.half_period_ps,
            time_ps: 0,
        })
    }

    /// Records the block's signals, and moves on by half a clock cycle.
    pub fn half_cycle(&mut self, block: &dyn Block) {
        self.probe = self.probe.take().and_then(|mut probe| {
            probe.timestamp(self.time_ps).ok()?;
            Some(write_vcd_change(probe, block))
        });
        self.time_ps += self.half_period_ps;
    }

    pub fn finish(self) -> Result<(), Error> {
        let failed = || Error::Other("the waveform could not be written".into());
        self.probe.map(drop).ok_or_else(failed)
    }
}

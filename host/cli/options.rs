//! Options that every command takes.

use std::convert::Infallible;
use std::{fmt, path::PathBuf, str::FromStr};

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Global options")]
pub struct Options {
    /// Who does the work: sim, verilator, bitstream, cpu, usb (find the board) or a serial port
    #[arg(long, global = true, env = "PERMAFROST_DEVICE", default_value = "sim")]
    pub device: Device,

    /// The board to simulate, build or flash [default: icebreaker]
    #[arg(long, global = true, env = "PERMAFROST_BOARD")]
    pub board: Option<String>,

    /// Link speed, fixed when an image is built [default: 3000000 where the board can make it]
    #[arg(long, global = true, value_name = "N")]
    pub baud: Option<u32>,

    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,

    /// Write the waveform of a simulated run
    #[arg(long, global = true, value_name = "FILE")]
    pub vcd: Option<PathBuf>,
}

/// The value of `--device`. It displays as the `"device"` field of an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Device {
    Sim,
    Verilator,
    Bitstream,
    Cpu,
    Usb,
    Port(String),
}

impl FromStr for Device {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Device, Infallible> {
        use Device::{Bitstream, Cpu, Port, Sim, Usb, Verilator};
        let named = [Sim, Verilator, Bitstream, Cpu, Usb]
            .into_iter()
            .find(|device| device.name() == text);
        Ok(named.unwrap_or_else(|| Port(text.to_owned())))
    }
}

impl Device {
    pub fn name(&self) -> &str {
        match self {
            Device::Sim => "sim",
            Device::Verilator => "verilator",
            Device::Bitstream => "bitstream",
            Device::Cpu => "cpu",
            Device::Usb => "usb",
            Device::Port(path) => path,
        }
    }
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

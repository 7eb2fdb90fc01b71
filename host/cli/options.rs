//! Options that every command takes.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{fmt, str::FromStr};

use clap::builder::PossibleValuesParser;
use permafrost::{Event, Watch};
use permafrost_hdl::board::{BOARDS, Board};

use super::failure::{bad_input, with_flag};
use super::{output::notice, progress};

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Global options")]
pub struct Options {
    /// Who does the work: sim, verilator, bitstream, cpu, usb (find the board) or a serial port
    #[arg(long, global = true, env = "PERMAFROST_DEVICE", default_value = "sim")]
    pub device: Device,

    /// The board to simulate, build or flash [default: icebreaker]
    #[arg(long, global = true, env = "PERMAFROST_BOARD")]
    #[arg(value_parser = PossibleValuesParser::new(BOARDS.iter().map(|board| board.name)))]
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

impl Options {
    pub fn board_or_default(&self) -> &'static Board {
        let named = self.board.as_deref().and_then(Board::named);
        named.unwrap_or(&BOARDS[0])
    }

    /// Prints the library's notices, and draws its progress.
    pub fn watch(&self) -> Watch {
        static WATCH: LazyLock<Watch> = LazyLock::new(|| {
            Watch::new(|event| match event {
                Event::Notice(message) => notice(format_args!("note: {}", with_flag(message))),
                event => progress::draw(event),
            })
        });
        WATCH.clone()
    }

    /// The usage error for something that only a simulated device can do.
    pub fn not_simulated(&self, what: &str) -> anyhow::Error {
        bad_input(format!(
            "{what} needs a simulated device, which {} is not; use --device sim, verilator or \
             bitstream",
            self.device
        ))
    }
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
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Device, &'static str> {
        use Device::{Bitstream, Cpu, Port, Sim, Usb, Verilator};
        let named =
            [Sim, Verilator, Bitstream, Cpu, Usb].into_iter().find(|device| device.name() == text);
        let is_port =
            text.contains(['/', '\\']) || text.starts_with("COM") || Path::new(text).exists();
        named
            .or_else(|| is_port.then(|| Port(text.to_owned())))
            .ok_or("the devices are sim, verilator, bitstream, cpu, usb and a serial port's path")
    }
}

impl Device {
    pub fn is_simulated(&self) -> bool {
        matches!(self, Device::Sim | Device::Verilator | Device::Bitstream)
    }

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

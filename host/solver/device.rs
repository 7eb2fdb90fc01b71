//! The devices that can compute.

use std::path::Path;
use std::{fmt, str::FromStr};

use crate::error::Error;

/// Who does the work.
///
/// ```
/// use permafrost::Device;
///
/// assert_eq!("cpu".parse::<Device>()?, Device::Cpu);
/// assert_eq!("/dev/ttyUSB1".parse::<Device>()?, Device::Port("/dev/ttyUSB1".into()));
/// # Ok::<(), permafrost::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// The rust-hdl blocks, stepped directly. It needs the `sim` feature.
    Sim,
    /// The generated Verilog, in Verilator. It needs the `sim` feature.
    Verilator,
    /// The packed image, unpacked again and simulated. It needs the `toolchain` feature.
    Bitstream,
    /// Software solvers.
    Cpu,
    /// The one attached board.
    Usb,
    /// A board on this serial port.
    Port(String),
    /// A chip behind the transport that was given to [`Solver::over`](crate::Solver::over).
    Transport,
}

impl Device {
    /// Whether the gateware runs in a simulator, and so starts fresh.
    pub fn is_simulated(&self) -> bool {
        matches!(self, Device::Sim | Device::Verilator | Device::Bitstream)
    }

    /// Its name, or a port's path.
    pub fn name(&self) -> &str {
        match self {
            Device::Sim => "sim",
            Device::Verilator => "verilator",
            Device::Bitstream => "bitstream",
            Device::Cpu => "cpu",
            Device::Usb => "usb",
            Device::Port(path) => path,
            Device::Transport => "transport",
        }
    }
}

impl FromStr for Device {
    type Err = Error;

    fn from_str(text: &str) -> Result<Device, Error> {
        use Device::{Bitstream, Cpu, Port, Sim, Usb, Verilator};
        let named =
            [Sim, Verilator, Bitstream, Cpu, Usb].into_iter().find(|device| device.name() == text);
        let is_port =
            text.contains(['/', '\\']) || text.starts_with("COM") || Path::new(text).exists();
        named.or_else(|| is_port.then(|| Port(text.to_owned()))).ok_or_else(|| {
            Error::bad_input(
                "the devices are sim, verilator, bitstream, cpu, usb and a serial port's path",
            )
        })
    }
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

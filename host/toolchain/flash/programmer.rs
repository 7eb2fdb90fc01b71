//! The programmers for the boards' USB bridges, and their arguments.

use permafrost_hdl::board::Bridge;
use permafrost_sim::tools::Tool;

use super::target::Target;
use crate::Watch;
use crate::discovery::Attached;

/// What a programmer is asked to do. Offsets and lengths are in bytes.
#[derive(Clone, Copy)]
pub enum Operation {
    Read { offset: u32, length: u32 },
    Write { offset: u32, length: u32, verify: bool },
    LoadSram,
}

/// A program that writes an image to a board, for [`Flash::programmer`](super::Flash::programmer).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Programmer {
    /// IceStorm's, for FTDI bridges.
    Iceprog,
    /// For FTDI bridges too.
    #[cfg_attr(feature = "cli", value(name = "openFPGALoader", alias = "openfpgaloader"))]
    OpenFpgaLoader,
    /// The iCESugar's.
    Icesprog,
}

impl Programmer {
    /// Those that can program through `bridge`, best first.
    pub(crate) fn all_for(bridge: Bridge) -> &'static [Programmer] {
        match bridge {
            Bridge::Ft2232h => &[Programmer::Iceprog, Programmer::OpenFpgaLoader],
            // iceprog takes the only port away until a replug, and openFPGALoader gives it back.
            Bridge::Ft232h => &[Programmer::OpenFpgaLoader, Programmer::Iceprog],
            Bridge::IceLink => &[Programmer::Icesprog],
        }
    }

    /// The best one that is installed or, if none is, the best one.
    pub(crate) fn best_for(bridge: Bridge) -> Programmer {
        let all = Programmer::all_for(bridge);
        let installed = all.iter().find(|p| p.tool().find().is_ok());
        *installed.unwrap_or(&all[0])
    }

    /// Before 1.0, openFPGALoader overruns a buffer when it reads, to dump or to verify.
    pub(super) fn can_read(self, watch: &Watch) -> bool {
        let release = || Tool::release(&self.tool().version(watch).ok()?);
        self != Programmer::OpenFpgaLoader || release() >= Some((1, 0))
    }

    /// The most that it erases at a time. openFPGALoader takes less only on parts that it knows.
    pub(super) fn erase_bytes(self) -> u32 {
        if self == Programmer::Icesprog { 4 << 10 } else { 64 << 10 }
    }

    pub(crate) fn tool(self) -> Tool {
        match self {
            Programmer::Iceprog => Tool::new("iceprog", "fpga-icestorm"),
            Programmer::OpenFpgaLoader => Tool::new("openFPGALoader", "openfpgaloader"),
            Programmer::Icesprog => Tool::new("icesprog", "https://github.com/wuxx/icesugar"),
        }
    }

    /// Whether it can be told to use this one of several like bridges.
    pub(super) fn can_address(self, usb: &Attached) -> bool {
        match self {
            Programmer::Iceprog => usb.address.is_some() || usb.serial.is_some(),
            // It takes a serial number, but for an iCE40 it never looks at it.
            Programmer::OpenFpgaLoader => usb.address.is_some(),
            Programmer::Icesprog => false,
        }
    }

    /// Whether it leaves `bridge` with no serial port.
    pub(super) fn takes_port_of(self, bridge: Bridge) -> bool {
        self == Programmer::Iceprog && bridge == Bridge::Ft232h && cfg!(target_os = "linux")
    }

    /// Its name and arguments.
    pub(super) fn command(self, target: &Target, operation: Operation, file: &str) -> Vec<String> {
        let bridge = target.bridge.unwrap_or(Bridge::Ft2232h);
        let (vendor, product) = bridge.usb_id();
        let address = target.usb.as_ref().and_then(|usb| usb.address);
        let serial = target.usb.as_ref().and_then(|usb| usb.serial.as_deref());
        let mut words = vec![self.tool().name.to_owned()];
        let mut add = |more: &[&str]| words.extend(more.iter().map(|&word| word.into()));
        match self {
            Programmer::Iceprog => {
                let device = match (address, serial) {
                    (Some((bus, number)), _) => format!("d:{bus:03}/{number:03}"),
                    (_, Some(serial)) => format!("s:{vendor:#06x}:{product:#06x}:{serial}"),
                    _ => format!("i:{vendor:#06x}:{product:#06x}"),
                };
                add(&["-d", &device]);
                match operation {
                    Operation::Read { length, .. } => add(&["-R", &length.to_string()]),
                    Operation::Write { .. } => {}
                    Operation::LoadSram => add(&["-S"]),
                }
            }
            Programmer::OpenFpgaLoader => {
                add(&["-b", "ice40_generic"]);
                if bridge == Bridge::Ft232h {
                    add(&["-c", "ft232"]);
                }
                if let Some((bus, number)) = address {
                    // With a leading zero it would read these as octal.
                    add(&["--busdev-num", &format!("{bus}:{number}")]);
                }
                match operation {
                    Operation::Read { length, .. } => {
                        add(&["--dump-flash", "--file-size", &length.to_string()])
                    }
                    Operation::Write { verify: true, .. } => add(&["-f", "--verify"]),
                    Operation::Write { .. } => add(&["-f"]),
                    Operation::LoadSram => add(&["-m"]),
                }
            }
            Programmer::Icesprog => {
                if let Operation::Read { length, .. } = operation {
                    add(&["-r", "-l", &length.to_string()]);
                }
            }
        }
        if let Operation::Read { offset: offset @ 1.., .. }
        | Operation::Write { offset: offset @ 1.., .. } = operation
        {
            add(&["-o", &offset.to_string()]);
        }
        add(&[file]);
        words
    }
}

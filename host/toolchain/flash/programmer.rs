//! The programs that put an image on a board. Their exit codes cannot be trusted.

use std::path::PathBuf;

use permafrost_hdl::board::{Board, Bridge};
use permafrost_sim::cache;
use permafrost_sim::tools::{Tool, Workspace};

use crate::discovery::Attached;
use crate::{Error, Stopped, Watch};

const NOT_OPENED: &str = "it could not open the board; `permafrost doctor` says whether that is \
                          absent, forbidden or busy";
const NOT_VERIFIED: &str = "the flash does not read back as written; try again, or try another \
                            programmer";
const NOT_STARTED: &str = "the FPGA did not start; check that the right board was named";

/// What the programmers print when they fail, and what that means.
const FAILURES: [(&str, &str); 6] = [
    ("Can't find iCE FTDI USB device", NOT_OPENED),
    ("unable to open ftdi device", NOT_OPENED),
    ("iCELink open fail", NOT_OPENED),
    ("Found difference between flash and file", NOT_VERIFIED),
    ("Verification failed", NOT_VERIFIED),
    ("Wait for CDONE FAIL", NOT_STARTED),
];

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

    pub(crate) fn tool(self) -> Tool {
        match self {
            Programmer::Iceprog => Tool::new("iceprog", "fpga-icestorm"),
            Programmer::OpenFpgaLoader => Tool::new("openFPGALoader", "openfpgaloader"),
            Programmer::Icesprog => Tool::new("icesprog", "https://github.com/wuxx/icesugar"),
        }
    }
}

/// One run of a programmer.
pub struct Programming<'a> {
    pub programmer: Programmer,
    pub board: &'static Board,
    /// The bridge to address. It is unknown if the board's port is not on USB.
    pub target: Option<&'a Attached>,
    /// Load the FPGA's SRAM, and leave the flash alone.
    pub sram: bool,
}

impl Programming<'_> {
    /// Whether the programmer is told which of several like bridges to use.
    pub fn is_addressed(&self) -> bool {
        self.programmer != Programmer::Icesprog
            && (self.target).is_some_and(|usb| usb.address.is_some() || usb.serial.is_some())
    }

    /// Whether the board has no serial port afterwards, until it is plugged in again.
    pub fn needs_replug(&self) -> bool {
        self.programmer == Programmer::Iceprog && self.board.bridge == Bridge::Ft232h
    }

    pub fn arguments(&self) -> Vec<String> {
        let (vendor, product) = self.board.bridge.usb_id();
        let address = self.target.and_then(|usb| usb.address);
        let serial = self.target.and_then(|usb| usb.serial.as_deref());
        let mut arguments: Vec<String> = Vec::new();
        let mut add = |words: &[&str]| arguments.extend(words.iter().map(|&word| word.into()));
        match self.programmer {
            Programmer::Iceprog => {
                let device = match (address, serial) {
                    (Some((bus, number)), _) => format!("d:{bus:03}/{number:03}"),
                    (_, Some(serial)) => format!("s:{vendor:#06x}:{product:#06x}:{serial}"),
                    _ => format!("i:{vendor:#06x}:{product:#06x}"),
                };
                add(&["-d", &device]);
                add(if self.sram { &["-S"] } else { &[] });
            }
            Programmer::OpenFpgaLoader => {
                add(&["-b", "ice40_generic"]);
                if self.board.bridge == Bridge::Ft232h {
                    add(&["-c", "ft232"]);
                }
                match (address, serial) {
                    // With a leading zero it would read these as octal.
                    (Some((bus, number)), _) => add(&["--busdev-num", &format!("{bus}:{number}")]),
                    (_, Some(serial)) => add(&["--ftdi-serial", serial]),
                    _ => {}
                }
                add(if self.sram { &["-m"] } else { &["-f", "--verify"] });
            }
            Programmer::Icesprog => {}
        }
        add(&[&self.file_name()]);
        arguments
    }

    /// Programs `image`, and gives the path of the log. Only the board itself can confirm success.
    pub fn run(&self, image: &[u8], watch: &Watch) -> Result<PathBuf, Error> {
        let folder = tempfile::TempDir::with_prefix_in(self.board.name, cache::shelf("flash")?);
        let mut workspace = Workspace::at(folder.map_err(Error::tool)?.keep(), watch);
        workspace.write(&self.file_name(), image)?;

        let tool = self.programmer.tool();
        let _task = watch.task(&format!("{}: programming with {}", self.board.name, tool.name));
        let exit = workspace.run_as(tool, &tool.find()?, |command| command.args(self.arguments()));
        let why = match (failure_in(&workspace.printed(tool)), exit) {
            (_, Err(permafrost_sim::Error::Stopped(Stopped::Deadline))) => {
                "it ran out of time, and was stopped"
            }
            // iceprog holds the FPGA in reset while it works, so a run cut short ends low too.
            (None | Some(NOT_STARTED), Err(error)) => return Err(error.into()),
            (Some(why), _) => why,
            (None, Ok(_)) => return Ok(workspace.log(tool)),
        };
        Err(workspace.failure(tool, why).into())
    }

    fn file_name(&self) -> String {
        format!("{}.bin", self.board.name)
    }
}

fn failure_in(log: &str) -> Option<&'static str> {
    let stated = FAILURES.iter().find(|(sign, _)| log.contains(sign));
    let last_cdone = log.lines().rfind(|line| line.starts_with("cdone: "));
    let stayed_low = last_cdone.is_some_and(|line| line.contains("low"));
    stated.map(|(_, why)| *why).or(stayed_low.then_some(NOT_STARTED))
}

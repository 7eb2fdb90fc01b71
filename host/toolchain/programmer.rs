//! The programs that put an image on a board. Their exit codes cannot be trusted.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use permafrost_hdl::board::{Board, Bridge};
use permafrost_sim::tools::Tool;
use permafrost_sim::{Error, cache};

use super::usb::Attached;

const NOT_OPENED: &str = "it could not open the board; `permafrost doctor` says whether that is \
                          absent, forbidden or busy";
const NOT_VERIFIED: &str = "the flash does not read back as written; try again, or try another \
                            --programmer";
const NOT_STARTED: &str = "the FPGA did not start; check that --board is right";

/// What the programmers print when they fail, and what that means.
const FAILURES: [(&str, &str); 6] = [
    ("Can't find iCE FTDI USB device", NOT_OPENED),
    ("unable to open ftdi device", NOT_OPENED),
    ("iCELink open fail", NOT_OPENED),
    ("Found difference between flash and file", NOT_VERIFIED),
    ("Verification failed", NOT_VERIFIED),
    ("Wait for CDONE FAIL", NOT_STARTED),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Programmer {
    Iceprog,
    #[value(name = "openFPGALoader", alias = "openfpgaloader")]
    OpenFpgaLoader,
    Icesprog,
}

impl Programmer {
    /// Those that can program through `bridge`, best first.
    pub fn all_for(bridge: Bridge) -> &'static [Programmer] {
        match bridge {
            Bridge::Ft2232h => &[Programmer::Iceprog, Programmer::OpenFpgaLoader],
            // iceprog takes the only port away until a replug, and openFPGALoader gives it back.
            Bridge::Ft232h => &[Programmer::OpenFpgaLoader, Programmer::Iceprog],
            Bridge::IceLink => &[Programmer::Icesprog],
        }
    }

    /// The best one that is installed or, if none is, the best one.
    pub fn best_for(bridge: Bridge) -> Programmer {
        let all = Programmer::all_for(bridge);
        let installed = all.iter().find(|p| p.tool().find().is_ok());
        *installed.unwrap_or(&all[0])
    }

    pub fn tool(self) -> Tool {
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
    pub fn run(&self, image: &[u8], limit: Duration) -> Result<PathBuf> {
        let folder = self.new_folder()?;
        let copy = folder.join(self.file_name());
        fs::write(&copy, image).map_err(Error::file(&copy))?;

        let (tool, arguments) = (self.programmer.tool(), self.arguments());
        let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
        let exit = tool.run_within(&folder, &arguments, limit);
        let log = tool.log(&folder);
        let printed = fs::read(&log).unwrap_or_default();
        match failure_in(&String::from_utf8_lossy(&printed)) {
            // iceprog holds the FPGA in reset while it works, so a run cut short ends low too.
            Some(NOT_STARTED) if exit.is_err() => {}
            Some(why) => bail!("{} failed: {why}\nits log is {}", tool.name, log.display()),
            None => {}
        }
        exit?;
        Ok(log)
    }

    fn file_name(&self) -> String {
        format!("{}.bin", self.board.name)
    }

    fn new_folder(&self) -> Result<PathBuf, Error> {
        let parent: &Path = &cache::root()?.join("flash");
        let mut builder = tempfile::Builder::new();
        fs::create_dir_all(parent)
            .and_then(|()| builder.prefix(self.board.name).tempdir_in(parent))
            .map(|folder| folder.keep())
            .map_err(Error::file(parent))
    }
}

fn failure_in(log: &str) -> Option<&'static str> {
    let stated = FAILURES.iter().find(|(sign, _)| log.contains(sign));
    let last_cdone = log.lines().rfind(|line| line.starts_with("cdone: "));
    let stayed_low = last_cdone.is_some_and(|line| line.contains("low"));
    stated.map(|(_, why)| *why).or(stayed_low.then_some(NOT_STARTED))
}

//! Finding and running other programs.

mod workspace;

use std::env;
use std::path::PathBuf;

use permafrost_puzzles::watch::Watch;
use regex::Regex;

pub use workspace::Workspace;

use crate::Error;

/// A program that some commands need.
#[derive(Clone, Copy, Debug)]
pub struct Tool {
    /// Its name on PATH.
    pub name: &'static str,
    /// The Debian package that holds it or, if there is none, the URL of its source.
    pub package: &'static str,
    /// The exit codes with which it ends well.
    success: &'static [i32],
}

/// Compiles Verilog to a simulator.
pub const VERILATOR: Tool = Tool::new("verilator", "verilator");
/// Synthesis.
pub const YOSYS: Tool = Tool::new("yosys", "yosys");
/// Placement, routing and timing analysis.
pub const NEXTPNR: Tool = Tool::new("nextpnr-ice40", "nextpnr-ice40");
/// Packs a routed design into an image.
pub const ICEPACK: Tool = Tool::new("icepack", "fpga-icestorm");
/// The reverse of `icepack`.
pub const ICEUNPACK: Tool = Tool::new("iceunpack", "fpga-icestorm");
/// Turns an unpacked image into Verilog.
pub const ICEBOX_VLOG: Tool = Tool::new("icebox_vlog", "fpga-icestorm");
/// The model checker that comes with Yosys.
pub const ABC: Tool = Tool::new("yosys-abc", "yosys");
/// The SAT solver. Its exit code is its verdict.
pub const CADICAL: Tool = Tool { success: &[10, 20], ..Tool::new("cadical", "cadical") };

impl Tool {
    /// The program `name`, from `package`.
    pub const fn new(name: &'static str, package: &'static str) -> Tool {
        Tool { name, package, success: &[0] }
    }

    /// The environment variable that names another program to run in its place.
    pub fn setting(&self) -> String {
        format!("PERMAFROST_{}", self.name.to_uppercase().replace('-', "_"))
    }

    /// Where the program is: as its setting says, or on PATH, or on PATH as YoWASP names it.
    pub fn find(&self) -> Result<PathBuf, Error> {
        let setting = self.setting();
        let found = match env::var_os(&setting).filter(|name| !name.is_empty()) {
            Some(name) => which::which(&name).map_err(|_| {
                let name = name.display();
                Error::Other(format!("{setting} names {name}, which is not a program"))
            }),
            None => which::which(self.name)
                .or_else(|_| which::which(format!("yowasp-{}", self.name)))
                .map_err(|_| self.missing()),
        }?;
        // Tools run in folders of their own.
        std::path::absolute(&found).map_err(Error::file(&found))
    }

    fn missing(&self) -> Error {
        Error::MissingTool {
            name: self.name,
            install: match self.package.starts_with("https://") {
                true => format!("from {}", self.package),
                false => format!("with `sudo apt install {}`", self.package),
            },
        }
    }

    /// The line in which the program gives its version. Not every program has one.
    pub fn version(&self, watch: &Watch) -> Result<String, Error> {
        let mut workspace = Workspace::temporary(watch)?;
        let printed = workspace.run(*self, &["-V"])?;
        let versioned = Regex::new(r"Version|\d\.\d").expect("the pattern is valid");
        let line = printed.lines().find(|line| versioned.is_match(line));
        let advice = format!("it gives no version; reinstall it, or set {}", self.setting());
        line.map(|line| line.trim().to_owned()).ok_or_else(|| workspace.failure(*self, advice))
    }
}

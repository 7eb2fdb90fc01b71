//! Finding and running other programs.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::Error;

/// A program that some commands need.
#[derive(Clone, Copy, Debug)]
pub struct Tool {
    /// Its name on PATH.
    pub name: &'static str,
    /// The Debian package that holds it.
    pub package: &'static str,
}

/// Compiles Verilog to a simulator.
pub const VERILATOR: Tool = Tool {
    name: "verilator",
    package: "verilator",
};
/// Synthesis.
pub const YOSYS: Tool = Tool {
    name: "yosys",
    package: "yosys",
};

impl Tool {
    /// Where the program is.
    pub fn find(&self) -> Result<PathBuf, Error> {
        which::which(self.name).map_err(|_| Error::MissingTool {
            name: self.name,
            install: format!("sudo apt install {}", self.package),
        })
    }

    /// Runs the program in `folder`, with all that it prints going to `folder/NAME.log`.
    pub fn run(&self, folder: &Path, args: &[&str]) -> Result<(), Error> {
        let program = self.find()?;
        let log = folder.join(format!("{}.log", self.name));
        let stdout = File::create(&log).map_err(Error::file(&log))?;
        let stderr = stdout.try_clone().map_err(Error::file(&log))?;
        let status = Command::new(&program)
            .args(args)
            .current_dir(folder)
            .stdin(Stdio::null())
            .stdout(stdout)
            .stderr(stderr)
            .status()
            .map_err(Error::file(&program))?;
        if status.success() {
            return Ok(());
        }
        let text = fs::read_to_string(&log).unwrap_or_default();
        let complaint = text
            .lines()
            .find(|line| line.to_lowercase().contains("error"));
        Err(Error::ToolFailed {
            name: self.name,
            reason: complaint.map_or(status.to_string(), str::to_owned),
            log,
        })
    }
}

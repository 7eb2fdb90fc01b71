//! Finding and running other programs.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, io, thread};

use regex::Regex;

use crate::Error;

/// A program that some commands need.
#[derive(Clone, Copy, Debug)]
pub struct Tool {
    /// Its name on PATH.
    pub name: &'static str,
    /// The Debian package that holds it or, if there is none, the URL of its source.
    pub package: &'static str,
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

impl Tool {
    /// The program `name`, from `package`.
    pub const fn new(name: &'static str, package: &'static str) -> Tool {
        Tool { name, package }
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
    pub fn version(&self) -> Result<String, Error> {
        let program = self.find()?;
        let printed = Command::new(&program)
            .arg("-V")
            .stdin(Stdio::null())
            .output()
            .map_err(Error::file(&program))?;
        let text = [printed.stdout, printed.stderr].concat();
        let text = String::from_utf8_lossy(&text);
        let versioned = Regex::new(r"Version|\d\.\d").expect("the pattern is valid");
        let line = text.lines().find(|line| versioned.is_match(line));
        match line {
            Some(line) if printed.status.success() => Ok(line.trim().to_owned()),
            _ => Err(Error::Other(format!(
                "`{} -V` gives no version ({}); reinstall it, or set {}",
                program.display(),
                printed.status,
                self.setting()
            ))),
        }
    }

    /// Where [`Tool::run`] puts what the program prints.
    pub fn log(&self, folder: &Path) -> PathBuf {
        folder.join(format!("{}.log", self.name))
    }

    /// Runs the program in `folder`, with all that it prints going to `folder/NAME.log`.
    pub fn run(&self, folder: &Path, args: &[&str]) -> Result<(), Error> {
        let status = self.spawn(folder, args, None)?.wait();
        self.judge(folder, status.map(Some))
    }

    /// As [`Tool::run`], but standard output goes to the file `output` in that folder.
    pub fn run_into(&self, folder: &Path, args: &[&str], output: &str) -> Result<(), Error> {
        let status = self.spawn(folder, args, Some(output))?.wait();
        self.judge(folder, status.map(Some))
    }

    /// As [`Tool::run`], but the program is killed once `limit` has passed.
    pub fn run_within(&self, folder: &Path, args: &[&str], limit: Duration) -> Result<(), Error> {
        let (mut child, started) = (self.spawn(folder, args, None)?, Instant::now());
        let status = loop {
            match child.try_wait() {
                Ok(None) if started.elapsed() < limit => thread::sleep(Duration::from_millis(20)),
                Ok(None) => break child.kill().and_then(|()| child.wait()).map(|_| None),
                ended => break ended,
            }
        };
        self.judge(folder, status)
    }

    fn spawn(&self, folder: &Path, args: &[&str], output: Option<&str>) -> Result<Child, Error> {
        let program = self.find()?;
        let stderr = File::create(self.log(folder)).map_err(Error::file(folder))?;
        let stdout = output.map_or_else(|| stderr.try_clone(), |to| File::create(folder.join(to)));
        Command::new(&program)
            .args(args)
            .current_dir(folder)
            .stdin(Stdio::null())
            .stdout(stdout.map_err(Error::file(folder))?)
            .stderr(stderr)
            .spawn()
            .map_err(Error::file(&program))
    }

    /// `status` is `None` if the program had to be stopped.
    fn judge(&self, folder: &Path, status: io::Result<Option<ExitStatus>>) -> Result<(), Error> {
        let log = self.log(folder);
        let reason = match status {
            Ok(Some(status)) if status.success() => return Ok(()),
            Ok(Some(status)) => {
                let text = fs::read_to_string(&log).unwrap_or_default();
                complaint(&text).unwrap_or(status.to_string())
            }
            Ok(None) => "it ran out of time, and was stopped".into(),
            Err(error) => error.to_string(),
        };
        let name = self.name;
        Err(Error::ToolFailed { name, reason, log })
    }
}

/// The first error in a log. A signal may well be named `error`, so a marked line comes first.
fn complaint(log: &str) -> Option<String> {
    let first_with = |mark| {
        let mut lines = log.lines().skip_while(|line| !line.contains(mark));
        let line = lines.next()?;
        let continued = lines.next().filter(|_| line.ends_with(':'));
        Some(continued.map_or(line.to_owned(), |rest| format!("{line} {rest}")))
    };
    ["ERROR:", "%Error", "error:", "Error"].into_iter().find_map(first_with)
}

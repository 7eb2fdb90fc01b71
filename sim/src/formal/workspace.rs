//! A temporary folder in which tools run, and can be stopped.

use std::fs::{self, File};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{env, thread};

use tempfile::TempDir;

use crate::Error;
use crate::tools::Tool;

const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// When to give up on a tool. By default, never.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// The time by which all work must be done.
    pub deadline: Option<Instant>,
    /// Set it, from a signal handler or another thread, to stop at once.
    pub interrupted: Arc<AtomicBool>,
}

impl Limits {
    fn check(&self, tool: Tool) -> Result<(), Error> {
        let cause = if self.interrupted.load(Ordering::Relaxed) {
            "interrupted"
        } else if self.deadline.is_some_and(|end| Instant::now() >= end) {
            "timed out"
        } else {
            return Ok(());
        };
        Err(Error::Other(format!("{cause} while running {}", tool.name)))
    }
}

/// The folder is removed when this is dropped, unless a tool has failed in it.
pub struct Workspace {
    folder: TempDir,
    limits: Limits,
}

impl Workspace {
    pub fn new(limits: &Limits) -> Result<Workspace, Error> {
        let folder = TempDir::with_prefix("permafrost-formal-");
        Ok(Workspace {
            folder: folder.map_err(Error::file(&env::temp_dir()))?,
            limits: limits.clone(),
        })
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<(), Error> {
        let path = self.folder.path().join(name);
        fs::write(&path, contents).map_err(Error::file(&path))
    }

    pub fn read(&self, name: &str) -> Result<Vec<u8>, Error> {
        let path = self.folder.path().join(name);
        fs::read(&path).map_err(Error::file(&path))
    }

    /// Runs `tool`, and gives all that it printed. It must exit with one of `codes`.
    pub fn run(&mut self, tool: Tool, args: &[&str], codes: &[i32]) -> Result<String, Error> {
        let (program, log) = (tool.find()?, tool.log(self.folder.path()));
        let stderr = File::create(&log).map_err(Error::file(&log))?;
        let mut command = Command::new(&program);
        command
            .args(args)
            .current_dir(self.folder.path())
            .stdin(Stdio::null())
            .stdout(stderr.try_clone().map_err(Error::file(&log))?)
            .stderr(stderr);
        let mut job = Job::start(&mut command).map_err(Error::file(&program))?;
        let status = loop {
            self.limits.check(tool)?;
            match job.status().map_err(Error::file(&program))? {
                Some(status) => break status,
                None => thread::sleep(POLL_INTERVAL),
            }
        };
        let printed = fs::read(&log).map_err(Error::file(&log))?;
        let printed = String::from_utf8_lossy(&printed).into_owned();
        if status.code().is_some_and(|code| codes.contains(&code)) {
            return Ok(printed);
        }
        let complaint = printed.lines().find(|line| line.contains("ERROR"));
        Err(self.failure(tool, complaint.map_or(status.to_string(), str::to_owned)))
    }

    /// The error for a tool that went wrong. The folder stays, for its log and its input.
    pub fn failure(&mut self, tool: Tool, reason: impl Into<String>) -> Error {
        self.folder.disable_cleanup(true);
        Error::ToolFailed {
            name: tool.name,
            reason: reason.into(),
            log: tool.log(self.folder.path()),
        }
    }
}

/// A running tool. Dropping it ends the tool and, since that may be a wrapper script, its children.
struct Job(Child);

impl Job {
    fn start(command: &mut Command) -> std::io::Result<Job> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        command.spawn().map(Job)
    }

    fn status(&mut self) -> std::io::Result<Option<ExitStatus>> {
        self.0.try_wait()
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        if let Ok(None) = self.status() {
            // These fail only if the tool has just ended by itself.
            #[cfg(unix)]
            let _ = nix::sys::signal::killpg(
                nix::unistd::Pid::from_raw(self.0.id() as i32),
                nix::sys::signal::SIGKILL,
            );
            let _ = self.0.kill();
            let _ = self.0.wait();
        }
    }
}

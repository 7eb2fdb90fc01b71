//! A folder in which tools run, and can be stopped.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, io, thread};

use permafrost_puzzles::watch::Watch;
use tempfile::TempDir;

use super::Tool;
use crate::Error;

/// Holds a tool's input, its output and its log.
pub struct Workspace {
    folder: PathBuf,
    temporary: Option<TempDir>,
    watch: Watch,
}

impl Workspace {
    /// In a folder that exists, and stays.
    pub fn at(folder: impl Into<PathBuf>, watch: &Watch) -> Workspace {
        Workspace { folder: folder.into(), temporary: None, watch: watch.clone() }
    }

    /// In a folder that is removed afterwards, unless a tool has failed in it.
    pub fn temporary(watch: &Watch) -> Result<Workspace, Error> {
        let folder = TempDir::with_prefix("permafrost-").map_err(Error::file(&env::temp_dir()))?;
        let kept = Workspace::at(folder.path(), watch);
        Ok(Workspace { temporary: Some(folder), ..kept })
    }

    /// What stops its tools.
    pub fn watch(&self) -> &Watch {
        &self.watch
    }

    /// Runs `work` with a deadline of its own. `None` if that is what stopped it.
    pub fn for_at_most<T>(
        &mut self,
        limit: Duration,
        work: impl FnOnce(&mut Workspace) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let outer = self.watch.clone();
        self.watch = outer.within(limit);
        let outcome = work(self);
        self.watch = outer;
        self.watch.check()?;
        match outcome {
            Err(Error::Stopped(_)) => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    /// The path of one of its files.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// The file that gets all that `tool` prints.
    pub fn log(&self, tool: Tool) -> PathBuf {
        self.path(&format!("{}.log", tool.name))
    }

    /// Writes one of its files.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<(), Error> {
        fs::write(self.path(name), contents).map_err(Error::file(&self.path(name)))
    }

    /// Reads one of its files.
    pub fn read(&self, name: &str) -> Result<Vec<u8>, Error> {
        fs::read(self.path(name)).map_err(Error::file(&self.path(name)))
    }

    /// What `tool` printed when it last ran, however that ended.
    pub fn printed(&self, tool: Tool) -> String {
        String::from_utf8_lossy(&fs::read(self.log(tool)).unwrap_or_default()).into_owned()
    }

    /// Runs `tool` until it ends or the watch stops it, and gives what it printed.
    pub fn run(&mut self, tool: Tool, args: &[&str]) -> Result<String, Error> {
        self.run_as(tool, &tool.find()?, |command| command.args(args))
    }

    /// As [`Workspace::run`], on input that `tool` may well refuse. The inner error is its complaint.
    pub fn attempt(&mut self, tool: Tool, args: &[&str]) -> Result<Result<String, String>, Error> {
        // A refusal is no reason to keep the folder.
        let temporary = self.temporary.take();
        let outcome = self.run(tool, args);
        self.temporary = temporary;
        match outcome {
            Err(Error::ToolFailed { reason, .. }) => Ok(Err(reason)),
            outcome => outcome.map(Ok),
        }
    }

    /// As [`Workspace::run`], for any `program`. `adjust` gives arguments, and may redirect.
    pub fn run_as(
        &mut self,
        tool: Tool,
        program: &Path,
        adjust: impl FnOnce(&mut Command) -> &mut Command,
    ) -> Result<String, Error> {
        let log = File::create(self.log(tool)).and_then(|log| Ok((log.try_clone()?, log)));
        let (stdout, stderr) = log.map_err(Error::file(&self.folder))?;
        let mut command = Command::new(program);
        command.current_dir(&self.folder).stdin(Stdio::null()).stdout(stdout).stderr(stderr);
        let mut job = Job::start(adjust(&mut command)).map_err(Error::file(program))?;
        let started = Instant::now();
        let status = loop {
            self.watch.check()?;
            match job.tool.try_wait().map_err(Error::file(program))? {
                Some(status) => break status,
                // The end is seen within a hundredth of the run, so a run can be timed.
                None => thread::sleep((started.elapsed() / 100).min(Duration::from_millis(20))),
            }
        };
        let printed = self.printed(tool);
        match status.code().is_some_and(|code| tool.success.contains(&code)) {
            true => Ok(printed),
            false => Err(self.failure(tool, complaint(&printed).unwrap_or(status.to_string()))),
        }
    }

    /// The error for a tool that went wrong. The folder stays, for its log and its input.
    pub fn failure(&mut self, tool: Tool, reason: impl Into<String>) -> Error {
        self.temporary.take().map(TempDir::keep);
        Error::ToolFailed { name: tool.name, reason: reason.into(), log: self.log(tool) }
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

/// A running tool, which ends when this is dropped.
struct Job {
    tool: Child,
    /// Leads the tool's process group, and kills that group when its input closes. So neither a
    /// tool nor its children outlive us, however we end, and a library needs no signal handler.
    guard: Option<Child>,
}

impl Job {
    #[cfg(unix)]
    fn start(command: &mut Command) -> io::Result<Job> {
        use std::os::unix::process::CommandExt;
        let mut guard = Command::new("/bin/sh");
        guard.args(["-c", "read -r line; kill -s KILL 0"]).process_group(0);
        let guard = guard.stdin(Stdio::piped()).spawn()?;
        Ok(Job { tool: command.process_group(guard.id() as i32).spawn()?, guard: Some(guard) })
    }

    #[cfg(not(unix))]
    fn start(command: &mut Command) -> io::Result<Job> {
        Ok(Job { tool: command.spawn()?, guard: None })
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        // Waiting closes the guard's input. These fail only for a process that has already ended.
        let _ = self.guard.as_mut().map(Child::wait);
        let _ = self.tool.kill().and_then(|()| self.tool.wait());
    }
}

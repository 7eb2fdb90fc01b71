//! Whether a device file could be used, found out without opening it.
//!
//! Opening a port moves its modem lines, which resets some things that are not boards.

use std::path::Path;
use std::{fs, io};

/// Why a device file cannot be used. Each message names the next step.
#[derive(Debug, thiserror::Error)]
pub enum Obstacle {
    #[error("{0} is absent; plug the board in, with a cable that carries data")]
    Absent(String),
    #[error("{0} is forbidden to this user; install the udev rule as `permafrost doctor` shows")]
    Forbidden(String),
    #[error("{0} is busy: {1} has it open; close that program")]
    Busy(String, String),
}

impl Obstacle {
    pub fn name(&self) -> &'static str {
        match self {
            Obstacle::Absent(_) => "absent",
            Obstacle::Forbidden(_) => "forbidden",
            Obstacle::Busy(..) => "busy",
        }
    }
}

/// Checks that `path` exists, may be read and written, and is not in use.
pub fn check(path: impl AsRef<Path>) -> Result<(), Obstacle> {
    let path = path.as_ref();
    let name = path.display().to_string();
    match permitted(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(Obstacle::Absent(name)),
        Err(_) => Err(Obstacle::Forbidden(name)),
        Ok(()) => holder(path).map_or(Ok(()), |process| Err(Obstacle::Busy(name, process))),
    }
}

#[cfg(unix)]
fn permitted(path: &Path) -> io::Result<()> {
    use rustix::fs::{Access, access};
    Ok(access(path, Access::READ_OK | Access::WRITE_OK)?)
}

#[cfg(not(unix))]
fn permitted(_: &Path) -> io::Result<()> {
    Ok(())
}

/// A process that has `path` open, as far as Linux lets this user see.
fn holder(path: &Path) -> Option<String> {
    let path = fs::canonicalize(path).ok()?;
    fs::read_dir("/proc").ok()?.flatten().find_map(|process| {
        let files = fs::read_dir(process.path().join("fd")).ok()?.flatten();
        let open: Vec<_> = files.flat_map(|file| fs::read_link(file.path())).collect();
        // Whoever serves a pseudo-terminal holds both of its ends, and is no rival.
        let serves = path.starts_with("/dev/pts") && open.iter().any(|f| f.ends_with("ptmx"));
        (open.contains(&path) && !serves).then(|| {
            let name = fs::read_to_string(process.path().join("comm")).unwrap_or_default();
            format!("{} (process {})", name.trim(), process.file_name().display())
        })
    })
}

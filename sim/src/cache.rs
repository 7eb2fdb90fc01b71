//! Slow results, kept in the user's cache folder: single files by name, and the folders in which
//! tools ran by a hash of their inputs.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{io, process, thread};

use permafrost_puzzles::watch::Watch;
use sha2::{Digest, Sha256};

use crate::Error;
use crate::tools::Workspace;

/// The folder for one kind of result, in `PERMAFROST_CACHE` or the system's place for caches.
pub fn shelf(kind: &str) -> Result<PathBuf, Error> {
    let chosen = std::env::var_os("PERMAFROST_CACHE").filter(|path| !path.is_empty());
    let root = chosen
        .map(PathBuf::from)
        .or_else(|| Some(dirs::cache_dir()?.join("permafrost")))
        .ok_or_else(|| Error::Other("there is no cache folder; set PERMAFROST_CACHE".into()))?;
    let shelf = root.join(kind);
    fs::create_dir_all(&shelf)
        .and_then(|()| std::path::absolute(&shelf))
        .map_err(Error::file(&shelf))
}

/// A file that [`write()`] has kept. The caller checks its version and its checksum.
pub fn read(kind: &str, name: &str) -> Option<Vec<u8>> {
    let shelf = shelf(kind).ok()?;
    remove_abandoned_drafts(&shelf);
    fs::read(shelf.join(name)).ok()
}

/// Keeps a file. Another process sees all of it or none. If it cannot be kept, it is only made again.
pub fn write(kind: &str, name: &str, bytes: &[u8]) {
    let Ok(path) = shelf(kind).map(|shelf| shelf.join(name)) else { return };
    let draft = path.with_extension(process::id().to_string());
    let Ok(mut file) = File::create_new(&draft) else { return };
    let kept =
        file.lock().and_then(|()| file.write_all(bytes)).and_then(|()| fs::rename(&draft, path));
    if kept.is_err() {
        let _ = fs::remove_file(draft);
    }
}

/// A draft has its writer's process ID as its extension, and is locked for as long as that lives.
fn remove_abandoned_drafts(shelf: &Path) {
    for path in fs::read_dir(shelf).into_iter().flatten().flatten().map(|entry| entry.path()) {
        let is_draft = path.extension().and_then(|id| id.to_str()?.parse::<u32>().ok()).is_some();
        if is_draft && File::open(&path).is_ok_and(|draft| draft.try_lock().is_ok()) {
            let _ = fs::remove_file(path);
        }
    }
}

/// The folder that `make` fills from `inputs`. It runs only if no earlier run has completed, and
/// is then reported as `step`.
///
/// A lock makes a second process wait for the first. A crash or a failure leaves the folder
/// unmarked, so its logs can be read until the next attempt starts afresh.
pub fn folder<E: From<Error>>(
    (kind, inputs): (&str, &[&[u8]]),
    (watch, step): (&Watch, &str),
    make: impl FnOnce(&mut Workspace) -> Result<(), E>,
) -> Result<Workspace, E> {
    let mut hash = Sha256::new();
    for input in inputs {
        hash.update((input.len() as u64).to_le_bytes());
        hash.update(input);
    }
    let folder = shelf(kind)?.join(&format!("{:x}", hash.finalize())[..16]);
    let mut workspace = Workspace::at(&folder, watch);
    let _lock = lock(&folder.with_extension("lock"), watch)?;
    if !workspace.path("complete").exists() {
        let _task = watch.task(step);
        if folder.exists() {
            fs::remove_dir_all(&folder).map_err(Error::file(&folder))?;
        }
        fs::create_dir(&folder).map_err(Error::file(&folder))?;
        make(&mut workspace)?;
        sync_files(&folder).map_err(Error::file(&folder))?;
        workspace.write("complete", "")?;
    }
    Ok(workspace)
}

fn lock(path: &Path, watch: &Watch) -> Result<File, Error> {
    let (file, mut waiting) = (File::create(path).map_err(Error::file(path))?, None);
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::Error(cause)) => return Err(Error::file(path)(cause)),
            Err(TryLockError::WouldBlock) => watch.check()?,
        }
        thread::sleep(Duration::from_millis(20));
        waiting.get_or_insert_with(|| watch.task("waiting for another run that does the same"));
    }
}

/// The mark must not reach the disk before what it vouches for, or a power cut could keep it alone.
fn sync_files(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_file() {
            File::options().append(true).open(path)?.sync_all()?;
        }
    }
    Ok(())
}

//! Slow results, kept in the user's cache folder under a hash of what they were made from.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::Error;

/// The cache folder: `PERMAFROST_CACHE`, or `permafrost` in the system's place for caches.
pub fn root() -> Result<PathBuf, Error> {
    let chosen = std::env::var_os("PERMAFROST_CACHE").filter(|path| !path.is_empty());
    let root = chosen
        .map(PathBuf::from)
        .or_else(|| Some(dirs::cache_dir()?.join("permafrost")))
        .ok_or_else(|| Error::Other("there is no cache folder; set PERMAFROST_CACHE".into()))?;
    std::path::absolute(&root).map_err(Error::file(&root))
}

/// The folder that `make` fills from `inputs`. It runs only if no earlier run has completed.
///
/// A lock makes a second process wait for the first. A crash or a failure leaves the folder
/// unmarked, so its logs can be read until the next attempt starts afresh.
pub fn folder<E: From<Error>>(
    kind: &str,
    inputs: &[&[u8]],
    make: impl FnOnce(&Path) -> Result<(), E>,
) -> Result<PathBuf, E> {
    let mut hash = Sha256::new();
    for input in inputs {
        hash.update((input.len() as u64).to_le_bytes());
        hash.update(input);
    }
    let parent = root()?.join(kind);
    let folder = parent.join(&format!("{:x}", hash.finalize())[..16]);
    let (lock_path, complete) = (folder.with_extension("lock"), folder.join("complete"));

    fs::create_dir_all(&parent).map_err(Error::file(&parent))?;
    let lock = File::create(&lock_path).map_err(Error::file(&lock_path))?;
    lock.lock().map_err(Error::file(&lock_path))?;
    if !complete.exists() {
        if folder.exists() {
            fs::remove_dir_all(&folder).map_err(Error::file(&folder))?;
        }
        fs::create_dir(&folder).map_err(Error::file(&folder))?;
        make(&folder)?;
        sync_files(&folder).map_err(Error::file(&folder))?;
        fs::write(&complete, "").map_err(Error::file(&complete))?;
    }
    Ok(folder)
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

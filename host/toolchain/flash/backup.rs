//! What a flash held before it was written, kept in the user's data folder.
//!
//! A backup file is the flash's bytes, a newline, and one line of JSON that describes them.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::Error;

const VERSION: u32 = 1;
/// More than any flash that an iCE40 can address.
const MAX_BYTES: u64 = 17 << 20;

pub struct Backup {
    pub bytes: Vec<u8>,
    pub label: Label,
}

#[derive(Deserialize, Serialize)]
pub struct Label {
    permafrost_flash_backup: u32,
    pub board: String,
    /// The serial number of the bridge that it was read through.
    pub serial: Option<String>,
    pub offset: u32,
    sha256: String,
}

impl Backup {
    pub fn new(board: &str, serial: Option<String>, offset: u32, bytes: Vec<u8>) -> Backup {
        let (board, sha256) = (board.to_owned(), digest(&bytes));
        Backup {
            bytes,
            label: Label { permafrost_flash_backup: VERSION, board, serial, offset, sha256 },
        }
    }

    /// Makes the folder for backups. It is not the cache, which may be deleted at any time.
    pub fn folder() -> Result<PathBuf, Error> {
        let chosen = env::var_os("PERMAFROST_DATA").filter(|path| !path.is_empty());
        let root = chosen.map(PathBuf::from).or_else(|| Some(dirs::data_dir()?.join("permafrost")));
        let root =
            root.ok_or_else(|| Error::tool("there is no data folder; set PERMAFROST_DATA"))?;
        let folder = root.join("backups");
        let made = fs::create_dir_all(&folder).and_then(|()| std::path::absolute(&folder));
        made.map_err(|error| unwritable(&folder, error))
    }

    /// Saves it, whole and on the disk, under a name that only the same backup can have.
    pub fn save(&self, folder: &Path) -> Result<PathBuf, Error> {
        let label = serde_json::json!(self.label).to_string();
        let path = folder.join(format!("{}-{}.backup", self.label.board, &digest(&label)[..12]));
        let write = || {
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            file.write_all(&self.bytes)?;
            write!(file, "\n{label}\n")?;
            file.as_file().sync_all()?;
            file.persist(&path).map(drop).map_err(|failure| failure.error)
        };
        write().map_err(|error| unwritable(folder, error)).map(|()| path)
    }

    pub fn open(path: &Path) -> Result<Backup, Error> {
        let refused = |why: &str| Error::bad_input(format!("{} {why}", path.display()));
        let mut bytes = Vec::new();
        fs::File::open(path)
            .and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes))
            .map_err(|error| refused(&format!("cannot be read: {error}")))?;
        let end = bytes.trim_ascii_end().iter().rposition(|&byte| byte == b'\n').unwrap_or(0);
        let label: Label = serde_json::from_slice(&bytes[end..]).map_err(|_| {
            refused("is not a whole backup; name a file that `permafrost flash` saved")
        })?;
        bytes.truncate(end);
        match label.permafrost_flash_backup {
            VERSION if digest(&bytes) == label.sha256 => Ok(Backup { bytes, label }),
            VERSION => Err(refused("is damaged, as its checksum shows; use another copy")),
            _ => Err(refused("is from a later release; update permafrost")),
        }
    }
}

fn digest(bytes: impl AsRef<[u8]>) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

fn unwritable(folder: &Path, error: std::io::Error) -> Error {
    Error::tool(format!("cannot write to {}: {error}; set PERMAFROST_DATA", folder.display()))
}

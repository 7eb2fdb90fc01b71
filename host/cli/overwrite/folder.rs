//! A folder of outputs. A bitstream or a tool's log has no room for a mark, so a record beside them
//! lists each file with its SHA-256.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io, process};

use anyhow::Result;
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

use super::{Rule, unwritable};
use crate::cli::output::joined;

/// Release 0.1 listed no files in a build's record, but wrote them all within this time of it.
const SAME_RUN: Duration = Duration::from_secs(2);

/// The folder of `--out`, whose files may be replaced.
pub struct Folder {
    path: PathBuf,
    record_name: &'static str,
    digests: Map<String, Value>,
}

impl Folder {
    /// Fails unless the record and all of `names` may be written in `path`. Call it before any work.
    pub fn claim(
        rule: &Rule,
        path: &Path,
        record_name: &'static str,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Folder> {
        let record_path = path.join(record_name);
        let text = record_path.is_file().then(|| fs::read(&record_path).ok()).flatten();
        let record: Value = text.and_then(|t| serde_json::from_slice(&t).ok()).unwrap_or_default();
        let digests = record["written_by_permafrost"].as_object();
        let is_unlisted = digests.is_none()
            && ["bitstream", "fmax_mhz", "nextpnr"].iter().all(|key| !record[key].is_null());
        rule.check("out", &record_path, || digests.is_some() || is_unlisted)?;
        for name in names {
            let file = path.join(name.as_ref());
            rule.check("out", &file, || match digests.and_then(|all| all.get(name.as_ref())) {
                Some(listed) => fs::read(&file).is_ok_and(|bytes| digest(&bytes) == *listed),
                None => is_unlisted && age_gap(&file, &record_path).is_some_and(|t| t < SAME_RUN),
            })?;
        }
        let nearest = path.ancestors().find(|folder| folder.exists()).unwrap_or(Path::new("."));
        tempfile::tempfile_in(nearest).map_err(|error| unwritable(path, error))?;
        Ok(Folder { path: path.into(), record_name, digests: digests.cloned().unwrap_or_default() })
    }

    /// Writes the claimed `files`, and `record` with their list. None is replaced until all are written.
    pub fn write(mut self, record: &Value, mut files: Vec<(String, Vec<u8>)>) -> Result<()> {
        self.digests.extend(files.iter().map(|(name, bytes)| (name.clone(), digest(bytes))));
        let record = joined(record.clone(), json!({"written_by_permafrost": self.digests}));
        files.push((self.record_name.into(), format!("{record:#}\n").into()));

        let draft = |name: &str| self.path.join(format!("{name}.{}.partial", process::id()));
        let write_all = || -> io::Result<()> {
            for (name, bytes) in &files {
                fs::create_dir_all(draft(name).with_file_name(""))?;
                fs::write(draft(name), bytes)?;
            }
            files.iter().try_for_each(|(name, _)| fs::rename(draft(name), self.path.join(name)))
        };
        write_all().map_err(|error| {
            files.iter().for_each(|(name, _)| drop(fs::remove_file(draft(name))));
            unwritable(&self.path, error)
        })
    }
}

fn digest(bytes: &[u8]) -> Value {
    format!("{:x}", Sha256::digest(bytes)).into()
}

fn age_gap(a: &Path, b: &Path) -> Option<Duration> {
    let [a, b] = [a, b].map(|path| fs::metadata(path).and_then(|file| file.modified()).ok());
    Some(a?.duration_since(b?).unwrap_or_else(|earlier| earlier.duration()))
}

//! The manual: its transcripts are what the commands print, and its links lead somewhere.

mod links;
#[path = "../support/mod.rs"]
mod support;
#[cfg(all(unix, feature = "tool-tests"))]
mod transcripts;

use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Every Markdown file at the top of the repository and under `docs/`, with its text.
fn pages() -> Vec<(PathBuf, String)> {
    let list = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut paths = Vec::from_iter(list(Path::new(ROOT)));
    let mut folders = vec![Path::new(ROOT).join("docs")];
    while let Some(folder) = folders.pop() {
        for path in list(&folder) {
            if path.is_dir() { folders.push(path) } else { paths.push(path) }
        }
    }
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    paths.sort();
    paths.into_iter().map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// Each line of a page that is no fence, with the language of the code block that it stands in.
fn lines(page: &str) -> impl Iterator<Item = (Option<&str>, &str)> {
    let mut language = None;
    page.lines().filter_map(move |line| match line.trim_start().strip_prefix("```") {
        Some(name) => {
            language = language.is_none().then_some(name);
            None
        }
        None => Some((language, line)),
    })
}

//! The one rule for every file that a command writes.
//!
//! A command replaces only a file that is empty or that Permafrost wrote, and never an input.
//! Otherwise it stops before any work, unless `--force` is given. If it fails, what was there stays.
//!
//! An option that names one file is listed in [`FILE_OPTIONS`], and that file begins with [`MARK`].
//! A command that fills a folder uses [`Folder`].

mod folder;

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{self, Path, PathBuf};

use anyhow::Result;
use clap::ArgMatches;
use same_file::Handle;

pub use folder::Folder;

use super::failure::{Exit, bad_input};
use super::options::Options;
use super::output::notice;

/// Every file of ours has this on its first line, in a comment.
pub const MARK: &str = "Written by permafrost";

/// The options, of any command, that name one file to write.
const FILE_OPTIONS: [&str; 3] = ["vcd", "svg", "report"];
/// The commands whose waveform is the evidence for a check that failed.
const CHECKS: [&str; 3] = ["testbench", "formal", "check"];

/// What the command line allows a command to replace.
#[derive(Clone, Default)]
pub struct Rule {
    inputs: Vec<PathBuf>,
    force: bool,
}

impl Rule {
    /// Every argument but an output counts as an input, so a new option cannot be forgotten.
    pub fn of(arguments: &ArgMatches, options: &Options) -> Result<Rule> {
        let arguments = innermost(arguments);
        let is_input = |name: &&str| arguments.try_get_many::<clap::Id>(name).is_err();
        let names = arguments.ids().map(clap::Id::as_str).filter(is_input);
        let names = names.filter(|name| !FILE_OPTIONS.contains(name));
        let mut inputs = Vec::from_iter(names.flat_map(|name| values(arguments, name)));
        let pcf = options.settings()?.board_pcf();
        inputs
            .extend(options.board.iter().zip(pcf).map(|(b, pcf)| Path::new(b).with_file_name(pcf)));
        Ok(Rule { inputs, force: options.force })
    }

    /// Fails unless `--{option}` may replace what is at `path`.
    fn check(&self, option: &str, path: &Path, is_ours: impl FnOnce() -> bool) -> Result<()> {
        let refuse = |why| {
            Err(bad_input(format_args!(
                "--{option} would overwrite {}, which {why}",
                path.display()
            )))
        };
        match fs::metadata(path) {
            Ok(file) if file.is_dir() => Err(unwritable(path, io::ErrorKind::IsADirectory.into())),
            Ok(_) if self.inputs.iter().any(|input| is_same_file(input, path)) => refuse(
                "is an input of this command; name another place, as even --force keeps inputs",
            ),
            Ok(file) if file.is_file() && file.len() > 0 && !self.force && !is_ours() => refuse(
                "is not Permafrost's, or was changed since; name another place, or use --force",
            ),
            _ => Ok(()),
        }
    }
}

/// Checks the files that the arguments name, runs `command`, and puts them back if it fails.
pub fn guard(
    arguments: &ArgMatches,
    rule: &Rule,
    command: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let named = |option| values(innermost(arguments), option).map(move |path| (option, path));
    let outputs = Vec::from_iter(FILE_OPTIONS.into_iter().flat_map(named));
    let mut copies = Vec::new();
    for (index, (option, path)) in outputs.iter().enumerate() {
        let is_same = |other: &Path| {
            path::absolute(other).ok() == path::absolute(path).ok() || is_same_file(other, path)
        };
        if outputs[..index].iter().any(|(_, other)| is_same(other)) {
            return Err(bad_input(format_args!(
                "--{option} would overwrite {}, which is another output of this command; name \
                 another file",
                path.display()
            )));
        }
    }
    for (option, path) in &outputs {
        rule.check(option, path, || is_marked(path))?;
        copies.extend(Earlier::copy(path).map_err(|error| unwritable(path, error))?);
    }

    let result = command();
    let is_check = arguments.subcommand_name().is_some_and(|name| CHECKS.contains(&name));
    if result.as_ref().is_err_and(|error| !is_check || Exit::of(error) != Exit::NoSolution) {
        copies.into_iter().for_each(Earlier::put_back);
    }
    result
}

/// The error for an output that could not be written.
pub fn unwritable(path: &Path, error: io::Error) -> anyhow::Error {
    bad_input(format_args!("cannot write to {}: {error}", path.display()))
}

/// What a file held before the command ran. A waveform is written in place, as the run goes on.
struct Earlier {
    path: PathBuf,
    modified: std::time::SystemTime,
    contents: File,
}

impl Earlier {
    fn copy(path: &Path) -> io::Result<Option<Earlier>> {
        let Some(file) = fs::metadata(path).ok().filter(|file| file.is_file() && file.len() > 0)
        else {
            return Ok(None);
        };
        let mut contents = tempfile::tempfile()?;
        io::copy(&mut File::open(path)?, &mut contents)?;
        Ok(Some(Earlier { path: path.to_owned(), modified: file.modified()?, contents }))
    }

    fn put_back(mut self) {
        if fs::metadata(&self.path).and_then(|file| file.modified()).ok() == Some(self.modified) {
            return;
        }
        let copied = File::create(&self.path).and_then(|mut file| {
            self.contents.rewind()?;
            io::copy(&mut self.contents, &mut file)?;
            file.set_modified(self.modified)
        });
        match copied {
            Ok(()) => notice(format_args!("note: {} is left as it was", self.path.display())),
            Err(error) => notice(format_args!("error: {}", unwritable(&self.path, error))),
        }
    }
}

fn innermost(arguments: &ArgMatches) -> &ArgMatches {
    arguments.subcommand().map_or(arguments, |(_, inner)| innermost(inner))
}

fn values<'a>(arguments: &'a ArgMatches, name: &str) -> impl Iterator<Item = PathBuf> + use<'a> {
    arguments.try_get_raw(name).ok().flatten().into_iter().flatten().map(PathBuf::from)
}

fn is_marked(path: &Path) -> bool {
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(80).read_to_end(&mut start));
    String::from_utf8_lossy(&start).lines().next().is_some_and(|line| line.contains(MARK))
}

/// Only regular files are opened, since a pipe could block.
fn is_same_file(other: &Path, output: &Path) -> bool {
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let other = if other == Path::new("-") { Handle::stdin().ok() } else { open(other) };
    other.is_some() && other == open(output)
}

//! Keeps a command from writing over a file that it also reads or writes.

use std::path::Path;

use anyhow::Result;
use clap::ArgMatches;
use permafrost_puzzles::message::quote;
use same_file::Handle;

use super::failure::bad_input;

/// The arguments, of any command, that name a file to write, and those that may name one to read.
const OUTPUTS: [&str; 2] = ["vcd", "svg"];
const INPUTS: [&str; 5] = ["file", "state", "puzzle", "board", "peer"];

pub fn check(mut arguments: &ArgMatches) -> Result<()> {
    while let Some((_, inner)) = arguments.subcommand() {
        arguments = inner;
    }
    let named = |name: &'static str| {
        let values = arguments.try_get_raw(name).ok().flatten().into_iter().flatten();
        values.map(move |value| (name, Path::new(value)))
    };
    for (flag, output) in OUTPUTS.into_iter().flat_map(named) {
        let mut others = INPUTS.into_iter().chain(OUTPUTS).flat_map(named);
        let is_same = |&(name, other): &(&str, &Path)| match OUTPUTS.contains(&name) {
            true => name != flag && (other == output || is_same_file(other, output)),
            false => is_same_file(other, output),
        };
        if let Some((name, _)) = others.find(is_same) {
            let output = quote(&output.to_string_lossy());
            let role = if OUTPUTS.contains(&name) { "another output" } else { "an input" };
            return Err(bad_input(format_args!(
                "--{flag} would overwrite {output}, which is {role} of this command; name another file"
            )));
        }
    }
    Ok(())
}

/// Only regular files are opened, since a pipe could block.
fn is_same_file(other: &Path, output: &Path) -> bool {
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let other = if other == Path::new("-") { Handle::stdin().ok() } else { open(other) };
    other.is_some() && other == open(output)
}

//! A board file's `[programmer]`: its own commands to write and to read the flash.

use permafrost_puzzles::message::quote;
use serde::Deserialize;
use toml::Spanned;

use super::wiring::{Fault, fault};

/// What an argument may hold in braces.
const PLACEHOLDERS: [&str; 3] = ["{file}", "{offset}", "{length}"];

/// A board's own programmer. Each command is a program and its arguments, which no shell sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OwnProgrammer {
    /// Writes `{file}` to the flash.
    pub write: &'static [&'static str],
    /// Reads `{length}` bytes from `{offset}` into `{file}`, if it can.
    pub read: Option<&'static [&'static str]>,
    /// It erases whole blocks of this size.
    pub erase_bytes: u32,
}

impl OwnProgrammer {
    /// `command` with its placeholders filled in. Numbers are decimal.
    pub fn fill(command: &[&str], file: &str, offset: u32, length: u32) -> Vec<String> {
        let fill = |word: &&str| {
            let [file_mark, offset_mark, length_mark] = PLACEHOLDERS;
            let word = word.replace(offset_mark, &offset.to_string());
            word.replace(length_mark, &length.to_string()).replace(file_mark, file)
        };
        command.iter().map(fill).collect()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table of the commands to write and to read")]
pub struct Commands {
    write: Spanned<Vec<String>>,
    read: Option<Spanned<Vec<String>>>,
    erase_kib: Option<Spanned<u32>>,
}

impl Commands {
    pub fn checked(&self) -> Result<OwnProgrammer, Fault> {
        let erase_kib = self.erase_kib.as_ref().map_or(Ok(64), |kib| match *kib.get_ref() {
            size @ (4 | 32 | 64) => Ok(size),
            _ => Err(fault(kib, "a flash erases 4, 32 or 64 KiB at a time")),
        })?;
        Ok(OwnProgrammer {
            write: command(&self.write)?,
            read: self.read.as_ref().map(command).transpose()?,
            erase_bytes: erase_kib << 10,
        })
    }
}

fn command(words: &Spanned<Vec<String>>) -> Result<&'static [&'static str], Fault> {
    if !words.get_ref().iter().skip(1).any(|word| word.contains(PLACEHOLDERS[0])) {
        let example = r#"such as ["tinyprog", "--program", "{file}"]"#;
        return Err(fault(words, format!("a command is a program and its arguments, {example}")));
    }
    let is_unknown = |word: &&String| {
        PLACEHOLDERS
            .iter()
            .fold(word.to_string(), |rest, known| rest.replace(known, ""))
            .contains('{')
    };
    if let Some(word) = words.get_ref().iter().find(is_unknown) {
        return Err(fault(
            words,
            format!("`{}` is none of {}", quote(word), PLACEHOLDERS.join(", ")),
        ));
    }
    Ok(Vec::from_iter(words.get_ref().iter().map(|word| &*word.clone().leak())).leak())
}

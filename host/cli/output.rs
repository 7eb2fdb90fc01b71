//! Results on stdout, as text or JSON; notices and errors on stderr.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::ExitCode;
use std::{env, fmt};

use anyhow::Result;
use permafrost::{Device, Message, is_unprintable};
use serde::Serialize;
use serde_json::json;

use super::failure::{Exit, OutputClosed, explain, refusal, write_failure};
use super::progress;

/// Where a command puts its results. It remembers the gravest failure for the exit code.
pub struct Output {
    json: bool,
    stdout: BufWriter<BelowProgress>,
    exit: Exit,
}

/// Standard output, kept from writing over a progress bar.
struct BelowProgress {
    is_json: bool,
}

impl Write for BelowProgress {
    /// Each buffer holds whole characters. Looking through it at once is quicker than string by string.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let escaped = (self.is_json && !bytes.is_ascii()).then(|| printable_json(bytes));
        let (mut stdout, safe) = (io::stdout(), escaped.as_ref().map_or(bytes, String::as_bytes));
        match stdout.is_terminal() {
            true => progress::suspend(|| stdout.write_all(safe)),
            false => stdout.write_all(safe),
        }
        .map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

/// Escapes the characters that reverse text, as JSON does control characters.
fn printable_json(json: &[u8]) -> String {
    let mut safe = String::with_capacity(json.len());
    for c in String::from_utf8_lossy(json).chars() {
        match is_unprintable(c) && !c.is_ascii() {
            true => safe += &format!("\\u{:04x}", u32::from(c)),
            false => safe.push(c),
        }
    }
    safe
}

#[derive(Serialize)]
struct FailedEntry<'a> {
    error: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repair: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    doubtful: &'a [String],
}

impl Output {
    pub fn new(json: bool) -> Output {
        let stdout = BufWriter::with_capacity(1 << 16, BelowProgress { is_json: json });
        Output { json, stdout, exit: Exit::Done }
    }

    /// Prints one result: `record` as a line of JSON under `--json`, otherwise `text`.
    pub fn result(&mut self, record: &impl Serialize, text: impl fmt::Display) -> Result<()> {
        if self.json {
            serde_json::to_writer(&mut self.stdout, record)
                .map_err(io::Error::from)
                .and_then(|()| self.stdout.write_all(b"\n"))
        } else {
            writeln!(self.stdout, "{text}")
        }
        .map_err(write_failure)
    }

    /// Prints how many states lie at each distance. `context` follows their total.
    pub fn census(&mut self, counts: &[usize], context: &str) -> Result<()> {
        let total: usize = counts.iter().sum();
        let rows =
            (0..).zip(counts).map(|(distance, count)| format!("{distance:>8} {count:>10}\n"));
        let text = format!("distance     states\n{}   total {total:>10}", String::from_iter(rows));
        let record = json!({"counts": counts, "total": total, "device": Device::Cpu.name()});
        self.result(&record, text + context)
    }

    /// Makes the exit code at least this, for a failure that a result has already reported.
    pub fn exit_with(&mut self, exit: Exit) {
        self.exit = self.exit.max(exit);
    }

    /// Follows the results with a line for people, on stderr. Under `--json` it is left out.
    pub fn remark(&mut self, text: impl fmt::Display) -> Result<()> {
        self.flush()?;
        if !self.json {
            notice(text);
        }
        Ok(())
    }

    /// Prints a document, such as a man page, which has no JSON form.
    pub fn document(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.stdout.write_all(bytes.as_ref()).map_err(write_failure)
    }

    /// Reports an entry that failed, at `line` of the input if it came from a file.
    pub fn failed(&mut self, error: &anyhow::Error, line: Option<usize>) -> Result<()> {
        self.exit = self.exit.max(Exit::of(error));
        let (error, refusal) = (explain(error), refusal(error));
        self.flush()?;
        match line {
            Some(line) => notice(format_args!("error: line {line}: {error}")),
            None => notice(format_args!("error: {error}")),
        }
        if self.json {
            let repair = refusal.and_then(Message::repair);
            let doubtful = refusal.map(Message::doubtful).unwrap_or_default();
            self.result(&FailedEntry { error, line, repair, doubtful }, "")?;
        }
        Ok(())
    }

    /// Reports that the answer just printed is less than what was asked.
    pub fn fell_short(&mut self, missed: impl fmt::Display, line: Option<usize>) -> Result<()> {
        self.exit = self.exit.max(Exit::NoSolution);
        self.flush()?;
        let place = line.map(|line| format!("line {line}: ")).unwrap_or_default();
        notice(format_args!("error: {place}{missed}"));
        Ok(())
    }

    /// Hands over what has been printed. Call it before waiting for input or for long work.
    pub fn flush(&mut self) -> Result<()> {
        self.stdout.flush().map_err(write_failure)
    }

    /// Reports how the command ended, and gives its exit code.
    pub fn finish(mut self, result: Result<()>) -> ExitCode {
        let reported = match result {
            Err(error) if !error.is::<OutputClosed>() => self.failed(&error, None),
            other => other,
        };
        if let Err(error) = reported.and_then(|()| self.flush())
            && !error.is::<OutputClosed>()
        {
            notice(format_args!("error: {error:#}"));
            self.exit = Exit::Device;
        }
        ExitCode::from(self.exit as u8)
    }
}

/// `record`, with the fields of `more` after its own.
pub fn joined(mut record: serde_json::Value, more: impl Serialize) -> serde_json::Value {
    for (field, value) in serde_json::json!(more).as_object().into_iter().flatten() {
        record[field] = value.clone();
    }
    record
}

/// Tells the user something on stderr.
pub fn notice(message: impl fmt::Display) {
    let line = printable(&message.to_string()) + "\n";
    // With stderr gone there is nowhere left to report that.
    let _ = progress::suspend(|| io::stderr().write_all(line.as_bytes()));
}

/// A count with its noun: `1 move`, `2 presses`.
pub fn counted(count: usize, noun: &str) -> String {
    let plural = if noun.ends_with('s') { "es" } else { "s" };
    format!("{count} {noun}{}", if count == 1 { "" } else { plural })
}

/// Whether results may be coloured: on a terminal, unless `NO_COLOR` is set.
pub fn use_colour() -> bool {
    io::stdout().is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Escapes all but the newline of the characters that could drive the terminal or reverse its text.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unprintable(c) && c != '\n' {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

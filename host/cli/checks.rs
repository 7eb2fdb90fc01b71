//! What `testbench` and `formal prove` share: choosing named checks, and reporting on them.

use anyhow::Result;
use itertools::Itertools;
use serde_json::{Value, json};

use super::failure::{Exit, bad_input};
use super::options::Options;
use super::output::{Output, notice};

/// Each check's name, and what it checks.
pub trait Catalogue: Iterator<Item = (&'static str, &'static str)> + Clone {}
impl<T: Iterator<Item = (&'static str, &'static str)> + Clone> Catalogue for T {}

#[derive(clap::Args)]
pub struct Selection {
    /// One name, or a group such as `cube` [default: all]
    name: Option<String>,

    /// Name them, and run nothing
    #[arg(long)]
    pub list: bool,
}

impl Selection {
    fn includes(&self, name: &str) -> bool {
        let wanted = self.name.as_deref();
        wanted.is_none_or(|wanted| wanted == name || wanted == group(name))
    }

    /// The names that were asked for: at least one. `kind` is what each of them is.
    pub fn choose(&self, kind: &str, catalogue: impl Catalogue) -> Result<Vec<&'static str>> {
        let all = catalogue.map(|(name, _)| name);
        let chosen: Vec<_> = all.clone().filter(|name| self.includes(name)).collect();
        match &self.name {
            Some(name) if chosen.is_empty() => Err(bad_input(format_args!(
                "there is no {kind} `{name:.40}`; the groups are {}, and --list names their members",
                all.map(group).unique().join(", ")
            ))),
            _ => Ok(chosen),
        }
    }

    /// Answers `--list`.
    pub fn print(
        &self,
        catalogue: impl Catalogue,
        options: &Options,
        output: &mut Output,
    ) -> Result<()> {
        if options.vcd.is_some() {
            return Err(bad_input("--list runs nothing, so it has no waveform; leave out --vcd"));
        }
        let width = widest(catalogue.clone().map(|(name, _)| name));
        for (name, about) in catalogue.filter(|(name, _)| self.includes(name)) {
            let record = json!({"name": name, "about": about});
            output.result(&record, format_args!("{name:width$}  {about}"))?;
        }
        Ok(())
    }
}

fn group(name: &str) -> &str {
    name.split_once('-').map_or(name, |(group, _)| group)
}

fn widest<'a>(names: impl Iterator<Item = &'a str>) -> usize {
    names.map(str::len).max().unwrap_or_default()
}

/// Prints each verdict as it comes, and counts them.
pub struct Tally {
    width: usize,
    total: usize,
    failed: usize,
}

impl Tally {
    pub fn new(names: &[&str]) -> Tally {
        Tally { width: widest(names.iter().copied()), total: names.len(), failed: 0 }
    }

    /// `account` says what was seen, in one line or several; `details` are further JSON fields.
    pub fn report(
        &mut self,
        name: &str,
        passed: bool,
        account: &str,
        details: Value,
        output: &mut Output,
    ) -> Result<()> {
        self.failed += usize::from(!passed);
        let mut record = json!({"name": name, "passed": passed, "account": account});
        for (field, value) in details.as_object().into_iter().flatten() {
            record[field] = value.clone();
        }
        let (verdict, width) = (if passed { "ok" } else { "FAIL" }, self.width);
        let heading = format!("{verdict:4}  {name:width$}  ");
        let account = account.replace('\n', &format!("\n{}", " ".repeat(heading.len())));
        output.result(&record, heading + &account)?;
        output.flush()
    }

    /// Fails if any check did.
    pub fn finish(self, options: &Options) -> Result<()> {
        let Tally { total, failed, .. } = self;
        if failed > 0 {
            return Err(Exit::NoSolution.because(format_args!("{failed} of {total} failed")));
        }
        if total > 1 && !options.json {
            notice(format_args!("all {total} passed"));
        }
        Ok(())
    }
}

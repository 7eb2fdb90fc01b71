//! What `testbench` and `formal prove` share: choosing named checks, and printing their verdicts.

use anyhow::Result;
use permafrost::{Settings, checks::Suite};
use serde_json::json;

use super::failure::bad_input;
use super::options::Options;
use super::output::{Output, notice, printable};

#[derive(clap::Args)]
pub struct Selection {
    /// One name, or a group such as `cube` [default: all]
    name: Option<String>,

    /// Name them, and run nothing
    #[arg(long)]
    list: bool,
}

impl Selection {
    pub fn of(&self, suite: Suite) -> Result<Suite> {
        Ok(self.name.iter().try_fold(suite, |suite, name| suite.only(name))?)
    }

    pub fn run(
        &self,
        suite: &Suite,
        settings: &Settings,
        options: &Options,
        output: &mut Output,
    ) -> Result<()> {
        let checks = suite.list();
        let width = checks.iter().map(|(name, _)| name.len()).max().unwrap_or_default();
        if self.list && options.vcd.is_some() {
            return Err(bad_input("--list runs nothing, so it has no waveform; leave out --vcd"));
        } else if self.list {
            return checks.iter().try_for_each(|(name, about)| {
                let record = json!({"name": name, "about": about});
                output.result(&record, format_args!("{name:width$}  {about}"))
            });
        }
        suite.run(settings, |outcome| {
            let verdict = if outcome.passed { "ok" } else { "FAIL" };
            let heading = format!("{verdict:4}  {:width$}  ", outcome.name);
            let account =
                outcome.account.replace('\n', &format!("\n{}", " ".repeat(heading.len())));
            output.result(outcome, printable(&(heading + &account)))?;
            output.flush()
        })?;
        if checks.len() > 1 && !options.json {
            notice(format_args!("all {} passed", checks.len()));
        }
        Ok(())
    }
}

//! `permafrost check`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use permafrost::checks::{MachineCheck, Outcome};
use permafrost::toolchain::Machine;
use permafrost::{Error, Message, Stopped};
use serde_json::json;

use super::formal::seconds;
use crate::cli::failure::{Exit, bad_input, with_flag};
use crate::cli::options::{Options, no_device};
use crate::cli::output::{Output, joined, notice, printable};
use crate::cli::{engines::PuzzleOption, signals};

/// Prove your own Verilog equal to a register machine, or find the moves that it gets wrong
///
/// Start from `permafrost verilog cube --skeleton`, whose comment is the specification. Files are
/// only synthesized, never run, whatever the --device. It needs Yosys and CaDiCaL.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("reference").args(["machine", "puzzle"]).required(true))]
#[command(arg = no_device(), after_help = "\
Examples:
  permafrost verilog cube --skeleton > mine.v
  permafrost check mine.v --machine cube --vcd fault.vcd
  permafrost check class/*.v --machine line
  permafrost check skewb.sv --puzzle skewb")]
pub struct Args {
    /// Verilog or SystemVerilog files. Each is checked on its own, and gets a row
    #[arg(required = true)]
    file: Vec<PathBuf>,

    /// The machine that each should be
    #[arg(long, ignore_case = true)]
    machine: Option<Machine>,

    #[command(flatten)]
    compiled: PuzzleOption,

    /// The module to check [default: the outermost that has a cmd_i]
    #[arg(long, value_name = "MODULE")]
    top: Option<String>,

    /// The time for each file. After it, a module with no fault found passes unproved [default: 60]
    #[arg(long, visible_alias = "time-limit", value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    if options.vcd.is_some() && args.file.len() > 1 {
        return Err(bad_input("--vcd holds one waveform; name one file, or leave it out"));
    }
    let check = match (args.compiled.machine(options)?, args.machine) {
        (Some(search), _) => MachineCheck::of_puzzle(search.compiled()?),
        (None, machine) => MachineCheck::new(machine.expect("the parser requires one of the two")),
    };
    let check = check.time_limit(args.timeout.unwrap_or(MachineCheck::TIME_LIMIT));
    let mut check = args.top.iter().fold(check, |check, module| check.top(module));

    let (settings, watch) = (options.settings()?, options.watch());
    let signal = signals::cancel(&watch)?;
    let names = Vec::from_iter(args.file.iter().map(|file| file.to_string_lossy()));
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let (mut passed, mut proved) = (0, 0);
    for (file, name) in args.file.iter().zip(&names) {
        let verdict = check.run(file, &settings);
        if watch.check() == Err(Stopped::Cancelled) {
            signal.obey();
            return verdict.map(drop).map_err(Into::into);
        }
        let verdict = match verdict {
            Err(Error::BadInput(refusal)) => Err(refusal),
            verdict => Ok(verdict?),
        };
        passed += usize::from(verdict.as_ref().is_ok_and(|outcome| outcome.passed));
        proved += usize::from(verdict.as_ref().is_ok_and(is_proved));
        report((name, width), verdict, names.len() > 1 || options.json, output)?;
    }
    if options.vcd.is_some() && passed > 0 {
        notice("note: no fault was found, so there is no waveform");
    }
    match names.len() {
        1 => Ok(()),
        all => output.remark(format_args!("{passed} of {all} passed, {proved} with a proof")),
    }
}

fn is_proved(outcome: &Outcome) -> bool {
    outcome.details["proved"] == true
}

/// A refusal is an error on stderr. If `needs_row`, it has its row among the results too.
fn report(
    (name, width): (&str, usize),
    verdict: Result<Outcome, Message>,
    needs_row: bool,
    output: &mut Output,
) -> Result<()> {
    let (mark, record) = match &verdict {
        Err(refusal) => {
            let (line, error) = (refusal.line(), with_flag(refusal));
            let account = line.map_or(error.clone(), |line| format!("line {line}: {error}"));
            notice(format_args!("error: {name}: {account}"));
            output.exit_with(Exit::BadInput);
            let mut record =
                json!({"passed": false, "proved": false, "account": account, "error": error});
            line.into_iter().for_each(|line| record["line"] = line.into());
            ("ERROR", record)
        }
        Ok(outcome) if is_proved(outcome) => ("ok", json!(outcome)),
        Ok(outcome) if outcome.passed => ("ok?", json!(outcome)),
        Ok(outcome) => {
            output.exit_with(Exit::NoSolution);
            ("FAIL", json!(outcome))
        }
    };
    if needs_row || verdict.is_ok() {
        let record = joined(json!({"file": name}), record);
        let account = record["account"].as_str().unwrap_or_default();
        let name = name.replace('\n', "\\n");
        let row = format!("{mark:5} {name:width$}  {}", account.replace('\n', "\n      "));
        output.result(&record, printable(&row))?;
    }
    output.flush()
}

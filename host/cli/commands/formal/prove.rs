//! `permafrost formal prove`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser};
use itertools::Itertools;
use permafrost_sim::formal::{Fault, Property, Prover, SUBJECTS, Subject, Trace, Verdict};
use permafrost_sim::{Error, cache};
use serde_json::json;

use crate::cli::checks::{Selection, Tally};
use crate::cli::failure::bad_input;
use crate::cli::options::Options;
use crate::cli::output::{Output, notice, printable};
use crate::cli::progress::Progress;
use permafrost::Watch;

/// Prove properties of the machines, the FIFO and the UART for all time
///
/// A property passes if it is proved and its covers are reached. A counterexample is printed as a
/// list of moves, with a waveform. --vcd takes the first counterexample or, if there is none, the
/// run that reaches the first cover.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  permafrost formal prove
  permafrost formal prove --list
  permafrost formal prove cube-twists --fault swapped-stickers --vcd fault.vcd")]
pub struct Args {
    #[command(flatten)]
    selection: Selection,

    /// Plant a mistake in one block's Verilog, and watch its proofs fail
    #[arg(long, value_parser = fault_names())]
    fault: Option<String>,
}

fn fault_names() -> PossibleValuesParser {
    let faults = SUBJECTS.iter().flat_map(|subject| subject.faults);
    PossibleValuesParser::new(faults.map(|fault| PossibleValue::new(fault.name).help(fault.about)))
}

/// The fault of this name, and the subject that it goes in.
fn find_fault(name: &str) -> Option<(&'static Subject, &'static Fault)> {
    SUBJECTS.iter().find_map(|subject| {
        let fault = subject.faults.iter().find(|fault| fault.name == name)?;
        Some((subject, fault))
    })
}

pub fn run(args: Args, watch: &Watch, options: &Options, output: &mut Output) -> Result<()> {
    let properties = SUBJECTS.iter().flat_map(|subject| subject.properties);
    let catalogue = properties.map(|property| (property.name, property.about));
    let mut names = args.selection.choose("property", catalogue.clone())?;
    if args.selection.list {
        return args.selection.print(catalogue, options, output);
    }
    let planted = args.fault.as_deref().and_then(find_fault);
    if let Some((subject, fault)) = planted {
        names.retain(|&name| subject.properties.iter().any(|p| p.name == name));
        if names.is_empty() {
            return Err(bad_input(format_args!(
                "only the {} proofs can see the fault {}; name those, or none",
                subject.name, fault.name
            )));
        }
        notice(format_args!("note: planted a fault: {}", fault.about));
    }

    let mut report =
        Report { tally: Tally::new(&names), vcd: options.vcd.as_deref(), has_cover: false, output };
    for subject in SUBJECTS {
        let is_chosen = |property: &&Property| names.contains(&property.name);
        let chosen: Vec<_> = subject.properties.iter().filter(is_chosen).collect();
        if chosen.is_empty() {
            continue;
        }
        {
            let progress = Progress::spinner(format!("{}: reading the Verilog", subject.name));
            let mut prover = Prover::new(subject, planted.map(|(_, fault)| fault), watch)?;
            chosen.into_iter().try_for_each(|property| {
                progress.set_message(format!("{}: proving", property.name));
                report.verdict(subject, property, prover.check(property)?)
            })?;
        }
    }
    report.tally.finish(options)
}

struct Report<'a> {
    tally: Tally,
    /// The user's file for a waveform, until a counterexample takes it.
    vcd: Option<&'a Path>,
    has_cover: bool,
    output: &'a mut Output,
}

impl Report<'_> {
    fn verdict(&mut self, subject: &Subject, property: &Property, verdict: Verdict) -> Result<()> {
        let Property { name, about, .. } = property;
        let passed = matches!(verdict, Verdict::Proved(_));
        let (account, details) = match verdict {
            Verdict::Proved(covers) => {
                if let (Some(path), false, [(_, trace), ..]) = (self.vcd, self.has_cover, &*covers)
                {
                    trace.save(path)?;
                    self.has_cover = true;
                }
                let reached =
                    |(name, run): &(_, Trace)| json!({"name": name, "clocks": run.clocks()});
                let covers = covers.iter().map(reached).collect_vec();
                (format!("proved: {about}"), json!({"covers": covers}))
            }
            Verdict::Refuted(trace) => {
                let path = match self.vcd.take() {
                    Some(path) => path.to_owned(),
                    None => counterexample_path(name)?,
                };
                trace.save(&path)?;
                let (moves, path) = (subject.moves(&trace).join(" "), path.to_string_lossy());
                (
                    format!("refuted: {about}\nafter: {moves}\nwaveform: {}", printable(&path)),
                    json!({"moves": moves, "clocks": trace.clocks(), "vcd": path}),
                )
            }
            Verdict::Vacuous(cover) => {
                (format!("vacuous: it holds, but no run reaches its cover `{cover}`"), json!({}))
            }
            Verdict::Undecided => {
                ("undecided: the proof fails, but no counterexample was found".into(), json!({}))
            }
        };
        (self.tally).report(name, passed, &account, details, self.output)
    }
}

fn counterexample_path(property: &str) -> Result<PathBuf, Error> {
    let folder = cache::shelf("counterexamples")?;
    Ok(folder.join(property).with_extension("vcd"))
}

//! The gateware's testbenches and proofs.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use permafrost_puzzles::message::quote;
use permafrost_sim::formal::{Claim, Fault, Property, Prover, SUBJECTS, Subject, Verdict};
use permafrost_sim::testbench::{self, Failure, Setup, Testbench};
use permafrost_sim::{Simulator, cache};
use serde_json::json;

use super::compiled::{self, Trial};
use super::outcome::Outcome;
use crate::compiler::CompiledPuzzle;
use crate::{Device, Error, Message, Settings};

/// Named checks of the gateware.
///
/// ```
/// use permafrost::{Device, Error, Settings, checks::Suite};
///
/// Suite::testbenches().only("cube-periods")?.run(&Settings::new(Device::Sim), |outcome| {
///     assert!(outcome.passed, "{}", outcome.account);
///     Ok::<(), Error>(())
/// })?;
/// # Ok::<(), Error>(())
/// ```
pub struct Suite {
    checks: Vec<Check>,
    fault: Option<&'static Fault>,
}

enum Check {
    Bench(Testbench),
    Proof(&'static Subject, &'static Property),
    Compiled(Arc<CompiledPuzzle>, Trial),
}

impl Suite {
    /// Every testbench. They run on [`Device::Sim`] or [`Device::Verilator`].
    pub fn testbenches() -> Suite {
        Suite { checks: testbench::all().into_iter().map(Check::Bench).collect(), fault: None }
    }

    /// Every proof. They need Yosys and CaDiCaL, and no device.
    pub fn proofs() -> Suite {
        let proofs =
            SUBJECTS.iter().flat_map(|s| s.properties.iter().map(move |p| Check::Proof(s, p)));
        Suite { checks: proofs.collect(), fault: None }
    }

    /// The testbenches of a compiled puzzle's register machine, and of its engine if it has one.
    pub fn testbenches_of(puzzle: Arc<CompiledPuzzle>) -> Suite {
        let trials = [Trial::Machine].into_iter().chain(puzzle.space().map(|_| Trial::Engine));
        Suite {
            checks: trials.map(|trial| Check::Compiled(puzzle.clone(), trial)).collect(),
            fault: None,
        }
    }

    /// The proofs about the register machine of a puzzle that is small enough for an engine.
    pub fn proofs_of(puzzle: Arc<CompiledPuzzle>) -> Result<Suite, Error> {
        puzzle.space()?;
        let proof = |claim| Check::Compiled(puzzle.clone(), Trial::Proof(claim));
        Ok(Suite { checks: vec![proof(Claim::Moves), proof(Claim::Pieces)], fault: None })
    }

    /// The name of each mistake that [`Suite::with_fault`] can plant, and what it is.
    pub fn faults() -> impl Iterator<Item = (&'static str, &'static str)> {
        SUBJECTS.iter().flat_map(|subject| subject.faults).map(|fault| (fault.name, fault.about))
    }

    /// The name of each check, and what it checks.
    pub fn list(&self) -> Vec<(&'static str, &'static str)> {
        self.checks.iter().map(Check::label).collect()
    }

    /// The check with this name, or the group that it names, such as `cube`.
    pub fn only(mut self, name: &str) -> Result<Suite, Error> {
        let groups = self.checks.iter().map(Check::group).unique().join(", ");
        self.checks.retain(|check| check.label().0 == name || check.group() == name);
        self.unless_empty(format!("there is no check `{}`; the groups are {groups}", quote(name)))
    }

    /// Those of the proofs that can see a mistake, which is planted in the Verilog.
    pub fn with_fault(mut self, name: &str) -> Result<Suite, Error> {
        let faults = SUBJECTS.iter().flat_map(|s| s.faults.iter().map(|fault| (s.name, fault)));
        let unknown = || Error::bad_input(format!("there is no fault `{}`", quote(name)));
        let (block, fault) =
            { faults }.find(|(_, fault)| fault.name == name).ok_or_else(unknown)?;
        self.checks.retain(|check| matches!(check, Check::Proof(s, _) if s.name == block));
        self.fault = Some(fault);
        self.unless_empty(format!(
            "only the {block} proofs can see the fault {name}; name those, or none"
        ))
    }

    fn unless_empty(self, cause: String) -> Result<Suite, Error> {
        if self.checks.is_empty() { Err(Error::bad_input(cause)) } else { Ok(self) }
    }

    /// Hands each outcome to `report`. If any check fails, it ends in [`Error::NoSolution`].
    ///
    /// The settings' waveform gets a lone testbench, or the first counterexample, or else the run
    /// that reaches the first cover.
    pub fn run<E: From<Error>>(
        &self,
        settings: &Settings,
        mut report: impl FnMut(&Outcome) -> Result<(), E>,
    ) -> Result<(), E> {
        if let Some(fault) = self.fault {
            settings.watch.notice(format!("planted a fault: {}", fault.about));
        }
        let mut proving = Proving { prover: None, vcd: settings.vcd.as_deref(), has_cover: false };
        let mut failed = 0;
        for check in &self.checks {
            settings.watch.check().map_err(Error::from)?;
            let _task = settings.watch.task(check.label().0);
            let outcome = match *check {
                Check::Bench(ref bench) => {
                    self.simulate(bench.name, settings, |setup| Ok((bench.run)(setup)))?
                }
                Check::Compiled(ref puzzle, Trial::Proof(claim)) => {
                    compiled::prove(puzzle, claim, settings)?
                }
                Check::Compiled(ref puzzle, trial) => {
                    let run = |setup: &Setup| compiled::simulate(puzzle, trial, (setup, settings));
                    self.simulate(trial.label().0, settings, run)?
                }
                Check::Proof(subject, property) => {
                    proving.prove((subject, self.fault), property, settings)?
                }
            };
            failed += usize::from(!outcome.passed);
            report(&outcome)?;
        }
        match failed {
            0 => Ok(()),
            _ => {
                Err(Error::no_solution(format!("{failed} of {} failed", self.checks.len())).into())
            }
        }
    }

    fn simulate(
        &self,
        name: &'static str,
        settings: &Settings,
        run: impl FnOnce(&Setup) -> Result<testbench::Outcome, Error>,
    ) -> Result<Outcome, Error> {
        let simulator = match &settings.device {
            Device::Sim => Simulator::RustHdl,
            Device::Verilator => Simulator::Verilator,
            other => {
                let cause = format!("{other} can run the self-test, but no testbench");
                return Err(Error::BadInput(
                    Message::from(cause).remedy("device", "sim or verilator"),
                ));
            }
        };
        let vcd = settings.vcd.as_deref();
        if vcd.is_some() && self.checks.len() > 1 {
            return Err(Error::bad_input(format!(
                "a waveform holds one testbench; name one, such as {name}"
            )));
        }
        let (passed, account) = match run(&Setup { simulator, vcd })? {
            Ok(account) => (true, account),
            Err(Failure::Mismatch(reason)) => (false, reason),
            Err(Failure::Simulator(error)) => return Err(error.into()),
        };
        Ok(Outcome { name, passed, account, details: json!({"device": settings.device.name()}) })
    }
}

impl Check {
    fn label(&self) -> (&'static str, &'static str) {
        match self {
            Check::Bench(bench) => (bench.name, bench.about),
            Check::Proof(_, property) => (property.name, property.about),
            Check::Compiled(_, trial) => trial.label(),
        }
    }

    fn group(&self) -> &'static str {
        self.label().0.split('-').next().unwrap_or_default()
    }
}

struct Proving<'a> {
    /// The last subject, which its next property need not elaborate again.
    prover: Option<(&'static str, Prover)>,
    /// The user's file for a waveform, until a counterexample takes it.
    vcd: Option<&'a Path>,
    has_cover: bool,
}

impl Proving<'_> {
    fn prove(
        &mut self,
        (subject, fault): (&Subject, Option<&Fault>),
        property: &Property,
        settings: &Settings,
    ) -> Result<Outcome, Error> {
        let (_, prover) = match &mut self.prover {
            Some(last) if last.0 == subject.name => last,
            other => other.insert((subject.name, Prover::new(subject, fault, &settings.watch)?)),
        };
        let (verdict, Property { name, about, .. }) = (prover.check(property)?, property);
        let passed = matches!(verdict, Verdict::Proved(_));
        let (account, details) = match verdict {
            Verdict::Proved(covers) => {
                if let (Some(path), false, [(_, trace), ..]) = (self.vcd, self.has_cover, &*covers)
                {
                    trace.save(path)?;
                    self.has_cover = true;
                }
                let covers =
                    covers.iter().map(|(name, run)| json!({"name": name, "clocks": run.clocks()}));
                (format!("proved: {about}"), json!({"covers": covers.collect_vec()}))
            }
            Verdict::Refuted(trace) => {
                let path = match self.vcd.take() {
                    Some(path) => path.to_owned(),
                    None => cache::shelf("counterexamples")?.join(name).with_extension("vcd"),
                };
                trace.save(&path)?;
                let (moves, path) = (subject.moves(&trace).join(" "), path.to_string_lossy());
                let details = json!({"moves": moves, "clocks": trace.clocks(), "vcd": path});
                (format!("refuted: {about}\nafter: {moves}\nwaveform: {path}"), details)
            }
            Verdict::Vacuous(cover) => {
                (format!("vacuous: it holds, but no run reaches its cover `{cover}`"), json!({}))
            }
            Verdict::Undecided => {
                ("undecided: the proof fails, but no counterexample was found".into(), json!({}))
            }
        };
        Ok(Outcome { name, passed, account, details })
    }
}

//! Checks that anyone's Verilog is equivalent to one of our register machines.
//!
//! ```text
//! file -> frontend (Yosys) -> import -> miter <- our machine, and its specification
//!                                         |
//!                    strategy: induction, enumeration, ABC -> a proof, or a counterexample
//! ```
//!
//! `docs/guides/check.md` explains the methods.

mod abc;
mod counterexample;
mod divergence;
mod enumeration;
mod frontend;
mod import;
mod induction;
mod miter;
mod notation;
mod promises;
mod round_trips;
mod specification;
mod strategy;
mod triggers;

use std::path::Path;
use std::time::{Duration, Instant};

use permafrost_puzzles::watch::Watch;

pub use counterexample::{Counterexample, FaultKind, Outputs};
pub use frontend::Rejection;
pub use specification::Specification;

use super::netlist::Netlist;
use crate::Error;
use crate::tools::{ABC, CADICAL, Workspace};
use miter::Miter;

/// One of our machines, ready to be compared with any number of modules.
pub struct EquivalenceChecker {
    specification: Specification,
    reference: Netlist,
}

/// A Verilog file to check.
pub struct Submission<'a> {
    /// Its text.
    pub verilog: &'a str,
    /// Where it is. Files that it includes are looked for beside it.
    pub path: &'a Path,
    /// The module to check, if the file leaves a choice.
    pub top: Option<&'a str>,
}

/// What the check of a module found.
pub struct Comparison {
    /// The module's name.
    pub module: String,
    /// Its ports that were driven or compared.
    pub ports: Vec<&'static str>,
    /// Signals that reach its outputs, and that nothing drives.
    pub undriven: Vec<String>,
    /// Whether it equals our machine.
    pub equivalence: Equivalence,
}

/// Whether a module equals our machine.
pub enum Equivalence {
    /// It does, for all time.
    Proved,
    /// Time ran out with no proof and no fault.
    Bounded {
        /// There is no fault within this many clocks of the reset.
        clocks: usize,
        /// Nor within this many moves, if it is given only moves. `None` is any number.
        moves: Option<usize>,
    },
    /// It does not.
    Refuted(Box<Counterexample>),
}

impl EquivalenceChecker {
    /// Elaborates our machine.
    pub fn new(specification: Specification, watch: &Watch) -> Result<Self, Error> {
        ABC.find()?;
        CADICAL.find()?;
        let mut workspace = Workspace::temporary(watch)?;
        let reference = Netlist::elaborate(&specification.verilog("top"), &mut workspace)?;
        Ok(EquivalenceChecker { specification, reference })
    }

    /// Compares a module with our machine, for at most `limit`.
    pub fn check(
        &self,
        submission: &Submission,
        limit: Duration,
        watch: &Watch,
    ) -> Result<Result<Comparison, Rejection>, Error> {
        let (started, mut workspace) = (Instant::now(), Workspace::temporary(watch)?);
        let ports = self.specification.listing().ports;
        let read =
            workspace.for_at_most(limit, |yosys| frontend::read(submission, &ports, yosys))?;
        let module = match read.unwrap_or_else(|| Err(Rejection::out_of_time("Yosys had read it")))
        {
            Ok(module) => module,
            Err(rejection) => return Ok(Err(rejection)),
        };
        let miter = Miter::new(&self.specification, &self.reference, &module);
        let time_left = || limit.saturating_sub(started.elapsed());
        let Some(equivalence) = strategy::decide(&miter, time_left, &mut workspace)? else {
            return Ok(Err(Rejection::out_of_time("one clock was checked")));
        };
        let ports = ports.iter().map(|port| port.name).filter(|name| module.has(name)).collect();
        Ok(Ok(Comparison { module: module.name, ports, undriven: module.undriven, equivalence }))
    }
}

//! Proving a subject's properties, and reaching their covers.

use permafrost_puzzles::watch::Watch;

use super::netlist::{Netlist, Wire};
use super::question::{Question, Reach};
use super::subjects::{Fault, Property, Subject};
use super::trace::Trace;
use crate::Error;
use crate::tools::{ABC, Workspace};

/// What became of a property.
pub enum Verdict {
    /// It holds for all time. Each of its covers comes with a shortest run that reaches it.
    Proved(Vec<(&'static str, Trace)>),
    /// It is false in the last cycle of this run.
    Refuted(Trace),
    /// It holds, but that may mean nothing: this cover was not reached.
    Vacuous(&'static str),
    /// The proof does not go through, and no counterexample was found.
    Undecided,
}

/// A subject in its harness, ready for its properties to be checked.
pub struct Prover {
    netlist: Netlist,
    workspace: Workspace,
}

impl Prover {
    /// Generates the subject's Verilog, plants `fault` in it if given, and elaborates it.
    pub fn new(subject: &Subject, fault: Option<&Fault>, watch: &Watch) -> Result<Prover, Error> {
        ABC.find()?;
        let mut verilog = (subject.verilog)();
        if let Some(fault) = fault {
            verilog = fault.plant(verilog)?;
        }
        let mut workspace = Workspace::temporary(watch)?;
        let netlist = Netlist::elaborate(&(verilog + subject.harness), &mut workspace)?;
        Ok(Prover { netlist, workspace })
    }

    /// Checks one of the subject's properties.
    pub fn check(&mut self, property: &Property) -> Result<Verdict, Error> {
        let violation = self.output("assert", property.name) ^ 1;
        match self.question(violation).decide(property.method)? {
            Reach::By(trace) => return Ok(Verdict::Refuted(trace)),
            Reach::Unknown => return Ok(Verdict::Undecided),
            Reach::Never => {}
        }
        let mut covered = Vec::new();
        for &cover in property.covers {
            match self.question(self.output("cover", cover)).search()? {
                Some(trace) => covered.push((cover, trace)),
                None => return Ok(Verdict::Vacuous(cover)),
            }
        }
        Ok(Verdict::Proved(covered))
    }

    /// The harness's output for `name`: `assert_cube_twists` for the property `cube-twists`.
    fn output(&self, kind: &str, name: &str) -> Wire {
        let port = format!("{kind}_{}", name.replace(['-', ' '], "_"));
        self.netlist.port(&port)[0]
    }

    fn question(&mut self, target: Wire) -> Question<'_> {
        Question { netlist: &self.netlist, target, workspace: &mut self.workspace }
    }
}

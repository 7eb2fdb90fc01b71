//! Whether a wire can ever be high. ABC answers, except by induction.

use super::formula::Literal;
use super::induction;
use super::netlist::{Netlist, Wire};
use super::trace::Trace;
use crate::Error;
use crate::tools::{ABC, Workspace};

/// How far, and for how long, to look for a run when there may be none.
const SEARCH: &str = "bmc3 -F 1000 -T 120";

/// A way to prove something for all time.
#[derive(Clone, Copy)]
pub enum Method {
    /// It holds at power-up, and no clock leads from any state where it holds to one where it does
    /// not. Each value of these inputs is a case of its own.
    Induction(&'static [&'static str]),
    /// The harness starts in every state at once and is over after so many cycles, which are all
    /// checked.
    Exhaustive(usize),
    /// Property-directed reachability: ABC finds an inductive invariant, and checks it.
    Pdr,
    /// Every reachable state is enumerated, as a binary decision diagram.
    Reachability,
}

/// Whether a wire can be high.
pub enum Reach {
    Never,
    /// It is high in the last cycle of this run.
    By(Trace),
    /// The method does not show that it cannot, and no run was found.
    Unknown,
}

pub struct Question<'a> {
    pub netlist: &'a Netlist,
    pub target: Wire,
    pub workspace: &'a mut Workspace,
}

impl Question<'_> {
    pub fn decide(&mut self, method: Method) -> Result<Reach, Error> {
        let (command, success) = match method {
            Method::Induction(cases) => {
                let is_proved =
                    induction::proves(self.netlist, self.target, cases, self.workspace)?;
                return self.conclude(is_proved);
            }
            Method::Exhaustive(cycles) => {
                (format!("bmc3 -F {cycles}"), format!("No output asserted in {cycles} frames"))
            }
            Method::Pdr => ("scleanup; pdr".into(), "Property proved".into()),
            Method::Reachability => {
                ("scleanup; reach -F 1000000 -B 10000000".into(), "proved unreachable after".into())
            }
        };
        let is_proved = self.ask(&command)?.contains(&success);
        self.conclude(is_proved)
    }

    fn conclude(&mut self, is_proved: bool) -> Result<Reach, Error> {
        if is_proved {
            return Ok(Reach::Never);
        }
        Ok(self.search()?.map_or(Reach::Unknown, Reach::By))
    }

    /// A shortest run that raises the target, if one is found.
    pub fn search(&mut self) -> Result<Option<Trace>, Error> {
        let printed = self.ask(SEARCH)?;
        let Some(inputs) = self.inputs(&printed)? else { return Ok(None) };
        match Trace::replay(self.netlist, &inputs, self.target) {
            None => Err(self.workspace.failure(ABC, "its run failed the replay")),
            trace => Ok(trace),
        }
    }

    /// Runs one of ABC's commands, and gives what it printed.
    pub fn ask(&mut self, command: &str) -> Result<String, Error> {
        let aiger = self.netlist.aiger(self.target);
        self.workspace.write("question.aig", aiger)?;
        let script = format!("read question.aig; {command}; write_cex -a run.txt");
        let printed = self.workspace.run(ABC, &["-s", "-c", &script])?;
        // ABC exits with 0 whatever happens.
        let is_complaint = |line: &&str| line.starts_with("Error") || line.contains("cmd error");
        match printed.lines().find(is_complaint) {
            Some(complaint) => Err(self.workspace.failure(ABC, complaint)),
            None => Ok(printed),
        }
    }

    /// Each cycle's inputs in the run that ABC has just written, if it says that it found one.
    pub fn inputs(&self, printed: &str) -> Result<Option<Vec<Vec<Literal>>>, Error> {
        if !printed.contains("was asserted in frame") {
            return Ok(None);
        }
        // The first line is the power-up state. Then each has a digit for each input.
        let run = self.workspace.read("run.txt")?;
        let lines = run.split(|&byte| byte == b'\n').skip(1);
        let inputs: Vec<Vec<Literal>> = lines
            .filter_map(|line| line.get(..self.netlist.inputs))
            .filter(|digits| digits.iter().all(u8::is_ascii_digit))
            .map(|digits| digits.iter().map(|&d| Literal::from(d == b'1')).collect())
            .collect();
        Ok(Some(inputs))
    }
}

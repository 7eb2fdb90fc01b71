//! Boolean formulas in the form that SAT solvers take.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;
use std::ops::Not;

use crate::Error;
use crate::tools::{CADICAL, Workspace};

/// A variable or its negation, numbered as in DIMACS. Variable 1 is always true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal(i32);

impl Literal {
    pub const TRUE: Literal = Literal(1);
    pub const FALSE: Literal = Literal(-1);
}

impl From<bool> for Literal {
    fn from(value: bool) -> Literal {
        if value { Literal::TRUE } else { Literal::FALSE }
    }
}

impl Not for Literal {
    type Output = Literal;

    fn not(self) -> Literal {
        Literal(-self.0)
    }
}

/// A set of clauses. Gates on constants fold away, so on constant inputs it is a simulator.
#[derive(Clone, Default)]
pub struct Formula {
    /// Not counting the one that is always true.
    variables: i32,
    clauses: Vec<Vec<Literal>>,
    gates: HashMap<[Literal; 2], Literal>,
}

impl Formula {
    pub fn variable(&mut self) -> Literal {
        self.variables += 1;
        Literal(self.variables + 1)
    }

    /// Demands that at least one of `literals` is true.
    pub fn require_any(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.clauses.push(Vec::from_iter(literals));
    }

    pub fn and(&mut self, a: Literal, b: Literal) -> Literal {
        if a == Literal::FALSE || b == Literal::FALSE || a == !b {
            return Literal::FALSE;
        } else if a == Literal::TRUE || a == b {
            return b;
        } else if b == Literal::TRUE {
            return a;
        }
        let inputs = [a.min(b), a.max(b)];
        if let Some(&known) = self.gates.get(&inputs) {
            return known;
        }
        let both = self.variable();
        self.require_any([!both, a]);
        self.require_any([!both, b]);
        self.require_any([both, !a, !b]);
        self.gates.insert(inputs, both);
        both
    }

    /// The literals that are true in one solution, if there is any.
    pub fn solve(&self, workspace: &mut Workspace) -> Result<Option<HashSet<Literal>>, Error> {
        workspace.write("formula.cnf", self.dimacs())?;
        let printed = workspace.run(CADICAL, &["-q", "formula.cnf"])?;
        let after = |mark| printed.lines().filter_map(move |l| l.strip_prefix(mark));
        match after("s ").next() {
            Some("UNSATISFIABLE") => Ok(None),
            Some("SATISFIABLE") => {
                let words = after("v ").flat_map(str::split_whitespace);
                let literals = words.filter_map(|word| word.parse().ok()).map(Literal);
                Ok(Some(literals.collect()))
            }
            _ => Err(workspace.failure(CADICAL, "it gave no verdict")),
        }
    }

    fn dimacs(&self) -> String {
        let (variables, clauses) = (self.variables + 1, self.clauses.len() + 1);
        let mut text = format!("p cnf {variables} {clauses}\n1 0\n");
        for clause in &self.clauses {
            for Literal(number) in clause {
                let _ = write!(text, "{number} ");
            }
            text.push_str("0\n");
        }
        text
    }
}

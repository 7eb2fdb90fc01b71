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

    pub fn is_constant(self) -> bool {
        self.variable() == Literal::TRUE
    }

    /// It without any negation.
    pub fn variable(self) -> Literal {
        Literal(self.0.abs())
    }
}

/// The lowest `width` bits of a number, from the lowest.
pub fn constant(number: usize, width: usize) -> Vec<Literal> {
    (0..width as u32).map(|bit| (number.unbounded_shr(bit) & 1 == 1).into()).collect()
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

    pub fn variables(&mut self, count: usize) -> Vec<Literal> {
        (0..count).map(|_| self.variable()).collect()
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

    pub fn all(&mut self, literals: impl IntoIterator<Item = Literal>) -> Literal {
        literals.into_iter().fold(Literal::TRUE, |all, literal| self.and(all, literal))
    }

    pub fn any(&mut self, literals: impl IntoIterator<Item = Literal>) -> Literal {
        !self.all(literals.into_iter().map(Not::not))
    }

    pub fn mux(&mut self, select: Literal, high: Literal, low: Literal) -> Literal {
        if high == low {
            return high;
        }
        let cases = [self.and(select, high), self.and(!select, low)];
        self.any(cases)
    }

    pub fn xor(&mut self, a: Literal, b: Literal) -> Literal {
        self.mux(a, !b, b)
    }

    /// [`Formula::mux`] for each bit of two words.
    pub fn select(&mut self, select: Literal, high: &[Literal], low: &[Literal]) -> Vec<Literal> {
        high.iter().zip(low).map(|(&high, &low)| self.mux(select, high, low)).collect()
    }

    /// Whether two words are equal.
    pub fn same(&mut self, a: &[Literal], b: &[Literal]) -> Literal {
        let alike: Vec<_> = a.iter().zip(b).map(|(&a, &b)| !self.xor(a, b)).collect();
        self.all(alike)
    }

    /// Whether a word is this number.
    pub fn is(&mut self, word: &[Literal], number: usize) -> Literal {
        self.same(word, &constant(number, word.len()))
    }

    /// Whether `a < b`. Words start with their lowest bits.
    pub fn less(&mut self, a: &[Literal], b: &[Literal]) -> Literal {
        a.iter().zip(b).fold(Literal::FALSE, |below, (&a, &b)| {
            let differs = self.xor(a, b);
            self.mux(differs, b, below)
        })
    }

    /// The gates that `outputs` depend on, as an output and two inputs. Each follows those it reads.
    pub fn cone(&self, outputs: impl Iterator<Item = Literal>) -> Vec<(Literal, [Literal; 2])> {
        let mut gates: Vec<_> = self.gates.iter().map(|(&inputs, &gate)| (gate, inputs)).collect();
        gates.sort_unstable_by(|a, b| b.cmp(a));
        let mut needed: HashSet<Literal> = outputs.map(Literal::variable).collect();
        gates.retain(|(gate, inputs)| {
            let is_needed = needed.contains(gate);
            needed.extend(inputs.iter().filter(|_| is_needed).map(|input| input.variable()));
            is_needed
        });
        gates.reverse();
        gates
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

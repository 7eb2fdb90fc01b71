//! Proofs about the generated Verilog, and solving puzzles by model checking.
//!
//! Yosys turns Verilog into a netlist of AND gates and flip-flops. ABC and CaDiCaL prove the
//! harnesses' assertions on it, and CaDiCaL searches it for solutions. Whatever run a solver
//! reports is replayed on the netlist before it is believed.

mod compiled;
mod formula;
mod induction;
mod netlist;
mod prove;
mod question;
mod solve;
mod subjects;
mod trace;

pub use compiled::{Claim, MachineProver};
pub use prove::{Prover, Verdict};
pub use solve::Solver;
pub use subjects::{Fault, Property, SUBJECTS, Subject};
pub use trace::Trace;

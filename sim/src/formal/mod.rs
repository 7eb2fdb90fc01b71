//! Proofs about the generated Verilog, and solving puzzles by model checking.
//!
//! Yosys turns Verilog into a netlist of AND gates and flip-flops. ABC and CaDiCaL prove the
//! harnesses' assertions on it, and CaDiCaL searches it for solutions. Whatever run a solver
//! reports is replayed on the netlist before it is believed.

mod bounded_search;
mod compiled;
pub mod equivalence;
mod formula;
mod induction;
mod netlist;
mod prove;
mod question;
mod subjects;
mod trace;

pub use bounded_search::BoundedSearch;
pub use compiled::{Claim, MachineProver};
pub use prove::{Prover, Verdict};
pub use subjects::{Fault, Property, SUBJECTS, Subject};
pub use trace::Trace;

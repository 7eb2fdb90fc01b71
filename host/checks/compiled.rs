//! The testbenches and proofs that every compiled puzzle has.

use permafrost_hdl::SPRAM_WORDS;
use permafrost_sim::cache;
use permafrost_sim::formal::{Claim, MachineProver};
use permafrost_sim::testbench::{self, Setup};
use serde_json::json;

use super::outcome::Outcome;
use crate::compiler::CompiledPuzzle;
use crate::{Error, Settings};

#[derive(Clone, Copy)]
pub enum Trial {
    Machine,
    Engine,
    Proof(Claim),
}

impl Trial {
    pub fn label(self) -> (&'static str, &'static str) {
        match self {
            Trial::Machine => ("puzzle-machine", "the register machine follows the model"),
            Trial::Engine => {
                ("puzzle-engine", "the engine gives its reference's answers and cycles")
            }
            Trial::Proof(Claim::Moves) => {
                ("puzzle-moves", "each code does what the model says, and done_o tells the goal")
            }
            Trial::Proof(Claim::Pieces) => ("puzzle-pieces", "no move loses or doubles a piece"),
        }
    }
}

/// Runs the machine's testbench, or else the engine's.
pub fn simulate(
    puzzle: &CompiledPuzzle,
    trial: Trial,
    (setup, settings): (&Setup, &Settings),
) -> Result<testbench::Outcome, Error> {
    let CompiledPuzzle { mechanism, packing, .. } = puzzle;
    Ok(match trial {
        Trial::Machine => testbench::compiled_machine(setup, mechanism, packing),
        _ => {
            let engine = puzzle.engine_with(SPRAM_WORDS, &settings.watch)?;
            testbench::compiled_engine(setup, mechanism, engine)
        }
    })
}

pub fn prove(puzzle: &CompiledPuzzle, claim: Claim, settings: &Settings) -> Result<Outcome, Error> {
    let (name, about) = Trial::Proof(claim).label();
    let mut prover = MachineProver::new(&puzzle.mechanism, &puzzle.packing, &settings.watch)?;
    let Some((code, trace)) = prover.refute(claim)? else {
        return Ok(Outcome {
            name,
            passed: true,
            account: format!("proved: {about}"),
            details: json!({}),
        });
    };
    let path = match &settings.vcd {
        Some(path) => path.clone(),
        None => cache::shelf("counterexamples")?.join(name).with_extension("vcd"),
    };
    trace.save(&path)?;
    let account = format!("refuted: {about}\nby: code {code}\nwaveform: {}", path.display());
    let details = json!({"code": code, "vcd": path.to_string_lossy()});
    Ok(Outcome { name, passed: false, account, details })
}

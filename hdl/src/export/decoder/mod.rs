//! Turns an engine's reply into codes for a register machine, first move first.

mod compiled;
mod cube2;
mod cube3;

use super::CorePuzzle;
use crate::prelude::*;

/// How a search ended. On `result_o` it is its place in this list.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub enum Verdict {
    /// The moves solve the puzzle.
    Solved,
    /// No cube has this state.
    Impossible,
    /// No solution was found within the greatest length.
    TooLong,
    /// The nodes ran out, the search outgrew the engine, or the engine has no tables.
    GaveUp,
}

/// Directions are the decoder's.
#[derive(LogicInterface, Default)]
pub struct DecoderPort {
    /// Forgets the reply so far.
    pub clear: Signal<In, Bit>,
    pub max_length: Signal<In, Bits<8>>,

    /// There is room for a byte of the reply. It falls at the latest on the clock after `push`.
    pub room: Signal<Out, Bit>,
    pub data: Signal<In, Bits<8>>,
    pub push: Signal<In, Bit>,
    /// The whole reply has been pushed. It stays high until `done`.
    pub complete: Signal<In, Bit>,

    pub code: Signal<Out, Bits<8>>,
    pub valid: Signal<Out, Bit>,
    /// It comes only with `valid`.
    pub take: Signal<In, Bit>,
    /// Every code has been taken, and `verdict` holds until `clear`.
    pub done: Signal<Out, Bit>,
    pub verdict: Signal<Out, Verdict>,
}

pub fn decoder(puzzle: &CorePuzzle) -> Box<dyn Engine<DecoderPort>> {
    match puzzle {
        CorePuzzle::Cube2 => Box::new(cube2::Cube2Decoder::new()),
        CorePuzzle::Cube3 { machine, .. } => Box::new(cube3::Cube3Decoder::new(machine)),
        CorePuzzle::Compiled(engine) => {
            Box::new(compiled::PathDecoder::new(puzzle.code_bits(), engine.plan().deepest))
        }
    }
}

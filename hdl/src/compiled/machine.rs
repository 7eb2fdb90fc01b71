//! Any puzzle's register machine.

use permafrost_puzzles::search::chip::Packing;

use super::shuffle::shuffle;
use crate::listing::{Listing, label};
use crate::prelude::*;
use crate::primitives::store;

/// A puzzle in flip-flops, moved once a clock. It powers up solved.
///
/// The state has a field for each slot, from bit 0 up: the piece there, and above that its twist.
/// A move's code is its place in the puzzle's list of moves, from 1. Other codes hold the state,
/// as does a move that would lead to an illegal one.
#[derive(LogicBlock)]
pub struct PuzzleMachine {
    /// The clock.
    pub clk_i: Signal<In, Clock>,
    /// Gives the solved state. It is synchronous, and overrides all else.
    pub rst_i: Signal<In, Bit>,
    /// The move to make.
    pub cmd_i: Bus<In>,
    /// Takes `state_i` in place of a move.
    pub load_i: Signal<In, Bit>,
    /// The state to load.
    pub state_i: Bus<In>,
    /// The state.
    pub state_o: Bus<Out>,
    /// The state is solved. It follows without a clock's delay.
    pub done_o: Signal<Out, Bit>,

    _packing: Packing,
}

impl PuzzleMachine {
    #[doc(hidden)]
    pub fn new(packing: &Packing) -> Self {
        let mut state_o = Bus::new(packing.bits());
        state_o.next = packing.goals()[0];
        Self {
            clk_i: Signal::default(),
            rst_i: Signal::default(),
            cmd_i: Bus::new(packing.code_bits()),
            load_i: Signal::default(),
            state_i: Bus::new(packing.bits()),
            state_o,
            done_o: Signal::new_with_default(true),
            _packing: packing.clone(),
        }
    }

    #[doc(hidden)]
    pub fn listing(&self, puzzle: &str) -> Listing {
        let mut about = vec![
            format!("A register machine for {}: one move a clock.", label(puzzle)),
            String::new(),
            "The pieces of each set are numbered from 0, in the order in which SOLVED has them."
                .into(),
            "Identical pieces share a number, and a twist that does not count stays 0.".into(),
        ];
        if self._packing.goals().len() > 1 {
            about.push("The puzzle is solved however it is held.".into());
        }
        shuffle(&self._packing).listing(about)
    }
}

impl Logic for PuzzleMachine {
    fn update(&mut self) {
        if self.clk_i.pos_edge() {
            let (packing, state) = (&self._packing, self.state_o.val());
            let next = if self.rst_i.val() {
                packing.goals()[0]
            } else if self.load_i.val() {
                self.state_i.val()
            } else {
                let turned = packing.turned(state, self.cmd_i.val().index());
                if packing.is_legal(turned) { turned } else { state }
            };
            store(&mut self.state_o.next, next);
            self.done_o.next = packing.goals().contains(&next);
        }
    }

    fn connect(&mut self) {
        self.state_o.connect();
        self.done_o.connect();
    }

    fn hdl(&self) -> Verilog {
        generated(self.listing("").body)
    }
}

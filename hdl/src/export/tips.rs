//! Turns a puzzle's tips home, which the engine's search leaves out.

use permafrost_puzzles::search::chip::{Field, SearchSpace};

use crate::compiled::PuzzleMachine;
use crate::prelude::*;

/// Follows the moves of an answer, and names a move that brings a tip home.
///
/// Only the tips' part of its machine is read, so synthesis drops the rest.
#[derive(LogicBlock)]
pub struct Tips {
    pub clock: Signal<In, Clock>,
    pub load: Signal<In, Bit>,
    pub state: Bus<In>,
    /// The code of the move that is made in this clock, or 0.
    pub made: Signal<In, Bits<8>>,
    /// It is 0 once every tip is home.
    pub code: Signal<Out, Bits<8>>,

    machine: PuzzleMachine,
    /// For each tip, the code by its twist.
    homing: Vec<Lookup<8, 8>>,
    offsets: Vec<Const<Bits<9>>>,
    masks: Vec<Const<Bits<8>>>,
    shifted: Bus<Local>,
}

impl Tips {
    /// `None` if the puzzle has no tips.
    pub fn new(space: &SearchSpace) -> Option<Self> {
        let packing = space.packing();
        let is_tip = |field: &&Field| field.width() > 0 && space.mask() >> field.offset & 1 == 0;
        let tips = Vec::from_iter(packing.fields().iter().filter(is_tip));
        let mask = |tip: &Field| u8::MAX >> (8 - tip.width());
        let homing = |tip: &Field| {
            let others = packing.goals()[0].low() & !(u128::from(mask(tip)) << tip.offset);
            let code = |value: u8| {
                let bits = others | u128::from(value) << tip.offset;
                let state = Word::from_bytes(&bits.to_le_bytes());
                packing.unpack(state).and_then(|_| space.finish(state).pop()).unwrap_or(0)
            };
            lookup((0..=mask(tip)).map(code))
        };
        (!tips.is_empty()).then(|| Self {
            clock: Signal::default(),
            load: Signal::default(),
            state: Bus::new(packing.bits()),
            made: Signal::default(),
            code: Signal::default(),
            machine: PuzzleMachine::new(packing),
            homing: tips.iter().map(|tip| homing(tip)).collect(),
            offsets: constants(tips.iter().map(|tip| tip.offset)),
            masks: constants(tips.iter().map(|tip| mask(tip))),
            shifted: Bus::new(packing.bits().max(8)),
        })
    }
}

impl Logic for Tips {
    #[hdl_gen]
    fn update(&mut self) {
        self.machine.clk_i.next = self.clock.val();
        self.machine.rst_i.next = false;
        self.machine.load_i.next = self.load.val();
        self.machine.state_i.next = self.state.val();
        self.machine.cmd_i.next = self.made.val().index().into();

        self.code.next = 0.into();
        for i in 0..self.homing.len() {
            self.shifted.next = self.machine.state_o.val() >> self.offsets[i].val().index();
            self.homing[i].address.next = self.shifted.val().get_bits::<8>(0) & self.masks[i].val();
            if self.homing[i].data.val().any() {
                self.code.next = self.homing[i].data.val();
            }
        }
    }
}

//! Whether a state is legal, and whether it is a goal of the search.

use permafrost_puzzles::search::chip::SearchSpace;

use super::shuffle::shuffle;
use crate::prelude::*;

/// Comparators, and no register.
#[derive(LogicBlock, Default)]
pub struct GoalCheck {
    pub state_i: Bus<In>,
    pub legal: Signal<Out, Bit>,
    /// Tips do not count.
    pub solved: Signal<Out, Bit>,
    _space: Option<SearchSpace>,
    _asked: Option<Word>,
}

impl GoalCheck {
    pub fn new(space: &SearchSpace) -> Self {
        let state_i = Bus::new(space.packing().bits());
        Self { state_i, _space: Some(space.clone()), ..Default::default() }
    }
}

impl Logic for GoalCheck {
    fn update(&mut self) {
        let state = self.state_i.val();
        if let Some(space) = &self._space
            && self._asked.replace(state) != Some(state)
        {
            let (packing, mask) = (space.packing(), space.mask());
            self.legal.next = packing.is_legal(state);
            self.solved.next = packing.goals().iter().any(|g| (g.low() ^ state.low()) & mask == 0);
        }
    }

    fn connect(&mut self) {
        self.legal.connect();
        self.solved.connect();
    }

    fn hdl(&self) -> Verilog {
        let body = |space: &SearchSpace| {
            let (packing, mask) = (space.packing(), space.mask());
            let bits = packing.bits();
            let is = |goal: &Word| format!("searched == {bits}'h{:x}", goal.low() & mask);
            format!(
                "wire [{top}:0] state = state_i;
wire [{top}:0] searched = state & {bits}'h{mask:x};
assign legal = {};
assign solved = {};",
                shuffle(packing).legal("state"),
                packing.goals().iter().map(is).collect::<Vec<_>>().join(" || "),
                top = bits - 1
            )
        };
        generated(self._space.iter().map(body).collect())
    }
}

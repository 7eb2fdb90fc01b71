//! A move, as logic: wiring, and one multiplexer.

use permafrost_puzzles::search::chip::Packing;

use super::shuffle::shuffle;
use crate::prelude::*;

/// The register machine's logic without its register. It makes illegal moves too.
#[derive(LogicBlock, Default)]
pub struct Turner {
    pub state_i: Bus<In>,
    pub cmd_i: Bus<In>,
    pub state_o: Bus<Out>,
    _packing: Option<Packing>,
    _asked: Option<(Word, Word)>,
}

impl Turner {
    pub fn new(packing: &Packing) -> Self {
        Self {
            state_i: Bus::new(packing.bits()),
            cmd_i: Bus::new(packing.code_bits()),
            state_o: Bus::new(packing.bits()),
            _packing: Some(packing.clone()),
            _asked: None,
        }
    }
}

impl Logic for Turner {
    fn update(&mut self) {
        let asked = (self.state_i.val(), self.cmd_i.val());
        if let Some(packing) = &self._packing
            && self._asked.replace(asked) != Some(asked)
        {
            self.state_o.next = packing.turned(asked.0, asked.1.index());
        }
    }

    fn connect(&mut self) {
        self.state_o.connect();
    }

    fn hdl(&self) -> Verilog {
        let body = |packing: &Packing| {
            let (top, turning) = (packing.bits() - 1, shuffle(packing).turning());
            format!("wire [{top}:0] state = state_i;\n{turning}assign state_o = turned;")
        };
        generated(self._packing.iter().map(body).collect())
    }
}

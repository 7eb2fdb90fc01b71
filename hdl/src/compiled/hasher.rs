//! Hashes a state to its entry in one pruning table.

use std::fmt::Write;

use permafrost_puzzles::search::chip::{Bank, Packing};

use crate::listing::Change;
use crate::prelude::*;

/// A look-up for each slot masks the pieces that the table does not track. A tree of XORs then
/// gives each bit of the address. It is combinational.
#[derive(LogicBlock, Default)]
pub struct Hasher {
    pub state_i: Bus<In>,
    /// The bit address of the entry: the word in the high bits, and the bit in the low four.
    pub address: Signal<Out, Bits<18>>,
    /// For each slot: its offset, and what each of its values adds to the address.
    _parts: Vec<(usize, Vec<u32>)>,
    _verilog: String,
}

impl Hasher {
    pub fn new(packing: &Packing, bank: &Bank) -> Self {
        let parts = packing.fields().iter().enumerate().map(|(slot, field)| {
            let values = 0..1 << field.width();
            (field.offset, values.map(|value| bank.address_part(packing, slot, value)).collect())
        });
        Self {
            state_i: Bus::new(packing.bits()),
            address: Signal::default(),
            _parts: parts.collect(),
            _verilog: verilog(packing, bank),
        }
    }
}

fn verilog(packing: &Packing, bank: &Bank) -> String {
    let (bits, top) = (packing.bits(), packing.bits() - 1);
    let mut text = format!("wire [{top}:0] state = state_i;\nwire [{top}:0] seen;\n");
    for fields in packing.fields().chunk_by(|a, b| a.orbit == b.orbit) {
        let (name, width) = (format!("view_{}", fields[0].orbit), fields[0].width());
        let values = (0..1 << width).map(|value| bank.view.seen(&fields[0], value)).collect();
        text += &Change { name: name.clone(), width, kept: 0, values }.function();
        for field in fields {
            let range = format!("[{}:{}]", field.offset + width - 1, field.offset);
            let _ = writeln!(text, "assign seen{range} = {name}(state{range});");
        }
    }
    for bit in 0..Bits::<18>::BITS {
        let feeds = |column: &u32| u128::from(column >> bit & 1);
        let row = bank.columns.iter().rfold(0, |row, column| row << 1 | feeds(column));
        let _ = writeln!(text, "assign address[{bit}] = ^(seen & {bits}'h{row:x});");
    }
    text
}

impl Logic for Hasher {
    fn update(&mut self) {
        let state = self.state_i.val().low();
        let part = |(offset, parts): &(usize, Vec<u32>)| {
            parts[(state >> offset) as usize & (parts.len() - 1)]
        };
        self.address.next = self._parts.iter().map(part).fold(0, |sum, part| sum ^ part).to_bits();
    }

    fn connect(&mut self) {
        self.address.connect();
    }

    fn hdl(&self) -> Verilog {
        generated(self._verilog.clone())
    }
}

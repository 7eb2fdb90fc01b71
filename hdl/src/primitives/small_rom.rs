//! A fixed table, kept in whatever the chip can spare.

use rust_hdl::prelude::*;

use super::constant::{Lookup, lookup};
use super::{memory::Rom, reg::Reg};
use crate::board::Fpga;

/// `D`-bit words, read in one clock. The HX1K is short of logic, and the others of block RAM.
#[derive(LogicBlock, Default)]
pub struct SmallRom<const D: usize, const A: usize> {
    pub clock: Signal<In, Clock>,
    pub address: Signal<In, Bits<A>>,
    pub data: Signal<Out, Bits<D>>,

    in_ram: Vec<Rom<D, A>>,
    in_logic: Vec<Lookup<D, A>>,
    looked_up: Reg<Bits<D>>,
}

impl<const D: usize, const A: usize> SmallRom<D, A> {
    pub fn new(fpga: Fpga, words: impl IntoIterator<Item = impl ToBits>) -> Self {
        let mut rom = Self::default();
        match fpga {
            Fpga::Hx1k => rom.in_ram.push(Rom::new(words)),
            _ => rom.in_logic.push(lookup(words)),
        }
        rom
    }
}

impl<const D: usize, const A: usize> Logic for SmallRom<D, A> {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, looked_up);
        self.data.next = self.looked_up.q.val();
        for i in 0..self.in_logic.len() {
            self.in_logic[i].address.next = self.address.val();
            self.looked_up.d.next = self.in_logic[i].data.val();
        }
        for i in 0..self.in_ram.len() {
            self.in_ram[i].clock.next = self.clock.val();
            self.in_ram[i].address.next = self.address.val();
            self.data.next = self.in_ram[i].data.val();
        }
    }
}

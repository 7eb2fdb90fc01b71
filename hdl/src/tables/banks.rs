//! The four banks: SPRAM on a UP5K, and block RAM with its contents on the other chips.

use super::Tables;
use crate::SPRAM_WORDS;
use crate::board::Fpga;
use crate::prelude::*;
use crate::primitives::Spram;

#[derive(LogicBlock, Default)]
pub struct Banks {
    pub clock: Signal<In, Clock>,
    pub address: [Signal<In, Bits<14>>; 4],
    pub data: [Signal<Out, Bits<16>>; 4],

    /// While it is low, the loader has the SPRAMs' one port.
    pub ready: Signal<In, Bit>,
    pub row: Signal<In, Bits<14>>,
    pub writes: Signal<In, Bits<4>>,
    pub word: Signal<In, Bits<16>>,

    sprams: Vec<Spram>,
    roms: Vec<Rom<16, 14>>,
}

impl Banks {
    pub fn new(fpga: Fpga, tables: &Tables, spram: &[u16]) -> Self {
        let mut banks = Self::default();
        let mut contents = spram.chunks(SPRAM_WORDS);
        for words in tables.banks() {
            match fpga {
                Fpga::Up5k => banks.sprams.push(Spram::new(contents.next().unwrap_or_default())),
                // Verilog has no empty memory.
                _ if words.is_empty() => banks.roms.push(Rom::new([0_u16])),
                _ => banks.roms.push(Rom::new(words.iter().copied())),
            }
        }
        banks
    }
}

impl Logic for Banks {
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..self.sprams.len() {
            self.sprams[i].clock.next = self.clock.val();
            self.sprams[i].address.next = self.row.val();
            if self.ready.val() {
                self.sprams[i].address.next = self.address[i].val();
            }
            self.sprams[i].write.next = self.writes.val().get_bit(i);
            self.sprams[i].write_data.next = self.word.val();
            self.sprams[i].write_mask.next = 15.into();
            self.data[i].next = self.sprams[i].read_data.val();
        }
        for i in 0..self.roms.len() {
            self.roms[i].clock.next = self.clock.val();
            self.roms[i].address.next = self.address[i].val();
            self.data[i].next = self.roms[i].data.val();
        }
    }
}

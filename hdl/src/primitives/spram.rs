//! One of the UP5K's four single-port RAMs.

use rust_hdl::prelude::*;

use super::activity::store;

/// 16,384 words of 16 bits. A read takes one clock, and `read_data` is undefined after a write.
///
/// A bitstream cannot initialise it: on the chip it powers up holding noise.
#[derive(LogicBlock, Default)]
pub struct Spram {
    pub clock: Signal<In, Clock>,
    pub address: Signal<In, Bits<14>>,
    pub read_data: Signal<Out, Bits<16>>,
    pub write: Signal<In, Bit>,
    pub write_data: Signal<In, Bits<16>>,
    /// A bit for each nibble that a write changes.
    pub write_mask: Signal<In, Bits<4>>,
    _words: Vec<u16>,
}

impl Spram {
    /// `words` is what a simulation starts with, padded with zeros. The Verilog has none of it.
    pub fn new(words: &[u16]) -> Self {
        let mut _words = words.to_vec();
        _words.resize(crate::SPRAM_WORDS, 0);
        Self { _words, ..Default::default() }
    }
}

impl Logic for Spram {
    fn update(&mut self) {
        if self.clock.pos_edge() {
            let word = &mut self._words[self.address.val().index()];
            if self.write.val() {
                let nibbles = (0..4).filter(|&nibble| self.write_mask.val().get_bit(nibble));
                let mask: u16 = nibbles.map(|nibble| 0xf << (4 * nibble)).sum();
                let merged = *word & !mask | self.write_data.val().to_u16() & mask;
                store(word, merged);
                store(&mut self.read_data.next, Bits::mask());
            } else {
                store(&mut self.read_data.next, word.to_bits());
            }
        }
    }

    fn connect(&mut self) {
        self.read_data.connect();
    }

    fn hdl(&self) -> Verilog {
        Verilog::Wrapper(Wrapper {
            code: "SB_SPRAM256KA spram(
    .CLOCK(clock), .ADDRESS(address), .DATAOUT(read_data),
    .WREN(write), .DATAIN(write_data), .MASKWREN(write_mask),
    .CHIPSELECT(1'b1), .STANDBY(1'b0), .SLEEP(1'b0), .POWEROFF(1'b1)
);"
            .into(),
            cores: String::new(),
        })
    }
}

//! Block RAM. rust-hdl's memories fill their whole address range; these have any depth.

use rust_hdl::prelude::*;

use super::activity::store;

/// `D`-bit words behind one read port and one write port. A read takes one clock.
///
/// Reading the word that is being written gives an undefined value on the chip.
#[derive(LogicBlock, Default)]
pub struct Ram<const D: usize, const A: usize> {
    pub clock: Signal<In, Clock>,
    pub read_address: Signal<In, Bits<A>>,
    pub read_data: Signal<Out, Bits<D>>,
    pub write: Signal<In, Bit>,
    pub write_address: Signal<In, Bits<A>>,
    pub write_data: Signal<In, Bits<D>>,
    _words: Vec<Bits<D>>,
}

impl<const D: usize, const A: usize> Ram<D, A> {
    /// A memory of zeros. `depth` is a power of two, and higher address bits are ignored.
    pub fn new(depth: usize) -> Self {
        assert!(depth.is_power_of_two() && (2..=1 << A).contains(&depth));
        Self { _words: vec![Bits::default(); depth], ..Default::default() }
    }
}

impl<const D: usize, const A: usize> Logic for Ram<D, A> {
    fn update(&mut self) {
        if self.clock.pos_edge() {
            let last = self._words.len() - 1;
            let word = self._words[self.read_address.val().index() & last];
            store(&mut self.read_data.next, word);
            if self.write.val() {
                let word = &mut self._words[self.write_address.val().index() & last];
                store(word, self.write_data.val());
            }
        }
    }

    fn connect(&mut self) {
        self.read_data.connect();
    }

    fn hdl(&self) -> Verilog {
        ram_verilog(D, self._words.len())
    }
}

pub(super) fn ram_verilog(width: usize, depth: usize) -> Verilog {
    let top = clog2(depth) - 1;
    Verilog::Custom(format!(
        "(* no_rw_check, ram_style = \"block\" *) reg [{width} - 1:0] words [0:{depth} - 1];
integer i;
initial for (i = 0; i < {depth}; i = i + 1) words[i] = 0;
always @(posedge clock) read_data <= words[read_address[{top}:0]];
always @(posedge clock) if (write) words[write_address[{top}:0]] <= write_data;"
    ))
}

/// Fixed `D`-bit words. A read takes one clock; past the end it gives an undefined value.
#[derive(LogicBlock, Default)]
pub struct Rom<const D: usize, const A: usize> {
    pub clock: Signal<In, Clock>,
    pub address: Signal<In, Bits<A>>,
    pub data: Signal<Out, Bits<D>>,
    _words: Vec<Bits<D>>,
}

impl<const D: usize, const A: usize> Rom<D, A> {
    pub fn new(words: impl IntoIterator<Item = impl ToBits>) -> Self {
        let _words: Vec<Bits<D>> = words.into_iter().map(ToBits::to_bits).collect();
        assert!(_words.len() <= 1 << A);
        Self { _words, ..Default::default() }
    }
}

impl<const D: usize, const A: usize> Logic for Rom<D, A> {
    fn update(&mut self) {
        if self.clock.pos_edge() {
            let word = self._words.get(self.address.val().index());
            store(&mut self.data.next, word.copied().unwrap_or_default());
        }
    }

    fn connect(&mut self) {
        self.data.connect();
    }

    fn hdl(&self) -> Verilog {
        let depth = self._words.len();
        // Yosys takes quadratic time over one long `initial` block, so each word has its own.
        let contents: String = (self._words.iter().enumerate())
            .map(|(at, word)| format!("initial words[{at}] = {D}'h{:x};\n", word.to_u64()))
            .collect();
        Verilog::Custom(format!(
            "(* rom_style = \"block\" *) reg [{D} - 1:0] words [0:{depth} - 1];
{contents}always @(posedge clock) data <= words[address];"
        ))
    }
}

//! Reads a cube's entry from each of the four banks: two from tables, and two from filters.

use permafrost_puzzles::cube3::reference::index::{ENTRIES, FILTER_BITS, FILTER_ROTATIONS};

use crate::prelude::*;

/// The banks of the other phase's tables would be idle, so they are asked for their filters, at
/// the [`filter_place`](permafrost_puzzles::cube3::reference::index::filter_place).
#[derive(LogicBlock, Default)]
pub struct TableReader {
    pub clock: Signal<In, Clock>,
    pub address: [Signal<Out, Bits<14>>; 4],
    pub data: [Signal<In, Bits<16>>; 4],

    /// The cube's index in each table, and its phase.
    pub indices: [Signal<In, Bits<17>>; 4],
    pub second_phase: Signal<In, Bit>,
    /// Two clocks later: two bits for each bank.
    pub entries: Signal<Out, Bits<8>>,
    /// In phase 2, the one bit of each filter.
    pub filtered: Signal<Out, Bits<2>>,

    /// Where in its word each entry begins.
    offsets: [Reg<Bits<4>>; 4],
    /// Which bit of a filter's entry is meant, one and two clocks on.
    upper: [Reg<Bits<2>>; 2],
    read: Reg<Bits<8>>,

    phases: Signal<Local, Bits<2>>,
    hash: [Signal<Local, Bits<17>>; 4],
    index: Signal<Local, Bits<17>>,
    entry: Signal<Local, Bits<2>>,
    picked: Signal<Local, Bits<8>>,
    pair: Signal<Local, Bits<2>>,
    left: Vec<Const<Bits<5>>>,
    right: Vec<Const<Bits<5>>>,
    filter_start: Vec<Const<Bits<17>>>,
    filter_size: Vec<Const<Bits<17>>>,
}

impl TableReader {
    pub fn new() -> Self {
        Self {
            left: constants(FILTER_ROTATIONS),
            right: constants(FILTER_ROTATIONS.map(|left| 17 - left)),
            filter_start: constants(FILTER_BITS.map(|bits| ENTRIES - (1 << bits))),
            filter_size: constants(FILTER_BITS.map(|bits| 1_usize << bits)),
            ..Default::default()
        }
    }
}

impl Logic for TableReader {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, read);
        self.phases.next = 1.into();
        if self.second_phase.val() {
            self.phases.next = 2.into();
        }
        self.picked.next = 0.into();
        for phase in 0..2 {
            for k in 0..2 {
                self.hash[2 * phase + k].next = self.indices[2 - 2 * phase].val()
                    ^ ((self.indices[3 - 2 * phase].val() << self.left[2 * phase + k].val())
                        | (self.indices[3 - 2 * phase].val() >> self.right[2 * phase + k].val()));
                self.index.next =
                    self.hash[2 * phase + k].val() | self.filter_start[2 * phase + k].val();
                if self.phases.val().get_bit(phase) {
                    self.index.next = self.indices[2 * phase + k].val();
                }
                self.address[2 * phase + k].next = self.index.val().get_bits::<14>(3);
                self.offsets[2 * phase + k].d.next = self.index.val().get_bits::<4>(0) << 1;
            }
        }
        for bank in 0..4 {
            self.offsets[bank].clock.next = self.clock.val();
            self.entry.next =
                self.data[bank].val().get_bits::<2>(self.offsets[bank].q.val().index());
            self.picked.next = (self.picked.val() >> 2) | (bit_cast::<8, 2>(self.entry.val()) << 6);
        }
        self.read.d.next = self.picked.val();
        self.entries.next = self.read.q.val();

        self.pair.next = 0.into();
        for k in 0..2 {
            self.upper[k].clock.next = self.clock.val();
            self.pair.next = self
                .pair
                .val()
                .replace_bit(k, (self.hash[k].val() & self.filter_size[k].val()).any());
        }
        self.upper[0].d.next = self.pair.val();
        self.upper[1].d.next = self.upper[0].q.val();
        for k in 0..2 {
            self.pair.next = self.pair.val().replace_bit(k, self.read.q.val().get_bit(2 * k));
            if self.upper[1].q.val().get_bit(k) {
                self.pair.next =
                    self.pair.val().replace_bit(k, self.read.q.val().get_bit(2 * k + 1));
            }
        }
        self.filtered.next = self.pair.val();
    }
}

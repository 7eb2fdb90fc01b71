//! A times table or a division table, as one stage of a pipeline that can stand still.

use crate::prelude::*;

/// Block RAM with a row for each value of one operand and a column for each digit.
#[derive(LogicBlock, Default)]
pub struct Table<const D: usize, const A: usize> {
    pub clock: Signal<In, Clock>,
    /// While this is low, `entry` stays as it is.
    pub advance: Signal<In, Bit>,
    pub row: Signal<In, Bits<A>>,
    pub column: Signal<In, Bits<4>>,
    pub entry: Signal<Out, Bits<D>>,

    rom: Rom<D, A>,
    held: Reg<Bits<A>>,
    address: Signal<Local, Bits<A>>,
}

impl<const D: usize, const A: usize> Table<D, A> {
    pub fn new(entry: impl Fn(u32, u32) -> u32) -> Self {
        Self {
            rom: Rom::new((0..1 << A).map(|address| entry(address >> 4, address & 0xf))),
            ..Default::default()
        }
    }
}

impl<const D: usize, const A: usize> Logic for Table<D, A> {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, rom, held);
        self.address.next = self.held.q.val();
        if self.advance.val() {
            self.address.next = (self.row.val() << 4) | bit_cast::<A, 4>(self.column.val());
        }
        self.held.d.next = self.address.val();
        self.rom.address.next = self.address.val();
        self.entry.next = self.rom.data.val();
    }
}

//! A byte queue in block RAM whose latest writes can be taken back.

use crate::prelude::*;

/// A FIFO of bytes. The reader sees only what the writer has committed.
///
/// Each side moves a byte every other clock at most, which lets every flag be a register.
#[derive(LogicBlock, Default)]
pub struct Fifo {
    /// The clock.
    pub clock: Signal<In, Clock>,

    /// The byte to append.
    pub write_data: Signal<In, Bits<8>>,
    /// Appends it. Ignored while `space` is low.
    pub write: Signal<In, Bit>,
    /// A write would be accepted.
    pub space: Signal<Out, Bit>,
    /// Shows the reader everything written before this clock.
    pub commit: Signal<In, Bit>,
    /// Forgets everything that is not committed. It overrides `write` and `commit`.
    pub discard: Signal<In, Bit>,

    /// The oldest byte, while `valid` is high.
    pub data: Signal<Out, Bits<8>>,
    /// There is a byte to read.
    pub valid: Signal<Out, Bit>,
    /// Removes it. Ignored while `valid` is low.
    pub take: Signal<In, Bit>,

    ram: Ram<8, 13>,
    /// Pointers count to twice the depth, which tells full from empty.
    head: Counter<13>,
    committed: Reg<Bits<13>>,
    tail: Reg<Bits<13>>,
    writable: Reg<Bit>,
    readable: Reg<Bit>,
    writing: Signal<Local, Bit>,
    taking: Signal<Local, Bit>,
    depth: Const<Bits<13>>,
    mask: Const<Bits<13>>,
}

impl Fifo {
    /// A FIFO of `depth` bytes: a power of two, up to 4,096.
    pub fn new(depth: u16) -> Self {
        Self {
            ram: Ram::new(depth.into()),
            head: Counter::up(depth.ilog2() + 1),
            depth: constant(depth),
            mask: counter_mask(2 * u32::from(depth)),
            ..Default::default()
        }
    }
}

impl Logic for Fifo {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, committed, tail, writable, readable);
        clock!(self, clock, ram, head);
        self.writing.next = self.write.val() && self.writable.q.val();
        self.taking.next = self.take.val() && self.readable.q.val();

        self.ram.write.next = self.writing.val();
        self.ram.write_address.next = self.head.q.val();
        self.ram.write_data.next = self.write_data.val();
        self.head.enable.next = self.writing.val() || self.discard.val();
        self.head.load.next = self.discard.val();
        self.head.value.next = self.committed.q.val();
        if self.commit.val() && !self.discard.val() {
            self.committed.d.next = self.head.q.val();
        }

        self.ram.read_address.next = self.tail.q.val();
        if self.taking.val() {
            self.tail.d.next = (self.tail.q.val() + 1) & self.mask.val();
        }

        self.writable.d.next =
            !self.writing.val() && ((self.head.q.val() ^ self.tail.q.val()) != self.depth.val());
        self.readable.d.next = !self.taking.val() && (self.tail.q.val() != self.committed.q.val());
        self.space.next = self.writable.q.val();
        self.valid.next = self.readable.q.val();
        self.data.next = self.ram.read_data.val();
    }
}

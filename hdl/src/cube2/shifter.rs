//! Reads and writes the register machine one sticker at a time.

use super::machine::{CubeMachine, highest_first, sticker_offset};
use crate::board::Fpga;
use crate::prelude::*;
use crate::protocol::cube2::sticker_order;

/// The register machine, with its load port wired as a shift register in wire order.
///
/// Twenty-one steps bring every movable sticker past the front and leave the cube as it was, so
/// neither a 72-bit buffer nor a wide multiplexer is needed. Inputs act on the second clock.
#[derive(LogicBlock, Default)]
pub struct StickerShifter {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub command: Signal<In, Bits<4>>,
    /// A turn is under way, and `command` is ignored.
    pub busy: Signal<Out, Bit>,
    /// Moves each sticker forward a place, and the front one to the back.
    pub step: Signal<In, Bit>,
    /// While high, `replacement` goes to the back instead. Both are read a clock after `step`.
    pub replace: Signal<In, Bit>,
    pub replacement: Signal<In, Bits<3>>,
    /// The first three stickers, the front one lowest.
    pub front: Signal<Out, Bits<9>>,
    pub done: Signal<Out, Bit>,

    machine: CubeMachine,
    resetting: Reg<Bit>,
    turning: Reg<Bits<4>>,
    stepping: Reg<Bit>,
    sticker: Signal<Local, Bits<3>>,
    stepped: Signal<Local, Bits<72>>,
    /// Makes each turn of clockwise quarters, so that synthesis drops the other six turns.
    by_quarters: Const<Bit>,
    /// For each sticker from the highest, the offset of the one behind it.
    behind: Vec<Const<Bits<7>>>,
    /// The offsets of the first three stickers.
    leading: Vec<Const<Bits<7>>>,
}

impl StickerShifter {
    pub fn new(fpga: Fpga) -> Self {
        let order = sticker_order();
        let behind = |sticker| match order.iter().position(|&s| s == sticker) {
            Some(place) => sticker_offset(order[(place + 1) % order.len()]),
            None => sticker_offset(sticker),
        };
        Self {
            by_quarters: Const::new(fpga == Fpga::Hx1k),
            behind: constants(highest_first().map(behind)),
            leading: constants(order[..3].iter().map(|&sticker| sticker_offset(sticker))),
            ..Default::default()
        }
    }
}

impl Logic for StickerShifter {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, resetting, turning, stepping);
        self.resetting.d.next = self.reset.val();
        self.turning.d.next = self.command.val();
        self.stepping.d.next = self.step.val();

        self.busy.next = self.by_quarters.val() && (self.turning.q.val() & 3).any();
        self.machine.cmd_i.next = self.turning.q.val();
        if self.busy.val() {
            self.machine.cmd_i.next = (self.turning.q.val() & 12) | 1;
            self.turning.d.next = (self.turning.q.val() & 12) | ((self.turning.q.val() - 1) & 3);
        } else if self.by_quarters.val() {
            self.machine.cmd_i.next = 1.into();
        }

        self.front.next = 0.into();
        for i in 0..3 {
            self.sticker.next =
                self.machine.state_o.val().get_bits::<3>(self.leading[2 - i].val().index());
            self.front.next = (self.front.val() << 3) | bit_cast::<9, 3>(self.sticker.val());
        }

        self.stepped.next = self.machine.state_o.val();
        if self.stepping.q.val() {
            for i in 0..24 {
                self.sticker.next =
                    self.machine.state_o.val().get_bits::<3>(self.behind[i].val().index());
                if self.replace.val() && (self.behind[i].val() == self.leading[0].val()) {
                    self.sticker.next = self.replacement.val();
                }
                self.stepped.next =
                    (self.stepped.val() << 3) | bit_cast::<72, 3>(self.sticker.val());
            }
        }

        self.machine.clk_i.next = self.clock.val();
        self.machine.rst_i.next = self.resetting.q.val();
        self.machine.load_i.next = self.stepping.q.val();
        self.machine.state_i.next = self.stepped.val();
        self.done.next = self.machine.done_o.val();
    }
}

//! From received bytes to checked requests.

use super::crc32::Crc32;
use crate::prelude::*;
use crate::protocol::{ESCAPE, ESCAPE_MASK, FLAG};

/// Writes each frame, less its checksum, to a FIFO, and commits it only if it proves intact.
#[derive(LogicBlock, Default)]
pub struct Deframer {
    pub clock: Signal<In, Clock>,

    // From the UART
    pub data: Signal<In, Bits<8>>,
    pub valid: Signal<In, Bit>,

    // To the FIFO
    pub write_data: Signal<Out, Bits<8>>,
    pub write: Signal<Out, Bit>,
    pub space: Signal<In, Bit>,
    pub commit: Signal<Out, Bit>,
    pub discard: Signal<Out, Bit>,
    /// With `discard`: the cause was a full FIFO.
    pub overrun: Signal<Out, Bit>,
    /// High for the clock before `commit` or `discard`, if the frame itself was undamaged.
    pub intact: Signal<Out, Bit>,

    crc: Crc32,
    escaped: Reg<Bit>,
    got_flag: Reg<Bit>,
    got_byte: Reg<Bit>,
    octet: Reg<Bits<8>>,
    /// Runs from 8 to 15 while `octet` shifts into the checksum.
    hashing: Reg<Bits<4>>,
    in_frame: Reg<Bit>,
    /// Starts at the length byte and falls by one for each later byte. The sequence number and
    /// opcode take it to -2, and the checksum to -6.
    countdown: Counter<9>,
    storing: Reg<Bit>,
    complete: Reg<Bit>,
    too_long: Reg<Bit>,
    overflowed: Reg<Bit>,
    accepted: Reg<Bit>,
    rejected: Reg<Bit>,
    sound: Signal<Local, Bit>,
    flag: Const<Bits<8>>,
    escape: Const<Bits<8>>,
    escape_mask: Const<Bits<8>>,
}

impl Deframer {
    pub fn new() -> Self {
        Self {
            crc: Crc32::new(),
            countdown: Counter::down(),
            flag: constant(FLAG),
            escape: constant(ESCAPE),
            escape_mask: constant(ESCAPE_MASK),
            ..Default::default()
        }
    }
}

impl Logic for Deframer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, escaped, got_flag, got_byte, octet, hashing, in_frame);
        dff_setup!(self, clock, storing, complete, too_long, overflowed, accepted, rejected);
        clock!(self, clock, crc, countdown);

        self.got_flag.d.next = self.valid.val() && (self.data.val() == self.flag.val());
        self.got_byte.d.next = self.valid.val()
            && (self.data.val() != self.flag.val())
            && (self.data.val() != self.escape.val());
        if self.valid.val() {
            self.escaped.d.next = self.data.val() == self.escape.val();
            self.octet.d.next = self.data.val();
            if self.escaped.q.val() {
                self.octet.d.next = self.data.val() ^ self.escape_mask.val();
            }
        }

        self.crc.clear.next = self.got_flag.q.val();
        self.crc.shift.next = self.hashing.q.val().get_bit(3);
        self.crc.bit_in.next = self.octet.q.val().get_bit(0);
        if self.hashing.q.val().get_bit(3) {
            self.hashing.d.next = self.hashing.q.val() + 1;
            self.octet.d.next = self.octet.q.val() >> 1;
        }

        // Below zero, the low three bits tell how far: 7 is -1, and 2 is -6.
        self.storing.d.next = !self.in_frame.q.val()
            || !self.countdown.q.val().get_bit(8)
            || ((self.countdown.q.val() & 7) == 7);
        self.complete.d.next = self.in_frame.q.val()
            && self.countdown.q.val().get_bit(8)
            && ((self.countdown.q.val() & 7) == 2);
        self.write_data.next = self.octet.q.val();
        self.write.next = self.got_byte.q.val() && self.storing.q.val();
        if self.write.val() && !self.space.val() {
            self.overflowed.d.next = true;
        }
        if self.got_byte.q.val() {
            self.hashing.d.next = 8.into();
            self.in_frame.d.next = true;
            self.too_long.d.next = self.too_long.q.val() || self.complete.q.val();
        }
        self.countdown.enable.next = self.got_byte.q.val();
        self.countdown.load.next = !self.in_frame.q.val();
        self.countdown.value.next = bit_cast::<9, 8>(self.octet.q.val());

        self.sound.next = self.crc.intact.val()
            && self.complete.q.val()
            && !self.too_long.q.val()
            && !self.overflowed.q.val();
        self.accepted.d.next = self.got_flag.q.val() && self.sound.val();
        self.rejected.d.next = self.got_flag.q.val() && self.in_frame.q.val() && !self.sound.val();
        if self.accepted.q.val() || self.rejected.q.val() {
            self.in_frame.d.next = false;
            self.too_long.d.next = false;
            self.overflowed.d.next = false;
        }
        self.intact.next = self.got_flag.q.val() && self.crc.intact.val() && self.complete.q.val();
        self.commit.next = self.accepted.q.val();
        self.discard.next = self.rejected.q.val();
        self.overrun.next = self.overflowed.q.val();
    }
}

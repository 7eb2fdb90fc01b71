//! From a reply's bytes to the bytes on the wire.

use super::crc32::Crc32;
use crate::prelude::*;
use crate::protocol::{ESCAPE, ESCAPE_MASK, FLAG};

/// What the framer is asked to send.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub enum Token {
    Nothing,
    /// The byte on `data`.
    Data,
    /// The next byte of the checksum.
    Checksum,
    /// The end of the frame.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Framing {
    Idle,
    Hash,
    Inspect,
    Escape,
    Send,
    Close,
    FirstBeat,
    SecondBeat,
}

/// Counts, checksums and escapes a reply as it passes, so that none has to be stored whole.
#[derive(LogicBlock, Default)]
pub struct Framer {
    pub clock: Signal<In, Clock>,

    // From the dispatcher
    pub token: Signal<In, Token>,
    pub data: Signal<In, Bits<8>>,
    /// High for the clock after a token was accepted.
    pub take: Signal<Out, Bit>,
    /// Bytes accepted for this frame, modulo 256.
    pub count: Signal<Out, Bits<8>>,
    /// Asks for a heartbeat. It is dropped if the framer has a byte to send.
    pub heartbeat: Signal<In, Bit>,

    // To the FIFO
    pub write_data: Signal<Out, Bits<8>>,
    pub write: Signal<Out, Bit>,
    pub space: Signal<In, Bit>,

    crc: Crc32,
    state: Reg<Framing>,
    octet: Reg<Bits<8>>,
    bit_index: Reg<Bits<3>>,
    hashing: Reg<Bit>,
    closing: Reg<Bit>,
    sealing: Reg<Bit>,
    taken: Reg<Bit>,
    counted: Reg<Bits<8>>,
    /// The bit that enters the top of `octet` during its eight rotations.
    entering: Signal<Local, Bit>,
    flag: Const<Bits<8>>,
    escape: Const<Bits<8>>,
    escape_mask: Const<Bits<8>>,
}

impl Framer {
    pub fn new() -> Self {
        Self {
            crc: Crc32::new(),
            flag: constant(FLAG),
            escape: constant(ESCAPE),
            escape_mask: constant(ESCAPE_MASK),
            ..Default::default()
        }
    }
}

impl Logic for Framer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, octet, bit_index, hashing, closing, sealing, taken, counted);
        clock!(self, clock, crc);
        self.taken.d.next = false;
        self.closing.d.next = false;
        self.write.next = false;
        self.write_data.next = self.escape.val();

        self.crc.clear.next = self.closing.q.val();
        self.crc.shift.next = self.hashing.q.val();
        self.crc.bit_in.next = self.octet.q.val().get_bit(0);
        self.entering.next = self.octet.q.val().get_bit(0);
        if self.sealing.q.val() {
            self.crc.bit_in.next = self.crc.bit_out.val();
            self.entering.next = !self.crc.bit_out.val();
        }

        match self.state.q.val() {
            Framing::Idle => {
                self.octet.d.next = self.data.val();
                self.sealing.d.next = self.token.val() == Token::Checksum;
                self.taken.d.next = self.token.val() != Token::Nothing;
                if self.token.val() == Token::End {
                    self.closing.d.next = true;
                    self.state.d.next = Framing::Close;
                } else if self.token.val() != Token::Nothing {
                    self.hashing.d.next = true;
                    self.state.d.next = Framing::Hash;
                } else if self.heartbeat.val() {
                    self.state.d.next = Framing::FirstBeat;
                }
            }
            Framing::Hash => {
                self.octet.d.next = (self.octet.q.val() >> 1).replace_bit(7, self.entering.val());
                self.bit_index.d.next = self.bit_index.q.val() + 1;
                if self.bit_index.q.val().all() {
                    self.hashing.d.next = false;
                    self.state.d.next = Framing::Inspect;
                }
            }
            Framing::Inspect => {
                self.state.d.next = Framing::Send;
                if (self.octet.q.val() == self.flag.val())
                    || (self.octet.q.val() == self.escape.val())
                {
                    self.state.d.next = Framing::Escape;
                }
            }
            Framing::Escape => {
                self.write.next = true;
                if self.space.val() {
                    self.octet.d.next = self.octet.q.val() ^ self.escape_mask.val();
                    self.state.d.next = Framing::Send;
                }
            }
            Framing::FirstBeat => {
                self.write.next = true;
                if self.space.val() {
                    self.state.d.next = Framing::SecondBeat;
                }
            }
            _ => {
                self.write.next = true;
                if self.state.q.val() == Framing::Send {
                    self.write_data.next = self.octet.q.val();
                } else if self.state.q.val() == Framing::Close {
                    self.write_data.next = self.flag.val();
                }
                if self.space.val() {
                    self.state.d.next = Framing::Idle;
                }
            }
        }

        if self.closing.q.val() {
            self.counted.d.next = 0.into();
        } else if self.taken.q.val() {
            self.counted.d.next = self.counted.q.val() + 1;
        }
        self.take.next = self.taken.q.val();
        self.count.next = self.counted.q.val();
    }
}

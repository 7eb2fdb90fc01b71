//! Puts the answers back in order, and packs each into its word.

use super::job::Note;
use crate::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Packing {
    Wait,
    Read,
    Send,
}

/// Solves end out of order, so each writes its notes to block RAM under a ticket. They are read
/// back ticket by ticket, and one multiplier by six serves them all.
#[derive(LogicBlock, Default)]
pub struct AnswerQueue {
    pub clock: Signal<In, Clock>,
    pub ticket: Signal<Out, Bits<3>>,
    pub ticket_free: Signal<Out, Bit>,
    /// Takes the ticket.
    pub claim: Signal<In, Bit>,
    pub note: Signal<In, Note>,
    pub answer: Signal<Out, Bits<8>>,
    pub answer_valid: Signal<Out, Bit>,
    pub answer_take: Signal<In, Bit>,
    pub empty: Signal<Out, Bit>,

    notes: Ram<8, 7>,
    /// Ticket counters have one extra bit, which tells a full queue from an empty one.
    issued: Reg<Bits<4>>,
    retired: Reg<Bits<4>>,
    free: Reg<Bit>,
    complete: Reg<Bits<8>>,
    oldest_complete: Reg<Bit>,
    state: Reg<Packing>,
    step: Reg<Bits<4>>,
    fetched: Reg<Bit>,
    /// A note's `value`, then its `replace`, `append` and `last`.
    current: Reg<Bits<8>>,
    word: Reg<Bits<32>>,
    sent: Reg<Bits<2>>,
    oldest: Signal<Local, Bits<3>>,
    marks: Signal<Local, Bits<8>>,
    doubled: Signal<Local, Bits<32>>,
    quadrupled: Signal<Local, Bits<32>>,
    product: Signal<Local, Bits<32>>,
}

impl AnswerQueue {
    pub fn new() -> Self {
        Self { notes: Ram::new(128), ..Default::default() }
    }
}

impl Logic for AnswerQueue {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, issued, retired, free, complete, oldest_complete, state, step);
        dff_setup!(self, clock, fetched, current, word, sent);
        clock!(self, clock, notes);
        self.oldest.next = self.retired.q.val().get_bits::<3>(0);
        self.free.d.next = (self.issued.q.val() ^ self.retired.q.val()) != 8;
        self.oldest_complete.d.next = self.complete.q.val().get_bit(self.oldest.val().index());
        if self.claim.val() {
            self.issued.d.next = self.issued.q.val() + 1;
        }

        self.notes.write.next = self.note.val().write;
        self.notes.write_address.next = (bit_cast::<7, 3>(self.note.val().ticket) << 4)
            | bit_cast::<7, 4>(self.note.val().step);
        self.notes.write_data.next = bit_cast::<8, 5>(self.note.val().value)
            .replace_bit(5, self.note.val().replace)
            .replace_bit(6, self.note.val().append)
            .replace_bit(7, self.note.val().last);
        self.notes.read_address.next =
            (bit_cast::<7, 3>(self.oldest.val()) << 4) | bit_cast::<7, 4>(self.step.q.val());
        self.marks.next = self.complete.q.val();
        if self.note.val().write && self.note.val().last {
            self.marks.next = self.marks.val().replace_bit(self.note.val().ticket.index(), true);
        }

        self.fetched.d.next = false;
        self.current.d.next = 0.into();
        match self.state.q.val() {
            Packing::Wait => {
                self.step.d.next = 0.into();
                if self.oldest_complete.q.val() {
                    self.state.d.next = Packing::Read;
                }
            }
            Packing::Read => {
                self.step.d.next = self.step.q.val() + 1;
                self.fetched.d.next = true;
                if self.current.q.val().get_bit(7) {
                    self.marks.next =
                        self.marks.val().replace_bit(self.oldest.val().index(), false);
                    self.retired.d.next = self.retired.q.val() + 1;
                    self.state.d.next = Packing::Send;
                } else if self.fetched.q.val() {
                    self.current.d.next = self.notes.read_data.val();
                }
            }
            _ => {
                if self.answer_take.val() {
                    self.sent.d.next = self.sent.q.val() + 1;
                    if self.sent.q.val().all() {
                        self.state.d.next = Packing::Wait;
                    }
                }
            }
        }
        self.complete.d.next = self.marks.val();

        // 6w + digit on one carry chain: the digit's even part fills the addends' unused low bits.
        self.doubled.next =
            (self.word.q.val() << 1).replace_bit(0, self.current.q.val().get_bit(2));
        self.quadrupled.next = (self.word.q.val() << 2)
            .replace_bit(1, self.current.q.val().get_bit(1) || self.current.q.val().get_bit(2))
            .replace_bit(0, self.current.q.val().get_bit(2));
        self.product.next = self.doubled.val() + self.quadrupled.val();
        if self.current.q.val().get_bit(5) {
            self.word.d.next = bit_cast::<32, 8>(self.current.q.val() & 31);
        } else if self.current.q.val().get_bit(6) {
            self.word.d.next = self.product.val().replace_bit(0, self.current.q.val().get_bit(0));
        }

        match self.sent.q.val().index() {
            0 => self.answer.next = self.word.q.val().get_bits::<8>(0),
            1 => self.answer.next = self.word.q.val().get_bits::<8>(8),
            2 => self.answer.next = self.word.q.val().get_bits::<8>(16),
            _ => self.answer.next = self.word.q.val().get_bits::<8>(24),
        }
        self.answer_valid.next = self.state.q.val() == Packing::Send;
        self.ticket.next = self.issued.q.val().get_bits::<3>(0);
        self.ticket_free.next = self.free.q.val();
        self.empty.next =
            (self.issued.q.val() == self.retired.q.val()) && (self.state.q.val() == Packing::Wait);
    }
}

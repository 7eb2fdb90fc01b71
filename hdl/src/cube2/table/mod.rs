//! The UP5K's search: a walk down the complete distance table, which the chip builds itself.
//!
//! The table holds each state's distance modulo 3, so the neighbour whose entry is one less is one
//! turn closer. `docs/internals/gateware.md` gives the timing that these blocks share.

mod addresser;
mod answers;
mod builder;
pub mod checker;
pub mod classifier;
mod enumerator;
pub mod job;
mod neighbours;
pub mod packed;
pub mod picker;
pub mod ring;
mod storage;
mod turner;

use super::search::SearchPort;
use crate::prelude::*;
use addresser::Addresser;
use answers::AnswerQueue;
use builder::{Builder, PASSES};
use checker::Checker;
use packed::Packed;
use ring::Ring;
use storage::Storage;

#[derive(LogicBlock, Default)]
pub(super) struct TableSearch {
    pub clock: Signal<In, Clock>,
    pub port: SearchPort,

    ring: Ring,
    addresser: Addresser,
    storage: Storage,
    answers: AnswerQueue,
    table_check: Checker,
    builder: Builder,
    /// The next cube, as its corners are pushed.
    staged: Reg<Packed>,
    staged_impossible: Reg<Bit>,
    submitted: Reg<Bit>,
    pieces: Signal<Local, Bits<21>>,
    twists: Signal<Local, Bits<14>>,
    passes: Const<Bits<4>>,
}

impl TableSearch {
    /// `spram` is what a simulation starts with.
    pub fn new(spram: &[u16]) -> Self {
        Self {
            ring: Ring::new(),
            addresser: Addresser::new(),
            storage: Storage::new(spram),
            answers: AnswerQueue::new(),
            table_check: Checker::new(spram),
            builder: Builder::new(),
            passes: constant(PASSES),
            ..Default::default()
        }
    }
}

engine!(TableSearch, SearchPort);

impl Logic for TableSearch {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, ring, addresser, storage, answers, table_check, builder);
        dff_setup!(self, clock, staged, staged_impossible, submitted);

        self.pieces.next = bit_cast::<21, 3>(self.port.corner.val().get_bits::<3>(0));
        self.twists.next = bit_cast::<14, 2>(self.port.corner.val().get_bits::<2>(3));
        if self.port.push.val() {
            self.staged.d.next.pieces =
                (self.pieces.val() << 18) | (self.staged.q.val().pieces >> 3);
            self.staged.d.next.twists =
                (self.twists.val() << 12) | (self.staged.q.val().twists >> 2);
        }
        if self.port.submit.val() {
            self.submitted.d.next = true;
            self.staged_impossible.d.next = self.port.impossible.val();
        } else if self.ring.admit.val() {
            self.submitted.d.next = false;
        }
        self.port.accepting.next = !self.submitted.q.val();

        self.ring.waiting.next = self.submitted.q.val() && self.answers.ticket_free.val();
        self.ring.impossible.next = self.staged_impossible.q.val();
        self.ring.ticket.next = self.answers.ticket.val();
        self.ring.newcomer.next = self.builder.cube.val();
        if self.builder.ready.val() {
            self.ring.newcomer.next = self.staged.q.val();
        }
        self.addresser.cube.next = self.ring.probe.val();
        self.storage.address.next = self.addresser.address.val();
        self.storage.place.next = self.addresser.place.val();
        self.ring.entry.next = self.storage.entry.val();

        self.answers.claim.next = self.ring.admit.val();
        self.answers.note.next = self.ring.note.val();
        self.answers.answer_take.next = self.port.answer_take.val();
        self.port.answer.next = self.answers.answer.val();
        self.port.answer_valid.next = self.answers.answer_valid.val();

        self.table_check.awake.next = self.port.awake.val();
        self.table_check.word.next = self.storage.word.val();
        self.addresser.redirect.next = !self.table_check.done.val();
        self.addresser.other_address.next = self.table_check.address.val();

        self.builder.checked.next = self.table_check.done.val();
        self.builder.intact.next = self.table_check.intact.val();
        self.builder.representative.next = self.addresser.representative.val();
        self.builder.entry.next = self.storage.entry.val();
        self.ring.building.next = !self.builder.ready.val();
        self.ring.builder_order.next = self.builder.order.val();
        self.storage.edit.next = self.builder.edit.val();

        self.port.ready.next = self.builder.ready.val();
        self.port.steps.next = self.passes.val();
        self.port.progress.next = self.builder.pass.val();
        self.port.idle.next = !self.submitted.q.val() && self.answers.empty.val();
        self.port.working.next = self.ring.working.val() || !self.builder.ready.val();
    }
}

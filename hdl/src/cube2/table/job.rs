//! What is known about one solve, and how each round adds to its solution.

use crate::prelude::*;
use crate::protocol::cube2::{FIRST_TURN, IMPOSSIBLE, NOT_FOUND};

/// One solve in the ring.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Job {
    pub active: Bit,
    /// This is its first round.
    pub fresh: Bit,
    pub impossible: Bit,
    pub solved: Bit,
    /// This is its last round, in which it makes no turn.
    pub ended: Bit,
    /// The entry of a closer neighbour; 3 until the cube's own is known.
    pub wanted: Bits<2>,
    /// Turns made so far.
    pub turns: Bits<4>,
    /// Its place in the queue of answers.
    pub ticket: Bits<3>,
}

/// The clocks, of every six, on which something happens.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Beat {
    pub first: Bit,
    pub third: Bit,
    pub fifth: Bit,
    /// Each solve then moves on to the next third of its round.
    pub last: Bit,
}

/// One step in making an answer's word.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Note {
    pub write: Bit,
    pub ticket: Bits<3>,
    pub step: Bits<4>,
    pub value: Bits<5>,
    /// The word becomes `value`.
    pub replace: Bit,
    /// `value` becomes the word's next base-6 digit.
    pub append: Bit,
    pub last: Bit,
}

/// Writes a note for the round that is ending.
#[derive(LogicBlock, Default)]
pub struct SolutionWriter {
    pub clock: Signal<In, Clock>,
    pub round_over: Signal<In, Bit>,
    pub job: Signal<In, Job>,
    pub moved: Signal<In, Bit>,
    pub neighbour: Signal<In, Bits<3>>,
    pub note: Signal<Out, Note>,

    written: Reg<Note>,
    first: Signal<Local, Bit>,
    /// By `fresh`, `first` and `neighbour`.
    values: Lookup<5, 5>,
    impossible: Const<Bits<5>>,
    not_found: Const<Bits<5>>,
}

impl SolutionWriter {
    pub fn new() -> Self {
        let value = |address: u32| match (address >> 3, address & 7) {
            (0b11, neighbour) => FIRST_TURN + neighbour - 1,
            (0b01, neighbour) => FIRST_TURN + 3 + neighbour,
            (_, neighbour) => neighbour % 3 * 2 + neighbour / 3,
        };
        Self {
            values: lookup((0..32).map(value)),
            impossible: constant(IMPOSSIBLE),
            not_found: constant(NOT_FOUND),
            ..Default::default()
        }
    }
}

impl Logic for SolutionWriter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, written);
        self.first.next = self.job.val().turns == 0;
        self.values.address.next = bit_cast::<5, 3>(self.neighbour.val())
            .replace_bit(3, self.first.val())
            .replace_bit(4, self.job.val().fresh);

        self.written.d.next.write = self.round_over.val()
            && self.job.val().active
            && (self.job.val().ended || self.moved.val());
        self.written.d.next.ticket = self.job.val().ticket;
        self.written.d.next.step = self.job.val().turns;
        self.written.d.next.last = self.job.val().ended;
        self.written.d.next.replace = self.first.val();
        self.written.d.next.append = !self.first.val() && !self.job.val().ended;
        self.written.d.next.value = self.values.data.val();
        if self.job.val().impossible {
            self.written.d.next.value = self.impossible.val();
        } else if self.job.val().solved {
            self.written.d.next.value = 0.into();
        } else if self.job.val().ended {
            self.written.d.next.replace = true;
            self.written.d.next.value = self.not_found.val();
        }
        self.note.next = self.written.q.val();
    }
}

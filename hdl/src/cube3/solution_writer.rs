//! Copies a lane's solution, as one of the cube that was asked about.

use permafrost_puzzles::cube3::{FaceTurn, Symmetry};

use super::codes::turn_of;
use crate::prelude::*;
use crate::protocol::cube3::encode_turn;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Copying {
    Idle,
    Next,
    Read,
    Translate,
    Write,
}

/// Turns each face back to the first axis. For an inverted view it also undoes the sequence.
#[derive(LogicBlock, Default)]
pub struct SolutionWriter {
    pub clock: Signal<In, Clock>,
    /// Takes `finder` and `length`.
    pub start: Signal<In, Bit>,
    pub finder: Signal<In, Bits<4>>,
    pub length: Signal<In, Bits<5>>,
    /// From the clock after `start`, until the copy is whole.
    pub busy: Signal<Out, Bit>,
    /// To and from the lanes' paths.
    pub peek_address: Signal<Out, Bits<9>>,
    pub peeked: Signal<In, Bits<5>>,

    /// A place in the solution, and a clock later the turn there, as the wire has it.
    pub place: Signal<In, Bits<5>>,
    pub turn: Signal<Out, Bits<5>>,

    state: Reg<Copying>,
    lane: Reg<Bits<4>>,
    left: Reg<Bits<5>>,
    copied: Reg<Bits<5>>,
    translated: Reg<Bits<5>>,
    /// For a view above a face, the face as it was first seen.
    faces: Lookup<3, 6>,
    wire_codes: Lookup<5, 5>,
    solution: Ram<5, 5>,
    quarters: Signal<Local, Bits<5>>,
}

impl SolutionWriter {
    pub fn new() -> Self {
        let face = |both: usize| {
            let turn = FaceTurn::ALL[both % 8 % 6 * 3];
            Symmetry::diagonal()[both / 8 % 3].inverse().face(turn.face()) as usize
        };
        Self {
            faces: lookup((0..48).map(face)),
            wire_codes: lookup((0..24).map(|code| turn_of(code).map_or(0, encode_turn))),
            solution: Ram::new(32),
            ..Default::default()
        }
    }
}

impl Logic for SolutionWriter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, lane, left, copied);
        clock!(self, clock, translated, solution);
        self.peek_address.next =
            (bit_cast::<9, 4>(self.lane.q.val()) << 5) | bit_cast::<9, 5>(self.left.q.val());

        self.faces.address.next = (bit_cast::<6, 4>(self.lane.q.val()) << 3)
            | bit_cast::<6, 3>(self.peeked.val().get_bits::<3>(2));
        self.quarters.next = self.peeked.val() & 3;
        self.solution.write_address.next = self.left.q.val();
        if self.lane.q.val().get_bit(0) {
            self.solution.write_address.next = self.copied.q.val();
            if self.peeked.val().get_bit(0) {
                self.quarters.next = self.quarters.val() ^ 2;
            }
        }
        self.translated.d.next =
            (bit_cast::<5, 3>(self.faces.data.val()) << 2) | self.quarters.val();
        self.wire_codes.address.next = self.translated.q.val();
        self.solution.write.next = self.state.q.val() == Copying::Write;
        self.solution.write_data.next = self.wire_codes.data.val();

        match self.state.q.val() {
            Copying::Idle => {}
            Copying::Next => {
                self.state.d.next = Copying::Idle;
                if self.left.q.val().any() {
                    self.left.d.next = self.left.q.val() - 1;
                    self.state.d.next = Copying::Read;
                }
            }
            Copying::Read => self.state.d.next = Copying::Translate,
            Copying::Translate => self.state.d.next = Copying::Write,
            Copying::Write => {
                self.copied.d.next = self.copied.q.val() + 1;
                self.state.d.next = Copying::Next;
            }
        }
        if self.start.val() {
            self.state.d.next = Copying::Next;
            self.lane.d.next = self.finder.val();
            self.left.d.next = self.length.val();
            self.copied.d.next = 0.into();
        }
        self.busy.next = self.state.q.val() != Copying::Idle;
        self.solution.read_address.next = self.place.val();
        self.turn.next = self.solution.read_data.val();
    }
}

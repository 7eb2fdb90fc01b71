//! Copies a lane's solution, as turns of the cube that was asked about.

use permafrost_puzzles::cube2::Face;
use permafrost_puzzles::cube3::{FaceTurn, Symmetry};

use super::lane::Finding;
use crate::prelude::*;
use crate::protocol::cube3::encode_turn;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Copying {
    Idle,
    Seek,
    Read,
    Take,
    Join,
    WriteNear,
    WriteFar,
}

/// Reads both phases up the lane's stack, and then the premoves down it. Neighbouring steps of one
/// axis are joined, and each face is rotated back out of the lane's view.
#[derive(LogicBlock, Default)]
pub struct SolutionWriter {
    pub clock: Signal<In, Clock>,
    /// Takes `finder` and `finding`.
    pub start: Signal<In, Bit>,
    pub finder: Signal<In, Bits<4>>,
    pub finding: Signal<In, Finding>,
    /// From the clock after `start`, until the copy is whole.
    pub busy: Signal<Out, Bit>,
    /// To and from the lanes' paths.
    pub peek_address: Signal<Out, Bits<9>>,
    pub peeked: Signal<In, Bits<6>>,

    /// Afterwards: the number of turns.
    pub turns: Signal<Out, Bits<6>>,
    /// A place in the solution, and a clock later the turn there, as the wire has it.
    pub place: Signal<In, Bits<6>>,
    pub turn: Signal<Out, Bits<5>>,

    state: Reg<Copying>,
    lane: Reg<Bits<4>>,
    found: Reg<Finding>,
    level: Reg<Bits<5>>,
    in_premoves: Reg<Bit>,
    at_end: Reg<Bit>,
    /// The step that was read last, and the steps before it that are not yet written.
    incoming: Reg<Bits<6>>,
    joined: Reg<Bits<6>>,
    axis: Reg<Bits<2>>,
    written: Reg<Bits<6>>,
    /// For a view above an axis, the axis as it was first seen.
    axes: Lookup<2, 5>,
    /// By whether the view is inverted, whether the face is D, L or B, the axis and the quarters.
    wire_codes: Lookup<5, 6>,
    solution: Ram<5, 6>,

    is_inverted: Signal<Local, Bit>,
    is_far: Signal<Local, Bit>,
    quarters: Signal<Local, Bits<2>>,
    near_sum: Signal<Local, Bits<2>>,
    far_sum: Signal<Local, Bits<2>>,
    from_end: Signal<Local, Bits<6>>,
}

impl SolutionWriter {
    pub fn new() -> Self {
        let axis = |both: usize| {
            Symmetry::diagonal()[both / 4 % 3].inverse().face(Face::ALL[both % 4 % 3]) as usize
        };
        let wire_code = |address: usize| {
            let face = Face::ALL[address / 4 % 4 % 3 + address / 16 % 2 * 3];
            let turn = FaceTurn::new(face, address % 4);
            turn.map_or(0, |turn| encode_turn(if address < 32 { turn } else { turn.inverse() }))
        };
        Self {
            axes: lookup((0..32).map(axis)),
            wire_codes: lookup((0..64).map(wire_code)),
            solution: Ram::new(64),
            ..Default::default()
        }
    }
}

impl Logic for SolutionWriter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, lane, found, level, in_premoves, at_end, incoming, joined);
        dff_setup!(self, clock, axis, written);
        clock!(self, clock, solution);
        self.peek_address.next =
            (bit_cast::<9, 5>(self.level.q.val()) << 4) | bit_cast::<9, 4>(self.lane.q.val());
        self.is_inverted.next = self.lane.q.val().get_bit(0);
        self.near_sum.next =
            self.joined.q.val().get_bits::<2>(0) + self.incoming.q.val().get_bits::<2>(0);
        self.far_sum.next =
            self.joined.q.val().get_bits::<2>(2) + self.incoming.q.val().get_bits::<2>(2);

        self.axes.address.next = (bit_cast::<5, 3>(self.lane.q.val().get_bits::<3>(0)) << 2)
            | bit_cast::<5, 2>(self.joined.q.val().get_bits::<2>(4));
        self.axis.d.next = self.axes.data.val();
        self.is_far.next = self.state.q.val() == Copying::WriteFar;
        self.quarters.next = self.joined.q.val().get_bits::<2>(0);
        if self.is_far.val() {
            self.quarters.next = self.joined.q.val().get_bits::<2>(2);
        }
        self.wire_codes.address.next = ((bit_cast::<6, 2>(self.axis.q.val()) << 2)
            | bit_cast::<6, 2>(self.quarters.val()))
        .replace_bit(4, self.is_far.val())
        .replace_bit(5, self.is_inverted.val());
        self.solution.write_address.next = self.written.q.val();
        self.solution.write_data.next = self.wire_codes.data.val();
        self.solution.write.next = false;
        if (self.is_far.val() || (self.state.q.val() == Copying::WriteNear))
            && self.quarters.val().any()
        {
            self.solution.write.next = true;
            self.written.d.next = self.written.q.val() + 1;
        }

        match self.state.q.val() {
            Copying::Idle => {}
            Copying::Seek => {
                self.state.d.next = Copying::Read;
                if self.in_premoves.q.val() {
                    self.level.d.next = self.level.q.val() - 1;
                } else if self.level.q.val() == self.found.q.val().length {
                    self.in_premoves.d.next = true;
                    self.level.d.next = bit_cast::<5, 2>(self.found.q.val().premoves);
                } else {
                    self.level.d.next = self.level.q.val() + 1;
                }
            }
            Copying::Read => self.state.d.next = Copying::Take,
            Copying::Take => {
                self.state.d.next = Copying::Join;
                self.at_end.d.next = !self.level.q.val().any();
                self.incoming.d.next = self.peeked.val();
                // The last premove has three quarters, so reversed it has one.
                if self.in_premoves.q.val() && self.found.q.val().reversed {
                    self.incoming.d.next = self.peeked.val() & 0b11_0101;
                    self.found.d.next.reversed = false;
                }
            }
            Copying::Join => {
                self.state.d.next = Copying::WriteNear;
                if !self.at_end.q.val()
                    && (self.joined.q.val().get_bits::<2>(4)
                        == self.incoming.q.val().get_bits::<2>(4))
                {
                    self.joined.d.next = (self.joined.q.val() & 48)
                        | (bit_cast::<6, 2>(self.far_sum.val()) << 2)
                        | bit_cast::<6, 2>(self.near_sum.val());
                    self.state.d.next = Copying::Seek;
                }
            }
            Copying::WriteNear => self.state.d.next = Copying::WriteFar,
            Copying::WriteFar => {
                self.joined.d.next = self.incoming.q.val();
                self.state.d.next = Copying::Seek;
                if self.at_end.q.val() {
                    self.state.d.next = Copying::Idle;
                }
            }
        }
        if self.start.val() {
            self.state.d.next = Copying::Seek;
            self.lane.d.next = self.finder.val();
            self.found.d.next = self.finding.val();
            self.level.d.next = bit_cast::<5, 2>(self.finding.val().premoves);
            self.in_premoves.d.next = false;
            self.joined.d.next = 0.into();
            self.written.d.next = 0.into();
        }
        self.busy.next = self.state.q.val() != Copying::Idle;
        self.turns.next = self.written.q.val();

        // The solution of an inverted view is read backwards.
        self.from_end.next = !self.place.val();
        self.solution.read_address.next = self.place.val();
        if self.is_inverted.val() {
            self.solution.read_address.next = self.written.q.val() + self.from_end.val();
        }
        self.turn.next = self.solution.read_data.val();
    }
}

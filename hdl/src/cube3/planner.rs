//! Works out all that a lane's next decision needs and that does not depend on the tables.

use permafrost_puzzles::cube3::reference::{LONGEST_FIRST_PHASE, LONGEST_SECOND_PHASE, face_after};

use crate::prelude::*;

/// In place of a last face: at the root of a search, where a lane keeps to its half of the faces.
const ROOT: usize = 6;
/// In place of a last face: any face may follow.
const FREE: usize = 7;
/// In place of a next face: there is none.
pub const NO_FACE: usize = 7;

/// Keeps each lane's path. It plans in the stages 11 to 2, while the cube is on its way to the
/// tables, and hands the plan over in stage 10.
#[derive(LogicBlock, Default)]
pub struct Planner {
    pub clock: Signal<In, Clock>,
    /// Solutions must be shorter than this.
    pub best: Signal<In, Bits<5>>,

    /// Stage 11: a lane, and what it is about to do.
    pub lane: Signal<In, Bits<4>>,
    pub turn: Signal<In, Bits<5>>,
    pub trying: Signal<In, Bit>,
    pub searching: Signal<In, Bit>,
    pub second_phase: Signal<In, Bit>,
    /// The length of its path, and of the phase 1 that it is trying.
    pub depth: Signal<In, Bits<5>>,
    pub split: Signal<In, Bits<4>>,
    /// The lanes in stages 2 and 8.
    pub writing_lane: Signal<In, Bits<4>>,
    pub reading_lane: Signal<In, Bits<4>>,

    /// Stage 9: the least distance that is too far for the turned cube.
    pub limit: Signal<Out, Bits<5>>,
    /// Stage 10: the path's last turn.
    pub last: Signal<Out, Bits<5>>,
    /// The face to try after this turn's, or `NO_FACE`.
    pub next_face: Signal<Out, Bits<3>>,
    /// The lane stands where its phase began.
    pub at_start: Signal<Out, Bit>,
    /// The turned cube would be the last of phase 1.
    pub ends_phase: Signal<Out, Bit>,
    /// No longer phase 1 is worth trying.
    pub final_split: Signal<Out, Bit>,

    /// Reads a path from outside, which spoils the plans made meanwhile.
    pub peek: Signal<In, Bit>,
    /// A lane above a depth.
    pub peek_address: Signal<In, Bits<9>>,
    pub peeked: Signal<Out, Bits<5>>,

    paths: Ram<5, 9>,
    plans: Ram<16, 4>,
    /// For a last face above a face, the next one.
    successors: Lookup<3, 6>,

    // Stage 0
    face: Reg<Bits<3>>,
    reach: Reg<Bits<5>>,
    allowed: Reg<Bits<5>>,
    first_phase: Reg<Bit>,
    searches: Reg<Bit>,
    starts: Reg<Bit>,
    is_root: Reg<Bit>,
    tried_split: Reg<Bits<4>>,
    // Stage 1
    ceiling: Reg<Bits<5>>,
    later_reach: Reg<Bits<5>>,
    faces: Reg<Bits<6>>,
    notes: Reg<Bits<8>>,
    // Stages 2 and 10
    plan: Reg<Bits<16>>,
    handed: Reg<Bits<16>>,

    base: Signal<Local, Bits<9>>,
    below: Signal<Local, Bits<5>>,
    wide_split: Signal<Local, Bits<5>>,
    next_split: Signal<Local, Bits<5>>,
    last_face: Signal<Local, Bits<3>>,
    room: Signal<Local, Bits<6>>,
    second_allowance: Const<Bits<5>>,
    last_split: Const<Bits<4>>,
    root: Const<Bits<3>>,
    free: Const<Bits<3>>,
}

impl Planner {
    pub fn new() -> Self {
        let successor = |faces: usize| match (faces / 8, faces % 8) {
            (ROOT, 2) => None,
            (ROOT | FREE, face) => face_after(face + 1, None),
            (last, face) => face_after(face + 1, Some(last)),
        };
        Self {
            paths: Ram::new(512),
            plans: Ram::new(16),
            successors: lookup((0..64).map(|faces| successor(faces).unwrap_or(NO_FACE))),
            second_allowance: constant(LONGEST_SECOND_PHASE + 1),
            last_split: constant(LONGEST_FIRST_PHASE),
            root: constant(ROOT),
            free: constant(FREE),
            ..Default::default()
        }
    }
}

impl Logic for Planner {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, paths, plans, face, reach, allowed, first_phase, searches, starts);
        clock!(self, clock, is_root, tried_split, ceiling, later_reach, faces, notes, plan, handed);

        // A turn is written past the path's end, where it stays if the lane takes it.
        self.base.next = bit_cast::<9, 4>(self.lane.val()) << 5;
        self.below.next = self.depth.val() - 1;
        self.paths.write.next = self.trying.val();
        self.paths.write_address.next = self.base.val() | bit_cast::<9, 5>(self.depth.val());
        self.paths.write_data.next = self.turn.val();
        self.paths.read_address.next = self.base.val() | bit_cast::<9, 5>(self.below.val());
        if self.peek.val() {
            self.paths.read_address.next = self.peek_address.val();
        }
        self.peeked.next = self.paths.read_data.val();

        self.wide_split.next = bit_cast::<5, 4>(self.split.val());
        self.face.d.next = self.turn.val().get_bits::<3>(2);
        self.reach.d.next = self.depth.val();
        if self.trying.val() {
            self.reach.d.next = self.depth.val() + 1;
        }
        self.allowed.d.next = self.wide_split.val() + 1;
        self.starts.d.next = !self.depth.val().any();
        if self.second_phase.val() {
            self.allowed.d.next = self.wide_split.val() + self.second_allowance.val();
            self.starts.d.next = self.depth.val() == self.wide_split.val();
        }
        self.is_root.d.next = !self.depth.val().any();
        self.first_phase.d.next = !self.second_phase.val();
        self.searches.d.next = self.searching.val();
        self.tried_split.d.next = self.split.val();

        self.ceiling.d.next = self.best.val();
        if self.allowed.q.val() < self.best.val() {
            self.ceiling.d.next = self.allowed.q.val();
        }
        self.later_reach.d.next = self.reach.q.val();
        self.last_face.next = self.paths.read_data.val().get_bits::<3>(2);
        if self.searches.q.val() && self.is_root.q.val() {
            self.last_face.next = self.root.val();
        } else if !self.searches.q.val() && self.starts.q.val() {
            self.last_face.next = self.free.val();
        }
        self.faces.d.next =
            (bit_cast::<6, 3>(self.last_face.val()) << 3) | bit_cast::<6, 3>(self.face.q.val());
        self.wide_split.next = bit_cast::<5, 4>(self.tried_split.q.val());
        self.next_split.next = self.wide_split.val() + 1;
        self.notes.d.next = bit_cast::<8, 5>(self.paths.read_data.val())
            .replace_bit(5, self.starts.q.val())
            .replace_bit(
                6,
                self.first_phase.q.val() && (self.reach.q.val() == self.wide_split.val()),
            )
            .replace_bit(
                7,
                (self.next_split.val() >= self.best.val())
                    || (self.tried_split.q.val() == self.last_split.val()),
            );

        self.room.next =
            bit_cast::<6, 5>(self.ceiling.q.val()) - bit_cast::<6, 5>(self.later_reach.q.val());
        if self.room.val().get_bit(5) {
            self.room.next = 0.into();
        }
        self.successors.address.next = self.faces.q.val();
        self.plan.d.next = (bit_cast::<16, 6>(self.room.val()) << 11)
            | (bit_cast::<16, 3>(self.successors.data.val()) << 8)
            | bit_cast::<16, 8>(self.notes.q.val());

        self.plans.write.next = true;
        self.plans.write_address.next = self.writing_lane.val();
        self.plans.write_data.next = self.plan.q.val();
        self.plans.read_address.next = self.reading_lane.val();
        self.limit.next = self.plans.read_data.val().get_bits::<5>(11);
        self.handed.d.next = self.plans.read_data.val();

        self.last.next = self.handed.q.val().get_bits::<5>(0);
        self.at_start.next = self.handed.q.val().get_bit(5);
        self.ends_phase.next = self.handed.q.val().get_bit(6);
        self.final_split.next = self.handed.q.val().get_bit(7);
        self.next_face.next = self.handed.q.val().get_bits::<3>(8);
    }
}

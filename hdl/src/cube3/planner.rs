//! Works out all that a lane's next decision needs and that does not depend on the tables.

use permafrost_puzzles::cube3::reference::step::{NO_GROUP, Order, Step};
use permafrost_puzzles::cube3::reference::{
    ChipMetric, LONGEST_FIRST_PHASE, RELABEL_NODES, premoves_allowed,
};

use super::lane::Lane;
use super::successor::Successor;
use crate::prelude::*;

/// Where a lane goes next, for each thing that the tables can say about its step.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Plan {
    /// The step may not be taken, whatever the tables say.
    pub barred: Bit,
    /// The depth of the turned cube.
    pub reach: Bits<5>,
    /// If the step is taken: the first one to try from there.
    pub first: Bits<6>,
    /// If it is not: the next one.
    pub following: Bits<6>,
    pub has_following: Bit,
    /// If it is hopeless: the first of the next group.
    pub skipping: Bits<6>,
    pub has_skipping: Bit,
    /// If there is no other: the next one on the level below.
    pub resumed: Bits<6>,

    /// The lane stands where its phase began.
    pub at_start: Bit,
    pub at_root: Bit,
    /// The step would be the last of phase 1.
    pub ends_phase1: Bit,
    /// No more premoves are left to try here, so phase 1 is next, after one of this face.
    pub starts_phase1: Bit,
    pub premove_face: Bits<2>,
    /// No longer phase 1 is worth trying.
    pub last_length: Bit,
    /// This shift renames the last piece.
    pub last_piece: Bit,
}

/// Keeps each lane's path, and plans in stages 7 to 9 while the cube is at the tables. Registers
/// are named after the stage that reads them.
#[derive(LogicBlock, Default)]
pub struct Planner {
    pub clock: Signal<In, Clock>,
    /// Solutions must be shorter than this.
    pub best: Signal<In, Bits<5>>,

    /// Stage 7: a lane, its number, and the group of the face that it must not turn.
    pub lane: Signal<In, Lane>,
    pub number: Signal<In, Bits<4>>,
    pub left_out: Signal<In, Bits<3>>,
    /// Stage 8: that lane.
    pub tracked_lane: Signal<Out, Lane>,
    /// Stage 9: the least distance that is too far for the turned cube.
    pub limit: Signal<Out, Bits<5>>,
    /// Stage 10: the lane and its plan.
    pub planned_lane: Signal<Out, Lane>,
    pub plan: Signal<Out, Plan>,
    /// Writes its step past the end of its path, where it stays if the lane takes it.
    pub keep: Signal<In, Bit>,
    pub keeping_number: Signal<In, Bits<4>>,

    /// Reads a path from outside, which spoils the plans made meanwhile.
    pub peek: Signal<In, Bit>,
    /// A level above a lane's number.
    pub peek_address: Signal<In, Bits<9>>,
    pub peeked: Signal<Out, Bits<6>>,

    /// For each level, the step that led there.
    paths: Ram<6, 9>,
    /// They follow the lane's own step, and the last step of its path.
    own: Successor,
    below: Successor,
    /// By phase and length of phase 1: the least length that the phase may not reach.
    ceilings: Lookup<5, 5>,
    /// By length of phase 1: up to which `best` it is the last.
    last_until: Lookup<5, 4>,
    /// By length of phase 1 and depth: no premove may follow, and above that, only a last one.
    premove_room: Lookup<2, 6>,
    /// By step: it is one of phase 2, and above that, it is a last premove.
    kinds: Vec<Lookup<2, 6>>,
    /// By order and step: the first step that may follow.
    followers: Lookup<6, 6>,

    lane8: Reg<Lane>,
    plan8: Reg<Plan>,
    ceiling8: Reg<Bits<5>>,
    left_out8: Reg<Bits<3>>,
    half8: Reg<Bit>,
    axial8: Reg<Bit>,
    lane9: Reg<Lane>,
    plan9: Reg<Plan>,
    limit9: Reg<Bits<5>>,
    axial9: Reg<Bit>,
    /// The step turns the face that is left out, or belongs to the view's other lane.
    excluded9: Reg<Bit>,
    /// No step at all is left to try.
    spent9: Reg<Bit>,
    lane10: Reg<Lane>,
    plan10: Reg<Plan>,

    step: Signal<Local, Bits<6>>,
    last_step: Signal<Local, Bits<6>>,
    room: Signal<Local, Bits<6>>,
    turns_left_out: Signal<Local, Bit>,
    half: Signal<Local, Bit>,
    skips_group: Signal<Local, Bit>,
    has_in_group: Signal<Local, Bit>,
    has_next_group: Signal<Local, Bit>,
    is_axial: Const<Bit>,
    no_group: Const<Bits<3>>,
    last_count: Const<Bits<5>>,
}

impl Planner {
    pub fn new(metric: ChipMetric) -> Self {
        let ceiling = |both: u8| both % 16 + 1 + both / 16 * metric.longest_second_phase();
        let last_until = |length: u8| if length < LONGEST_FIRST_PHASE { length + 2 } else { 31 };
        let room = |both: u8| {
            let (allowed, depth) = (premoves_allowed(metric, both / 4), both % 4);
            u8::from(depth >= allowed) | u8::from(depth + 1 == allowed) << 1
        };
        let kind = |step: Step| {
            u8::from(step.is_in_second_phase()) | u8::from(step.is_last_premove()) << 1
        };
        let follower = |address: u8| {
            let order = Order { axial: address >> 5 == 1, second_phase: address >> 4 & 1 == 1 };
            let step = Step((address >> 2 & 3) << 4 | address & 3);
            order.first_from(0, order.group(step)).unwrap_or(Step::NONE).0
        };
        Self {
            paths: Ram::new(512),
            own: Successor::new(),
            below: Successor::new(),
            ceilings: lookup((0..32).map(ceiling)),
            last_until: lookup((0..16).map(last_until)),
            premove_room: lookup((0..64).map(room)),
            kinds: (0..2).map(|_| lookup((0..64).map(Step).map(kind))).collect(),
            followers: lookup((0..64).map(follower)),
            is_axial: Const::new(metric == ChipMetric::Axial),
            no_group: constant(NO_GROUP),
            last_count: constant(RELABEL_NODES - 1),
            ..Default::default()
        }
    }
}

impl Logic for Planner {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, paths, own, below, lane8, ceiling8, left_out8, half8, axial8);
        clock!(self, clock, lane9, plan9, limit9, axial9, excluded9, spent9, lane10, plan10);
        dff_setup!(self, clock, plan8);

        // Stage 7: where does the lane stand?
        self.paths.read_address.next =
            (bit_cast::<9, 5>(self.lane.val().depth) << 4) | bit_cast::<9, 4>(self.number.val());
        if self.peek.val() {
            self.paths.read_address.next = self.peek_address.val();
        }
        self.lane8.d.next = self.lane.val();
        self.plan8.d.next.reach = self.lane.val().depth + 1;
        if self.lane.val().arriving {
            self.plan8.d.next.reach = self.lane.val().depth;
        }
        self.plan8.d.next.at_root = self.lane.val().depth == 0;
        self.plan8.d.next.at_start =
            self.lane.val().depth == bit_cast::<5, 2>(self.lane.val().premoves);
        if self.lane.val().second_phase {
            self.plan8.d.next.at_start =
                self.lane.val().depth == bit_cast::<5, 4>(self.lane.val().phase1_length);
        }
        self.ceilings.address.next = bit_cast::<5, 4>(self.lane.val().phase1_length)
            .replace_bit(4, self.lane.val().second_phase);
        self.ceiling8.d.next = self.ceilings.data.val();
        self.left_out8.d.next = self.left_out.val();
        self.half8.d.next = self.number.val().get_bit(3);
        // Premoves turn one face at a time in either metric.
        self.axial8.d.next =
            self.is_axial.val() && !self.lane.val().choosing && !self.lane.val().relabeling;

        // Stage 8: how far may it go, and may it take this step?
        self.tracked_lane.next = self.lane8.q.val();
        self.peeked.next = self.paths.read_data.val();
        self.last_step.next = self.paths.read_data.val();
        self.step.next = self.lane8.q.val().step;
        self.lane9.d.next = self.lane8.q.val();
        self.plan9.d.next = self.plan8.q.val();
        self.axial9.d.next = self.axial8.q.val();

        self.room.next =
            bit_cast::<6, 5>(self.ceiling8.q.val()) - bit_cast::<6, 5>(self.plan8.q.val().reach);
        if self.best.val() < self.ceiling8.q.val() {
            self.room.next =
                bit_cast::<6, 5>(self.best.val()) - bit_cast::<6, 5>(self.plan8.q.val().reach);
        }
        self.limit9.d.next = self.room.val().get_bits::<5>(0);
        if self.room.val().get_bit(5) {
            self.limit9.d.next = 0.into();
        }

        self.own.step.next = self.step.val();
        self.own.axial.next = self.axial8.q.val();
        self.own.second_phase.next = self.lane8.q.val().second_phase;
        self.own.last.next = self.last_step.val().get_bits::<3>(3) & 6;
        if !self.axial8.q.val() && !self.last_step.val().get_bits::<2>(0).any() {
            self.own.last.next = self.last_step.val().get_bits::<3>(3) | 1;
        }
        // Phase 2 continues the path of phase 1. Every other task starts afresh.
        if self.plan8.q.val().at_root
            || (self.plan8.q.val().at_start
                && (self.lane8.q.val().measuring || !self.lane8.q.val().second_phase))
        {
            self.own.last.next = self.no_group.val();
        }
        // Below the start of phase 1 are the premoves.
        self.below.step.next = self.last_step.val();
        self.below.last.next = self.no_group.val();
        self.below.axial.next = self.axial8.q.val() && !self.plan8.q.val().at_start;
        self.below.second_phase.next = self.lane8.q.val().second_phase;

        self.turns_left_out.next = self.step.val().get_bits::<2>(0).any();
        if self.left_out8.q.val().get_bit(0) {
            self.turns_left_out.next = self.step.val().get_bits::<2>(2).any();
        }
        self.half.next = !self.step.val().get_bits::<2>(0).any();
        if self.axial8.q.val() {
            self.half.next = !self.step.val().get_bit(0);
        }
        self.excluded9.d.next = !self.lane8.q.val().measuring
            && ((self.turns_left_out.val()
                && (self.step.val().get_bits::<2>(4) == self.left_out8.q.val().get_bits::<2>(1)))
                || (self.plan8.q.val().at_root && (self.half.val() != self.half8.q.val())));

        self.kinds[0].address.next = self.step.val();
        self.kinds[1].address.next = self.last_step.val();
        self.premove_room.address.next = (bit_cast::<6, 4>(self.lane8.q.val().phase1_length) << 2)
            | (bit_cast::<6, 5>(self.lane8.q.val().depth) & 3);
        self.plan9.d.next.ends_phase1 = !self.lane8.q.val().second_phase
            && (self.plan8.q.val().reach == bit_cast::<5, 4>(self.lane8.q.val().phase1_length));
        self.spent9.d.next = !self.step.val().get_bits::<4>(0).any()
            || (self.lane8.q.val().choosing && self.premove_room.data.val().get_bit(0));
        self.plan9.d.next.barred = self.lane8.q.val().choosing
            && self.premove_room.data.val().get_bit(1)
            && !self.kinds[0].data.val().get_bit(1);
        self.plan9.d.next.starts_phase1 = self.lane8.q.val().choosing
            && (self.plan8.q.val().at_root || self.kinds[1].data.val().get_bit(1));
        self.plan9.d.next.premove_face =
            self.last_step.val().get_bits::<2>(4).replace_bit(0, self.last_step.val().get_bit(2));

        // Stage 9: which steps can come next?
        self.limit.next = self.limit9.q.val();
        self.step.next = self.lane9.q.val().step;
        self.lane10.d.next = self.lane9.q.val();
        self.plan10.d.next = self.plan9.q.val();
        // A last step of phase 2 was already tried as the start of phase 2.
        self.plan10.d.next.barred = self.plan9.q.val().barred
            || self.spent9.q.val()
            || self.excluded9.q.val()
            || !self.own.follows.val()
            || (self.plan9.q.val().ends_phase1
                && (((self.step.val() & 48) == 0) || ((self.step.val() & 5) == 0)));

        self.followers.address.next = ((bit_cast::<6, 2>(self.step.val().get_bits::<2>(4)) << 2)
            | (self.step.val() & 3))
            .replace_bit(4, self.lane9.q.val().second_phase)
            .replace_bit(5, self.axial9.q.val());
        self.plan10.d.next.first = self.followers.data.val();

        self.skips_group.next = !self.lane9.q.val().relabeling
            && (!self.own.follows.val() || (self.excluded9.q.val() && !self.axial9.q.val()));
        self.has_in_group.next = self.own.in_group.val().get_bits::<4>(0).any()
            && !self.skips_group.val()
            && !self.spent9.q.val();
        self.has_next_group.next = self.own.next_group.val().get_bits::<4>(0).any()
            && !self.lane9.q.val().relabeling
            && !self.spent9.q.val();
        self.plan10.d.next.skipping = self.own.next_group.val();
        self.plan10.d.next.has_skipping = self.has_next_group.val();
        self.plan10.d.next.following = self.own.next_group.val();
        if self.has_in_group.val() {
            self.plan10.d.next.following = self.own.in_group.val();
        }
        self.plan10.d.next.has_following = self.has_in_group.val() || self.has_next_group.val();
        self.plan10.d.next.resumed = self.below.next_group.val();
        if self.below.in_group.val().get_bits::<4>(0).any() {
            self.plan10.d.next.resumed = self.below.in_group.val();
        }
        self.last_until.address.next = self.lane9.q.val().phase1_length;
        self.plan10.d.next.last_length = self.best.val() <= self.last_until.data.val();
        self.plan10.d.next.last_piece = self.lane9.q.val().count == self.last_count.val();

        // Stage 10
        self.planned_lane.next = self.lane10.q.val();
        self.plan.next = self.plan10.q.val();
        self.paths.write.next = self.keep.val() && !self.lane10.q.val().arriving;
        self.paths.write_address.next = (bit_cast::<9, 5>(self.plan10.q.val().reach) << 4)
            | bit_cast::<9, 4>(self.keeping_number.val());
        self.paths.write_data.next = self.lane10.q.val().step;
    }
}

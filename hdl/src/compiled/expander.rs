//! Holds the node being expanded, steps through its moves, and stacks the nodes that wait.

use permafrost_puzzles::search::chip::{Plan, SearchSpace};

use super::shape::{COUNT_BITS, Shape};
use crate::prelude::*;

/// Marks a parent's last move in the schedule.
const LAST: usize = 1 << COUNT_BITS;

/// Offers a parent and one of its moves each clock, for as long as it has a parent.
///
/// A *survivor* is a child that the tables did not prune. The next parent is a survivor that
/// arrives in that clock, or else the top of the stack.
#[derive(LogicBlock, Default)]
pub struct Expander {
    pub clock: Signal<In, Clock>,
    /// Empties the stack, and stops. `parent` keeps its value.
    pub clear: Signal<In, Bit>,
    /// Unless a survivor arrives, makes `root` the parent, with the hold code as its only move.
    pub seed: Signal<In, Bit>,
    pub root: Bus<In>,
    pub root_left: Signal<In, Bits<6>>,

    // From the prober
    pub arrives: Signal<In, Bit>,
    /// The survivor becomes the parent at once.
    pub urgent: Signal<In, Bit>,
    pub survivor: Bus<In>,
    pub survivor_left: Signal<In, Bits<6>>,

    // To the prober
    pub valid: Signal<Out, Bit>,
    pub parent: Bus<Out>,
    pub left: Signal<Out, Bits<6>>,
    pub code: Signal<Out, Bits<6>>,

    /// There is no parent, and the stack is empty.
    pub empty: Signal<Out, Bit>,
    /// A survivor has found the stack full.
    pub overflow: Signal<Out, Bit>,

    /// A node in the high bits, and its remaining depth in the low ones. So is each stack entry.
    current: BusReg,
    busy: Reg<Bit>,
    /// The move order. Its address is the parent's last move and the move just offered (0 at
    /// first), and its data the next move to offer.
    schedule: Rom<7, 12>,
    stack: BusRam,
    /// The top entry's address. Entry 0 is never used.
    height: Reg<Bits<8>>,
    /// The stack's output shows its top entry.
    top_is_read: Reg<Bit>,
    lost: Reg<Bit>,

    arrival: Bus<Local>,
    free: Signal<Local, Bit>,
    pushes: Signal<Local, Bit>,
    pops: Signal<Local, Bit>,
    previous: Signal<Local, Bits<6>>,
    offered: Signal<Local, Bits<6>>,
    code_mask: Const<Bits<6>>,
    code_bits: Const<Bits<4>>,
    path_bits: Const<Bits<8>>,
    /// No move follows the highest code, so the schedule gives the hold code, marked as last.
    highest_code: Const<Bits<6>>,
}

/// The schedule's words.
pub fn schedule(space: &SearchSpace) -> Vec<usize> {
    let packing = space.packing();
    let next = |previous: usize, offered: usize| {
        let followers = space.followers(previous);
        match followers[followers.partition_point(|&code| code <= offered)..] {
            [] => LAST,
            [code] => code | LAST,
            [code, ..] => code,
        }
    };
    let row = |previous| (0..1 << packing.code_bits()).map(move |offered| next(previous, offered));
    (0..=packing.moves().len()).flat_map(row).collect()
}

impl Expander {
    pub fn new(space: &SearchSpace, plan: &Plan) -> Self {
        let shape = Shape::new(space, plan);
        let entry = shape.node() + COUNT_BITS;
        Self {
            root: Bus::new(shape.state),
            survivor: Bus::new(shape.node()),
            parent: Bus::new(shape.node()),
            current: BusReg::new(entry),
            schedule: Rom::new(schedule(space)),
            stack: BusRam::new(entry),
            arrival: Bus::new(entry),
            code_mask: constant((1_u32 << shape.code) - 1),
            code_bits: constant(shape.code),
            path_bits: constant(shape.path),
            highest_code: constant(space.packing().moves().len()),
            ..Default::default()
        }
    }
}

impl Logic for Expander {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, current, busy, height, top_is_read, lost);
        clock!(self, clock, schedule, stack);
        self.arrival.next = (self.survivor.val() << 6) | self.survivor_left.val().index();
        self.free.next = self.schedule.data.val().get_bit(6);
        self.pushes.next = self.arrives.val() && !self.free.val();
        self.pops.next = self.free.val() && !self.arrives.val() && self.top_is_read.q.val();

        if (self.free.val() && !self.clear.val()) || self.urgent.val() {
            if self.arrives.val() {
                self.current.d.next = self.arrival.val();
            } else if self.seed.val() {
                self.current.d.next = ((self.root.val() << self.path_bits.val().index()) << 6)
                    | self.root_left.val().index();
            } else {
                self.current.d.next = self.stack.read_data.val();
            }
        }

        self.previous.next = self.current.q.val().get_bits::<6>(6);
        self.offered.next = self.schedule.data.val().get_bits::<6>(0);
        if self.free.val() {
            self.busy.d.next = self.arrives.val() || self.seed.val() || self.top_is_read.q.val();
            self.offered.next = 0.into();
            self.previous.next = self.stack.read_data.val().get_bits::<6>(6);
            if self.arrives.val() {
                self.previous.next = self.survivor.val().get_bits::<6>(0);
            }
        }
        if self.clear.val() || (self.free.val() && !self.arrives.val() && !self.top_is_read.q.val())
        {
            self.previous.next = 0.into();
            self.offered.next = self.highest_code.val();
        }
        self.previous.next = self.previous.val() & self.code_mask.val();
        self.schedule.address.next = (bit_cast::<12, 6>(self.previous.val())
            << self.code_bits.val())
            | bit_cast::<12, 6>(self.offered.val());

        self.stack.read_address.next = self.height.q.val();
        self.stack.write_address.next = self.height.q.val() + 1;
        self.stack.write_data.next = self.arrival.val();
        self.stack.write.next = self.pushes.val();
        self.top_is_read.d.next =
            self.height.q.val().any() && !self.pushes.val() && !self.pops.val();
        self.lost.d.next = self.pushes.val() && self.height.q.val().all();
        if self.pushes.val() {
            self.height.d.next = self.height.q.val() + 1;
        } else if self.pops.val() {
            self.height.d.next = self.height.q.val() - 1;
        }
        if self.clear.val() {
            self.height.d.next = 0.into();
            self.top_is_read.d.next = false;
            self.busy.d.next = false;
        }

        self.valid.next = self.busy.q.val();
        self.parent.next = self.current.q.val() >> 6;
        self.left.next = self.current.q.val().get_bits::<6>(0);
        self.code.next = self.schedule.data.val().get_bits::<6>(0);
        self.empty.next = !self.busy.q.val() && !self.height.q.val().any();
        self.overflow.next = self.lost.q.val();
    }
}

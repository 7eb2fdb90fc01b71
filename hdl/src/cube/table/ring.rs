//! Three solves that take turns at the probe pipeline.
//!
//! A round lasts 18 clocks and makes one turn. For the first six, the *scout* steps through the
//! cube's six neighbours and each is probed. Eleven clocks behind it, as the entries arrive, the
//! *follower* takes the same steps and stops at the neighbour that is closer to solved.
//!
//! A cube's first round probes the cube itself, to learn its entry, and the three turns of U. If
//! none is closer, the next round goes on as if U had just been turned.

use permafrost_puzzles::cube::{Cube, DIAMETER};

use super::job::{Job, Note, Scribe};
use super::packed::Packed;
use super::turner::{NO_FACE, Order, Turner};
use crate::prelude::*;

/// Clocks from a cube in the scout to its entry.
const PROBE_STAGES: usize = 11;

#[derive(LogicBlock, Default)]
pub struct Ring {
    pub clock: Signal<In, Clock>,
    pub working: Signal<Out, Bit>,

    /// A cube waits to join, and has a place in the queue of answers.
    pub waiting: Signal<In, Bit>,
    pub newcomer: Signal<In, Packed>,
    pub impossible: Signal<In, Bit>,
    pub ticket: Signal<In, Bits<3>>,
    /// High for the clock in which it joins.
    pub admit: Signal<Out, Bit>,
    pub note: Signal<Out, Note>,

    pub probe: Signal<Out, Packed>,
    pub entry: Signal<In, Bits<2>>,

    /// While the table is built, the scout takes the builder's orders, a clock late, and starts
    /// from `newcomer`.
    pub building: Signal<In, Bit>,
    pub builder_order: Signal<In, Order>,

    /// One-hot: the clock within each third of a round. All are low while the ring rests.
    phase: [Reg<Bit>; 6],
    resting: Reg<Bit>,
    /// The solve in each third of its round.
    probing: Reg<Job>,
    in_flight: Reg<Job>,
    deciding: Reg<Job>,
    /// A solve's cube, in clocks 0 to 5, 6 to 11, and 9 to 14 of its round.
    scout_base: Reg<Packed>,
    carried: Reg<Packed>,
    follower_base: Reg<Packed>,
    carried_is_solved: Reg<Bit>,
    /// The scout's order, then the same order on each later clock until the follower takes it.
    orders: [Reg<Order>; PROBE_STAGES + 1],
    scout: Turner,
    follower: Turner,
    /// Which neighbour the follower holds, on which face, and whether it has stopped there.
    neighbour: Reg<Bits<3>>,
    face: Reg<Bits<2>>,
    stopped: Reg<Bit>,
    admitting: Reg<Bit>,
    taking_newcomer: Reg<Bit>,
    scribe: Scribe,
    closer: Signal<Local, Bit>,
    moved: Signal<Local, Bit>,
    next_face: Lookup<2, 2>,
    one_less: Lookup<2, 2>,
    solved: Const<Packed>,
    no_face: Const<Bits<2>>,
    diameter: Const<Bits<4>>,
}

impl Ring {
    pub fn new() -> Self {
        Self {
            phase: std::array::from_fn(|phase| Reg::new(phase == 0)),
            scout: Turner::new(),
            follower: Turner::new(),
            scribe: Scribe::new(),
            next_face: lookup([1_u8, 2, 0]),
            one_less: lookup([2_u8, 0, 1]),
            solved: Const::new(Cube::SOLVED.into()),
            no_face: constant(NO_FACE),
            diameter: constant(DIAMETER),
            ..Default::default()
        }
    }
}

impl Logic for Ring {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, probing, in_flight, deciding, scout_base, carried, follower_base);
        dff_setup!(self, clock, carried_is_solved, resting, neighbour, face, stopped);
        clock!(self, clock, admitting, taking_newcomer, scout, follower, scribe);
        for i in 0..6 {
            self.phase[i].clock.next = self.clock.val();
            self.phase[(i + 1) % 6].d.next = self.phase[i].q.val();
        }
        self.working.next = self.probing.q.val().active
            || self.in_flight.q.val().active
            || self.deciding.q.val().active;
        self.resting.d.next = (self.phase[1].q.val() || self.resting.q.val())
            && !(self.working.val() || self.waiting.val());
        self.phase[2].d.next = (self.phase[1].q.val() || self.resting.q.val())
            && (self.working.val() || self.waiting.val());
        self.orders[0].clock.next = self.clock.val();
        for i in 0..PROBE_STAGES {
            self.orders[i + 1].clock.next = self.clock.val();
            self.orders[i + 1].d.next = self.orders[i].q.val();
        }

        // The follower.
        self.closer.next = self.entry.val() == self.deciding.q.val().wanted;
        self.follower.order.next = self.orders[11].q.val();
        self.follower.base.next = self.follower_base.q.val();
        self.follower.enable.next =
            self.phase[5].q.val() || !(self.stopped.q.val() || self.closer.val());
        self.stopped.d.next = !self.phase[5].q.val() && (self.stopped.q.val() || self.closer.val());
        if self.deciding.q.val().active && !(self.stopped.q.val() || self.closer.val()) {
            self.neighbour.d.next = self.neighbour.q.val() + 1;
            self.face.d.next = self.orders[11].q.val().face;
        }
        if self.deciding.q.val().fresh {
            self.face.d.next = 0.into();
        }
        self.moved.next = self.stopped.q.val() || !self.deciding.q.val().fresh;
        self.one_less.address.next = self.deciding.q.val().wanted;
        if self.phase[0].q.val() && self.deciding.q.val().fresh {
            self.one_less.address.next = self.entry.val();
            self.deciding.d.next.wanted = self.one_less.data.val();
        }

        // Every sixth clock, each solve moves on to the next third of its round.
        self.admitting.d.next = self.phase[4].q.val()
            && self.waiting.val()
            && (self.deciding.q.val().ended || !self.deciding.q.val().active);
        self.taking_newcomer.d.next =
            self.building.val() || self.deciding.q.val().ended || !self.deciding.q.val().active;
        self.carried_is_solved.d.next = self.carried.q.val() == self.solved.val();
        if self.phase[2].q.val() {
            self.follower_base.d.next = self.carried.q.val();
        }
        if self.phase[5].q.val() || self.building.val() {
            self.scout_base.d.next = self.follower.cube.val();
            if self.taking_newcomer.q.val() {
                self.scout_base.d.next = self.newcomer.val();
            }
        }
        if self.phase[5].q.val() {
            self.neighbour.d.next = 0.into();
            self.face.d.next = self.orders[11].q.val().face;
            self.carried.d.next = self.scout_base.q.val();
            self.in_flight.d.next = self.probing.q.val();
            self.deciding.d.next = self.in_flight.q.val();
            self.deciding.d.next.solved = self.carried_is_solved.q.val();
            self.deciding.d.next.ended = self.carried_is_solved.q.val()
                || self.in_flight.q.val().impossible
                || (self.in_flight.q.val().turns == self.diameter.val());

            self.probing.d.next = self.deciding.q.val();
            self.probing.d.next.fresh = self.taking_newcomer.q.val();
            if self.taking_newcomer.q.val() {
                self.probing.d.next.active = self.admitting.q.val();
                self.probing.d.next.impossible = self.impossible.val();
                self.probing.d.next.ticket = self.ticket.val();
                self.probing.d.next.turns = 0.into();
                self.probing.d.next.wanted = 3.into();
            } else if self.moved.val() {
                self.probing.d.next.turns = self.deciding.q.val().turns + 1;
                self.probing.d.next.wanted = self.one_less.data.val();
            }
        }

        // The scout's order for the next clock.
        self.orders[0].d.next = self.orders[0].q.val();
        self.orders[0].d.next.restart = false;
        self.next_face.address.next = self.orders[0].q.val().face;
        if self.building.val() {
            self.orders[0].d.next = self.builder_order.val();
        } else if self.phase[5].q.val() {
            self.next_face.address.next = self.face.q.val();
            self.orders[0].d.next.restart = true;
            self.orders[0].d.next.face = self.next_face.data.val();
            if self.taking_newcomer.q.val() {
                self.orders[0].d.next.face = self.no_face.val();
            }
        } else if !self.probing.q.val().fresh {
            if self.phase[2].q.val() {
                self.orders[0].d.next.restart = true;
                self.orders[0].d.next.face = self.next_face.data.val();
            }
        } else if self.phase[4].q.val() {
            self.orders[0].d.next.face = self.no_face.val();
        } else if self.probing.q.val().active {
            self.orders[0].d.next.face = 0.into();
        }
        self.scout.order.next = self.orders[0].q.val();
        self.scout.base.next = self.scout_base.q.val();
        self.scout.enable.next = true;
        self.probe.next = self.scout.cube.val();

        self.scribe.round_over.next = self.phase[5].q.val();
        self.scribe.job.next = self.deciding.q.val();
        self.scribe.moved.next = self.moved.val();
        self.scribe.neighbour.next = self.neighbour.q.val();
        self.note.next = self.scribe.note.val();
        self.admit.next = self.admitting.q.val();
    }
}

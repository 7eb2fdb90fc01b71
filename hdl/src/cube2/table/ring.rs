//! Interleaves three solves in the probe pipeline, to hide its latency.
//!
//! A round lasts 18 clocks and makes one turn. Each solve spends six in each of three stages:
//!
//! ```text
//! newcomer -> probing ------> in flight ------> deciding -----------> note
//!               ^  generate the   look up their   stop at a         |
//!               |  neighbours     entries         closer one        |
//!               +---------------------------------------------------+
//! ```

use permafrost_puzzles::cube2::{Cube, DIAMETER};

use super::job::{Beat, Job, Note, SolutionWriter};
use super::{
    neighbours::NeighbourGenerator, packed::Packed, picker::NeighbourPicker, turner::Order,
};
use crate::prelude::*;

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

    /// While the table is built, the neighbour generator obeys the builder, and starts from
    /// `newcomer`.
    pub building: Signal<In, Bit>,
    pub builder_order: Signal<In, Order>,

    neighbours: NeighbourGenerator,
    picker: NeighbourPicker,
    solution_writer: SolutionWriter,
    /// One-hot. It stands still while there is nothing to solve.
    phase: Reg<Bits<6>>,
    beat: Signal<Local, Beat>,
    probing: Reg<Job>,
    probing_cube: Reg<Packed>,
    in_flight: Reg<Job>,
    in_flight_cube: Reg<Packed>,
    in_flight_is_solved: Reg<Bit>,
    deciding: Reg<Job>,
    /// The deciding solve will not go round again.
    vacant: Reg<Bit>,
    admitting: Reg<Bit>,
    one_less: Lookup<2, 2>,
    solved: Const<Packed>,
    diameter: Const<Bits<4>>,
}

impl Ring {
    pub fn new() -> Self {
        Self {
            neighbours: NeighbourGenerator::new(),
            picker: NeighbourPicker::new(),
            solution_writer: SolutionWriter::new(),
            phase: Reg::new(1.into()),
            one_less: lookup([2_u8, 0, 1]),
            solved: Const::new(Cube::SOLVED.into()),
            diameter: constant(DIAMETER),
            ..Default::default()
        }
    }
}

impl Logic for Ring {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, phase, probing, probing_cube, in_flight, in_flight_cube);
        dff_setup!(self, clock, in_flight_is_solved, deciding);
        clock!(self, clock, neighbours, picker, solution_writer, vacant, admitting);
        self.working.next = self.probing.q.val().active
            || self.in_flight.q.val().active
            || self.deciding.q.val().active;
        self.beat.next.first = self.phase.q.val().get_bit(0);
        self.beat.next.third = self.phase.q.val().get_bit(2);
        self.beat.next.fifth = self.phase.q.val().get_bit(4);
        self.beat.next.last = self.phase.q.val().get_bit(5);
        if self.working.val() || self.waiting.val() || !self.phase.q.val().get_bit(1) {
            self.phase.d.next = (self.phase.q.val() << 1) | (self.phase.q.val() >> 5);
        }

        // A closer neighbour's entry is one less than the cube's, which a newcomer learns first.
        self.one_less.address.next = self.deciding.q.val().wanted;
        if self.beat.val().first && self.deciding.q.val().fresh {
            self.one_less.address.next = self.entry.val();
            self.deciding.d.next.wanted = self.one_less.data.val();
        }

        // Worked out a clock before the solves move on a stage.
        self.in_flight_is_solved.d.next = self.in_flight_cube.q.val() == self.solved.val();
        self.vacant.d.next =
            self.building.val() || self.deciding.q.val().ended || !self.deciding.q.val().active;
        self.admitting.d.next = self.beat.val().fifth
            && self.waiting.val()
            && (self.deciding.q.val().ended || !self.deciding.q.val().active);

        if self.beat.val().last || self.building.val() {
            self.probing_cube.d.next = self.picker.cube.val();
            if self.vacant.q.val() {
                self.probing_cube.d.next = self.newcomer.val();
            }
        }
        if self.beat.val().last {
            self.in_flight.d.next = self.probing.q.val();
            self.in_flight_cube.d.next = self.probing_cube.q.val();

            self.deciding.d.next = self.in_flight.q.val();
            self.deciding.d.next.solved = self.in_flight_is_solved.q.val();
            self.deciding.d.next.ended = self.in_flight_is_solved.q.val()
                || self.in_flight.q.val().impossible
                || (self.in_flight.q.val().turns == self.diameter.val());

            self.probing.d.next = self.deciding.q.val();
            self.probing.d.next.fresh = self.vacant.q.val();
            if self.vacant.q.val() {
                self.probing.d.next.active = self.admitting.q.val();
                self.probing.d.next.impossible = self.impossible.val();
                self.probing.d.next.ticket = self.ticket.val();
                self.probing.d.next.turns = 0.into();
                self.probing.d.next.wanted = 3.into();
            } else if self.picker.moved.val() {
                self.probing.d.next.turns = self.deciding.q.val().turns + 1;
                self.probing.d.next.wanted = self.one_less.data.val();
            }
        }

        self.neighbours.beat.next = self.beat.val();
        self.neighbours.job.next = self.probing.q.val();
        self.neighbours.base.next = self.probing_cube.q.val();
        self.neighbours.newcomer_next.next = self.vacant.q.val();
        self.neighbours.last_face.next = self.picker.face.val();
        self.neighbours.building.next = self.building.val();
        self.neighbours.builder_order.next = self.builder_order.val();
        self.probe.next = self.neighbours.cube.val();

        self.picker.beat.next = self.beat.val();
        self.picker.job.next = self.deciding.q.val();
        self.picker.next_base.next = self.in_flight_cube.q.val();
        self.picker.neighbours_order.next = self.neighbours.order.val();
        self.picker.entry.next = self.entry.val();

        self.solution_writer.round_over.next = self.beat.val().last;
        self.solution_writer.job.next = self.deciding.q.val();
        self.solution_writer.moved.next = self.picker.moved.val();
        self.solution_writer.neighbour.next = self.picker.neighbour.val();
        self.note.next = self.solution_writer.note.val();
        self.admit.next = self.admitting.q.val();
    }
}

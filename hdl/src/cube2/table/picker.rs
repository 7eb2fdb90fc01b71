//! Repeats the neighbour generator's turns as their entries arrive, and stops at a closer cube.

use super::job::{Beat, Job};
use super::packed::Packed;
use super::turner::{Order, Turner};
use crate::prelude::*;

/// Clocks from a cube in the neighbour generator to its entry.
pub const PROBE_STAGES: usize = 11;

/// It holds each neighbour on the clock of its entry. So the pipeline carries a 3-bit order through
/// its eleven stages, and not a 35-bit cube.
#[derive(LogicBlock, Default)]
pub struct NeighbourPicker {
    pub clock: Signal<In, Clock>,
    pub beat: Signal<In, Beat>,
    pub job: Signal<In, Job>,
    /// The next solve's cube, read on the third beat.
    pub next_base: Signal<In, Packed>,
    pub neighbours_order: Signal<In, Order>,
    pub entry: Signal<In, Bits<2>>,

    /// On the last beat: the cube it chose, which step of the six that was, and on which face.
    /// If the first five are not closer, the sixth must be.
    pub cube: Signal<Out, Packed>,
    pub neighbour: Signal<Out, Bits<3>>,
    pub face: Signal<Out, Bits<2>>,
    /// Low if no turn of U brings a new cube closer. It goes on as if U had just been turned.
    pub moved: Signal<Out, Bit>,

    turner: Turner,
    orders: [Reg<Order>; PROBE_STAGES],
    base: Reg<Packed>,
    steps: Reg<Bits<3>>,
    turned_face: Reg<Bits<2>>,
    stopped: Reg<Bit>,
    arrived: Signal<Local, Bit>,
}

impl NeighbourPicker {
    pub fn new() -> Self {
        Self { turner: Turner::new(), ..Default::default() }
    }
}

impl Logic for NeighbourPicker {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, base, steps, turned_face, stopped);
        clock!(self, clock, turner);
        self.orders[0].clock.next = self.clock.val();
        self.orders[0].d.next = self.neighbours_order.val();
        for i in 1..PROBE_STAGES {
            self.orders[i].clock.next = self.clock.val();
            self.orders[i].d.next = self.orders[i - 1].q.val();
        }
        if self.beat.val().third {
            self.base.d.next = self.next_base.val();
        }

        self.arrived.next = self.stopped.q.val() || (self.entry.val() == self.job.val().wanted);
        self.stopped.d.next = self.arrived.val() && !self.beat.val().last;
        self.turner.enable.next = self.beat.val().last || !self.arrived.val();
        self.turner.order.next = self.orders[10].q.val();
        self.turner.base.next = self.base.q.val();
        if self.job.val().active && !self.arrived.val() {
            self.steps.d.next = self.steps.q.val() + 1;
            self.turned_face.d.next = self.orders[10].q.val().face;
        }
        if self.beat.val().last {
            self.steps.d.next = 0.into();
            self.turned_face.d.next = self.orders[10].q.val().face;
        } else if self.job.val().fresh {
            self.turned_face.d.next = 0.into();
        }

        self.cube.next = self.turner.cube.val();
        self.neighbour.next = self.steps.q.val();
        self.face.next = self.turned_face.q.val();
        self.moved.next = self.stopped.q.val() || !self.job.val().fresh;
    }
}

//! Steps through a cube's neighbours, one a clock, so that each is probed.

use super::job::{Beat, Job};
use super::packed::Packed;
use super::turner::{NO_FACE, Order, Turner};
use crate::prelude::*;

/// A face never turns twice running, so there are two faces to try, with three quarter turns each.
/// A newcomer (a cube in its first round) needs its own entry first, which leaves time for U alone.
///
/// ```text
/// clock      0    1    2    3    4    5
/// after R    F    F2   F'   U    U2   U'
/// newcomer   -    U    U2   U'   -    -
/// ```
#[derive(LogicBlock, Default)]
pub struct NeighbourGenerator {
    pub clock: Signal<In, Clock>,
    pub beat: Signal<In, Beat>,
    pub job: Signal<In, Job>,
    pub base: Signal<In, Packed>,
    /// Read on the last beat: the next solve is a newcomer, or else it has just turned this face.
    pub newcomer_next: Signal<In, Bit>,
    pub last_face: Signal<In, Bits<2>>,
    /// While the table is built, the neighbour generator takes the builder's orders, a clock late.
    pub building: Signal<In, Bit>,
    pub builder_order: Signal<In, Order>,
    /// The step that it is taking, and the cube that the step before gave.
    pub order: Signal<Out, Order>,
    pub cube: Signal<Out, Packed>,

    turner: Turner,
    planned: Reg<Order>,
    next_face: Lookup<2, 2>,
    no_face: Const<Bits<2>>,
}

impl NeighbourGenerator {
    pub fn new() -> Self {
        Self {
            turner: Turner::new(),
            next_face: lookup([1_u8, 2, 0]),
            no_face: constant(NO_FACE),
            ..Default::default()
        }
    }
}

impl Logic for NeighbourGenerator {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, planned);
        clock!(self, clock, turner);
        self.planned.d.next.restart = false;
        self.next_face.address.next = self.planned.q.val().face;
        if self.building.val() {
            self.planned.d.next = self.builder_order.val();
        } else if self.beat.val().last {
            self.next_face.address.next = self.last_face.val();
            self.planned.d.next.restart = true;
            self.planned.d.next.face = self.next_face.data.val();
            if self.newcomer_next.val() {
                self.planned.d.next.face = self.no_face.val();
            }
        } else if !self.job.val().fresh {
            if self.beat.val().third {
                self.planned.d.next.restart = true;
                self.planned.d.next.face = self.next_face.data.val();
            }
        } else if self.beat.val().fifth {
            self.planned.d.next.face = self.no_face.val();
        } else if self.job.val().active {
            self.planned.d.next.face = 0.into();
        }

        self.turner.order.next = self.planned.q.val();
        self.turner.base.next = self.base.val();
        self.turner.enable.next = true;
        self.order.next = self.planned.q.val();
        self.cube.next = self.turner.cube.val();
    }
}

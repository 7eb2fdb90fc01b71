//! Finds the steps that come after a step, in the [`Order`] of the search.

use permafrost_puzzles::cube3::reference::step::{NO_GROUP, Order, Step, follows};

use crate::prelude::*;

/// Its outputs come a clock after its inputs. A step with no quarters says that there is none.
#[derive(LogicBlock, Default)]
pub struct Successor {
    pub clock: Signal<In, Clock>,
    pub step: Signal<In, Bits<6>>,
    /// The group of the step before it.
    pub last: Signal<In, Bits<3>>,
    pub axial: Signal<In, Bit>,
    pub second_phase: Signal<In, Bit>,

    /// The step may follow `last`.
    pub follows: Signal<Out, Bit>,
    /// The next step of its group.
    pub in_group: Signal<Out, Bits<6>>,
    /// The first step of the next group that may follow `last`.
    pub next_group: Signal<Out, Bits<6>>,

    /// By whether the order is axial, whether only half turns count, and the quarters.
    next_quarters: Lookup<4, 6>,
    /// By whether the order is axial, the last group, and the step's.
    next_groups: Lookup<3, 7>,
    may_follow: Lookup<1, 6>,
    /// By the phase and the group.
    first_steps: Lookup<6, 4>,

    groups: Reg<Bits<7>>,
    quarters: Reg<Bits<4>>,
    phase: Reg<Bit>,
    halves_only: Signal<Local, Bit>,
    is_opposite: Signal<Local, Bit>,
}

impl Successor {
    pub fn new() -> Self {
        let next_quarters = (0..64_u8).map(|address| {
            let order = Order { axial: address >> 5 == 1, second_phase: address >> 4 & 1 == 1 };
            order.next_in_group(Step(16 + address % 16)).map_or(0, |next| next.0 % 16)
        });
        let next_groups = (0..128_u8).map(|address| {
            let order = Order { axial: address >> 6 == 1, second_phase: false };
            let next = order.first_from(address % 8 + 1, address / 8 % 8);
            next.map_or(NO_GROUP, |step| order.group(step))
        });
        let first_steps = (0..16_u8).map(|address| {
            let order = Order { axial: false, second_phase: address >> 3 == 1 };
            order.first_from(address % 8, NO_GROUP).unwrap_or(Step::NONE).0
        });
        Self {
            next_quarters: lookup(next_quarters),
            next_groups: lookup(next_groups),
            may_follow: lookup((0..64).map(|both| u8::from(follows(both / 8, both % 8)))),
            first_steps: lookup(first_steps),
            ..Default::default()
        }
    }
}

impl Logic for Successor {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, groups, quarters, phase);
        self.halves_only.next = self.second_phase.val() && self.step.val().get_bits::<2>(4).any();
        self.is_opposite.next = !self.axial.val() && !self.step.val().get_bits::<2>(0).any();
        self.next_quarters.address.next =
            self.step.val().replace_bit(4, self.halves_only.val()).replace_bit(5, self.axial.val());
        self.quarters.d.next = self.next_quarters.data.val();
        self.groups.d.next = ((bit_cast::<7, 3>(self.last.val()) << 3)
            | (bit_cast::<7, 2>(self.step.val().get_bits::<2>(4)) << 1))
            .replace_bit(0, self.is_opposite.val())
            .replace_bit(6, self.axial.val());
        self.phase.d.next = self.second_phase.val();

        self.may_follow.address.next = self.groups.q.val().get_bits::<6>(0);
        self.follows.next = self.may_follow.data.val().any();
        self.in_group.next = (bit_cast::<6, 2>(self.groups.q.val().get_bits::<2>(1)) << 4)
            | bit_cast::<6, 4>(self.quarters.q.val());
        self.next_groups.address.next = self.groups.q.val();
        self.first_steps.address.next =
            bit_cast::<4, 3>(self.next_groups.data.val()).replace_bit(3, self.phase.q.val());
        self.next_group.next = self.first_steps.data.val();
    }
}

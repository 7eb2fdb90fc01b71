//! Keeps each lane's cube, and turns one every clock.

use permafrost_puzzles::cube3::Cubie;

use super::codes::{PIECES, SHIFT, SLOTS, pieces, planes, turn_of};
use crate::prelude::*;

/// A lane has two places for a cube. The turned cube goes to the one that was not read, so the
/// lane takes a step by changing sides, and refuses it by doing nothing.
#[derive(LogicBlock, Default)]
pub struct Turner {
    pub clock: Signal<In, Clock>,
    pub lane: Signal<In, Bits<4>>,
    pub side: Signal<In, Bit>,
    /// A turn's code, or [`SHIFT`], which writes to the side that it reads.
    pub turn: Signal<In, Bits<5>>,
    /// The field that a shift brings in.
    pub entering: Signal<In, Bits<5>>,
    /// The turned cube's [`planes`], two clocks later.
    pub planes: [Signal<Out, Bits<21>>; 5],
    /// Whether it is solved, three clocks later.
    pub solved: Signal<Out, Bit>,

    cubes: Vec<Ram<21, 5>>,
    /// For each slot and turn, a bit for the slot that its piece comes from.
    sources: Vec<Lookup<21, 5>>,
    chosen: Vec<Reg<Bits<21>>>,
    /// What a turn adds to planes 3 and 4.
    gains_low: Lookup<21, 5>,
    gains_high: Lookup<21, 5>,

    code: Reg<Bits<5>>,
    entered: Reg<Bits<5>>,
    target: Reg<Bits<5>>,
    later_target: Reg<Bits<5>>,
    moved: [Reg<Bits<21>>; 5],
    low_gain: Reg<Bits<21>>,
    high_gain: Reg<Bits<21>>,
    is_goal: Reg<Bit>,

    place: Signal<Local, Bits<5>>,
    gathered: Signal<Local, Bits<21>>,
    untwisted: Signal<Local, Bits<21>>,
    no_gain: Signal<Local, Bits<21>>,
    shift: Const<Bits<5>>,
    corners: Const<Bits<21>>,
    goal: Vec<Const<Bits<21>>>,
}

impl Turner {
    pub fn new() -> Self {
        let made = |code| turn_of(code).map_or(Cubie::SOLVED, |turn| *Cubie::of(turn));
        let source = |slot, code| match (code, slot) {
            (SHIFT, PIECES) => 0,
            (SHIFT, _) => 2_u32 << slot,
            (_, PIECES) => 1 << slot,
            _ => 1 << pieces(&made(code))[slot],
        };
        Self {
            cubes: (0..5).map(|_| Ram::new(32)).collect(),
            sources: (0..SLOTS).map(|slot| lookup((0..32).map(|c| source(slot, c)))).collect(),
            chosen: (0..SLOTS).map(|_| Reg::default()).collect(),
            gains_low: lookup((0..32).map(|code| planes(&made(code))[3] & 0xff)),
            gains_high: lookup((0..32).map(|code| planes(&made(code))[4])),
            shift: constant(SHIFT),
            corners: constant(0xff_u32),
            goal: constants(planes(&Cubie::SOLVED)),
            ..Default::default()
        }
    }
}

impl Logic for Turner {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, code, entered, target, later_target, low_gain, high_gain, is_goal);

        // Read the cube, and decode the turn.
        self.place.next = bit_cast::<5, 4>(self.lane.val()).replace_bit(4, self.side.val());
        self.target.d.next = self.place.val() ^ 16;
        self.entered.d.next = 0.into();
        if self.turn.val() == self.shift.val() {
            self.target.d.next = self.place.val();
            self.entered.d.next = self.entering.val();
        }
        self.code.d.next = self.turn.val();
        for slot in 0..21 {
            self.sources[slot].address.next = self.turn.val();
            self.chosen[slot].clock.next = self.clock.val();
            self.chosen[slot].d.next = self.sources[slot].data.val();
        }

        // Move the pieces.
        for k in 0..5 {
            self.gathered.next = 0.into();
            self.gathered.next =
                self.gathered.val().replace_bit(20, self.entered.q.val().get_bit(k));
            for slot in 0..21 {
                if (self.cubes[k].read_data.val() & self.chosen[slot].q.val()).any() {
                    self.gathered.next = self.gathered.val().replace_bit(slot, true);
                }
            }
            self.moved[k].clock.next = self.clock.val();
            self.moved[k].d.next = self.gathered.val();
            self.planes[k].next = self.moved[k].q.val();
        }
        self.gains_low.address.next = self.code.q.val();
        self.gains_high.address.next = self.code.q.val();
        self.low_gain.d.next = self.gains_low.data.val();
        self.high_gain.d.next = self.gains_high.data.val();
        self.later_target.d.next = self.target.q.val();

        // Twist the corners, modulo 3, and flip the edges.
        self.untwisted.next = !(self.moved[3].q.val() | self.moved[4].q.val());
        self.no_gain.next = !(self.low_gain.q.val() | self.high_gain.q.val());
        self.planes[3].next = (self.corners.val()
            & ((self.moved[3].q.val() & self.no_gain.val())
                | (self.untwisted.val() & self.low_gain.q.val())
                | (self.moved[4].q.val() & self.high_gain.q.val())))
            | ((!self.corners.val()) & self.moved[3].q.val());
        self.planes[4].next = (self.corners.val()
            & ((self.moved[4].q.val() & self.no_gain.val())
                | (self.untwisted.val() & self.high_gain.q.val())
                | (self.moved[3].q.val() & self.low_gain.q.val())))
            | ((!self.corners.val()) & (self.moved[4].q.val() ^ self.high_gain.q.val()));

        self.is_goal.d.next = true;
        for k in 0..5 {
            self.cubes[k].clock.next = self.clock.val();
            self.cubes[k].read_address.next = self.place.val();
            self.cubes[k].write.next = true;
            self.cubes[k].write_address.next = self.later_target.q.val();
            self.cubes[k].write_data.next = self.planes[k].val();
            if self.planes[k].val() != self.goal[k].val() {
                self.is_goal.d.next = false;
            }
        }
        self.solved.next = self.is_goal.q.val();
    }
}

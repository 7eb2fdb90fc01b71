//! Turns a cube every clock, from one level of a lane's stack to another.

use permafrost_puzzles::cube3::reference::step::Step;
use permafrost_puzzles::cube3::{Cubie, FaceTurn};

use super::codes::{CORNERS, PIECES, SHIFT, fields, pieces, planes};
use super::cube_stack::CubeStack;
use crate::prelude::*;

/// What an anticlockwise premove makes of a field. The address is the face's group, then whether
/// the field is a corner's, then the field. With no face the field is zero.
fn renamed(address: usize) -> u8 {
    let (group, is_corner, field) = (address >> 6, address >> 5 & 1 == 1, address as u8 % 32);
    let mut cube = Cubie::SOLVED;
    match is_corner {
        _ if group >= 6 => return 0,
        true => (cube.corners[0], cube.twists[0]) = (field % 8, field / 8 % 3),
        false => (cube.edges[0], cube.flips[0]) = (field % 16 % 12, field / 16),
    }
    let face = group / 2 + group % 2 * 3;
    fields(&Cubie::of(FaceTurn::ALL[3 * face + 2]).then(&cube))[if is_corner { 0 } else { CORNERS }]
}

/// A step moves the pieces, all at once. A premove leaves them in their slots and renames them,
/// which takes twenty shifts: each renames the field that leaves, and brings it back at the end.
#[derive(LogicBlock, Default)]
pub struct Turner {
    pub clock: Signal<In, Clock>,
    pub lane: Signal<In, Bits<4>>,
    /// The levels to read and to write.
    pub source: Signal<In, Bits<5>>,
    pub target: Signal<In, Bits<5>>,
    /// A step, or [`SHIFT`].
    pub step: Signal<In, Bits<6>>,
    /// For a shift of a premove, its face's group. Otherwise 7.
    pub premove: Signal<In, Bits<3>>,
    /// The field that leaves is a corner's.
    pub is_corner: Signal<In, Bit>,
    /// A shift that loads a new cube brings in `entering`, and forgets the parity.
    pub loading: Signal<In, Bit>,
    pub entering: Signal<In, Bits<5>>,
    /// Changes the parity.
    pub swaps: Signal<In, Bit>,

    /// Two clocks later: the turned cube's [`planes`] and parity.
    pub planes: [Signal<Out, Bits<20>>; 5],
    pub odd: Signal<Out, Bit>,
    /// Three clocks later: phase 1 is solved.
    pub oriented: Signal<Out, Bit>,
    /// If it is, so is phase 2.
    pub solved: Signal<Out, Bit>,

    stack: CubeStack,
    /// For each slot and step, a bit for the slot that its piece comes from.
    sources: Vec<Lookup<20, 6>>,
    chosen: Vec<Reg<Bits<20>>>,
    /// What a step adds to planes 3 and 4.
    gains_low: Lookup<8, 6>,
    gains_high: Lookup<20, 6>,
    names: Rom<5, 9>,

    // Stage 1
    code: Reg<Bits<6>>,
    renaming: Reg<Bits<4>>,
    entered: Reg<Bits<5>>,
    keeps_parity: Reg<Bit>,
    changes_parity: Reg<Bit>,
    place: Reg<Bits<9>>,
    // Stage 2
    later_place: Reg<Bits<9>>,
    moved: [Reg<Bits<20>>; 5],
    parity: Reg<Bit>,
    low_gain: Reg<Bits<20>>,
    high_gain: Reg<Bits<20>>,
    // Stage 3
    at_home: Reg<Bits<5>>,

    leaving: Signal<Local, Bits<5>>,
    gathered: Signal<Local, Bits<20>>,
    untwisted: Signal<Local, Bits<20>>,
    no_gain: Signal<Local, Bits<20>>,
    turned: [Signal<Local, Bits<20>>; 5],
    home_planes: Signal<Local, Bits<5>>,
    corners: Const<Bits<20>>,
    goal: Vec<Const<Bits<20>>>,
}

impl Turner {
    pub fn new() -> Self {
        let made = |code: u8| if code < SHIFT { Step(code).cube() } else { &Cubie::SOLVED };
        let source = |slot: usize, code: u8| match code {
            SHIFT.. => (2_u32 << slot) % (1 << PIECES),
            _ => 1 << pieces(made(code))[slot],
        };
        Self {
            stack: CubeStack::new(),
            sources: (0..PIECES).map(|slot| lookup((0..64).map(|c| source(slot, c)))).collect(),
            chosen: (0..PIECES).map(|_| Reg::default()).collect(),
            gains_low: lookup((0..64).map(|code| planes(made(code))[3] & 0xff)),
            gains_high: lookup((0..64).map(|code| planes(made(code))[4])),
            names: Rom::new((0..512).map(renamed)),
            corners: constant(0xff_u32),
            goal: constants(planes(&Cubie::SOLVED)),
            ..Default::default()
        }
    }
}

impl Logic for Turner {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, stack, names, code, renaming, entered, keeps_parity, changes_parity);
        clock!(self, clock, place, later_place, parity, low_gain, high_gain, at_home);

        // Read the cube, and decode the step.
        self.stack.read_address.next =
            (bit_cast::<9, 5>(self.source.val()) << 4) | bit_cast::<9, 4>(self.lane.val());
        self.place.d.next =
            (bit_cast::<9, 5>(self.target.val()) << 4) | bit_cast::<9, 4>(self.lane.val());
        self.code.d.next = self.step.val();
        self.renaming.d.next =
            (bit_cast::<4, 3>(self.premove.val()) << 1).replace_bit(0, self.is_corner.val());
        self.entered.d.next = 0.into();
        if self.loading.val() {
            self.entered.d.next = self.entering.val();
        }
        self.keeps_parity.d.next = !self.loading.val();
        self.changes_parity.d.next =
            self.swaps.val() ^ self.step.val().get_bit(0) ^ self.step.val().get_bit(2);
        for slot in 0..20 {
            self.sources[slot].address.next = self.step.val();
            self.chosen[slot].clock.next = self.clock.val();
            self.chosen[slot].d.next = self.sources[slot].data.val();
        }

        // Move the pieces.
        self.leaving.next = 0.into();
        for k in 0..5 {
            self.leaving.next =
                self.leaving.val().replace_bit(k, self.stack.read_planes[k].val().get_bit(0));
            self.gathered.next = 0.into();
            self.gathered.next =
                self.gathered.val().replace_bit(19, self.entered.q.val().get_bit(k));
            for slot in 0..20 {
                if (self.stack.read_planes[k].val() & self.chosen[slot].q.val()).any() {
                    self.gathered.next = self.gathered.val().replace_bit(slot, true);
                }
            }
            self.moved[k].clock.next = self.clock.val();
            self.moved[k].d.next = self.gathered.val();
            self.turned[k].next = self.moved[k].q.val();
        }
        self.names.address.next =
            (bit_cast::<9, 4>(self.renaming.q.val()) << 5) | bit_cast::<9, 5>(self.leaving.val());
        self.parity.d.next =
            (self.stack.read_odd.val() && self.keeps_parity.q.val()) ^ self.changes_parity.q.val();
        self.gains_low.address.next = self.code.q.val();
        self.gains_high.address.next = self.code.q.val();
        self.low_gain.d.next = bit_cast::<20, 8>(self.gains_low.data.val());
        self.high_gain.d.next = self.gains_high.data.val();
        self.later_place.d.next = self.place.q.val();

        // Twist the corners, modulo 3, and flip the edges.
        self.untwisted.next = !(self.moved[3].q.val() | self.moved[4].q.val());
        self.no_gain.next = !(self.low_gain.q.val() | self.high_gain.q.val());
        self.turned[3].next = (self.corners.val()
            & ((self.moved[3].q.val() & self.no_gain.val())
                | (self.untwisted.val() & self.low_gain.q.val())
                | (self.moved[4].q.val() & self.high_gain.q.val())))
            | ((!self.corners.val()) & self.moved[3].q.val());
        self.turned[4].next = (self.corners.val()
            & ((self.moved[4].q.val() & self.no_gain.val())
                | (self.untwisted.val() & self.high_gain.q.val())
                | (self.moved[3].q.val() & self.low_gain.q.val())))
            | ((!self.corners.val()) & (self.moved[4].q.val() ^ self.high_gain.q.val()));

        // A renamed field goes only to the stack, as nothing is looked up for a shift.
        self.home_planes.next = 0.into();
        for k in 0..5 {
            self.planes[k].next = self.turned[k].val();
            self.stack.write_planes[k].next = self.turned[k].val().replace_bit(
                19,
                self.turned[k].val().get_bit(19) || self.names.data.val().get_bit(k),
            );
            self.home_planes.next =
                self.home_planes.val().replace_bit(k, self.turned[k].val() == self.goal[k].val());
        }
        self.stack.write_address.next = self.later_place.q.val();
        self.stack.write_odd.next = self.parity.q.val();
        self.odd.next = self.parity.q.val();
        self.at_home.d.next = self.home_planes.val();

        self.solved.next = self.at_home.q.val().get_bits::<3>(0).all();
        self.oriented.next = self.at_home.q.val().get_bits::<2>(3).all();
    }
}

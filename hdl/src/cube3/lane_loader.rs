//! Gives each lane its view of the cube: along three axes, and inverted.

use permafrost_puzzles::cube3::{Cubie, Symmetry};

use super::codes::{CORNERS, PIECES, pieces};
use crate::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Loading {
    Idle,
    Wait,
    Load,
    Last,
}

/// Where a third of a turn about the URF corner takes a slot, and above that how much it twists a
/// piece there that belongs in the first slot of its kind.
fn rotated(slot: usize) -> usize {
    let mut cube = Cubie::SOLVED;
    let first = if slot < CORNERS { 0 } else { CORNERS };
    match slot.checked_sub(CORNERS) {
        None => cube.corners = [0; 8],
        Some(_) => cube.edges = [0; 12],
    }
    let mut marked = cube;
    match slot.checked_sub(CORNERS) {
        None => marked.corners[slot] = 1,
        Some(edge) => marked.edges[edge] = 1,
    }
    let [seen, marked] = [cube, marked].map(|cube| Symmetry::diagonal()[1].cube(&cube));
    let to = (first..PIECES).find(|&to| pieces(&seen)[to] != pieces(&marked)[to]);
    let to = to.expect("the mark is somewhere");
    let twist = to.checked_sub(CORNERS).map_or_else(|| seen.twists[to], |edge| seen.flips[edge]);
    usize::from(twist) << 5 | to
}

/// Hands out one field in each round of the lanes. As it reads one view it writes the next, which
/// is [`next_view`](permafrost_puzzles::cube3::reference::next_view): six such steps give all six.
#[derive(LogicBlock, Default)]
pub struct LaneLoader {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    /// The outputs change after this clock. It comes at most once in six.
    pub round_ended: Signal<In, Bit>,
    /// To and from a [`Picker`](super::Picker), which has the first view.
    pub slot: Signal<Out, Bits<5>>,
    pub piece: Signal<In, Bits<5>>,
    pub twist: Signal<In, Bits<2>>,

    pub loading: Signal<Out, Bit>,
    pub view: Signal<Out, Bits<3>>,
    pub field: Signal<Out, Bits<5>>,
    pub finished: Signal<Out, Bit>,

    state: Reg<Loading>,
    reading: Reg<Bits<5>>,
    pass: Reg<Bits<3>>,
    /// Two views, each a twist above a piece for every slot.
    views: Ram<7, 6>,
    held: Reg<Bits<7>>,
    slot_images: Lookup<7, 5>,
    piece_images: Lookup<7, 5>,
    slot_image: Reg<Bits<7>>,
    piece_image: Reg<Bits<7>>,
    /// For the twists of the piece's image, the slot's image and the piece, the next view's.
    corner_twists: Lookup<2, 6>,
    handing: Reg<Bit>,
    handed_view: Reg<Bits<3>>,
    handed_field: Reg<Bits<5>>,

    is_corner: Signal<Local, Bit>,
    next_twist: Signal<Local, Bits<2>>,
    next_field: Signal<Local, Bits<5>>,
    other_half: Signal<Local, Bit>,
}

impl LaneLoader {
    pub fn new() -> Self {
        Self {
            views: Ram::new(64),
            slot_images: lookup((0..PIECES).map(rotated)),
            piece_images: lookup((0..PIECES).map(rotated)),
            corner_twists: lookup((0..64_u8).map(|t| (6 + t / 16 - t / 4 % 4 - t % 4) % 3)),
            ..Default::default()
        }
    }
}

impl Logic for LaneLoader {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, reading, pass, handing, handed_view, handed_field);
        clock!(self, clock, views, held, slot_image, piece_image);
        self.is_corner.next = !self.reading.q.val().get_bits::<2>(3).any();

        self.slot.next = self.reading.q.val();
        self.views.read_address.next =
            bit_cast::<6, 5>(self.reading.q.val()).replace_bit(5, self.pass.q.val().get_bit(0));
        self.held.d.next = self.views.read_data.val();
        if !self.pass.q.val().any() {
            self.held.d.next =
                (bit_cast::<7, 2>(self.twist.val()) << 5) | bit_cast::<7, 5>(self.piece.val());
        }

        // Inverting a cube makes slots of pieces, and pieces of slots.
        self.slot_images.address.next = self.reading.q.val();
        self.piece_images.address.next = self.held.q.val().get_bits::<5>(0);
        self.slot_image.d.next = self.slot_images.data.val();
        self.piece_image.d.next = self.piece_images.data.val();
        self.corner_twists.address.next = ((self.piece_image.q.val().get_bits::<6>(1)) & 48)
            | (bit_cast::<6, 2>(self.slot_image.q.val().get_bits::<2>(5)) << 2)
            | bit_cast::<6, 2>(self.held.q.val().get_bits::<2>(5));
        self.next_twist.next = self.held.q.val().get_bits::<2>(5)
            ^ self.slot_image.q.val().get_bits::<2>(5)
            ^ self.piece_image.q.val().get_bits::<2>(5);
        self.next_field.next =
            (self.held.q.val().get_bits::<5>(0) & 7) | (self.held.q.val().get_bits::<5>(1) & 24);
        if self.is_corner.val() {
            self.next_twist.next = self.corner_twists.data.val();
            self.next_field.next = (self.held.q.val().get_bits::<5>(0) & 7)
                | (self.held.q.val().get_bits::<5>(2) & 24);
        }
        self.other_half.next = !self.pass.q.val().get_bit(0);
        self.views.write.next = self.round_ended.val();
        self.views.write_address.next =
            self.piece_image.q.val().get_bits::<6>(0).replace_bit(5, self.other_half.val());
        self.views.write_data.next =
            (self.slot_image.q.val() & 31) | (bit_cast::<7, 2>(self.next_twist.val()) << 5);

        self.finished.next = self.round_ended.val() && (self.state.q.val() == Loading::Last);
        if self.round_ended.val() {
            self.handing.d.next = self.state.q.val() == Loading::Load;
            self.handed_view.d.next = self.pass.q.val();
            self.handed_field.d.next = self.next_field.val();
            match self.state.q.val() {
                Loading::Wait => self.state.d.next = Loading::Load,
                Loading::Load => {
                    self.reading.d.next = self.reading.q.val() + 1;
                    if self.reading.q.val() == 19 {
                        self.reading.d.next = 0.into();
                        self.pass.d.next = self.pass.q.val() + 1;
                        if self.pass.q.val() == 5 {
                            self.state.d.next = Loading::Last;
                        }
                    }
                }
                _ => self.state.d.next = Loading::Idle,
            }
        }
        if self.start.val() {
            self.state.d.next = Loading::Wait;
            self.reading.d.next = 0.into();
            self.pass.d.next = 0.into();
        }
        self.loading.next = self.handing.q.val();
        self.view.next = self.handed_view.q.val();
        self.field.next = self.handed_field.q.val();
    }
}

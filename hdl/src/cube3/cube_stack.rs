//! The cubes along each lane's path, so that going back takes no clock.

use crate::prelude::*;

/// Each lane has 32 levels. Planes 3 and 4 do not change in phase 2, so only the lower 16 levels
/// keep them. The planes are cut up to fill eleven block RAMs.
#[derive(LogicBlock, Default)]
pub struct CubeStack {
    pub clock: Signal<In, Clock>,
    /// A level above a lane.
    pub read_address: Signal<In, Bits<9>>,
    /// A clock later: that cube's [`planes`](super::codes::planes), and its parity.
    pub read_planes: [Signal<Out, Bits<20>>; 5],
    pub read_odd: Signal<Out, Bit>,
    /// Every clock writes a cube.
    pub write_address: Signal<In, Bits<9>>,
    pub write_planes: [Signal<In, Bits<20>>; 5],
    pub write_odd: Signal<In, Bit>,

    /// The first 16 slots of planes 0 to 2, then their last four slots and the parity.
    pieces: Vec<Ram<16, 9>>,
    slice_pieces: Ram<13, 9>,
    /// Likewise for planes 3 and 4.
    twists: Vec<Ram<16, 8>>,
    slice_twists: Ram<8, 8>,
    first_slots: Signal<Local, Bits<16>>,
    four_slots: Signal<Local, Bits<4>>,
    last_slots: Signal<Local, Bits<13>>,
}

impl CubeStack {
    pub fn new() -> Self {
        Self {
            pieces: (0..3).map(|_| Ram::new(512)).collect(),
            slice_pieces: Ram::new(512),
            twists: (0..2).map(|_| Ram::new(256)).collect(),
            slice_twists: Ram::new(256),
            ..Default::default()
        }
    }
}

impl Logic for CubeStack {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, slice_pieces, slice_twists);
        self.slice_pieces.read_address.next = self.read_address.val();
        self.slice_pieces.write.next = true;
        self.slice_pieces.write_address.next = self.write_address.val();
        self.last_slots.next = 0.into();
        for k in 0..3 {
            self.pieces[k].clock.next = self.clock.val();
            self.pieces[k].read_address.next = self.read_address.val();
            self.pieces[k].write.next = true;
            self.pieces[k].write_address.next = self.write_address.val();
            self.pieces[k].write_data.next = self.write_planes[k].val().get_bits::<16>(0);
            self.four_slots.next = self.write_planes[k].val().get_bits::<4>(16);
            self.last_slots.next =
                (self.last_slots.val() >> 4) | (bit_cast::<13, 4>(self.four_slots.val()) << 8);
            self.first_slots.next = self.pieces[k].read_data.val();
            self.four_slots.next = self.slice_pieces.read_data.val().get_bits::<4>(4 * k);
            self.read_planes[k].next = bit_cast::<20, 16>(self.first_slots.val())
                | (bit_cast::<20, 4>(self.four_slots.val()) << 16);
        }
        self.slice_pieces.write_data.next =
            self.last_slots.val().replace_bit(12, self.write_odd.val());
        self.read_odd.next = self.slice_pieces.read_data.val().get_bit(12);

        self.slice_twists.read_address.next = self.read_address.val().get_bits::<8>(0);
        self.slice_twists.write.next = !self.write_address.val().get_bit(8);
        self.slice_twists.write_address.next = self.write_address.val().get_bits::<8>(0);
        self.slice_twists.write_data.next =
            bit_cast::<8, 4>(self.write_planes[3].val().get_bits::<4>(16))
                | (bit_cast::<8, 4>(self.write_planes[4].val().get_bits::<4>(16)) << 4);
        for k in 0..2 {
            self.twists[k].clock.next = self.clock.val();
            self.twists[k].read_address.next = self.read_address.val().get_bits::<8>(0);
            self.twists[k].write.next = !self.write_address.val().get_bit(8);
            self.twists[k].write_address.next = self.write_address.val().get_bits::<8>(0);
            self.twists[k].write_data.next = self.write_planes[3 + k].val().get_bits::<16>(0);
            self.first_slots.next = self.twists[k].read_data.val();
            self.four_slots.next = self.slice_twists.read_data.val().get_bits::<4>(4 * k);
            self.read_planes[3 + k].next = bit_cast::<20, 16>(self.first_slots.val())
                | (bit_cast::<20, 4>(self.four_slots.val()) << 16);
        }
    }
}

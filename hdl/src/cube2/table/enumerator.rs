//! Counts through every state of the cube, for the builder.

use permafrost_puzzles::cube2::MOVABLE;

use super::packed::Packed;
use crate::prelude::*;

/// Two odometers that start at the solved cube. A carry moves one place a clock, so `cube` is
/// steady seven clocks after a step.
#[derive(LogicBlock, Default)]
pub struct Enumerator {
    pub clock: Signal<In, Clock>,
    pub next_twist: Signal<In, Bit>,
    pub next_arrangement: Signal<In, Bit>,
    pub cube: Signal<Out, Packed>,
    /// High for one clock when that odometer has come round to its start.
    pub twists_wrapped: Signal<Out, Bit>,
    pub arrangements_wrapped: Signal<Out, Bit>,

    pieces: [Reg<Bits<3>>; MOVABLE],
    twists: [Reg<Bits<2>>; MOVABLE],
    /// Element `i` rotates the pieces in positions 0 to `i`. Element 0 is the carry out.
    rotating: [Reg<Bit>; MOVABLE],
    /// Element `i` twists position `i` forward and URF back. Element 0 is the carry out.
    twisting: [Reg<Bit>; MOVABLE],
    all_pieces: Signal<Local, Bits<21>>,
    all_twists: Signal<Local, Bits<14>>,
    rotating_beyond: Signal<Local, Bit>,
    homes: Vec<Const<Bits<3>>>,
}

impl Enumerator {
    pub fn new() -> Self {
        Self {
            pieces: std::array::from_fn(|position| Reg::new(position.to_bits())),
            homes: constants(0..MOVABLE),
            ..Default::default()
        }
    }
}

impl Logic for Enumerator {
    #[hdl_gen]
    fn update(&mut self) {
        self.all_pieces.next = 0.into();
        self.all_twists.next = 0.into();
        for i in 0..7 {
            self.pieces[i].clock.next = self.clock.val();
            self.twists[i].clock.next = self.clock.val();
            self.rotating[i].clock.next = self.clock.val();
            self.twisting[i].clock.next = self.clock.val();
            self.pieces[i].d.next = self.pieces[i].q.val();
            self.twists[i].d.next = self.twists[i].q.val();
            for b in 0..3 {
                self.all_pieces.next =
                    self.all_pieces.val().replace_bit(3 * i + b, self.pieces[i].q.val().get_bit(b));
            }
            for b in 0..2 {
                self.all_twists.next =
                    self.all_twists.val().replace_bit(2 * i + b, self.twists[i].q.val().get_bit(b));
            }
        }
        self.cube.next.pieces = self.all_pieces.val();
        self.cube.next.twists = self.all_twists.val();

        // Langdon's method: rotate all the pieces, and one fewer whenever the last is back in its
        // place.
        self.rotating[6].d.next = self.next_arrangement.val();
        self.rotating_beyond.next = false;
        for k in 0..6 {
            self.rotating_beyond.next = self.rotating_beyond.val() || self.rotating[6 - k].q.val();
            if self.rotating_beyond.val() {
                self.pieces[5 - k].d.next = self.pieces[6 - k].q.val();
            }
            if self.rotating[6 - k].q.val() {
                self.pieces[6 - k].d.next = self.pieces[0].q.val();
            }
            self.rotating[5 - k].d.next =
                self.rotating[6 - k].q.val() && (self.pieces[0].q.val() == self.homes[6 - k].val());
        }
        self.arrangements_wrapped.next = self.rotating[0].q.val();

        self.twisting[6].d.next = self.next_twist.val();
        for i in 1..7 {
            self.twisting[i - 1].d.next = self.twisting[i].q.val() && (self.twists[i].q.val() == 2);
            if self.twisting[i].q.val() {
                match self.twists[i].q.val().index() {
                    0 => self.twists[i].d.next = 1.into(),
                    1 => self.twists[i].d.next = 2.into(),
                    _ => self.twists[i].d.next = 0.into(),
                }
                match self.twists[0].q.val().index() {
                    0 => self.twists[0].d.next = 2.into(),
                    1 => self.twists[0].d.next = 0.into(),
                    _ => self.twists[0].d.next = 1.into(),
                }
            }
        }
        self.twists_wrapped.next = self.twisting[0].q.val();
    }
}

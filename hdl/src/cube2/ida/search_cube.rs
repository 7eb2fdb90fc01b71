//! The search's own copy of the cube.

use permafrost_puzzles::cube2::patterns::{sides, tilt_corner};
use permafrost_puzzles::cube2::{CORNERS, Corner, MOVABLE};

use crate::prelude::*;

/// Seven corners that can make two moves: U', and a tilt that brings the next face to the top.
///
/// Those two reach every turn and every axis, at one two-way multiplexer for each flip-flop.
/// Loading is almost free, because U' already shifts the upper corners towards URF.
/// At most one of `push`, `turn` and `tilt` may be high.
#[derive(LogicBlock, Default)]
pub struct SearchCube {
    pub clock: Signal<In, Clock>,
    /// Shifts in `corner`, as [`SearchPort`](crate::cube2::search::SearchPort) codes it.
    pub push: Signal<In, Bit>,
    pub corner: Signal<In, Bits<5>>,
    pub turn: Signal<In, Bit>,
    pub tilt: Signal<In, Bit>,

    /// The [`sides`] of the piece at each position, URF lowest.
    pub pieces: Signal<Out, Bits<21>>,
    pub twists: Signal<Out, Bits<14>>,
    /// It lags by a clock.
    pub solved: Signal<Out, Bit>,

    piece_at: [Reg<Bits<3>>; MOVABLE],
    twist_at: [Reg<Bits<2>>; MOVABLE],
    was_solved: Reg<Bit>,
    piece: Signal<Local, Bits<3>>,
    twist: Signal<Local, Bits<2>>,
    sides_of: Lookup<3, 3>,
    /// For each position, where a tilt fetches its piece and its twist.
    piece_sources: Vec<Const<Bits<5>>>,
    twist_sources: Vec<Const<Bits<5>>>,
    /// For each position, the new twist, from the parity of the piece's sides over its old twist.
    retwist: Vec<Lookup<2, 3>>,
    homes: Vec<Const<Bits<3>>>,
}

/// The position that a tilt brings to `destination`.
fn source(destination: usize) -> usize {
    let arrives = |&from: &usize| tilt_corner(from, Corner { piece: 0, twist: 0 }).0 == destination;
    (0..MOVABLE).find(arrives).expect("a tilt fills every position")
}

fn retwist(destination: usize) -> Lookup<2, 3> {
    lookup((0..8).map(|address: u8| {
        // URF has none of the three sides, and its neighbour UFL has one.
        let (piece, twist) = (address >> 2, (address & 3).min(2));
        tilt_corner(source(destination), Corner { piece, twist }).1.twist
    }))
}

impl SearchCube {
    pub fn new() -> Self {
        Self {
            sides_of: lookup((0..CORNERS as u8).map(sides)),
            piece_sources: constants((0..MOVABLE).map(|position| 3 * source(position))),
            twist_sources: constants((0..MOVABLE).map(|position| 2 * source(position))),
            retwist: (0..MOVABLE).map(retwist).collect(),
            homes: constants((0..MOVABLE as u8).map(sides)),
            ..Default::default()
        }
    }
}

impl Logic for SearchCube {
    #[hdl_gen]
    fn update(&mut self) {
        self.pieces.next = 0.into();
        self.twists.next = 0.into();
        for i in 0..7 {
            self.piece_at[i].clock.next = self.clock.val();
            self.twist_at[i].clock.next = self.clock.val();
            self.piece_at[i].d.next = self.piece_at[i].q.val();
            self.twist_at[i].d.next = self.twist_at[i].q.val();
            self.piece.next = self.piece_at[6 - i].q.val();
            self.twist.next = self.twist_at[6 - i].q.val();
            self.pieces.next = (self.pieces.val() << 3) | bit_cast::<21, 3>(self.piece.val());
            self.twists.next = (self.twists.val() << 2) | bit_cast::<14, 2>(self.twist.val());
        }

        self.sides_of.address.next = bit_cast::<3, 5>(self.corner.val());
        if self.push.val() || self.turn.val() {
            for i in 0..4 {
                self.piece_at[i].d.next = self.piece_at[i + 1].q.val();
                self.twist_at[i].d.next = self.twist_at[i + 1].q.val();
            }
            if self.turn.val() {
                self.piece_at[3].d.next = self.piece_at[0].q.val();
                self.twist_at[3].d.next = self.twist_at[0].q.val();
            }
        }
        if self.push.val() {
            for i in 4..6 {
                self.piece_at[i].d.next = self.piece_at[i + 1].q.val();
                self.twist_at[i].d.next = self.twist_at[i + 1].q.val();
            }
            self.piece_at[6].d.next = self.sides_of.data.val();
            self.twist_at[6].d.next = self.corner.val().get_bits::<2>(3);
        }

        for i in 0..7 {
            self.piece.next = self.pieces.val().get_bits::<3>(self.piece_sources[i].val().index());
            self.twist.next = self.twists.val().get_bits::<2>(self.twist_sources[i].val().index());
            self.retwist[i].address.next =
                bit_cast::<3, 2>(self.twist.val()).replace_bit(2, self.piece.val().xor());
            if self.tilt.val() {
                self.piece_at[i].d.next = (self.piece.val() >> 1) | (self.piece.val() << 2);
                self.twist_at[i].d.next = self.retwist[i].data.val();
            }
        }

        // When six corners are home, so is the seventh.
        self.was_solved.clock.next = self.clock.val();
        self.was_solved.d.next = true;
        for i in 0..6 {
            if (self.piece_at[i].q.val() != self.homes[i].val()) || self.twist_at[i].q.val().any() {
                self.was_solved.d.next = false;
            }
        }
        self.solved.next = self.was_solved.q.val();
    }
}

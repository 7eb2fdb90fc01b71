//! A cube in a register that can make a quarter turn each clock.

use permafrost_puzzles::cube2::{Corner, Cube, Turn};

use super::packed::Packed;
use crate::prelude::*;

/// The value of [`Order::face`] that turns nothing.
pub const NO_FACE: u8 = 3;

/// What a [`Turner`] does on one clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Order {
    /// 0 for U, 1 for R, 2 for F, or [`NO_FACE`].
    pub face: Bits<2>,
    /// Start from `base`, not from the cube held.
    pub restart: Bit,
}

/// Visits a cube's neighbours by repeated quarter turns, which takes a third of the multiplexers
/// that choosing among nine turns would.
#[derive(LogicBlock, Default)]
pub struct Turner {
    pub clock: Signal<In, Clock>,
    pub enable: Signal<In, Bit>,
    pub order: Signal<In, Order>,
    pub base: Signal<In, Packed>,
    pub cube: Signal<Out, Packed>,

    held: Reg<Packed>,
    pieces: Signal<Local, Bits<21>>,
    twists: Signal<Local, Bits<14>>,
    piece: Signal<Local, Bits<3>>,
    twist: Signal<Local, Bits<2>>,
    new_pieces: Signal<Local, Bits<21>>,
    new_twists: Signal<Local, Bits<14>>,
    faces: Vec<Const<Bits<2>>>,
    /// For each face and position: the offsets of the piece and the twist that move there.
    piece_sources: Vec<Const<Bits<5>>>,
    twist_sources: Vec<Const<Bits<4>>>,
    /// For each face, position and bit of the new twist: its truth table over the old twist.
    twist_tables: Vec<Const<Bits<4>>>,
}

impl Turner {
    pub fn new() -> Self {
        let quarter_turns = Turn::ALL.into_iter().filter(|turn| turn.quarters() == 1);
        let steps: Vec<Corner> =
            quarter_turns.flat_map(|turn| *Cube::SOLVED.turned(turn).corners()).collect();
        let truth_table = |added: u8, bit: u8| -> u8 {
            let new_twist = |old| if added == 0 { old } else { (old + added) % 3 };
            (0..4).map(|old| (new_twist(old) >> bit & 1) << old).sum()
        };
        let tables = steps.iter().flat_map(|s| [0, 1].map(|bit| truth_table(s.twist, bit)));
        Self {
            faces: constants(0..NO_FACE),
            piece_sources: constants(steps.iter().map(|step| 3 * step.piece)),
            twist_sources: constants(steps.iter().map(|step| 2 * step.piece)),
            twist_tables: constants(tables),
            ..Default::default()
        }
    }
}

impl Logic for Turner {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, held);
        self.cube.next = self.held.q.val();
        self.pieces.next = self.held.q.val().pieces;
        self.twists.next = self.held.q.val().twists;
        if self.order.val().restart {
            self.pieces.next = self.base.val().pieces;
            self.twists.next = self.base.val().twists;
        }

        self.piece.next = 0.into();
        self.twist.next = 0.into();
        self.new_pieces.next = self.pieces.val();
        self.new_twists.next = self.twists.val();
        for face in 0..3 {
            if self.order.val().face == self.faces[face].val() {
                for i in 0..7 {
                    self.piece.next = self
                        .pieces
                        .val()
                        .get_bits::<3>(self.piece_sources[7 * face + i].val().index());
                    self.twist.next = self
                        .twists
                        .val()
                        .get_bits::<2>(self.twist_sources[7 * face + i].val().index());
                    for b in 0..3 {
                        self.new_pieces.next = self
                            .new_pieces
                            .val()
                            .replace_bit(3 * i + b, self.piece.val().get_bit(b));
                    }
                    for b in 0..2 {
                        self.new_twists.next = self.new_twists.val().replace_bit(
                            2 * i + b,
                            self.twist_tables[14 * face + 2 * i + b]
                                .val()
                                .get_bit(self.twist.val().index()),
                        );
                    }
                }
            }
        }
        if self.enable.val() {
            self.held.d.next.pieces = self.new_pieces.val();
            self.held.d.next.twists = self.new_twists.val();
        }
    }
}

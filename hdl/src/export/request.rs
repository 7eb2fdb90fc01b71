//! The payload of a core's request to its engine.

use permafrost_puzzles::cube3::reference::LONGEST;

use super::{CorePuzzle, converter::Converter};
use crate::prelude::*;
use crate::protocol::{compiled, cube2, cube3};

/// Holds a state and the limits of its search, and offers them byte by byte as the link would.
#[derive(LogicBlock, Default)]
pub struct Request {
    pub clock: Signal<In, Clock>,
    /// Takes the next three.
    pub load: Signal<In, Bit>,
    pub state: Bus<In>,
    pub max_length: Signal<In, Bits<8>>,
    pub max_nodes: Signal<In, Bits<32>>,

    // As in `EnginePort`, but `take` comes only with `valid`
    pub length: Signal<Out, Bits<8>>,
    pub data: Signal<Out, Bits<8>>,
    pub valid: Signal<Out, Bit>,
    pub done: Signal<Out, Bit>,
    pub take: Signal<In, Bit>,

    /// A compiled engine needs none.
    converter: Vec<Converter>,
    payload: BusReg,
    left: Reg<Bits<8>>,
    /// Counts down after a take. An engine may still read the byte in the first of these clocks.
    gap: Reg<Bits<2>>,
    converted: Bus<Local>,
    limits: Bus<Local>,
    capped: Signal<Local, Bits<8>>,
    /// The payload begins with `max_length` under each of these caps, the last first.
    length_caps: Vec<Const<Bits<8>>>,
    limit_bits: Const<Bits<6>>,
    payload_bytes: Const<Bits<8>>,
}

impl Request {
    pub fn new(puzzle: &CorePuzzle) -> Self {
        let (converter, length_caps, limit_bytes, state_bytes) = match puzzle {
            CorePuzzle::Cube2 => {
                (Some(Converter::of_stickers()), vec![], 0, cube2::MOVABLE_STICKERS)
            }
            CorePuzzle::Cube3 { machine, enough } => (
                Some(Converter::between(machine, &crate::cube3::packing())),
                vec![LONGEST, *enough],
                cube3::TERMS_BYTES,
                cube3::CUBE_BYTES,
            ),
            // No search is this deep, so the cap changes nothing.
            CorePuzzle::Compiled(engine) => {
                (None, vec![u8::MAX - 1], compiled::LIMIT_BYTES, engine.space().packing().bytes())
            }
        };
        Self {
            state: Bus::new(puzzle.state_bits()),
            converter: Vec::from_iter(converter),
            payload: BusReg::new(8 * (limit_bytes + state_bytes)),
            converted: Bus::new(8 * state_bytes),
            limits: Bus::new(8 * limit_bytes.max(1)),
            length_caps: constants(length_caps),
            limit_bits: constant(8 * limit_bytes),
            payload_bytes: constant(limit_bytes + state_bytes),
            ..Default::default()
        }
    }
}

impl Logic for Request {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, payload, left, gap);
        self.converted.next = self.state.val();
        for i in 0..self.converter.len() {
            self.converter[i].state.next = self.state.val();
            self.converted.next = self.converter[i].converted.val();
        }
        self.limits.next = 0.into();
        if self.limit_bits.val().any() {
            self.limits.next = self.max_nodes.val().index().into();
        }
        self.capped.next = 0.into();
        for i in 0..self.length_caps.len() {
            self.capped.next = self.max_length.val();
            if self.max_length.val() > self.length_caps[i].val() {
                self.capped.next = self.length_caps[i].val();
            }
            self.limits.next = (self.limits.val() << 8) | self.capped.val().index();
        }

        self.gap.d.next = self.gap.q.val() >> 1;
        if self.load.val() {
            self.payload.d.next =
                (self.converted.val() << self.limit_bits.val().index()) | self.limits.val();
            self.left.d.next = self.payload_bytes.val();
            self.gap.d.next = 0.into();
        } else if self.take.val() {
            self.gap.d.next = 2.into();
        } else if self.gap.q.val().get_bit(0) {
            self.payload.d.next = self.payload.q.val() >> 8;
            self.left.d.next = self.left.q.val() - 1;
        }

        self.length.next = self.left.q.val();
        self.data.next = self.payload.q.val().get_bits::<8>(0);
        self.valid.next = self.left.q.val().any() && !self.gap.q.val().any();
        self.done.next = !self.left.q.val().any();
    }
}

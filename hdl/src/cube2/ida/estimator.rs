//! The pattern tables in block RAM, and the logic that addresses them.

use permafrost_puzzles::cube2::patterns::{
    KEYS, MARKED_PIECE, PLACES, Patterns, layers_code, sides, twist_pair_code,
};

use crate::prelude::*;

/// A lower bound on a cube's distance, with a latency of two clocks. It takes a new cube each
/// clock.
#[derive(LogicBlock, Default)]
pub struct Estimator {
    pub clock: Signal<In, Clock>,
    /// See [`SearchCube`](super::search_cube::SearchCube).
    pub pieces: Signal<In, Bits<21>>,
    pub twists: Signal<In, Bits<14>>,
    /// An index into [`BOUNDS`](permafrost_puzzles::cube2::patterns::BOUNDS).
    pub level: Signal<Out, Bits<2>>,

    /// The coarse table, low bit first.
    planes: [Plane; 2],
    /// The finer table, on a chip that has room for it.
    finer: Vec<Finer>,
    estimate: Reg<Bits<2>>,
    entries: Signal<Local, Bits<2>>,
    layers: Signal<Local, Bits<7>>,
    code: Signal<Local, Bits<3>>,
    key: Signal<Local, Bits<14>>,
    layers_code: Lookup<2, 4>,
    twist_codes: [Lookup<3, 4>; 3],
}

impl Estimator {
    /// An estimator of 8 block RAMs, or with the finer table 20.
    pub fn new(with_finer_table: bool) -> Self {
        let patterns = Patterns::get();
        let twist_code = |twists: u8| twist_pair_code(twists & 3, twists >> 2);
        Self {
            planes: [0, 1].map(|bit| Plane::new(|key| patterns.level(key) >> bit & 1 == 1)),
            finer: with_finer_table.then(Finer::new).into_iter().collect(),
            layers_code: lookup((0..16).map(layers_code)),
            twist_codes: std::array::from_fn(|_| lookup((0..16).map(twist_code))),
            ..Default::default()
        }
    }
}

impl Logic for Estimator {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, estimate);
        self.layers.next = 0.into();
        for i in 0..7 {
            self.layers.next = self.layers.val().replace_bit(i, self.pieces.val().get_bit(3 * i));
        }
        self.layers_code.address.next = bit_cast::<4, 7>(self.layers.val());
        self.key.next = ((bit_cast::<14, 7>(self.layers.val()) >> 4) << 2)
            | bit_cast::<14, 2>(self.layers_code.data.val());
        for i in 0..3 {
            self.twist_codes[i].address.next = self.twists.val().get_bits::<4>(4 * i);
            self.code.next = self.twist_codes[i].data.val();
            self.key.next = (self.key.val() << 3) | bit_cast::<14, 3>(self.code.val());
        }

        self.entries.next = 0.into();
        for i in 0..2 {
            self.planes[i].clock.next = self.clock.val();
            self.planes[i].key.next = self.key.val();
            self.entries.next = self.entries.val().replace_bit(i, self.planes[i].entry.val());
        }
        self.estimate.d.next = self.entries.val();
        self.level.next = self.estimate.q.val();
        for i in 0..self.finer.len() {
            self.finer[i].clock.next = self.clock.val();
            self.finer[i].key.next = self.key.val();
            self.finer[i].pieces.next = self.pieces.val();
            if self.finer[i].far.val() {
                self.level.next = 3.into();
            }
        }
    }
}

/// The finer table. It raises the estimate to the highest bound, by the marked piece's position,
/// with a latency of two clocks.
#[derive(LogicBlock, Default)]
struct Finer {
    pub clock: Signal<In, Clock>,
    pub key: Signal<In, Bits<14>>,
    pub pieces: Signal<In, Bits<21>>,
    pub far: Signal<Out, Bit>,

    planes: [Plane; PLACES],
    /// One-hot. It picks among planes that are all read at once, so it adds no latency.
    place: Reg<Bits<3>>,
    picked: Reg<Bits<3>>,
    counted: Signal<Local, Bits<3>>,
    entries: Signal<Local, Bits<3>>,
    piece: Signal<Local, Bits<3>>,
    marked: Const<Bits<3>>,
}

impl Finer {
    fn new() -> Self {
        let plane = |place| Plane::new(|key| Patterns::get().is_far(key, place));
        Self {
            planes: std::array::from_fn(plane),
            marked: constant(sides(MARKED_PIECE)),
            ..Default::default()
        }
    }
}

impl Logic for Finer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, place, picked);
        self.counted.next = 0.into();
        for i in 0..7 {
            self.piece.next = self.pieces.val().get_bits::<3>(18 - 3 * i);
            if self.piece.val() == self.marked.val() {
                self.counted.next = 1.into();
            } else if self.piece.val().get_bit(0) {
                self.counted.next = self.counted.val() << 1;
            }
        }
        self.place.d.next = self.counted.val();

        self.entries.next = 0.into();
        for i in 0..3 {
            self.planes[i].clock.next = self.clock.val();
            self.planes[i].key.next = self.key.val();
            self.entries.next = self.entries.val().replace_bit(i, self.planes[i].entry.val());
        }
        self.picked.d.next = self.entries.val() & self.place.q.val();
        self.far.next = self.picked.q.val().any();
    }
}

/// A bit for each key, read in one clock from four block RAMs.
#[derive(LogicBlock, Default)]
struct Plane {
    pub clock: Signal<In, Clock>,
    pub key: Signal<In, Bits<14>>,
    pub entry: Signal<Out, Bit>,

    rom: Rom<8, 11>,
    lane: Reg<Bits<3>>,
}

impl Plane {
    fn new(entry: impl Fn(usize) -> bool) -> Self {
        let word = |first| (0..8).map(|lane| u8::from(entry(first + lane)) << lane).sum::<u8>();
        Self { rom: Rom::new((0..KEYS).step_by(8).map(word)), ..Default::default() }
    }
}

impl Logic for Plane {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, rom, lane);
        self.rom.address.next = self.key.val().get_bits::<11>(3);
        self.lane.d.next = bit_cast::<3, 14>(self.key.val());
        self.entry.next = self.rom.data.val().get_bit(self.lane.q.val().index());
    }
}

//! Finds a cube's entries in the two tables of phase 1.

use permafrost_puzzles::cube3::reference::index::{SPILLS, slice_classes, symmetry_steps};
use permafrost_puzzles::cube3::{Cubie, Symmetry};

use super::fold::Fold;
use crate::prelude::*;

/// The bits of a cube that phase 1 looks at: two for each twist, then one for each flip.
const ORIENTATION_BITS: usize = 28;

/// For each of those bits, the one that `symmetry` brings there.
fn sources(symmetry: &Symmetry) -> [usize; ORIENTATION_BITS] {
    let marked = |bit: usize| {
        let mut cube = Cubie::SOLVED;
        match bit.checked_sub(16) {
            None => cube.twists[bit / 2] = 1 << (bit % 2),
            Some(edge) => cube.flips[edge] = 1,
        }
        cube
    };
    std::array::from_fn(|to| {
        let leads_there = |&from: &usize| symmetry.cube(&marked(from)) == marked(to);
        (0..ORIENTATION_BITS).find(leads_there).expect("the symmetry keeps U and D")
    })
}

/// Looks up the symmetry that takes the slice to its class, applies it in four steps that are each
/// only wiring and a multiplexer, and folds the twists together.
#[derive(LogicBlock, Default)]
pub struct FirstIndex {
    pub clock: Signal<In, Clock>,
    /// The cube's planes 3 and 4.
    pub low_plane: Signal<In, Bits<20>>,
    pub high_plane: Signal<In, Bits<20>>,
    /// The indices, four clocks later.
    pub twist: Signal<Out, Bits<17>>,
    pub flip: Signal<Out, Bits<17>>,

    /// A class, above four bits that choose the steps.
    classes: Rom<10, 11>,
    arrived: Reg<Bits<28>>,
    slice: Reg<Bits<12>>,
    halfway: Reg<Bits<28>>,
    entry: Reg<Bits<10>>,
    seen: Reg<Bits<28>>,
    class_number: Reg<Bits<6>>,
    three_twists: Fold,
    five_twists: Fold,
    with_class: Fold,
    twist_index: Reg<Bits<17>>,
    flip_index: Reg<Bits<17>>,

    earlier: Signal<Local, Bits<28>>,
    after: Signal<Local, Bits<28>>,
    strays: Signal<Local, Bits<12>>,
    steps: Signal<Local, Bits<4>>,
    views: [Signal<Local, Bits<28>>; 4],
    sources: Vec<Const<Bits<5>>>,
}

impl FirstIndex {
    pub fn new() -> Self {
        let entries =
            slice_classes().iter().map(|slice| slice.map_or(0, |s| s.class << 4 | s.steps));
        Self {
            classes: Rom::new(entries),
            three_twists: Fold::new(SPILLS[0]),
            five_twists: Fold::new(SPILLS[1]),
            with_class: Fold::new(SPILLS[2]),
            sources: constants(symmetry_steps().iter().flat_map(sources)),
            ..Default::default()
        }
    }
}

impl Logic for FirstIndex {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, classes, arrived, slice, halfway, entry, seen, class_number);
        clock!(self, clock, twist_index, flip_index);

        self.classes.address.next = self.low_plane.val().get_bits::<11>(8);
        self.slice.d.next = self.low_plane.val().get_bits::<12>(8);
        self.after.next = bit_cast::<28, 20>(self.high_plane.val()) << 8;
        for k in 0..8 {
            self.after.next = self.after.val().replace_bit(2 * k, self.low_plane.val().get_bit(k));
            self.after.next =
                self.after.val().replace_bit(2 * k + 1, self.high_plane.val().get_bit(k));
        }
        self.arrived.d.next = self.after.val();

        // The first step is a quarter turn about U. It flips an edge that is in the slice and does
        // not belong there, or the other way round.
        self.strays.next = self.slice.q.val() ^ 3840;
        self.steps.next = (self.entry.q.val().get_bits::<4>(0) & 12)
            | (self.classes.data.val().get_bits::<4>(0) & 3);
        self.views[0].next = self.arrived.q.val();
        if self.steps.val().get_bit(0) {
            self.views[0].next =
                self.arrived.q.val() ^ (bit_cast::<28, 12>(self.strays.val()) << 16);
        }
        self.views[2].next = self.halfway.q.val();
        for stage in 0..2 {
            self.after.next = self.views[2 * stage].val();
            for step in 0..2 {
                self.earlier.next = self.after.val();
                if self.steps.val().get_bit(2 * stage + step) {
                    for k in 0..28 {
                        self.after.next = self.after.val().replace_bit(
                            k,
                            self.earlier
                                .val()
                                .get_bit(self.sources[56 * stage + 28 * step + k].val().index()),
                        );
                    }
                }
            }
            self.views[2 * stage + 1].next = self.after.val();
        }
        self.halfway.d.next = self.views[1].val();
        self.entry.d.next = self.classes.data.val();
        self.seen.d.next = self.views[3].val();
        self.class_number.d.next = self.entry.q.val().get_bits::<6>(4);

        self.three_twists.value.next = self.seen.q.val().get_bits::<14>(0) & 3;
        self.three_twists.trits.next = self.seen.q.val().get_bits::<4>(2);
        self.five_twists.value.next = self.three_twists.folded.val();
        self.five_twists.trits.next = self.seen.q.val().get_bits::<4>(6);
        self.with_class.value.next = bit_cast::<14, 6>(self.class_number.q.val());
        self.with_class.trits.next = self.seen.q.val().get_bits::<4>(10);
        self.twist_index.d.next = (bit_cast::<17, 14>(self.with_class.folded.val()) << 8)
            | bit_cast::<17, 14>(self.five_twists.folded.val());
        self.flip_index.d.next = (bit_cast::<17, 6>(self.class_number.q.val()) << 11)
            | bit_cast::<17, 11>(self.seen.q.val().get_bits::<11>(16));

        self.twist.next = self.twist_index.q.val();
        self.flip.next = self.flip_index.q.val();
    }
}

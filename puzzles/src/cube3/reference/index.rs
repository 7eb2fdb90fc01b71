//! Where a cube's entries are in the four tables. Each index has 17 bits, and takes the gateware
//! no multiplier and no ranking of a permutation.

use std::{array, sync::LazyLock};

use itertools::Itertools;

use crate::cube3::{Cubie, Symmetry};

/// The tables, in the order of their banks: twist and flip for phase 1, then corners and edges.
pub const INDICES: [fn(&Cubie) -> usize; 4] = [twist, flip, corners, edges];

/// The entries of a bank.
pub const ENTRIES: usize = 1 << 17;

/// Each bank's filter takes its last entries: two to the power of this.
pub const FILTER_BITS: [usize; 4] = [14, 15, 13, 15];

/// How far each filter's hash rotates the second index to the left.
pub const FILTER_ROTATIONS: [usize; 4] = [11, 5, 9, 4];

/// The entry of a bank's filter for a cube with these indices in the other phase's two tables. In
/// phase 2 a filter's entry holds two cubes' bits, and the second value says which.
pub fn filter_place(bank: usize, [first, second]: [usize; 2]) -> (usize, usize) {
    let hash = first ^ (second << FILTER_ROTATIONS[bank] | second >> (17 - FILTER_ROTATIONS[bank]));
    let size = 1 << FILTER_BITS[bank];
    (ENTRIES - size + hash % size, hash / size % 2)
}

/// Ways to choose the slots of U's four pieces among eight, counting a complement as the same.
pub const SPLITS: usize = 35;

/// Where [`fold`] puts its ninth value, for a trit, three trits, a slice class and two splits.
pub const SPILLS: [usize; 4] = [24, 224, 384, 10_240];

/// Joins `value` and two trits with one multiplexer: eight of their nine values become three low
/// bits, and the ninth goes to `spill`, above all the others.
pub fn fold(value: usize, low: u8, high: u8, spill: usize) -> usize {
    match usize::from(low + 3 * high) {
        8 => spill | value,
        pair => value << 3 | pair,
    }
}

/// Taking or leaving each of these, in this order, makes the 16 symmetries of phase 1.
pub fn symmetry_steps() -> [Symmetry; 4] {
    [2, 4, 8, 1].map(|number| Symmetry::upright()[number])
}

/// One of the 45 ways in which the slice's edges can lie, and how to see a cube in that way.
#[derive(Clone, Copy, Debug)]
pub struct SliceClass {
    /// Its number.
    pub class: usize,
    /// A bit for each of the [`symmetry_steps`] that is taken.
    pub steps: usize,
    symmetry: Symmetry,
}

/// A bit for each slot that holds an edge of the slice. The twelfth follows from the others.
fn slice_slots(cube: &Cubie) -> usize {
    cube.edges[..11].iter().rev().fold(0, |slots, &edge| slots << 1 | usize::from(edge >> 3))
}

/// For each value of the first eleven slots' bits, the class, if a cube can have them.
pub fn slice_classes() -> &'static [Option<SliceClass>] {
    static CLASSES: LazyLock<Vec<Option<SliceClass>>> = LazyLock::new(|| {
        let symmetries: [Symmetry; 16] = array::from_fn(|steps| {
            let taken = (0..4).filter(|step| steps >> step & 1 == 1);
            taken.fold(Symmetry::upright()[0], |all, step| all.then(&symmetry_steps()[step]))
        });
        let (mut classes, mut least_slices) = (vec![None; 1 << 11], Vec::new());
        for cube in (0..Cubie::SLICES).map(Cubie::with_slice) {
            let seen = (0..16).map(|steps| (symmetries[steps].cube(&cube).slice(), steps));
            let (least, steps) = seen.min().expect("there are symmetries");
            least_slices.extend((least == cube.slice()).then_some(least));
            let class = least_slices.partition_point(|&other| other < least);
            classes[slice_slots(&cube)] =
                Some(SliceClass { class, steps, symmetry: symmetries[steps] });
        }
        classes
    });
    &CLASSES
}

pub(super) fn slice_class(cube: &Cubie) -> &'static SliceClass {
    slice_classes()[slice_slots(cube)].as_ref().expect("four edges belong in the slice")
}

fn twist(cube: &Cubie) -> usize {
    let slice = slice_class(cube);
    let t = slice.symmetry.cube(cube).twists;
    let five = fold(fold(t[0].into(), t[1], t[2], SPILLS[0]), t[3], t[4], SPILLS[1]);
    fold(slice.class, t[5], t[6], SPILLS[2]) << 8 | five
}

fn flip(cube: &Cubie) -> usize {
    let slice = slice_class(cube);
    slice.class << 11 | slice.symmetry.cube(cube).flip()
}

/// Which of six cyclic orders four pieces are in, as a trit and a bit. Their numbers count
/// modulo four, so the third follows from the others.
pub fn cyclic_order(first: u8, second: u8, last: u8) -> (u8, usize) {
    let from_first = |piece: u8| piece.wrapping_sub(first) % 4;
    let third = first ^ second ^ last;
    (from_first(second) % 3, usize::from(from_first(third) > from_first(last)))
}

/// The number of the split that has D's pieces in these slots, or in the others.
pub fn split(slots: u8) -> usize {
    static NUMBERS: LazyLock<[usize; 256]> = LazyLock::new(|| {
        let splits = (0..128_usize).filter(|slots| slots.count_ones() == 4).collect_vec();
        let number = |slots: usize| splits.binary_search(&slots.min(255 - slots)).unwrap_or(0);
        array::from_fn(number)
    });
    NUMBERS[usize::from(slots)]
}

/// How the eight corners, or the eight edges of U and D, lie.
struct Layers {
    /// A bit for each slot that holds a piece of D.
    slots: u8,
    /// The cyclic orders of U's pieces and of D's.
    trits: [u8; 2],
    bits: usize,
}

impl Layers {
    fn of(pieces: &[u8]) -> Layers {
        let (mut slots, mut layers, mut counts) = (0, [[0; 4]; 2], [0; 2]);
        for (slot, &piece) in pieces[..8].iter().enumerate() {
            let layer = usize::from(piece / 4);
            slots |= (piece / 4) << slot;
            layers[layer][counts[layer]] = piece;
            counts[layer] += 1;
        }
        let [up, down] = layers.map(|[first, second, _, last]| cyclic_order(first, second, last));
        Layers { slots, trits: [up.0, down.0], bits: down.1 << 1 | up.1 }
    }

    /// What [`split`] leaves out.
    fn side(&self) -> usize {
        usize::from(self.slots >> 7)
    }
}

fn corners(cube: &Cubie) -> usize {
    let layers = Layers::of(&cube.corners);
    let (trit, bit) = cyclic_order(cube.edges[8], cube.edges[9], cube.edges[11]);
    let trits = fold(trit.into(), layers.trits[0], layers.trits[1], SPILLS[0]);
    let slice = usize::from(cube.edges[8] % 4) << 1 | bit;
    let bits = usize::from(cube.is_odd()) << 6 | slice << 3 | layers.side() << 2 | layers.bits;
    (27 * split(layers.slots) + trits) << 7 | bits
}

fn edges(cube: &Cubie) -> usize {
    let layers = Layers::of(&cube.edges);
    let splits = SPLITS * split(layers.slots) + split(Layers::of(&cube.corners).slots);
    fold(splits, layers.trits[0], layers.trits[1], SPILLS[3]) << 3
        | layers.side() << 2
        | layers.bits
}

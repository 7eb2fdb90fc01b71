//! Stages 1 to 4 of a probe: from an arrangement of pieces to its symmetry class.

use permafrost_puzzles::cube2::table::{self, Class};

use crate::prelude::*;

/// The pairs of positions that are compared, in the order of their result bits.
const PAIRS: [(u8, u8); 10] =
    [(2, 3), (2, 4), (2, 5), (2, 6), (4, 5), (4, 6), (3, 4), (3, 5), (3, 6), (5, 6)];

/// Ranks the arrangement, and looks the rank up in block RAM.
///
/// With `dN` the number of smaller pieces after position N, the rank is
/// `8 (90 d0 + 15 d1 + 3 d2 + d4) + 2 d3 + d5`. Unlike the lexicographic rank, it needs one adder.
#[derive(LogicBlock, Default)]
pub struct Classifier {
    pub clock: Signal<In, Clock>,
    pub pieces: Signal<In, Bits<21>>,
    /// See [`Class`].
    pub column: Signal<Out, Bits<7>>,
    pub symmetry: Signal<Out, Bits<3>>,
    /// The byte of the word in the lowest bit, and the digit of that byte above it.
    pub place: Signal<Out, Bits<4>>,

    leading: Reg<Bits<10>>,
    descents: Reg<Bits<10>>,
    rank_high: Reg<Bits<10>>,
    rank_low: Reg<Bits<3>>,
    classes: Rom<14, 13>,
    class_word: Reg<Bits<14>>,
    left: Signal<Local, Bits<3>>,
    differing: Signal<Local, Bits<3>>,
    descent: Signal<Local, Bit>,
    all_descents: Signal<Local, Bits<10>>,
    leading_term: Lookup<10, 6>,
    middle_term: Lookup<4, 6>,
    low_term: Lookup<3, 4>,
    lefts: Vec<Const<Bits<5>>>,
    rights: Vec<Const<Bits<5>>>,
}

/// The lexicographic rank of the arrangement that has this rank here.
fn lexicographic(rank: usize) -> usize {
    let (high, low) = (rank / 8, rank % 8);
    let (d0_d1_d2, d3, d4, d5) = (high / 3, low / 2, high % 3, low % 2);
    24 * d0_d1_d2 + 6 * d3 + 2 * d4 + d5
}

fn rom_word(class: &Class) -> usize {
    class.column | class.symmetry << 7 | class.byte << 10 | class.digit << 11
}

impl Classifier {
    pub fn new() -> Self {
        let classes = table::classes();
        let leading_term = |pieces: u32| {
            let (first, second) = (pieces & 7, pieces >> 3);
            90 * first + 15 * (second - u32::from(first < second))
        };
        let count = u32::count_ones;
        Self {
            classes: Rom::new(
                (0..classes.len()).map(|rank| rom_word(&classes[lexicographic(rank)])),
            ),
            leading_term: lookup((0..64).map(leading_term)),
            middle_term: lookup((0..64).map(|bits| 3 * count(bits & 15) + count(bits >> 4))),
            low_term: lookup((0..16).map(|bits| 2 * count(bits & 7) + count(bits >> 3))),
            lefts: constants(PAIRS.map(|(left, _)| 3 * left)),
            rights: constants(PAIRS.map(|(_, right)| 3 * right)),
            ..Default::default()
        }
    }
}

impl Logic for Classifier {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, leading, descents, rank_high, rank_low, classes, class_word);

        self.leading_term.address.next = self.pieces.val().get_bits::<6>(0);
        self.leading.d.next = self.leading_term.data.val();
        self.all_descents.next = 0.into();
        for i in 0..10 {
            // `>` would become a carry chain, where two LUTs do.
            self.left.next = self.pieces.val().get_bits::<3>(self.lefts[i].val().index());
            self.differing.next =
                self.left.val() ^ self.pieces.val().get_bits::<3>(self.rights[i].val().index());
            self.descent.next = self.left.val().get_bit(0);
            for b in 1..3 {
                if self.differing.val().get_bit(b) {
                    self.descent.next = self.left.val().get_bit(b);
                }
            }
            self.all_descents.next = self.all_descents.val().replace_bit(i, self.descent.val());
        }
        self.descents.d.next = self.all_descents.val();

        self.middle_term.address.next = self.descents.q.val().get_bits::<6>(0);
        self.low_term.address.next = self.descents.q.val().get_bits::<4>(6);
        self.rank_high.d.next =
            self.leading.q.val() + bit_cast::<10, 4>(self.middle_term.data.val());
        self.rank_low.d.next = self.low_term.data.val();

        self.classes.address.next = (bit_cast::<13, 10>(self.rank_high.q.val()) << 3)
            | bit_cast::<13, 3>(self.rank_low.q.val());
        self.class_word.d.next = self.classes.data.val();

        self.column.next = self.class_word.q.val().get_bits::<7>(0);
        self.symmetry.next = self.class_word.q.val().get_bits::<3>(7);
        self.place.next = self.class_word.q.val().get_bits::<4>(10);
    }
}

//! Stages 1 to 8 of a probe: from a cube to the place of its entry in the table.

use permafrost_puzzles::cube2::table::{COLUMNS, SYMMETRIES, Symmetry, is_urf_tetrad};
use permafrost_puzzles::cube2::{Corner, MOVABLE};

use super::{classifier::Classifier, packed::Packed};
use crate::prelude::*;

/// Takes a cube every clock. The word's address is `87 * twist rank + column`, for the cube as the
/// symmetry of its class shows it.
///
/// What a symmetry does to a twist depends on nothing else of the piece but its tetrad, so only a
/// *look* of three bits, tetrad over twist, waits for the classifier.
#[derive(LogicBlock, Default)]
pub struct Addresser {
    pub clock: Signal<In, Clock>,
    pub cube: Signal<In, Packed>,
    /// At stage 4: the arrangement is the representative of its class.
    pub representative: Signal<Out, Bit>,
    /// Addresses `other_address` in place of the cube's, a clock later.
    pub redirect: Signal<In, Bit>,
    pub other_address: Signal<In, Bits<16>>,
    pub address: Signal<Out, Bits<16>>,
    /// See [`Classifier::place`].
    pub place: Signal<Out, Bits<4>>,

    classifier: Classifier,
    /// Stages 1 to 4: the look of each position but URF.
    looks: [Reg<Bits<18>>; 4],
    /// Stage 5: the look that the symmetry brings to each position, under the symmetry's number.
    mapped: [Reg<Bits<6>>; 6],
    /// Stage 6: what each pair of positions adds to the address.
    terms: [Reg<Bits<16>>; 3],
    /// Stages 5 and 6.
    columns: [Reg<Bits<7>>; 2],
    /// Stage 7.
    low_sum: Reg<Bits<16>>,
    high_sum: Reg<Bits<16>>,
    /// Stage 8.
    sum: Reg<Bits<16>>,
    /// Stages 5 to 8.
    places: [Reg<Bits<4>>; 4],

    pieces: Signal<Local, Bits<21>>,
    twists: Signal<Local, Bits<14>>,
    all_looks: Signal<Local, Bits<18>>,
    look: Signal<Local, Bits<3>>,
    /// For each position: its twist from `mapped`, placed low or high within its pair.
    new_twists: Vec<Lookup<4, 6>>,
    weights: Vec<Lookup<16, 4>>,
    tetrads: Const<Bits<8>>,
    numbers: Vec<Const<Bits<3>>>,
    tags: Vec<Const<Bits<6>>>,
    /// For each symmetry and position, the offset of the look that it brings there.
    sources: Vec<Const<Bits<5>>>,
}

/// The twist at `position`, given what stage 5 holds for it.
fn new_twist(position: usize, mapped: usize) -> u8 {
    let symmetry = Symmetry::numbered((mapped >> 3) % SYMMETRIES);
    let of_tetrad = |&piece: &u8| is_urf_tetrad(piece.into()) == (mapped & 4 != 0);
    let piece = (0..).find(of_tetrad).expect("both tetrads have pieces");
    let corner = Corner { piece, twist: (mapped & 3) as u8 % 3 };
    symmetry.image(symmetry.source(position), corner).1.twist
}

impl Addresser {
    pub fn new() -> Self {
        let twist_table = |position: usize| {
            let shift = 2 * ((position - 1) % 2);
            lookup((0..64).map(move |mapped| new_twist(position, mapped) << shift))
        };
        let weight_table = |pair: u32| {
            let weight = COLUMNS * 9_usize.pow(pair);
            lookup((0..16).map(move |twists| weight * ((twists & 3) % 3 + (twists >> 2) % 3 * 3)))
        };
        let sources = (0..SYMMETRIES).flat_map(|number| {
            (1..MOVABLE).map(move |position| 3 * (Symmetry::numbered(number).source(position) - 1))
        });
        let tetrads = (0..MOVABLE).map(|piece| u8::from(is_urf_tetrad(piece)) << piece);
        Self {
            classifier: Classifier::new(),
            new_twists: (1..MOVABLE).map(twist_table).collect(),
            weights: (0..3).map(weight_table).collect(),
            tetrads: constant(tetrads.sum::<u8>()),
            numbers: constants(0..SYMMETRIES),
            tags: constants((0..SYMMETRIES).map(|number| number << 3)),
            sources: constants(sources),
            ..Default::default()
        }
    }
}

impl Logic for Addresser {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, classifier, low_sum, high_sum, sum);
        self.pieces.next = self.cube.val().pieces;
        self.twists.next = self.cube.val().twists;
        self.classifier.pieces.next = self.pieces.val();
        self.representative.next = !self.classifier.symmetry.val().any();

        self.all_looks.next = 0.into();
        for i in 0..6 {
            self.look.next = self.pieces.val().get_bits::<3>(3 * i + 3);
            self.all_looks.next = self
                .all_looks
                .val()
                .replace_bit(3 * i, self.twists.val().get_bit(2 * i + 2))
                .replace_bit(3 * i + 1, self.twists.val().get_bit(2 * i + 3))
                .replace_bit(3 * i + 2, self.tetrads.val().get_bit(self.look.val().index()));
        }
        self.looks[0].d.next = self.all_looks.val();
        self.places[0].d.next = self.classifier.place.val();
        for i in 1..4 {
            self.looks[i].d.next = self.looks[i - 1].q.val();
            self.places[i].d.next = self.places[i - 1].q.val();
        }
        for i in 0..4 {
            self.looks[i].clock.next = self.clock.val();
            self.places[i].clock.next = self.clock.val();
        }
        self.columns[0].d.next = self.classifier.column.val();
        self.columns[1].d.next = self.columns[0].q.val();
        for i in 0..2 {
            self.columns[i].clock.next = self.clock.val();
        }

        for i in 0..6 {
            self.mapped[i].clock.next = self.clock.val();
            self.mapped[i].d.next = 0.into();
            for s in 0..6 {
                if self.classifier.symmetry.val() == self.numbers[s].val() {
                    self.look.next =
                        self.looks[3].q.val().get_bits::<3>(self.sources[6 * s + i].val().index());
                    self.mapped[i].d.next = self.tags[s].val() | bit_cast::<6, 3>(self.look.val());
                }
            }
            self.new_twists[i].address.next = self.mapped[i].q.val();
        }

        for i in 0..3 {
            self.weights[i].address.next =
                self.new_twists[2 * i].data.val() | self.new_twists[2 * i + 1].data.val();
            self.terms[i].clock.next = self.clock.val();
            self.terms[i].d.next = self.weights[i].data.val();
        }

        self.low_sum.d.next = self.terms[0].q.val() + bit_cast::<16, 7>(self.columns[1].q.val());
        self.high_sum.d.next = self.terms[1].q.val() + self.terms[2].q.val();

        self.sum.d.next = self.low_sum.q.val() + self.high_sum.q.val();
        if self.redirect.val() {
            self.sum.d.next = self.other_address.val();
        }
        self.address.next = self.sum.q.val();
        self.place.next = self.places[3].q.val();
    }
}

//! From a register machine's layout of a state to an engine's.

use permafrost_puzzles::cube2::{Facelets, STICKERS};
use permafrost_puzzles::search::chip::Packing;

use crate::cube2::register_value;
use crate::prelude::*;
use crate::protocol::cube2::{COLOURS, sticker_order};

/// Within three turns, every piece of a 3x3x3 reaches every slot with every twist.
const TURNS_TO_ANY_SLOT: usize = 3;

/// Where one of the engine's fields comes from.
struct Source {
    offset: usize,
    /// The engine's value, for each value of the machine's field.
    values: Vec<u8>,
}

/// Picks fields out of a state, translates each by a table, and joins them. It has no clock.
#[derive(LogicBlock, Default)]
pub struct Converter {
    pub state: Bus<In>,
    pub converted: Bus<Out>,

    /// From the highest field of `converted` down.
    fields: Vec<Lookup<8, 8>>,
    offsets: Vec<Const<Bits<9>>>,
    masks: Vec<Const<Bits<8>>>,
    field_bits: Const<Bits<4>>,
    shifted: Bus<Local>,
}

impl Converter {
    /// The 2x2x2's movable stickers, a byte each, as its engine loads them.
    pub fn of_stickers() -> Self {
        let source = |&sticker: &usize| {
            let mut marked = Facelets([COLOURS[0]; STICKERS]);
            marked.0[sticker] = COLOURS[1];
            let offset = register_value(&marked).trailing_zeros() as usize;
            Source { offset, values: (0..8).collect() }
        };
        Self::new(3 * STICKERS, 8, sticker_order().iter().map(source).collect())
    }

    /// Between two layouts of the 3x3x3, which number its slots, pieces and twists differently.
    ///
    /// The same turns are made in both. A slot's source is the one whose value always decides it.
    pub fn between(machine: &Packing, engine: &Packing) -> Self {
        let codes = same_moves(machine, engine);
        let mut pairs = vec![(machine.goals()[0], engine.goals()[0])];
        for _ in 0..TURNS_TO_ANY_SLOT {
            let turned = |&(from, to): &(Word, Word)| {
                codes.iter().map(move |&(a, b)| (machine.turned(from, a), engine.turned(to, b)))
            };
            pairs = pairs.iter().flat_map(turned).chain(pairs.iter().copied()).collect();
        }
        let field_bits = engine.fields()[0].width();
        // A value that no piece has becomes one that the engine refuses.
        let invalid = (1 << field_bits) - 1;
        let source = |slot: usize| {
            let mut candidates = machine.fields().iter().enumerate();
            let found = candidates.find_map(|(candidate, field)| {
                let mut values = vec![None; 1 << field.width()];
                let decides = pairs.iter().all(|&(from, to)| {
                    let value = engine.value(to, slot) as u8;
                    *values[machine.value(from, candidate)].get_or_insert(value) == value
                });
                let values = values.into_iter().map(|value| value.unwrap_or(invalid)).collect();
                decides.then_some(Source { offset: field.offset, values })
            });
            found.expect("both layouts are of one puzzle")
        };
        Self::new(machine.bits(), field_bits, (0..engine.fields().len()).map(source).collect())
    }

    fn new(state_bits: usize, field_bits: usize, mut sources: Vec<Source>) -> Self {
        sources.reverse();
        Self {
            state: Bus::new(state_bits),
            converted: Bus::new(field_bits * sources.len()),
            offsets: constants(sources.iter().map(|source| source.offset)),
            masks: constants(sources.iter().map(|source| source.values.len() - 1)),
            fields: sources.into_iter().map(|source| lookup(source.values)).collect(),
            field_bits: constant(field_bits),
            shifted: Bus::new(state_bits),
        }
    }
}

/// For each of the engine's moves, in order: the machine's code for it, and the engine's.
pub fn same_moves(machine: &Packing, engine: &Packing) -> Vec<(usize, usize)> {
    let code = |name: &str| {
        let index = machine.moves().iter().position(|made| made.name == name);
        1 + index.expect("the machine has every move of the engine")
    };
    engine.moves().iter().map(|made| code(&made.name)).zip(1..).collect()
}

impl Logic for Converter {
    #[hdl_gen]
    fn update(&mut self) {
        self.converted.next = 0.into();
        for i in 0..self.fields.len() {
            self.shifted.next = self.state.val() >> self.offsets[i].val().index();
            self.fields[i].address.next = self.shifted.val().get_bits::<8>(0) & self.masks[i].val();
            self.converted.next = (self.converted.val() << self.field_bits.val().index())
                | self.fields[i].data.val().index();
        }
    }
}

//! States in a form that is quick to move, compare and hash.

use std::hash::{Hash, Hasher};

use itertools::Itertools;

use super::steps::Steps;
use crate::model::{Illegal, Mechanism, OrbitShape, Piece};
use crate::search::Space;

/// The tables take a few kilobytes for each move and byte.
const MOST_PACKED_MOVES: usize = 256;
/// A state of four words is held in five, which saves compiling one more search.
const WORD_COUNTS: [usize; 4] = [1, 2, 3, 5];
const BYTE_VALUES: usize = 256;

/// A space of a mechanism's states.
pub trait Packing: Space<State: Hash + Eq + Clone + Send + Sync> + Send + Sync {
    fn pack(&self, pieces: &[Piece]) -> Self::State;
    /// The bytes that a state points to.
    fn extra_bytes(&self) -> usize;
    fn move_table_bytes(&self) -> usize;
    fn steps(&self) -> &Steps;
}

/// Where each slot lies in a packed state. A slot holds a code for a kind and its twist.
pub struct Fields(Vec<Field>);

struct Field {
    byte: usize,
    shift: u32,
    bits: u32,
    /// What each code stands for, in order.
    pieces: Vec<Piece>,
    periods: Vec<usize>,
}

impl Field {
    fn code(&self, piece: Piece) -> usize {
        self.pieces.binary_search(&piece).expect("each piece of the orbit has a code")
    }

    fn read(&self, byte: usize) -> Option<Piece> {
        self.pieces.get(byte >> self.shift & ((1 << self.bits) - 1)).copied()
    }

    fn write(&self, piece: Piece, words: &mut [u64]) {
        words[self.byte / 8] |= (self.code(piece) as u64) << self.shift << (self.byte % 8 * 8);
    }
}

impl Fields {
    /// `None` if a slot needs more than a byte, or the move tables more than `memory` bytes.
    pub fn of(orbits: &[OrbitShape], memory: usize, moves: usize) -> Option<Fields> {
        let (mut fields, mut byte, mut shift) = (Vec::new(), 0, 0);
        for orbit in orbits {
            let kinds = (0..).zip(&orbit.periods);
            let twisted = |(kind, &n): (u16, &usize)| (0..n as u16).map(move |t| (kind, t));
            let pieces = kinds.flat_map(twisted).map(|(kind, twist)| Piece { kind, twist });
            let pieces = pieces.collect_vec();
            let bits = Some(pieces.len().next_power_of_two().ilog2()).filter(|&bits| bits <= 8)?;
            for _ in orbit.slots.clone() {
                if shift + bits > u8::BITS {
                    (byte, shift) = (byte + 1, 0);
                }
                if byte >= 8 * WORD_COUNTS[WORD_COUNTS.len() - 1] {
                    return None;
                }
                let (pieces, periods) = (pieces.clone(), orbit.periods.clone());
                fields.push(Field { byte, shift, bits, pieces, periods });
                shift += bits;
            }
        }
        let fields = Fields(fields);
        let bytes = (8 * fields.words()).pow(2) * BYTE_VALUES * moves;
        (moves <= MOST_PACKED_MOVES && bytes <= memory).then_some(fields)
    }

    /// The 64-bit words that a state takes.
    pub fn words(&self) -> usize {
        let needed = self.0.last().map_or(1, |field| field.byte / 8 + 1);
        WORD_COUNTS[WORD_COUNTS.partition_point(|&words| words < needed)]
    }
}

/// A packed state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Words<const N: usize>([u64; N]);

impl<const N: usize> Hash for Words<N> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&word| hasher.write_u64(word));
    }
}

/// States of `N` words. What a move makes of a byte does not depend on the other bytes, so a move
/// is one lookup for each, twists and all.
pub struct Packed<const N: usize> {
    fields: Fields,
    steps: Steps,
    illegal: Vec<Illegal>,
    /// By byte, value and step: what those slots add to the next state.
    images: Vec<[u64; N]>,
}

impl<const N: usize> Packed<N> {
    pub fn new(mechanism: &Mechanism, fields: Fields, steps: Steps) -> Self {
        let count = steps.moves.len();
        let mut images = vec![[0; N]; 8 * N * BYTE_VALUES * count];
        for (step, &index) in steps.moves.iter().enumerate() {
            for (to, source) in fields.0.iter().zip(&mechanism.moves[index].sources) {
                let from = &fields.0[source.slot];
                let sharing = fields.0.iter().filter(|field| field.byte == from.byte);
                for value in 0..1 << sharing.map(|field| field.bits).sum::<u32>() {
                    let Some(Piece { kind, twist }) = from.read(value) else { continue };
                    let twist = (usize::from(twist) + source.twist) % to.periods[usize::from(kind)];
                    let image = &mut images[(from.byte * BYTE_VALUES + value) * count + step];
                    to.write(Piece { kind, twist: twist as u16 }, image);
                }
            }
        }
        Packed { fields, steps, illegal: mechanism.illegal.clone(), images }
    }
}

impl<const N: usize> Space for Packed<N> {
    type State = Words<N>;

    #[inline]
    fn moves(&self) -> usize {
        self.steps.moves.len()
    }

    #[inline(always)]
    fn after(&self, Words(words): &Words<N>, step: usize) -> Option<Words<N>> {
        let mut next = [0; N];
        for (number, word) in words.iter().enumerate() {
            for place in 0..8 {
                let row =
                    (8 * number + place) * BYTE_VALUES + usize::from((word >> (8 * place)) as u8);
                let image = &self.images[row * self.moves() + step];
                next.iter_mut().zip(image).for_each(|(word, part)| *word |= part);
            }
        }
        let holds = |illegal: &Illegal| {
            let field = &self.fields.0[illegal.slot];
            let byte = next[field.byte / 8].to_le_bytes()[field.byte % 8];
            field.read(byte.into()).is_some_and(|p| p.kind == illegal.kind)
        };
        (!self.illegal.iter().any(holds)).then_some(Words(next))
    }

    #[inline]
    fn follows(&self, last: usize, step: usize) -> bool {
        self.steps.follows(last, step)
    }
}

impl<const N: usize> Packing for Packed<N> {
    fn pack(&self, pieces: &[Piece]) -> Words<N> {
        let mut words = [0; N];
        self.fields.0.iter().zip(pieces).for_each(|(field, &piece)| field.write(piece, &mut words));
        Words(words)
    }

    fn extra_bytes(&self) -> usize {
        0
    }

    fn move_table_bytes(&self) -> usize {
        size_of_val(&self.images[..])
    }

    fn steps(&self) -> &Steps {
        &self.steps
    }
}

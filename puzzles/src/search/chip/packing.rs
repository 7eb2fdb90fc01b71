//! A puzzle's state as bits, and its moves as codes.

use super::Word;
use crate::message::{Message, quote};
use crate::model::{Illegal, Mechanism, Move, OrbitShape, Piece};

/// The widest field. A twist or a view is a table over a field's values.
const FIELD_BITS: usize = 12;
/// The most moves: a code is a byte on the wire, and 0 holds the state.
const MOVES: usize = 255;

/// The bits of one slot: its piece's kind, and above that its twist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    /// The slot's orbit.
    pub orbit: usize,
    /// Its lowest bit.
    pub offset: usize,
    /// None, if the orbit's pieces are all alike.
    pub kind_bits: usize,
    /// None, if no twist counts.
    pub twist_bits: usize,
}

impl Field {
    /// Its bits in all.
    pub fn width(&self) -> usize {
        self.kind_bits + self.twist_bits
    }

    /// The kind and twist in one of its values.
    pub fn split(&self, value: usize) -> (usize, usize) {
        (value % (1 << self.kind_bits), value >> self.kind_bits)
    }
}

/// A puzzle laid out for a register: a field for each slot from bit 0 up, and a code for each move.
///
/// A move's code is its index plus one.
#[derive(Clone, Debug)]
pub struct Packing {
    fields: Vec<Field>,
    orbits: Vec<OrbitShape>,
    moves: Vec<Move>,
    illegal: Vec<Illegal>,
    goals: Vec<Word>,
}

/// The bits that tell so many values apart.
fn bits_for(values: usize) -> usize {
    values.next_power_of_two().ilog2() as usize
}

impl Packing {
    /// The layout of `mechanism`, unless it is too large for a register.
    pub fn new(mechanism: &Mechanism) -> Result<Packing, Message> {
        let packing = Packing::of(&mechanism.orbits, &mechanism.moves, &mechanism.goal)?;
        Ok(Packing { illegal: mechanism.illegal.clone(), ..packing })
    }

    /// The same from a mechanism's parts, with no illegal states.
    pub fn of(orbits: &[OrbitShape], moves: &[Move], goal: &[Piece]) -> Result<Packing, Message> {
        let (mut fields, mut offset) = (Vec::new(), 0);
        for (orbit, shape) in orbits.iter().enumerate() {
            let kind_bits = bits_for(shape.periods.len());
            let twist_bits = bits_for(shape.periods.iter().copied().max().unwrap_or(1));
            if kind_bits + twist_bits > FIELD_BITS {
                let (name, width) = (quote(&shape.name), kind_bits + twist_bits);
                return Err(format!(
                    "a piece of {name} takes {width} bits, and a register has {FIELD_BITS} for one"
                )
                .into());
            }
            for _ in shape.slots.clone() {
                fields.push(Field { orbit, offset, kind_bits, twist_bits });
                offset += kind_bits + twist_bits;
            }
        }
        let count = moves.len();
        if offset == 0 {
            return Err("no move changes anything that the goal cares about".into());
        } else if offset > Word::BITS || count > MOVES {
            return Err(format!(
                "the puzzle has {offset} bits of state and {count} moves, and a register takes \
                 {} and {MOVES}; fewer moves, or a goal of fewer pieces, would shrink it",
                Word::BITS
            )
            .into());
        }
        let packing = Packing {
            fields,
            orbits: orbits.to_vec(),
            moves: moves.to_vec(),
            illegal: Vec::new(),
            goals: Vec::new(),
        };
        Ok(packing.or_goal(goal))
    }

    /// The same puzzle, in which these pieces count as solved too.
    pub fn or_goal(mut self, pieces: &[Piece]) -> Packing {
        let goal = self.pack(pieces);
        if !self.goals.contains(&goal) {
            self.goals.push(goal);
        }
        self
    }

    /// One for each slot.
    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    /// As in the mechanism.
    pub fn orbits(&self) -> &[OrbitShape] {
        &self.orbits
    }

    /// As in the mechanism.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// As in the mechanism.
    pub fn illegal(&self) -> &[Illegal] {
        &self.illegal
    }

    /// The solved states. A register starts in the first.
    pub fn goals(&self) -> &[Word] {
        &self.goals
    }

    /// The width of a state.
    pub fn bits(&self) -> usize {
        self.fields.iter().map(Field::width).sum()
    }

    /// The bytes that hold a state.
    pub fn bytes(&self) -> usize {
        self.bits().div_ceil(8)
    }

    /// The width of a move's code.
    pub fn code_bits(&self) -> usize {
        bits_for(self.moves.len() + 1)
    }

    /// The state with these pieces, one for each slot.
    pub fn pack(&self, pieces: &[Piece]) -> Word {
        self.assemble(|slot, field| {
            usize::from(pieces[slot].twist) << field.kind_bits | usize::from(pieces[slot].kind)
        })
    }

    /// The pieces in a state, unless a field holds no piece that its orbit has.
    pub fn unpack(&self, state: Word) -> Option<Vec<Piece>> {
        let piece = |(slot, field): (usize, &Field)| {
            let (kind, twist) = field.split(self.value(state, slot));
            let period = *self.orbits[field.orbit].periods.get(kind)?;
            (twist < period).then_some(Piece { kind: kind as u16, twist: twist as u16 })
        };
        self.fields.iter().enumerate().map(piece).collect()
    }

    /// What a slot's field holds.
    pub fn value(&self, state: Word, slot: usize) -> usize {
        state.field(self.fields[slot].offset, self.fields[slot].width())
    }

    /// A field's value, twisted further. A twist that is out of range stays as it is.
    pub fn twisted(&self, field: &Field, value: usize, by: usize) -> usize {
        let ((kind, twist), periods) = (field.split(value), &self.orbits[field.orbit].periods);
        let period = *periods.get(kind).unwrap_or(&periods[0]);
        if twist < period { ((twist + by) % period) << field.kind_bits | kind } else { value }
    }

    /// The state after the move with this code, legal or not. Other codes leave it as it is.
    pub fn turned(&self, state: Word, code: usize) -> Word {
        let Some(Move { sources, .. }) = self.moves.get(code.wrapping_sub(1)) else { return state };
        self.assemble(|slot, field| {
            self.twisted(field, self.value(state, sources[slot].slot), sources[slot].twist)
        })
    }

    /// Whether a move may lead to this state.
    pub fn is_legal(&self, state: Word) -> bool {
        self.illegal.iter().all(|&Illegal { slot, kind }| {
            self.fields[slot].split(self.value(state, slot)).0 != usize::from(kind)
        })
    }

    fn assemble(&self, value: impl Fn(usize, &Field) -> usize) -> Word {
        let fields = self.fields.iter().enumerate().rev();
        fields.fold(Word::default(), |word, (at, field)| word << field.width() | value(at, field))
    }
}

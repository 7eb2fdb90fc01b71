//! The subset of the pieces that one pruning table tracks. The others are masked, so its distances
//! are lower bounds on the real ones.

use serde::{Deserialize, Serialize};

use super::field_map::FieldMap;
use super::{Field, Packing};
use crate::model::Illegal;
use crate::search::Space;

/// The kinds of piece that are tracked. All others look alike, and have no twist.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct View {
    /// By orbit, then by kind.
    followed: Vec<Vec<bool>>,
}

impl View {
    /// The view that follows these kinds, each given with its orbit first.
    pub(super) fn of(packing: &Packing, kinds: &[(usize, usize)]) -> View {
        let none = packing.orbits().iter().map(|orbit| vec![false; orbit.periods.len()]);
        let mut followed: Vec<_> = none.collect();
        kinds.iter().for_each(|&(orbit, kind)| followed[orbit][kind] = true);
        View { followed }
    }

    /// What a field's value looks like. Unless all its orbit's kinds are followed, those that are
    /// count from 1, and any other piece is 0.
    pub fn seen(&self, field: &Field, value: usize) -> usize {
        let ((kind, twist), followed) = (field.split(value), &self.followed[field.orbit]);
        if !followed.contains(&false) {
            value
        } else if followed.get(kind) == Some(&true) {
            twist << field.kind_bits | followed[..=kind].iter().filter(|&&is| is).count()
        } else {
            0
        }
    }

    /// What a whole state looks like.
    pub(super) fn map(&self, packing: &Packing) -> FieldMap {
        FieldMap::new(packing, |slot, value| {
            let field = &packing.fields()[slot];
            (self.seen(field, value) as u128) << field.offset
        })
    }

    /// The bits of a state, as seen, that can be set.
    pub(super) fn live_bits(&self, packing: &Packing) -> Vec<usize> {
        let live = |field: &Field| {
            let ever = (0..1 << field.width()).fold(0, |all, value| all | self.seen(field, value));
            let offset = field.offset;
            (0..field.width()).filter(move |bit| ever >> bit & 1 == 1).map(move |bit| offset + bit)
        };
        packing.fields().iter().flat_map(live).collect()
    }

    /// The states as seen, under the moves with these codes.
    pub(super) fn space(&self, packing: &Packing, codes: &[usize]) -> Packed {
        let fields = packing.fields();
        // Values that look alike still do after a move, so any one stands for them all.
        let examples = |field: &Field| {
            let mut examples = vec![0; 1 << field.width()];
            (0..examples.len()).rev().for_each(|value| examples[self.seen(field, value)] = value);
            examples
        };
        let examples: Vec<_> = fields.iter().map(examples).collect();
        let turn = |&code: &usize| {
            let mut arrivals: Vec<_> =
                packing.moves()[code - 1].sources.iter().zip(fields).collect();
            arrivals.sort_by_key(|(source, _)| source.slot);
            FieldMap::new(packing, |slot, value| {
                let (source, field) = arrivals[slot];
                let twisted = packing.twisted(field, examples[slot][value], source.twist);
                (self.seen(field, twisted) as u128) << field.offset
            })
        };
        let forbidden = |&Illegal { slot, kind }: &Illegal| {
            let (field, kind) = (&fields[slot], usize::from(kind));
            let (mask, seen) = ((1 << field.kind_bits) - 1, self.seen(field, kind) as u128);
            self.followed[field.orbit][kind].then_some((mask << field.offset, seen << field.offset))
        };
        Packed {
            turns: codes.iter().map(turn).collect(),
            forbidden: packing.illegal().iter().filter_map(forbidden).collect(),
        }
    }
}

/// Packed states, as a view sees them.
pub(super) struct Packed {
    turns: Vec<FieldMap>,
    /// Bits, and a value that they may not have.
    forbidden: Vec<(u128, u128)>,
}

impl Space for Packed {
    type State = u128;

    fn moves(&self) -> usize {
        self.turns.len()
    }

    #[inline]
    fn after(&self, &state: &u128, step: usize) -> Option<u128> {
        let next = self.turns[step].of(state);
        self.forbidden.iter().all(|&(mask, value)| next & mask != value).then_some(next)
    }
}

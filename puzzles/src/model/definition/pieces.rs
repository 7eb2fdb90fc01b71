//! Numbered and twisted pieces, as definition files have them, turned into coloured points.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_integer::{gcd, lcm};

use crate::model::algebra::{Colour, Layout, Perm};
use crate::model::error::{Result, malformed};
use crate::model::puzzle::Slot;
use crate::model::state::State;

pub struct Set {
    pub name: String,
    pub pieces: usize,
    pub orientations: usize,
}

#[derive(Clone, Copy)]
pub struct Piece {
    /// Counted from 0. Pieces of one set with the same number are identical.
    pub number: usize,
    pub twist: usize,
    /// The twist matters only modulo this, so 1 ignores it.
    pub modulus: usize,
}

/// For each set, the piece in each slot.
pub type Pattern = Vec<Vec<Piece>>;

/// For each set and slot, the slot that its piece comes from and the twist that it gains.
pub type Transformation = Vec<Vec<(usize, usize)>>;

impl Set {
    /// Each piece in the slot of its own number.
    pub fn in_order(&self) -> Vec<Piece> {
        (0..self.pieces)
            .map(|number| Piece { number, twist: 0, modulus: self.orientations })
            .collect()
    }

    pub fn unmoved(&self) -> Vec<(usize, usize)> {
        (0..self.pieces).map(|slot| (slot, 0)).collect()
    }

    /// Checks that a list has one entry for each slot.
    pub fn check_length(&self, length: usize) -> Result<(), String> {
        let Set { name, pieces, .. } = self;
        if length != *pieces {
            return Err(format!("{name} has {pieces} pieces, but {length} are listed"));
        }
        Ok(())
    }

    pub fn check_twist(&self, twist: usize) -> Result<usize, String> {
        let Set { name, orientations, .. } = self;
        if twist >= *orientations {
            return Err(format!(
                "orientations in {name} run from 0 to {}, so {twist} is too large",
                orientations - 1
            ));
        }
        Ok(twist)
    }

    pub fn check_permutation(&self, sources: &[usize]) -> Result<(), String> {
        if !sources.iter().copied().sorted().eq(0..self.pieces) {
            return Err(format!("a move must list each slot of {} exactly once", self.name));
        }
        Ok(())
    }
}

/// A puzzle's sets and its solved pattern.
pub struct Pieces {
    pub sets: Vec<Set>,
    pub solved: Pattern,
    /// For each set, the orientations that ever matter. A slot has that many points.
    shown: Vec<usize>,
    pub layout: Layout,
}

impl Pieces {
    pub fn new(sets: Vec<Set>, solved: Pattern) -> Result<Pieces> {
        for (set, pieces) in sets.iter().zip(&solved) {
            moduli(set, pieces)?;
        }
        let shown = solved
            .iter()
            .map(|pieces| pieces.iter().map(|piece| piece.modulus).fold(1, lcm))
            .collect_vec();
        let layout =
            Layout::new(sets.iter().zip(&shown).flat_map(|(set, &shown)| vec![shown; set.pieces]));
        Ok(Pieces { sets, solved, shown, layout })
    }

    pub fn slots(&self, first: usize) -> Vec<Slot> {
        let slot = |set: &Set, index| Slot {
            set: set.name.clone(),
            name: format!("{}[{}]", set.name, first + index),
        };
        self.sets
            .iter()
            .flat_map(|set| (0..set.pieces).map(move |index| slot(set, index)))
            .collect()
    }

    pub fn perm(&self, transformation: &Transformation) -> Perm {
        let mut sources = Vec::new();
        for (slots, &shown) in transformation.iter().zip(&self.shown) {
            let offset = sources.len();
            for &(source, twist) in slots {
                sources
                    .extend(sides(shown, twist, shown).map(|side| offset + source * shown + side));
            }
        }
        Perm::from_sources(sources)
    }

    /// The slot and the lowest colour of a set's slot and piece, if the set has such a piece.
    pub fn locate(&self, [set, slot, number]: [usize; 3]) -> Option<(usize, Colour)> {
        let first = self.sets[..set].iter().map(|set| set.pieces).sum();
        let rank = self.solved[set].iter().filter(|piece| piece.number < number).count();
        let colour = (self.layout.first(first) + self.shown[set] * rank) as Colour;
        self.solved[set]
            .iter()
            .any(|piece| piece.number == number)
            .then_some((first + slot, colour))
    }

    /// A twist is ignored if either the pattern or the solved pattern ignores it.
    pub fn state(&self, pattern: &Pattern) -> Result<State> {
        let mut state = State::new(Vec::new(), Vec::new());
        for (set, pieces, solved, &shown) in
            itertools::izip!(&self.sets, pattern, &self.solved, &self.shown)
        {
            let numbers =
                |pieces: &[Piece]| pieces.iter().map(|piece| piece.number).sorted().collect_vec();
            let sorted = numbers(solved);
            if numbers(pieces) != sorted {
                return Err(malformed(format_args!(
                    "the pieces of {} are not those of the solved puzzle",
                    set.name
                )));
            }
            let (ours, theirs) = (moduli(set, pieces)?, moduli(set, solved)?);
            let offset = state.goal.len();
            let colours = |piece: &Piece| {
                let first =
                    offset + shown * sorted.partition_point(|&number| number < piece.number);
                let modulus = gcd(ours[&piece.number], theirs[&piece.number]);
                sides(shown, piece.twist, modulus).map(move |side| (first + side) as Colour)
            };
            state.colours.extend(pieces.iter().flat_map(colours));
            state.goal.extend(solved.iter().flat_map(colours));
        }
        Ok(state)
    }
}

/// Which side of a piece shows at each of a slot's points after a twist.
fn sides(points: usize, twist: usize, modulus: usize) -> impl Iterator<Item = usize> {
    (0..points).map(move |point| (point + modulus - twist % modulus) % modulus)
}

/// The modulus of each piece's number.
fn moduli(set: &Set, pieces: &[Piece]) -> Result<BTreeMap<usize, usize>> {
    let moduli: BTreeMap<_, _> = pieces.iter().map(|piece| (piece.number, piece.modulus)).collect();
    if pieces.iter().any(|piece| moduli[&piece.number] != piece.modulus) {
        return Err(malformed(format_args!(
            "ignoring the orientation of only some identical pieces of {} is not supported",
            set.name
        )));
    }
    Ok(moduli)
}

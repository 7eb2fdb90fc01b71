//! Parities and total twists, and the laws that bind them.

use std::fmt;

use itertools::Itertools;
use num_integer::gcd;

use crate::model::algebra::{Colour, Motion, Perm};
use crate::model::orbit::Orbit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Parity,
    Twist,
}

/// An orbit's parity or total twist. Every move adds a fixed amount to it, so no commutator
/// changes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marker {
    pub orbit: usize,
    pub quantity: Quantity,
    pub modulus: usize,
}

/// The markers that show when the puzzle is coloured like `goal`.
/// Identical pieces hide a parity, and a piece whose twist is ignored hides the total twist.
pub fn markers(orbits: &[Orbit], goal: &[Colour]) -> Vec<Marker> {
    let mut markers = Vec::new();
    for (index, orbit) in orbits.iter().enumerate() {
        let goal = orbit.view(goal);
        let parity_shows = orbit.slots.len() > 1 && orbit.kinds(&goal).iter().all_unique();
        let moduli = [
            (Quantity::Parity, 1 + usize::from(parity_shows)),
            (Quantity::Twist, orbit.periods(&goal).into_iter().fold(0, gcd)),
        ];
        for (quantity, modulus) in moduli.into_iter().filter(|&(_, modulus)| modulus > 1) {
            markers.push(Marker { orbit: index, quantity, modulus });
        }
    }
    markers
}

impl Marker {
    /// What a permutation of the orbit adds to the marker.
    pub fn value(&self, orbits: &[Orbit], perm: &Perm) -> usize {
        let motion = &orbits[self.orbit].motion;
        match self.quantity {
            Quantity::Parity => motion.on_slots(perm).is_odd().into(),
            Quantity::Twist => motion.total_twist(perm) % self.modulus,
        }
    }

    /// The marker as a dial, a single piece that `perm` twists by the marker's value.
    pub fn on_dial(&self, orbits: &[Orbit], perm: &Perm) -> Perm {
        let value = self.value(orbits, perm);
        Perm::from_sources((value..self.modulus).chain(0..value))
    }

    /// How the generators turn the dial.
    pub fn dial(&self, orbits: &[Orbit]) -> Motion {
        let moves = orbits[self.orbit].motion.moves.iter();
        let moves = moves.map(|(generator, perm)| (*generator, self.on_dial(orbits, perm)));
        Motion { slots: 1, twists: self.modulus, moves: moves.collect() }
    }

    pub fn describe(&self, orbits: &[Orbit]) -> String {
        let name = &orbits[self.orbit].name;
        match self.quantity {
            Quantity::Parity => format!("the parity of {name}"),
            Quantity::Twist => format!("the total twist of {name}"),
        }
    }
}

/// A sum of parities and total twists that no move changes.
#[derive(Clone, Debug)]
pub struct Invariant {
    terms: Vec<(usize, Marker)>,
    modulus: usize,
    law: String,
}

impl Invariant {
    fn new(terms: Vec<(usize, Marker)>, modulus: usize, orbits: &[Orbit]) -> Invariant {
        let term = |&(times, marker): &(usize, Marker)| match times {
            1 => marker.describe(orbits),
            _ => format!("{times} times {}", marker.describe(orbits)),
        };
        let sum = terms.iter().map(term).join(" plus ");
        let law = match modulus {
            2 => format!("{sum} is even"),
            _ => format!("{sum} is a multiple of {modulus}"),
        };
        Invariant { terms, modulus, law }
    }

    /// Whether it holds for a permutation, given orbit by orbit.
    pub fn holds(&self, orbits: &[Orbit], perms: &[Perm]) -> bool {
        let term =
            |(times, marker): &(usize, Marker)| times * marker.value(orbits, &perms[marker.orbit]);
        self.terms.iter().map(term).sum::<usize>().is_multiple_of(self.modulus)
    }

    /// What a state that breaks it looks like.
    pub fn symptom(&self) -> &'static str {
        let twisted = self.terms.iter().any(|(_, marker)| marker.quantity == Quantity::Twist);
        match (twisted, self.modulus) {
            (false, _) => "two pieces are swapped",
            (true, 2) => "a piece is flipped",
            (true, _) => "a piece is twisted",
        }
    }
}

impl fmt::Display for Invariant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.law)
    }
}

/// The laws that bind `markers`: those of one marker, then sums of several, prime by prime.
pub fn invariants(orbits: &[Orbit], markers: &[Marker], generators: usize) -> Vec<Invariant> {
    let mut found = Vec::new();
    let mut columns = Vec::new();
    for &marker in markers {
        let mut column = vec![0; generators];
        for (generator, perm) in &orbits[marker.orbit].motion.moves {
            column[*generator] = marker.value(orbits, perm);
        }
        let kept = column.iter().copied().fold(marker.modulus, gcd);
        if kept > 1 {
            found.push(Invariant::new(vec![(1, marker)], kept, orbits));
        }
        columns.push((marker, kept, column));
    }
    for prime in markers.iter().flat_map(|marker| prime_factors(marker.modulus)).unique() {
        let (open, columns): (Vec<Marker>, Vec<&[usize]>) = columns
            .iter()
            .filter(|(marker, kept, _)| marker.modulus % prime == 0 && kept % prime != 0)
            .map(|(marker, _, column)| (*marker, &column[..]))
            .unzip();
        for weights in dependencies(&columns, prime) {
            let terms =
                weights.into_iter().zip(open.iter().copied()).filter(|&(times, _)| times != 0);
            found.push(Invariant::new(terms.collect(), prime, orbits));
        }
    }
    found
}

/// The distinct primes that divide `n`.
pub fn prime_factors(mut n: usize) -> Vec<usize> {
    let mut primes = Vec::new();
    while let Some(prime) = (2..=n).find(|&factor| n.is_multiple_of(factor)) {
        primes.push(prime);
        while n.is_multiple_of(prime) {
            n /= prime;
        }
    }
    primes
}

/// A basis for the weightings under which `columns` sum to zero modulo `prime`.
fn dependencies(columns: &[&[usize]], prime: usize) -> Vec<Vec<usize>> {
    let mut pivots: Vec<(usize, Vec<usize>)> = Vec::new();
    let mut found = Vec::new();
    for (index, column) in columns.iter().enumerate() {
        // The weights ride along behind the entries.
        let weights = (0..columns.len()).map(|other| usize::from(other == index));
        let mut vector = column.iter().map(|entry| entry % prime).chain(weights).collect_vec();
        for (row, pivot) in &pivots {
            while vector[*row] != 0 {
                vector.iter_mut().zip(pivot).for_each(|(x, y)| *x = (*x + y) % prime);
            }
        }
        match vector[..column.len()].iter().position(|&entry| entry != 0) {
            Some(row) => pivots.push((row, vector)),
            None => found.push(vector.split_off(column.len())),
        }
    }
    found
}

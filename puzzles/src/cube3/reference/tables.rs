//! What the four banks hold. Each has a pruning table for one phase and, above it, a filter for
//! the other. An entry has two bits, and a 16-bit word holds eight.
//!
//! A filter is indexed by a hash of the whole cube, and each entry holds a lower bound on the
//! distance of every cube that hashes to it.

use std::collections::HashSet;
use std::hash::Hash;
use std::sync::OnceLock;

use super::ChipMetric;
use super::index::{ENTRIES, INDICES, filter_place, slice_class};
use super::step::{Order, Step};
use crate::cube3::Cubie;
use crate::search::{Coordinate, Distances, Indexed, Space};

const UNUSED: u8 = u8::MAX;

/// The words of each bank, with the first entry in the lowest bits. They are filled at first use.
pub fn tables(metric: ChipMetric) -> &'static [Vec<u16>; 4] {
    static TABLES: [OnceLock<[Vec<u16>; 4]>; 2] = [const { OnceLock::new() }; 2];
    TABLES[metric as usize].get_or_init(|| banks(metric).map(|entries| pack(&entries)))
}

/// What an image of the first release must be sent: every distance modulo 3, and no filters.
pub fn first_release_tables() -> [Vec<u16>; 4] {
    distances(ChipMetric::FaceTurns, UNUSED).map(|distances| {
        let used = distances.iter().rposition(|&distance| distance != UNUSED).map_or(0, |k| k + 1);
        pack(&Vec::from_iter(distances[..used].iter().map(|distance| distance % 3)))
    })
}

/// What each bank says about a cube of this phase. Phase 2's filters have one bit for an entry.
pub fn entries(metric: ChipMetric, second_phase: bool, cube: &Cubie) -> [u8; 4] {
    let (banks, indices) = (tables(metric), indices(second_phase, cube));
    let entry = |bank: usize, index: usize| (banks[bank][index / 8] >> (index % 8 * 2)) as u8 % 4;
    std::array::from_fn(|bank| match (second_phase, bank) {
        (false, 0 | 1) | (true, 2 | 3) => entry(bank, indices[bank % 2]),
        (false, _) => entry(bank, filter_place(bank, indices).0),
        (true, _) => {
            let (index, bit) = filter_place(bank, indices);
            entry(bank, index) >> bit & 1
        }
    })
}

fn indices(second_phase: bool, cube: &Cubie) -> [usize; 2] {
    [0, 1].map(|k| INDICES[2 * usize::from(second_phase) + k](cube))
}

fn banks(metric: ChipMetric) -> [Vec<u8>; 4] {
    let (first_bounds, second_bounds) = (metric.first_phase_bounds(), metric.second_phase_bounds());
    let grade = |bank: usize, distance: u8| {
        first_bounds[bank].partition_point(|&bound| bound <= distance) as u8 - 1
    };
    // A filter's entry starts at 3, which says that no near cube hashes to it.
    let mut banks = distances(metric, first_bounds[0][3] - 1);
    for (bank, entries) in banks.iter_mut().enumerate() {
        for entry in entries.iter_mut() {
            *entry = match (*entry, bank) {
                (UNUSED, _) => 3,
                (distance, 0 | 1) => grade(bank, distance),
                (distance, _) => distance % 3,
            };
        }
    }

    let coordinates = |cube: &Cubie| (cube.twist(), cube.flip(), cube.slice());
    for (cube, distance) in nearer_than(first_bounds[3][3], Order::new(metric, false), coordinates)
    {
        let indices = indices(false, &cube);
        for bank in [2, 3] {
            let entry = &mut banks[bank][filter_place(bank, indices).0];
            *entry = grade(bank, distance).min(*entry);
        }
    }
    let both_indices = |cube: &Cubie| indices(true, cube);
    for (cube, distance) in nearer_than(second_bounds[1], Order::new(metric, true), both_indices) {
        let indices = both_indices(&cube);
        for bank in (0..2).filter(|&bank| distance < second_bounds[bank]) {
            let (index, bit) = filter_place(bank, indices);
            banks[bank][index] &= !(1 << bit);
        }
    }
    banks
}

/// One cube for each `key` that is fewer than `bound` steps from solved, with its distance.
fn nearer_than<K: Eq + Hash>(
    bound: u8,
    order: Order,
    key: impl Fn(&Cubie) -> K,
) -> Vec<(Cubie, u8)> {
    let (steps, mut seen) = (order.steps(), HashSet::from([key(&Cubie::SOLVED)]));
    let (mut cubes, mut next) = (vec![(Cubie::SOLVED, 0)], 0);
    while let Some(&(cube, distance)) = cubes.get(next).filter(|(_, d)| d + 1 < bound) {
        let neighbours = steps.iter().map(|step| cube.then(step.cube()));
        cubes.extend(neighbours.filter(|n| seen.insert(key(n))).map(|n| (n, distance + 1)));
        next += 1;
    }
    cubes
}

/// The four tables' distances. Those of phase 1 are only filled up to `first_depth`.
pub(super) fn distances(metric: ChipMetric, first_depth: u8) -> [Vec<u8>; 4] {
    let steps = Order::new(metric, false).steps();
    let coordinate = |size, with: fn(usize) -> Cubie, of: fn(&Cubie) -> usize| {
        Coordinate::new(size, steps.len(), |value| {
            let cube = with(value);
            steps.iter().map(move |step| of(&cube.then(step.cube())))
        })
    };
    let slices = coordinate(Cubie::SLICES, Cubie::with_slice, Cubie::slice);

    // The search is over every slice, as a symmetric one gives one state several entries.
    let first = |table: usize, size, with: fn(usize) -> Cubie, of| {
        let orientations = coordinate(size, with, of);
        let mut all = Distances::new([&slices, &orientations], vec![[0, 0]]);
        while all.counts().len() <= first_depth.into() && all.widen() {}
        let mut distances = vec![UNUSED; ENTRIES];
        for slice in 0..Cubie::SLICES {
            let sliced = Cubie::with_slice(slice);
            if slice_class(&sliced).steps == 0 {
                for value in 0..size {
                    let cube = Cubie { edges: sliced.edges, ..with(value) };
                    distances[INDICES[table](&cube)] = all.get(&[slice as u16, value as u16]);
                }
            }
        }
        distances
    };
    let second = |table| {
        let space = SecondPhase { table, steps: Order::new(metric, true).steps() };
        Distances::new(space, vec![Cubie::SOLVED]).filled().bytes().to_vec()
    };
    [
        first(0, Cubie::TWISTS, Cubie::with_twist, Cubie::twist),
        first(1, Cubie::FLIPS, Cubie::with_flip, Cubie::flip),
        second(2),
        second(3),
    ]
}

fn pack(entries: &[u8]) -> Vec<u16> {
    let word = |eight: &[u8]| eight.iter().rfold(0, |word, &entry| word << 2 | u16::from(entry));
    entries.chunks(8).map(word).collect()
}

/// The cubes of phase 2, as one of its tables tells them apart.
struct SecondPhase {
    table: usize,
    steps: Vec<Step>,
}

impl Space for SecondPhase {
    type State = Cubie;

    fn moves(&self) -> usize {
        self.steps.len()
    }

    fn after(&self, cube: &Cubie, step: usize) -> Option<Cubie> {
        Some(cube.then(self.steps[step].cube()))
    }
}

impl Indexed for SecondPhase {
    fn size(&self) -> usize {
        ENTRIES
    }

    fn index(&self, cube: &Cubie) -> usize {
        INDICES[self.table](cube)
    }
}

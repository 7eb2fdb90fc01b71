//! The four tables: each entry is a distance modulo 3, and a 16-bit word holds eight.

use std::sync::LazyLock;

use super::index::{INDICES, slice_class};
use crate::cube3::{Cubie, FaceTurn};
use crate::search::{Coordinate, Distances, Indexed, Space};

const ENTRIES: usize = 1 << 17;
const UNUSED: u8 = u8::MAX;

/// The words of each table, with the first entry in the lowest bits. They are filled at first use.
pub fn tables() -> &'static [Vec<u16>; 4] {
    static TABLES: LazyLock<[Vec<u16>; 4]> =
        LazyLock::new(|| distances().map(|table| pack(&table)));
    &TABLES
}

/// A cube's entry in one of the [`tables`]. For the last two it must be in phase 2.
pub fn residue(table: usize, cube: &Cubie) -> u8 {
    let index = INDICES[table](cube);
    (tables()[table][index / 8] >> (index % 8 * 2)) as u8 % 4
}

pub(super) fn distances() -> [Vec<u8>; 4] {
    let slices = coordinate(Cubie::SLICES, Cubie::with_slice, Cubie::slice);
    let second = |table| Distances::new(SecondPhase(table), vec![Cubie::SOLVED]).filled();
    [
        first_phase(0, &slices, (Cubie::TWISTS, Cubie::with_twist, Cubie::twist)),
        first_phase(1, &slices, (Cubie::FLIPS, Cubie::with_flip, Cubie::flip)),
        second(2).bytes().to_vec(),
        second(3).bytes().to_vec(),
    ]
}

fn pack(distances: &[u8]) -> Vec<u16> {
    let used = distances.iter().rposition(|&distance| distance != UNUSED).map_or(0, |at| at + 1);
    let word = |eight: &[u8]| eight.iter().rfold(0, |word, entry| word << 2 | u16::from(entry % 3));
    distances[..used].chunks(8).map(word).collect()
}

fn coordinate(size: usize, with: fn(usize) -> Cubie, of: fn(&Cubie) -> usize) -> Coordinate {
    Coordinate::new(size, FaceTurn::ALL.len(), |value| {
        let cube = with(value);
        FaceTurn::ALL.map(|turn| of(&cube.turned(turn)))
    })
}

type Aspect = (usize, fn(usize) -> Cubie, fn(&Cubie) -> usize);

/// The search is over every slice, as a symmetric one gives one state several entries.
fn first_phase(table: usize, slices: &Coordinate, (size, with, of): Aspect) -> Vec<u8> {
    let orientations = coordinate(size, with, of);
    let all = Distances::new([slices, &orientations], vec![[0, 0]]).filled();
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
}

/// The cubes of phase 2, as one of its tables tells them apart.
struct SecondPhase(usize);

impl Space for SecondPhase {
    type State = Cubie;

    fn moves(&self) -> usize {
        FaceTurn::PHASE_2.len()
    }

    fn after(&self, cube: &Cubie, step: usize) -> Option<Cubie> {
        Some(cube.turned(FaceTurn::PHASE_2[step]))
    }
}

impl Indexed for SecondPhase {
    fn size(&self) -> usize {
        ENTRIES
    }

    fn index(&self, cube: &Cubie) -> usize {
        INDICES[self.0](cube)
    }
}

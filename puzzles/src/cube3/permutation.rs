//! Where a cube's pieces are, without their orientation.

use std::array;

use super::{cubie::Cubie, filter::mix};

/// The corner in each slot, then the edge. Turning it takes a third of the time of a [`Cubie`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Permutation {
    corners: [u8; 8],
    /// Padded to a power of two, so that indexing needs no bounds check.
    edges: [u8; 16],
}

impl Permutation {
    pub const SOLVED: Permutation = Permutation::of(&Cubie::SOLVED);

    #[inline(always)]
    pub const fn of(cube: &Cubie) -> Permutation {
        let mut edges = [0; 16];
        edges.split_at_mut(12).0.copy_from_slice(&cube.edges);
        Permutation { corners: cube.corners, edges }
    }

    /// As [`Cubie::then`].
    #[inline(always)]
    pub fn then(&self, other: &Cubie) -> Permutation {
        let edge = |&from: &u8| self.edges[usize::from(from % 16)];
        Permutation {
            corners: other.corners.map(|from| self.corners[usize::from(from % 8)]),
            edges: array::from_fn(|slot| other.edges.get(slot).map_or(0, edge)),
        }
    }

    /// The cube that has this permutation, and no twist or flip.
    #[inline(always)]
    pub fn cube(&self) -> Cubie {
        let edges = array::from_fn(|slot| self.edges[slot]);
        Cubie { corners: self.corners, edges, ..Cubie::SOLVED }
    }

    /// The key under which a filter holds it.
    #[inline(always)]
    pub fn hash(&self) -> u64 {
        let edges = u128::from_le_bytes(self.edges);
        let nibbles = u64::from_le_bytes(self.corners) << 4 | edges as u64;
        mix(mix(nibbles) ^ (edges >> 64) as u64)
    }
}

//! The same cube seen from another side, or in a mirror.

use std::sync::LazyLock;

use itertools::iproduct;

use super::cubie::Cubie;
use super::motion::{CORNERS, EDGES, Motion, destinations, rotation};
use super::turn::FaceTurn;
use crate::cube2::Face;

/// A rotation of the whole cube, perhaps with a reflection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    motion: Motion,
    mirrors: bool,
    corners: [(u8, u8); 8],
    edges: [(u8, u8); 12],
}

impl Symmetry {
    fn new(motion: Motion, mirrors: bool) -> Symmetry {
        let (corners, edges) = (destinations(&CORNERS, &motion), destinations(&EDGES, &motion));
        Symmetry { motion, mirrors, corners, edges }
    }

    /// The 16 that keep the axis through U and D, and so keep both phases' distances.
    ///
    /// Number `8f + 2u + m` is `f` half turns about F, then `u` quarter turns about U, then `m`
    /// reflections that swap L and R.
    pub fn upright() -> &'static [Symmetry; 16] {
        static UPRIGHT: LazyLock<[Symmetry; 16]> = LazyLock::new(|| {
            let swap =
                |face| if matches!(face, Face::L | Face::R) { face.opposite() } else { face };
            let mirror = Symmetry::new(Face::ALL.map(swap), true);
            let [front, up] = [Face::F, Face::U].map(|face| Symmetry::new(rotation(face), false));
            let all = iproduct!(0..2, 0..4, 0..2)
                .map(|(f, u, m)| front.power(2 * f).then(&up.power(u)).then(&mirror.power(m)));
            all.collect::<Vec<_>>().try_into().expect("there are 16")
        });
        &UPRIGHT
    }

    /// No, one and two thirds of a turn about the URF corner. One takes U to R, R to F and F to U.
    pub fn diagonal() -> &'static [Symmetry; 3] {
        static DIAGONAL: LazyLock<[Symmetry; 3]> = LazyLock::new(|| {
            let [right, up] = [Face::R, Face::U].map(|face| Symmetry::new(rotation(face), false));
            [0, 1, 2].map(|thirds| right.then(&up).power(thirds))
        });
        &DIAGONAL
    }

    /// All 48, with the identity first.
    pub fn all() -> &'static [Symmetry] {
        static ALL: LazyLock<Vec<Symmetry>> = LazyLock::new(|| {
            iproduct!(Symmetry::diagonal(), Symmetry::upright()).map(|(a, b)| a.then(b)).collect()
        });
        &ALL
    }

    /// This symmetry, and then `other`.
    pub fn then(&self, other: &Symmetry) -> Symmetry {
        Symmetry::new(self.motion.map(|face| other.face(face)), self.mirrors != other.mirrors)
    }

    fn power(&self, times: usize) -> Symmetry {
        (0..times).fold(Symmetry::new(Face::ALL, false), |power, _| power.then(self))
    }

    /// The symmetry that undoes this one.
    pub fn inverse(&self) -> Symmetry {
        let mut motion = Face::ALL;
        Face::ALL.into_iter().for_each(|face| motion[self.face(face) as usize] = face);
        Symmetry::new(motion, self.mirrors)
    }

    /// Where a face is taken.
    pub fn face(&self, face: Face) -> Face {
        self.motion[face as usize]
    }

    /// What a turn looks like afterwards.
    pub fn turn(&self, turn: FaceTurn) -> FaceTurn {
        let quarters = if self.mirrors { turn.inverse() } else { turn }.quarters();
        FaceTurn::new(self.face(turn.face()), quarters).expect("a turn stays a turn")
    }

    /// Whether it makes `to` of `from`. Most answers are no, and take one comparison.
    #[inline]
    pub fn maps(&self, from: &Cubie, to: &Cubie) -> bool {
        let agrees = |slot: usize| {
            to.edges[usize::from(self.edges[slot].0)] == self.edges[usize::from(from.edges[slot])].0
        };
        (0..12).all(agrees) && self.cube(from) == *to
    }

    /// What a cube looks like afterwards: [`Symmetry::turn`] makes its solutions of `cube`'s.
    #[inline]
    pub fn cube(&self, cube: &Cubie) -> Cubie {
        let mut seen = Cubie::SOLVED;
        for slot in 0..8 {
            let (to, place) = self.corners[slot];
            let (corner, first) = self.corners[usize::from(cube.corners[slot])];
            let twist = if self.mirrors { 3 - cube.twists[slot] } else { cube.twists[slot] };
            seen.corners[usize::from(to)] = corner;
            seen.twists[usize::from(to)] = (3 + place + twist - first) % 3;
        }
        for slot in 0..12 {
            let (to, place) = self.edges[slot];
            let (edge, first) = self.edges[usize::from(cube.edges[slot])];
            seen.edges[usize::from(to)] = edge;
            seen.flips[usize::from(to)] = place ^ cube.flips[slot] ^ first;
        }
        seen
    }
}

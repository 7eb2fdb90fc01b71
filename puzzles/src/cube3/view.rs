//! The problems that are equivalent to a cube's own: its inverse, and either with another axis upright.

use itertools::{Itertools, iproduct};

use super::{cubie::Cubie, symmetry::Symmetry, turn::FaceTurn};
use crate::cube2::Face;

/// A cube as a search sees it.
#[derive(Clone)]
pub struct View {
    pub cube: Cubie,
    /// The face that may not turn, as this view names it.
    pub unused: Option<Face>,
    /// The symmetries that keep this view as it is, if the search may use them to skip solutions.
    pub symmetries: Vec<Symmetry>,
    /// Takes this view's faces back to the cube's own.
    back: &'static Symmetry,
    is_inverse: bool,
    /// The free U turns before and after the solution.
    free: [Option<FaceTurn>; 2],
}

impl View {
    /// The cube as it is held: once, or with each pair of free U turns.
    pub fn held(cube: &Cubie, unused: Option<Face>, auf: bool) -> Vec<View> {
        let turns = (0..if auf { 4 } else { 1 }).map(|quarters| FaceTurn::new(Face::U, quarters));
        let view = |(before, after): (Option<FaceTurn>, Option<FaceTurn>)| View {
            cube: Cubie::SOLVED.after(after.as_slice()).then(cube).after(before.as_slice()),
            unused,
            symmetries: Vec::new(),
            back: &Symmetry::diagonal()[0],
            is_inverse: false,
            free: [before, after],
        };
        iproduct!(turns.clone(), turns).map(view).unique_by(|view| view.cube).collect()
    }

    /// A held cube and its inverse, with each axis upright.
    pub fn six_ways(&self) -> impl Iterator<Item = View> {
        let axes = Symmetry::diagonal();
        iproduct!(0..3, [false, true]).map(|(axis, is_inverse)| View {
            cube: axes[axis].cube(&if is_inverse { self.cube.inverse() } else { self.cube }),
            unused: self.unused.map(|face| axes[axis].face(face)),
            symmetries: Vec::new(),
            back: &axes[(3 - axis) % 3],
            is_inverse,
            free: self.free,
        })
    }

    /// One of each set of views that `group` maps onto each other, with the symmetries that keep
    /// it. The group's first member must be the identity.
    pub fn up_to_symmetry(views: Vec<View>, group: &[Symmetry]) -> Vec<View> {
        let mut kept: Vec<View> = Vec::new();
        for mut view in views {
            let maps_to = |symmetry: &Symmetry, other: &View| {
                symmetry.maps(&view.cube, &other.cube)
                    && view.unused.map(|face| symmetry.face(face)) == other.unused
            };
            if !iproduct!(&kept, group).any(|(other, symmetry)| maps_to(symmetry, other)) {
                view.symmetries =
                    group[1..].iter().filter(|s| maps_to(s, &view)).copied().collect();
                kept.push(view);
            }
        }
        kept
    }

    /// The face of the held cube that is up in this view.
    pub fn up(&self) -> Face {
        self.back.face(Face::U)
    }

    /// The turns of the held cube that a part of this view's solution stands for.
    pub fn as_held(&self, turns: impl Iterator<Item = FaceTurn>) -> Vec<FaceTurn> {
        let turns = turns.map(|turn| self.back.turn(turn)).collect_vec();
        if self.is_inverse { FaceTurn::undoing(&turns) } else { turns }
    }

    /// Whether the held cube's solution runs the other way.
    pub fn is_inverse(&self) -> bool {
        self.is_inverse
    }

    /// The held cube's whole solution, from this view's.
    pub fn solution(&self, turns: impl Iterator<Item = FaceTurn>) -> Vec<FaceTurn> {
        let [before, after] = self.free;
        FaceTurn::merged(before.into_iter().chain(self.as_held(turns)).chain(after))
    }
}

//! The cube or its inverse, with one of its axes upright.

use super::grammar::Grammar;
use super::phase::{FIRST, SECOND};
use super::{cubie::Cubie, symmetry::Symmetry, turn::FaceTurn};
use crate::cube2::Face;
use crate::model::Metric;

/// One of the six problems that are as good as a cube's own.
pub struct View {
    pub cube: Cubie,
    faces: [bool; 6],
    axis: &'static Symmetry,
    inverted: bool,
    pub grammars: [Grammar; 2],
}

impl View {
    /// The views that differ by more than a symmetry.
    pub fn all(cube: &Cubie, allowed: &[Face], metric: Metric) -> Vec<View> {
        let mut views: Vec<View> = Vec::new();
        for (axis, inverted) in itertools::iproduct!(Symmetry::diagonal(), [false, true]) {
            let cube = axis.cube(&if inverted { cube.inverse() } else { *cube });
            let faces = Face::ALL.map(|face| allowed.iter().any(|&own| axis.face(own) == face));
            let grammars = [FIRST.turns, SECOND.turns]
                .map(|turns| Grammar::new(turns, |face| faces[face as usize], metric));
            let view = View { cube, faces, axis, inverted, grammars };
            if !views.iter().any(|other| view.mirrors(other)) {
                views.push(view);
            }
        }
        views
    }

    fn mirrors(&self, other: &View) -> bool {
        let untwisted = |view: &View| view.cube.twists.iter().filter(|&&twist| twist == 0).count();
        let matches = |symmetry: &Symmetry| {
            let agrees =
                |face| self.faces[face as usize] == other.faces[symmetry.face(face) as usize];
            symmetry.cube(&self.cube) == other.cube && Face::ALL.into_iter().all(agrees)
        };
        untwisted(self) == untwisted(other) && Symmetry::upright().iter().any(matches)
    }

    /// The cube's own solution, from this view's.
    pub fn as_held(&self, turns: impl Iterator<Item = FaceTurn>) -> Vec<FaceTurn> {
        let back = self.axis.inverse();
        let turns = FaceTurn::merged(turns.map(|turn| back.turn(turn)));
        if self.inverted { FaceTurn::undoing(&turns) } else { turns }
    }
}

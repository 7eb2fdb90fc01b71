//! The facts about the group that a puzzle's moves generate.

use std::fmt;

use itertools::Itertools;
use num_bigint::BigUint;
use serde::Serialize;

use super::commutators::{Effect, Toolkit};
use super::invariants::{invariants, markers};
use super::quotient::Quotient;
use super::solve::{Error, Group};
use super::step::Step;
use super::three_cycles::ThreeCycles;
use crate::model::algebra::Perm;
use crate::model::cube::face::Face;
use crate::model::orbit::Orbit;
use crate::watch::Watch;

/// The facts about one orbit.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct OrbitInfo {
    /// Its name.
    pub name: String,
    /// How many pieces it has.
    pub pieces: usize,
    /// How many of them can be told apart.
    pub distinct: usize,
    /// The ways in which a piece can lie in one slot.
    pub orientations: usize,
    /// The moves in its shortest pure 3-cycle; `None` if it is rigid.
    pub shortest_three_cycle: Option<usize>,
}

/// All but the name.
impl fmt::Display for OrbitInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            Some(format!("{} piece{}", self.pieces, if self.pieces == 1 { "" } else { "s" })),
            (self.distinct < self.pieces).then(|| format!("{} distinct", self.distinct)),
            (self.orientations > 1).then(|| format!("{} orientations", self.orientations)),
            Some(match self.shortest_three_cycle {
                Some(length) => format!("a pure 3-cycle of length {length}"),
                None => "solved by stabiliser chain".into(),
            }),
        ];
        f.write_str(&parts.into_iter().flatten().join(", "))
    }
}

impl Group {
    /// The states that moves can reach and that can be told apart, however a cube is held.
    pub fn states(&self, watch: &Watch) -> Result<BigUint, Error> {
        let (group, goal) = (&self.structure, &self.structure.puzzle.start.goal);
        group.refuse_illegal()?;
        Ok(Quotient::new(group, goal, watch.into())?.states(group, goal, watch)? / self.holds())
    }

    /// The same if no two pieces were alike.
    pub fn labelled_states(&self, watch: &Watch) -> Result<BigUint, Error> {
        let group = &self.structure;
        group.refuse_illegal()?;
        let labelled = Perm::identity(group.puzzle.start.goal.len()).0;
        Ok(Quotient::new(group, &labelled, watch.into())?.group_order(group) / self.holds())
    }

    fn holds(&self) -> usize {
        self.puzzle().cube().map_or(1, |_| Face::holds().count())
    }

    /// The orbits that move.
    pub fn orbits(&self) -> Vec<OrbitInfo> {
        let (group, goal) = (&self.structure, &self.structure.puzzle.start.goal);
        let describe = |(orbit, toolkit): (&Orbit, &Option<Toolkit>)| OrbitInfo {
            name: orbit.name.clone(),
            pieces: orbit.slots.len(),
            distinct: orbit.kinds(&orbit.view(goal)).iter().unique().count(),
            orientations: orbit.motion.twists,
            shortest_three_cycle: toolkit.as_ref().map(|toolkit| toolkit.catalogue.shortest),
        };
        let orbits = group.orbits.iter().zip(&group.toolkits);
        orbits.filter(|(orbit, _)| orbit.moves()).map(describe).collect()
    }

    /// The laws of parity and twist that every reachable state obeys.
    pub fn invariants(&self) -> Vec<String> {
        let (orbits, puzzle) = (&self.structure.orbits, self.puzzle());
        let markers = markers(orbits, &puzzle.start.goal);
        let laws = invariants(orbits, &markers, puzzle.action.generators());
        laws.iter().map(ToString::to_string).collect()
    }

    /// The 3-cycles that sort all the orbits that have them, if no two pieces are alike.
    pub fn three_cycles(&self) -> ThreeCycles {
        let orbits = self.structure.free_orbits();
        ThreeCycles::total(orbits.map(|(orbit, _)| orbit.slots.len()).counts())
    }

    /// Each orbit's name, with its `count` shortest 3-cycles and as many twists, inverses left out.
    pub fn commutators(&self, count: usize) -> Vec<(String, Vec<Step>)> {
        let mut found = Vec::new();
        for (orbit, toolkit) in self.structure.free_orbits() {
            let basic = toolkit.catalogue.basic_effects().into_iter();
            let basic = basic.unique_by(|&effect| effect.min(effect.inverse(&orbit.motion)));
            let (cycles, twists): (Vec<_>, Vec<_>) =
                basic.partition(|effect| matches!(effect, Effect::Cycle(_)));
            let effects = cycles.iter().take(count).chain(twists.iter().take(count));
            let step = |&effect| Step::commutator(self.puzzle(), orbit, toolkit, effect).0;
            found.push((orbit.name.clone(), effects.map(step).collect()));
        }
        found
    }
}

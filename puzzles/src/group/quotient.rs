//! What pure commutators cannot change.
//!
//! In an orbit that has them, they give every even permutation with no total twist, and leave only
//! its markers. An orbit without them is *rigid*, and they leave all of it. Once markers and rigid
//! orbits are solved, commutators can do the rest; so a state is solvable just if this part is.

use itertools::Itertools;
use num_bigint::BigUint;
use num_integer::gcd;

use super::chain::Chain;
use super::invariants::{Marker, invariants, markers};
use super::structure::Structure;
use super::three_cycles::factorial;
use super::{Budget, Error};
use crate::model::State;
use crate::model::algebra::{Action, Colour, Perm};
use crate::model::error::{at_most, unsolvable};
use crate::model::orbit::Orbit;
use crate::watch::Watch;

/// Schreier-Sims takes up to the fifth power of this.
const MOST_RIGID_POINTS: usize = 400;

/// A part of a puzzle, as a puzzle of its own: a dial for each marker, then whole orbits.
#[derive(Clone, PartialEq)]
pub struct Part {
    pub markers: Vec<Marker>,
    pub orbits: Vec<usize>,
}

impl Part {
    /// What commutators cannot change, as far as it shows in `goal`.
    pub fn beyond_commutators(group: &Structure, goal: &[Colour]) -> Part {
        let is_rigid = |orbit: usize| group.toolkits[orbit].is_none();
        Part {
            markers: markers(&group.orbits, goal)
                .into_iter()
                .filter(|m| !is_rigid(m.orbit))
                .collect(),
            orbits: (0..group.orbits.len())
                .filter(|&orbit| is_rigid(orbit) && group.orbits[orbit].shows(goal))
                .collect(),
        }
    }

    pub fn action(&self, group: &Structure) -> Action {
        let dials = self.markers.iter().map(|marker| marker.dial(&group.orbits)).collect_vec();
        let orbits = self.orbits.iter().map(|&orbit| &group.orbits[orbit].motion);
        Action::join(&dials.iter().chain(orbits).collect_vec(), group.puzzle.action.generators())
    }

    /// This part's colours, with the dials at zero.
    pub fn view(&self, group: &Structure, colours: &[Colour]) -> Vec<Colour> {
        let dials = self.markers.iter().flat_map(|marker| Perm::identity(marker.modulus).0);
        dials
            .chain(self.orbits.iter().flat_map(|&orbit| group.orbits[orbit].view(colours)))
            .collect()
    }
}

/// The group that the moves generate on the part beyond commutators.
pub struct Quotient {
    pub part: Part,
    pub chain: Chain,
}

impl Quotient {
    pub fn new(group: &Structure, goal: &[Colour], budget: Budget) -> Result<Quotient, Error> {
        let part = Part::beyond_commutators(group, goal);
        let rigid_points = part.orbits.iter().map(|&orbit| group.orbits[orbit].motion.points());
        at_most(MOST_RIGID_POINTS, rigid_points.sum(), "stickers in orbits without pure 3-cycles")?;
        // Base points with rare colours come first, since they leave the least to backtrack over.
        let goal = part.view(group, goal);
        let counts = goal.iter().counts();
        let preferred = (0..goal.len()).sorted_by_key(|&point| counts[&goal[point]]).collect_vec();
        let chain = Chain::new(&part.action(group), &preferred, budget)?;
        Ok(Quotient { part, chain })
    }

    /// The permutation of the part that a solution must make, or why there is no solution.
    pub fn solve(&self, group: &Structure, state: &State, watch: &Watch) -> Result<Perm, Error> {
        let matchings = group.orbits.iter().map(|orbit| orbit.matching(state));
        let matchings: Vec<Perm> = matchings.try_collect().map_err(|slot| {
            let slot = &group.puzzle.slots[slot].name;
            unsolvable(format_args!(
                "the piece at {slot} cannot reach a home of its own the right way round"
            ))
        })?;
        let dials =
            self.part.markers.iter().flat_map(|marker| {
                marker.on_dial(&group.orbits, &matchings[marker.orbit]).inverse().0
            });
        let mut colours = self.part.view(group, &state.colours);
        colours.iter_mut().zip(dials).for_each(|(colour, dial)| *colour = dial);
        let solution = self.chain.solve(&colours, &self.part.view(group, &state.goal), watch)?;
        solution.ok_or_else(|| unsolvable(self.why_unsolvable(group, state, &matchings)).into())
    }

    /// The quotient's order times that of all the commutators.
    pub fn group_order(&self, group: &Structure) -> BigUint {
        let labelled =
            |(orbit, _): (&Orbit, _)| arrangements(orbit, &Perm::identity(orbit.motion.points()).0);
        self.chain.order() * group.free_orbits().map(labelled).product::<BigUint>()
    }

    /// How many colourings the moves reach from `goal`.
    pub fn states(
        &self,
        group: &Structure,
        goal: &[Colour],
        watch: &Watch,
    ) -> Result<BigUint, Error> {
        let free = group.free_orbits().map(|(orbit, _)| arrangements(orbit, &orbit.view(goal)));
        Ok(self.chain.colourings(&self.part.view(group, goal), watch)? * free.product::<BigUint>())
    }

    fn why_unsolvable(&self, group: &Structure, state: &State, matchings: &[Perm]) -> String {
        let markers = markers(&group.orbits, &state.goal);
        let laws = invariants(&group.orbits, &markers, group.puzzle.action.generators());
        if let Some(law) = laws.iter().find(|law| !law.holds(&group.orbits, matchings)) {
            return format!(
                "{}. In every state that moves can reach, {law}; here it is not",
                law.symptom()
            );
        }
        let order = self.group_order(group);
        let rigid = self.part.orbits.iter().map(|&orbit| &group.orbits[orbit].name).join(" or ");
        let lack = if rigid.is_empty() || group.is_bare {
            String::new()
        } else {
            format!(" and no 3-cycle of {rigid} to solve with")
        };
        format!(
            "no law of parity or twist is broken, but the state is outside the group, \
             which has {order} elements{lack}"
        )
    }
}

/// How many colourings of one orbit its commutators reach from `goal`.
fn arrangements(orbit: &Orbit, goal: &[Colour]) -> BigUint {
    let alike = orbit.kinds(goal).into_iter().counts().into_values();
    // Swaps of identical pieces do not show. If there are none, only half the orders are even.
    let unseen = alike.map(factorial).product::<BigUint>().max(2_u8.into());
    let periods = orbit.periods(goal);
    let twists = periods.iter().copied().map(BigUint::from).product::<BigUint>()
        / periods.into_iter().fold(0, gcd);
    factorial(orbit.slots.len()) / unseen * twists
}

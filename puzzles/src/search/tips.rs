//! Pieces that one move twists alone, such as a pyraminx's tips. They are solved last, a move each.

use itertools::Itertools;

use crate::model::{Move, OrbitShape};

/// A piece that never leaves its slot, and that the search leaves out.
#[derive(Clone, Debug)]
pub struct Tip {
    pub orbit: usize,
    pub slot: usize,
    /// The index of the move that adds each twist from 1 up.
    pub moves: Vec<usize>,
}

/// The tips whose twist at the end does not depend on how the rest is solved, so that a shortest
/// answer for the rest gives a shortest for the whole. Only the `allowed` moves are looked at.
///
/// There are none under illegal states, where the order of moves matters, or with several goals.
pub fn tips(
    (orbits, moves): (&[OrbitShape], &[Move]),
    allowed: &[usize],
    has_illegal_states: bool,
    goals: usize,
) -> Vec<Tip> {
    if has_illegal_states || goals != 1 {
        return Vec::new();
    }
    let lone = || orbits.iter().positions(|orbit| orbit.slots.len() == 1);
    let twist = |index: usize, orbit: usize| {
        moves[index].sources[orbits[orbit].slots.start].twist % orbits[orbit].periods[0]
    };
    let twists_only = |index: usize, orbit: usize| {
        let mut others = moves[index].sources.iter().enumerate();
        let slot = orbits[orbit].slots.start;
        twist(index, orbit) != 0
            && others.all(|(to, from)| to == slot || (from.slot == to && from.twist == 0))
    };
    let tip = |orbit: usize| {
        let (slot, period) = (orbits[orbit].slots.start, orbits[orbit].periods[0]);
        let (own, others): (Vec<usize>, Vec<_>) =
            allowed.iter().partition(|&&index| twists_only(index, orbit));
        // With two moves for one twist, a list of solutions would need both.
        own.iter().map(|&index| moves[index].generator).all_equal_value().ok()?;
        let adding = |amount| own.iter().copied().find(|&index| twist(index, orbit) == amount);
        let by_twist = (1..period).map(adding).collect::<Option<Vec<_>>>()?;
        // The other moves twist it not at all, or in step with a piece that they must solve.
        let in_step = |leader: usize, factor: usize| {
            others
                .iter()
                .all(|&index| twist(index, orbit) == twist(index, leader) * factor % period)
        };
        let mut leaders = lone().filter(|&other| {
            orbits[other].periods[0] == period
                && !allowed.iter().any(|&index| twists_only(index, other))
        });
        let follows = in_step(orbit, 0)
            || leaders.any(|leader| (1..period).any(|factor| in_step(leader, factor)));
        (follows && own.len() == by_twist.len()).then_some(Tip { orbit, slot, moves: by_twist })
    };
    lone().filter_map(tip).collect()
}

impl Tip {
    /// The index of the move that takes it from `twist` to `goal`, unless it is there.
    pub fn finish(&self, twist: usize, goal: usize) -> Option<usize> {
        let period = self.moves.len() + 1;
        let missing = (goal + period - twist % period) % period;
        Some(self.moves[missing.checked_sub(1)?])
    }
}

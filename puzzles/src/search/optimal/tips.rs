//! Pieces that one move twists alone, as a pyraminx's tips. They are solved last, a move each.

use itertools::Itertools;

use crate::model::{Mechanism, Piece};

pub struct Tip {
    pub orbit: usize,
    pub slot: usize,
    /// The move that adds each twist from 1 up.
    pub moves: Vec<usize>,
}

/// The tips whose twist at the end does not depend on how the rest is solved, so that a shortest
/// answer for the rest gives a shortest for the whole.
pub fn tips(mechanism: &Mechanism, moves: &[usize], goals: &[Vec<Piece>]) -> Vec<Tip> {
    if !mechanism.illegal.is_empty() || goals.len() != 1 {
        return Vec::new();
    }
    let lone = || mechanism.orbits.iter().enumerate().filter(|(_, orbit)| orbit.slots.len() == 1);
    let twist = |index: usize, orbit: usize| {
        let orbit = &mechanism.orbits[orbit];
        mechanism.moves[index].sources[orbit.slots.start].twist % orbit.periods[0]
    };
    let twists_only = |index: usize, slot: usize| {
        let mut sources = mechanism.moves[index].sources.iter().enumerate();
        sources.all(|(to, from)| to == slot || (from.slot == to && from.twist == 0))
    };
    let tip = |orbit: usize| {
        let (slot, period) =
            (mechanism.orbits[orbit].slots.start, mechanism.orbits[orbit].periods[0]);
        let (own, others): (Vec<usize>, Vec<_>) =
            moves.iter().partition(|&&m| twists_only(m, slot));
        own.iter().map(|&m| mechanism.moves[m].generator).all_equal_value().ok()?;
        let adding = |amount| own.iter().copied().find(|&m| twist(m, orbit) == amount);
        let by_twist = (1..period).map(adding).collect::<Option<Vec<_>>>()?;
        // The other moves twist it not at all, or in step with a piece that they must solve.
        let in_step = |leader: usize, factor: usize| {
            others.iter().all(|&m| twist(m, orbit) == twist(m, leader) * factor % period)
        };
        let mut leaders = lone().filter(|&(other, shape)| {
            let is_tip = moves.iter().any(|&m| twists_only(m, shape.slots.start));
            other != orbit && shape.periods[0] == period && !is_tip
        });
        let follows = in_step(orbit, 0)
            || leaders.any(|(leader, _)| (1..period).any(|factor| in_step(leader, factor)));
        (follows && own.len() == by_twist.len()).then_some(Tip { orbit, slot, moves: by_twist })
    };
    lone().filter_map(|(orbit, _)| tip(orbit)).collect()
}

impl Tip {
    /// The move that solves this tip, once `path` has been made from `start`.
    pub fn finish(
        &self,
        mechanism: &Mechanism,
        start: &[Piece],
        path: &[usize],
        goal: &[Piece],
    ) -> Option<usize> {
        let period = self.moves.len() + 1;
        let gained = path.iter().map(|&index| mechanism.moves[index].sources[self.slot].twist);
        let twist = (usize::from(start[self.slot].twist) + gained.sum::<usize>()) % period;
        let missing = (usize::from(goal[self.slot].twist) + period - twist) % period;
        Some(self.moves[missing.checked_sub(1)?])
    }
}

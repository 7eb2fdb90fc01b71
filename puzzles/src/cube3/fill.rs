//! Fills the pruning tables, from the goal outwards.

use super::filter::Filter;
use super::moves::{Move, MoveSet, Moves, members};
use super::permutation::Permutation;
use super::phase::{Phase, Values, hash};
use crate::model::Metric;
use crate::search::{Ball, Space};
use crate::watch::{Stopped, Watch};

/// The ball stops growing before it would hold more.
const MOST_LISTED: f64 = 2.5e6;
/// States that are turned together, so that their cache misses overlap.
const BATCH: usize = 32;

/// A phase's reduced states. Where a half turn counts 2, it leads to a state that is half way.
struct Reduced<'a, P> {
    phase: &'a P,
    /// The moves that count 2.
    doubles: MoveSet,
}

impl<P: Phase> Space for Reduced<'_, P> {
    type State = (Values, bool);

    fn moves(&self) -> usize {
        self.phase.moves().list.len()
    }

    #[inline]
    fn after(&self, &(values, half_way): &Self::State, step: usize) -> Option<Self::State> {
        let Reduced { phase, doubles } = *self;
        match half_way {
            true => (step == 0).then_some((values, false)),
            false => Some((phase.reduced(phase.after(values)(step)), doubles >> step & 1 == 1)),
        }
    }
}

/// The filters of the states within no moves, one move, and so on up to `radius`.
pub fn phase_filters(
    phase: &impl Phase,
    metric: Metric,
    radius: usize,
    watch: &Watch,
) -> Result<Vec<Filter>, Stopped> {
    let doubles = if metric == Metric::QuarterTurns { phase.moves().doubles } else { 0 };
    let space = Reduced { phase, doubles };
    let mut ball = Ball::new(Reduced { phase, doubles }, vec![([0; 3], false)]);
    let (mut layers, mut growth) = (vec![ball.rim()], 1.0);
    // The outer layers are most of the states. They go into the filters without being listed.
    while layers.len() < radius && ball.size() as f64 * growth < MOST_LISTED {
        watch.check()?;
        ball.grow(usize::MAX);
        growth = ball.size() as f64 / ball.rim().start as f64;
        layers.push(ball.rim());
    }
    let whole = |end| (0..end).filter(|&number| !ball.state(number).1).count() as f64;
    let empty = |distance: usize| {
        let listed = distance.min(layers.len() - 1);
        let states = whole(layers[listed].end) * growth.powi((distance - listed) as i32);
        Filter::new(states as usize)
    };
    let mut filters: Vec<_> = (0..=radius).map(empty).collect();
    for (distance, layer) in layers.iter().enumerate() {
        let last = if *layer == ball.rim() { radius } else { distance };
        for start in layer.clone().step_by(BATCH) {
            watch.check()?;
            let batch = (start..layer.end).take(BATCH);
            let mut states: Vec<_> = batch.map(|number| *ball.state(number)).collect();
            for reached in distance..=last {
                if reached > distance {
                    states = space.successors(&states);
                }
                let hashes = space.hashes(&states);
                filters[reached..].iter_mut().for_each(|filter| filter.insert(&hashes));
            }
        }
    }
    Ok(filters)
}

impl<P: Phase> Reduced<'_, P> {
    /// Where each move leads, not yet reduced.
    fn successors(&self, states: &[(Values, bool)]) -> Vec<(Values, bool)> {
        let Reduced { phase, doubles } = *self;
        let mut successors = Vec::with_capacity(states.len() * self.moves());
        for &(values, half_way) in states {
            let after = phase.after(values);
            let turned = |step| (after(step), doubles >> step & 1 == 1);
            match half_way {
                true => successors.push((values, false)),
                false => successors.extend((0..self.moves()).map(turned)),
            }
        }
        successors
    }

    /// Every key under which a search may look these states up.
    fn hashes(&self, states: &[(Values, bool)]) -> Vec<u64> {
        let mut hashes = Vec::with_capacity(2 * states.len());
        for &(values, half_way) in states {
            if !half_way {
                self.phase.every_reduction(values).for_each(|values| hashes.push(hash(values)));
            }
        }
        hashes
    }
}

/// The filters of the permutations within no moves, one move, and so on up to `radius`.
pub fn permutation_filters(
    moves: &Moves,
    radius: usize,
    watch: &Watch,
) -> Result<Vec<Filter>, Stopped> {
    let mut filters = Vec::new();
    for distance in 0..=radius {
        watch.check()?;
        let mut hashes = Vec::new();
        list_hashes(moves, Permutation::SOLVED, moves.without(None), distance, &mut hashes);
        let mut filter = Filter::new(hashes.len());
        filter.insert(&hashes);
        filters.push(filter);
    }
    Ok(filters)
}

/// Adds the hashes of `from` and of all that lies within `left` moves of it.
fn list_hashes(moves: &Moves, from: Permutation, next: MoveSet, left: usize, all: &mut Vec<u64>) {
    all.push(from.hash());
    for Move { cube, cost, following, .. } in members(next).map(|index| &moves.list[index]) {
        match left.checked_sub(*cost) {
            Some(0) => all.push(from.then(cube).hash()),
            Some(left) => list_hashes(moves, from.then(cube), *following, left, all),
            None => {}
        }
    }
}

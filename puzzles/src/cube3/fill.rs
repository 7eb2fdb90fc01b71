//! Fills a phase's filters, breadth first from its goal.

use super::filter::Filter;
use super::phase::{Phase, Values};
use super::turn::FaceTurn;
use crate::model::Metric;
use crate::search::{Ball, Space};
use crate::watch::{Stopped, Watch};

/// The ball stops growing before it would hold more.
const MOST_LISTED: f64 = 2.5e6;
/// States that are turned together, so that their cache misses overlap.
const BATCH: usize = 32;

/// A phase's reduced states. Where a half turn counts 2, it leads to a state that is half way.
#[derive(Clone, Copy)]
struct Reduced<'a>(&'a Phase, Metric);

impl Space for Reduced<'_> {
    type State = (Values, bool);

    fn moves(&self) -> usize {
        self.0.turns.len()
    }

    #[inline]
    fn after(&self, &(values, half_way): &Self::State, step: usize) -> Option<Self::State> {
        let Reduced(phase, metric) = *self;
        match half_way {
            true => (step == 0).then_some((values, false)),
            false => {
                Some((phase.reduced(phase.after(values)(step)), phase.turns[step].cost(metric) > 1))
            }
        }
    }
}

/// The filters of the states within no moves, one move, and so on up to `radius`.
pub fn filters(
    phase: &Phase,
    metric: Metric,
    radius: usize,
    watch: &Watch,
) -> Result<Vec<Filter>, Stopped> {
    let space = Reduced(phase, metric);
    let mut ball = Ball::new(space, vec![([0; 3], false)]);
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
                let reduced = space.every_reduction(&states);
                filters[reached..].iter_mut().for_each(|filter| filter.insert(&reduced));
            }
        }
    }
    Ok(filters)
}

impl Reduced<'_> {
    /// Where each move leads, not yet reduced.
    fn successors(self, states: &[(Values, bool)]) -> Vec<(Values, bool)> {
        let Reduced(phase, metric) = self;
        let mut successors = Vec::with_capacity(states.len() * phase.turns.len());
        for &(values, half_way) in states {
            let after = phase.after(values);
            let turned = |(step, turn): (_, &FaceTurn)| (after(step), turn.cost(metric) > 1);
            match half_way {
                true => successors.push((values, false)),
                false => successors.extend(phase.turns.iter().enumerate().map(turned)),
            }
        }
        successors
    }

    fn every_reduction(self, states: &[(Values, bool)]) -> Vec<Values> {
        let mut reduced = Vec::with_capacity(2 * states.len());
        for &(values, half_way) in states {
            if !half_way {
                self.0.every_reduction(values).for_each(|values| reduced.push(values));
            }
        }
        reduced
    }
}

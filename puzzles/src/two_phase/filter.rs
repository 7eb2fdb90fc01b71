//! Which states are near a phase's goal: a Bloom filter for each distance.
//!
//! A search only asks whether a state is within so many moves. Far from the goal nearly all are,
//! so only the few that are near need storing. A wrong yes costs a node; a no is always right.

use super::phase::{Phase, Values, bits};
use super::turn::FaceTurn;
use crate::cube::search::Metric;
use crate::search::{Ball, Space};
use crate::watch::{Stopped, Watch};

/// This gives about one wrong yes in 100.
const STATES_PER_WORD: f64 = 5.0;
/// 64 MiB.
const MOST_WORDS: usize = 1 << 23;
/// The ball stops growing before it would hold more.
const MOST_LISTED: f64 = 2.5e6;
/// States that go into the filters together, so that their cache misses overlap.
const BATCH: usize = 32;

/// A set of reduced states. Each sets four bits of one word, so a question is one read.
pub struct Filter(pub Vec<u64>);

impl Filter {
    #[inline(always)]
    fn place(&self, [first, second, third]: Values) -> (usize, u64) {
        let key = u64::from(first) << 32 | u64::from(second) << 16 | u64::from(third);
        let product = u128::from(key ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        let hash = product as u64 ^ (product >> 64) as u64;
        let bit = |shift: u32| 1 << (hash >> shift & 63);
        let word = ((hash >> 32) * self.0.len() as u64) >> 32;
        (word as usize, bit(0) | bit(6) | bit(12) | bit(18))
    }

    #[inline]
    pub fn may_hold(&self, reduced: Values) -> bool {
        let (word, mark) = self.place(reduced);
        self.0[word] & mark == mark
    }

    /// Those of `steps` whose ends it may hold.
    #[inline(always)]
    pub fn select(&self, phase: &Phase, steps: u32, after: impl Fn(usize) -> Values) -> u32 {
        // Most of the time goes on cache misses. In a short loop of their own, they overlap.
        let (mut places, mut count) = ([(0, 0); 18], 0);
        for step in bits(steps) {
            places[count] = self.place(phase.reduced(after(step)));
            count += 1;
        }
        let mut held = 0;
        for (step, &(word, mark)) in bits(steps).zip(&places) {
            held |= u32::from(self.0[word] & mark == mark) << step;
        }
        held
    }

    fn insert_all(&mut self, reduced: &[Values]) {
        let places: Vec<_> = reduced.iter().map(|&state| self.place(state)).collect();
        for (word, mark) in places {
            self.0[word] |= mark;
        }
    }
}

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
        Filter(vec![0; ((states / STATES_PER_WORD) as usize).clamp(64, MOST_WORDS)])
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
                filters[reached..].iter_mut().for_each(|filter| filter.insert_all(&reduced));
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

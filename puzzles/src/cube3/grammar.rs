//! Which turn may follow which, so that a search meets each sequence in one spelling.

use super::phase::bits;
use super::turn::FaceTurn;
use crate::cube2::Face;
use crate::model::Metric;

/// The step that follows a turn which counts 2, and changes nothing.
pub const PAUSE: usize = 31;

/// A bit for each of a phase's turns.
pub type Steps = u32;

/// A place in a search.
#[derive(Clone, Copy)]
pub struct Node<V> {
    pub values: V,
    pub next: Steps,
}

/// A phase's turns, as far as some faces allow them.
pub struct Grammar {
    turns: &'static [FaceTurn],
    pub first: Steps,
    by_face: [Steps; 6],
    doubles: Steps,
    following: [Steps; 18],
}

impl Grammar {
    pub fn new(turns: &'static [FaceTurn], allows: impl Fn(Face) -> bool, metric: Metric) -> Self {
        let (mut by_face, mut doubles) = ([0; 6], 0);
        for (step, turn) in turns.iter().enumerate().filter(|(_, turn)| allows(turn.face())) {
            by_face[turn.face() as usize] |= 1 << step;
            doubles |= Steps::from(turn.cost(metric) > 1) << step;
        }
        let first = by_face.iter().sum();
        let mut grammar = Grammar { turns, first, by_face, doubles, following: [0; 18] };
        for (step, turn) in turns.iter().enumerate() {
            // Opposite faces commute, so D comes after U and never before.
            let barred = [turn.face(), turn.face().min(turn.face().opposite())];
            grammar.following[step] = grammar.without(barred) | (doubles >> step & 1) << PAUSE;
        }
        grammar
    }

    /// The steps that turn neither face.
    #[inline]
    pub fn without(&self, [one, other]: [Face; 2]) -> Steps {
        self.first & !self.by_face[one as usize] & !self.by_face[other as usize]
    }

    /// The turns that may follow a step.
    pub fn following(&self, step: usize) -> Steps {
        self.following[step] & self.first
    }

    /// The turns that a search's steps stand for.
    pub fn turns(&self, path: &[usize]) -> impl DoubleEndedIterator<Item = FaceTurn> {
        path.iter().filter_map(|&step| self.turns.get(step).copied())
    }

    /// Those of `next` to try, with `left` moves to come after one step. `arriving` keeps the
    /// turns that may arrive in so many moves more.
    #[inline(always)]
    pub fn choose(
        &self,
        next: Steps,
        left: usize,
        arriving: impl Fn(Steps, usize) -> Steps,
    ) -> Steps {
        if next >> PAUSE == 1 {
            return 1 << PAUSE;
        }
        let (doubles, singles) = (next & self.doubles, arriving(next & !self.doubles, left));
        if doubles == 0 || left == 0 { singles } else { singles | arriving(doubles, left - 1) }
    }

    /// Each of `steps`, with the node that it leads to.
    #[inline]
    pub fn children<V: Copy>(
        &self,
        node: Node<V>,
        steps: Steps,
        after: impl Fn(usize) -> V,
    ) -> impl Iterator<Item = (usize, Node<V>)> {
        bits(steps).map(move |step| match self.following.get(step) {
            Some(&next) => (step, Node { values: after(step), next }),
            None => (step, Node { next: node.next ^ 1 << PAUSE, ..node }),
        })
    }
}

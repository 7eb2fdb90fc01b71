//! Everything within a few moves of a start, for states that have no index.

use std::{hash::Hash, ops::Range};

use super::Space;
use super::numbering::{BYTES_PER_MEMBER, Numbering, hash};
use crate::watch::{Stopped, Watch};

/// New states that are looked up together, so that their cache misses overlap.
const BATCH: usize = 48;
const CHILDREN_BETWEEN_CHECKS: usize = 1 << 14;

/// The number of the state before, and the move from there.
type Edge = (u32, u32);

/// The states nearest to some starts, numbered in order of distance, each with a shortest path.
pub struct Ball<S: Space> {
    space: S,
    states: Numbering<S::State>,
    /// How each state but the starts was first reached.
    edges: Vec<Edge>,
    /// How many states lie within each distance.
    ends: Vec<usize>,
    /// The states whose neighbours have all been added.
    expanded: usize,
}

impl<S: Space<State: Hash + Eq>> Ball<S> {
    /// The memory that a state takes, apart from what it points to.
    pub const BYTES_PER_STATE: usize = size_of::<(S::State, Edge)>() + BYTES_PER_MEMBER;

    /// The ball that holds only `starts`.
    pub fn new(space: S, starts: Vec<S::State>) -> Self {
        let mut states = Numbering::new();
        for start in starts {
            let hash = hash(&start);
            states.insert(start, hash);
        }
        Ball { space, ends: vec![states.members().len()], states, edges: Vec::new(), expanded: 0 }
    }

    /// Makes room for `likely` states in all, and never for more than `most`. The room grows by at
    /// least a quarter, so that thin layers do not each cost a rehash.
    pub fn reserve(&mut self, likely: usize, most: usize) {
        if likely > self.states.room() {
            let room = likely.max(self.size() + self.size() / 4).min(most);
            self.states.reserve(room);
            self.edges.reserve_exact(room.saturating_sub(self.edges.len()));
        }
    }

    /// Frees all but the starts.
    pub fn clear(&mut self) {
        self.states.truncate(self.ends[0]);
        (self.edges, self.expanded) = (Vec::new(), 0);
        self.ends.truncate(1);
    }

    /// Adds the states one move further out. False if it had to stop at `limit` states.
    pub fn grow(&mut self, limit: usize) -> bool {
        let had_room = self.expand(self.rim().end, limit);
        self.ends.push(self.size());
        had_room
    }

    /// As [`Ball::grow`], but the rim moves only once the layer is whole, so it can be resumed.
    pub fn widen(&mut self, limit: usize, watch: &Watch) -> Result<bool, Stopped> {
        let parents = CHILDREN_BETWEEN_CHECKS.div_ceil(self.space.moves().max(1));
        while self.expanded < self.rim().end {
            watch.check()?;
            let first = self.expanded;
            if !self.expand(self.rim().end.min(first + parents), limit) {
                self.expanded = first;
                return Ok(false);
            }
        }
        self.ends.push(self.size());
        Ok(true)
    }

    fn expand(&mut self, end: usize, limit: usize) -> bool {
        let mut batch = Vec::new();
        for parent in std::mem::replace(&mut self.expanded, end)..end {
            let (state, last) = (self.state(parent), self.edge(parent));
            for step in 0..self.space.moves() {
                if last.is_none_or(|(_, last)| self.space.follows(last as usize, step))
                    && let Some(next) = self.space.after(state, step)
                {
                    batch.push((hash(&next), next, (parent as u32, step as u32)));
                }
            }
            if batch.len() >= BATCH || parent + 1 == end {
                self.states.fetch(batch.iter().map(|&(hash, ..)| hash));
                for (hash, next, edge) in batch.drain(..) {
                    if self.size() >= limit {
                        return false;
                    } else if self.states.insert(next, hash) {
                        self.edges.push(edge);
                    }
                }
            }
        }
        true
    }

    fn edge(&self, number: usize) -> Option<Edge> {
        Some(self.edges[number.checked_sub(self.ends[0])?])
    }

    /// The space that it lies in.
    pub fn space(&self) -> &S {
        &self.space
    }

    /// How many states it holds.
    pub fn size(&self) -> usize {
        self.states.members().len()
    }

    /// The distance of its rim.
    pub fn radius(&self) -> usize {
        self.ends.len() - 1
    }

    /// The numbers of the states at a distance up to the radius.
    pub fn layer(&self, distance: usize) -> Range<usize> {
        distance.checked_sub(1).map_or(0, |nearer| self.ends[nearer])..self.ends[distance]
    }

    /// The numbers of the furthest states.
    pub fn rim(&self) -> Range<usize> {
        self.layer(self.radius())
    }

    /// The state with this number.
    pub fn state(&self, number: usize) -> &S::State {
        &self.states.members()[number]
    }

    /// A state's number.
    pub fn find(&self, state: &S::State) -> Option<usize> {
        self.states.find(state, usize::MAX)
    }

    /// A state's distance, if that is at most `bound` and the radius.
    #[inline]
    pub fn distance(&self, state: &S::State, bound: usize) -> Option<usize> {
        let number = self.states.find(state, self.ends[bound.min(self.radius())])?;
        Some(self.ends.partition_point(|&end| end <= number))
    }

    /// The moves from a start to a state.
    pub fn path(&self, mut number: usize) -> Vec<usize> {
        let mut path = Vec::new();
        while let Some((parent, step)) = self.edge(number) {
            path.push(step as usize);
            number = parent as usize;
        }
        path.reverse();
        path
    }
}

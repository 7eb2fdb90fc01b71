//! The way through one phase.

use super::filter::Filter;
use super::grammar::{Grammar, Node, Steps};
use super::phase::{Phase, Values};
use crate::search::Deepening;
use crate::watch::Stopped;

/// No fewer turns leave phase 1's goal and return to it, but for those that phase 2 makes itself.
const SHORTEST_DETOUR: usize = 5;

/// A phase's tables and turns.
pub struct Walk<'a> {
    pub phase: &'a Phase,
    pub filters: &'a [Filter],
    pub grammar: &'a Grammar,
}

impl<'a> Walk<'a> {
    #[inline]
    pub fn may_arrive(&self, values: Values, left: usize) -> bool {
        self.filters.get(left).is_none_or(|filter| filter.may_hold(self.phase.reduced(values)))
    }

    /// Shows `arrive` each path of this length to the goal until it returns true.
    pub fn paths(
        &self,
        deepening: &mut Deepening<'_>,
        root: Node<Values>,
        length: usize,
        mut arrive: impl FnMut(&[usize]) -> bool,
    ) -> Result<bool, Stopped> {
        let children = |node, left| self.children(node, left);
        deepening
            .exactly(root, length, &children, &mut |path, end| end.values == [0; 3] && arrive(path))
    }

    #[inline(always)]
    fn children(
        &self,
        node: Node<Values>,
        left: usize,
    ) -> impl Iterator<Item = (usize, Node<Values>)> + use<'a> {
        let steps = self
            .grammar
            .choose(node.next, left, |steps, left| self.arriving(node.values, steps, left));
        self.grammar.children(node, steps, self.phase.after(node.values))
    }

    fn arriving(&self, values: Values, steps: Steps, left: usize) -> Steps {
        match self.filters.get(left) {
            _ if values == [0; 3] && left + 1 < SHORTEST_DETOUR => 0,
            Some(filter) => filter.select(self.phase, steps, self.phase.after(values)),
            None => steps,
        }
    }
}

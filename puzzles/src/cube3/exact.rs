//! The search that misses nothing: every solution is a phase 1 on each of the three axes.

use super::filter::Filter;
use super::grammar::{Grammar, Node, Steps};
use super::phase::{FIRST, Phase, Values};
use super::{cubie::Cubie, symmetry::Symmetry, turn::FaceTurn};
use crate::search::Deepening;
use crate::watch::{Stopped, Watch};

/// A cube, ready to be searched to any length.
pub struct Exact<'a> {
    cube: Cubie,
    phase: &'a Phase,
    grammar: Grammar,
    root: [Values; 3],
    /// Each step as each axis sees it.
    steps: [[usize; 18]; 3],
}

impl<'a> Exact<'a> {
    pub fn new(cube: &Cubie, phase: &'a Phase, grammar: Grammar) -> Self {
        let axes = Symmetry::diagonal().each_ref();
        let root = axes.map(|axis| FIRST.values(&axis.cube(cube)));
        let steps = axes.map(|axis| FaceTurn::ALL.map(|turn| axis.turn(turn).index()));
        Exact { cube: *cube, phase, grammar, root, steps }
    }

    /// A solution of just this length, if there is one.
    pub fn solution(
        &self,
        length: usize,
        filters: &[Filter],
        watch: &Watch,
    ) -> Result<Option<Vec<FaceTurn>>, Stopped> {
        let children = |node: Node<[Values; 3]>, left| {
            let rows = node.values.map(|values| self.phase.after(values));
            let after = move |axis: usize, step: usize| rows[axis](self.steps[axis][step]);
            let near = |axis, steps, filter: &Filter| {
                filter.select(self.phase, steps, |step| after(axis, step))
            };
            let arriving = |mut steps: Steps, left: usize| {
                if let Some(filter) = filters.get(left) {
                    steps = (0..3).fold(steps, |steps, axis| near(axis, steps, filter));
                }
                // The last turn belongs to phase 2 on its own axis, whose phase 1 is thus shorter.
                if let Some(filter) = left.checked_sub(1).and_then(|less| filters.get(less)) {
                    steps = (0..3).fold(0, |kept, axis| kept | near(axis, steps & !kept, filter));
                }
                steps
            };
            let ends = move |step| [0, 1, 2].map(|axis| after(axis, step));
            self.grammar.children(node, self.grammar.choose(node.next, left, arriving), ends)
        };
        let mut solution = None;
        let root = Node { values: self.root, next: self.grammar.first };
        Deepening::new(watch).exactly(root, length, &children, &mut |path, _| {
            let turns: Vec<_> = self.grammar.turns(path).collect();
            solution = (self.cube.after(&turns) == Cubie::SOLVED).then_some(turns);
            solution.is_some()
        })?;
        Ok(solution)
    }
}

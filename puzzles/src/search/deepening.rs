//! Depth-first search to a fixed length: one round of iterative deepening.

use crate::watch::{Stopped, Watch};

const NODES_BETWEEN_CHECKS: u64 = 1 << 12;

/// A depth-first search, which counts its nodes from round to round.
pub struct Deepening<'a> {
    watch: &'a Watch,
    path: Vec<usize>,
    /// The nodes entered so far.
    pub nodes: u64,
}

impl<'a> Deepening<'a> {
    /// A search that stops when `watch` says so.
    pub fn new(watch: &'a Watch) -> Self {
        Deepening { watch, path: Vec::new(), nodes: 0 }
    }

    /// Shows `arrive` each path of `length` moves until it returns true, and says whether it did.
    /// `children` gives the moves from a node, and their ends, that may arrive in so many more.
    pub fn exactly<Node, Children: Iterator<Item = (usize, Node)>>(
        &mut self,
        node: Node,
        length: usize,
        children: &impl Fn(Node, usize) -> Children,
        arrive: &mut impl FnMut(&[usize], Node) -> bool,
    ) -> Result<bool, Stopped> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) {
            self.watch.check()?;
        }
        let Some(left) = length.checked_sub(1) else {
            return Ok(arrive(&self.path, node));
        };
        for (step, child) in children(node, left) {
            self.path.push(step);
            let ended = self.exactly(child, left, children, arrive);
            self.path.pop();
            if ended? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

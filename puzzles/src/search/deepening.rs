//! Depth-first search to a fixed length: one round of iterative deepening.

use crate::watch::{Stopped, Watch};

const NODES_BETWEEN_CHECKS: u64 = 1 << 12;
/// The last levels of a search recurse, which is quicker. Those above keep their stack on the heap.
const MOST_RECURSION: usize = 64;

/// A depth-first search, which counts its nodes from round to round.
pub struct Deepening<'a> {
    watch: &'a Watch,
    path: Vec<usize>,
    /// The watch is checked when these bits of `nodes` are zero.
    check_mask: u64,
    /// The nodes entered so far.
    pub nodes: u64,
}

impl<'a> Deepening<'a> {
    /// A search that stops when `watch` says so.
    pub fn new(watch: &'a Watch) -> Self {
        Deepening { watch, path: Vec::new(), check_mask: NODES_BETWEEN_CHECKS - 1, nodes: 0 }
    }

    /// The same search, which checks its watch more often if a node costs many times the usual.
    pub fn with_node_cost(self, times: f64) -> Self {
        let nodes = (NODES_BETWEEN_CHECKS as f64 / times.max(1.0)) as u64;
        Deepening { check_mask: nodes.next_power_of_two() - 1, ..self }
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
        if length <= MOST_RECURSION {
            return self.recurse(node, length, children, arrive);
        }
        let (mut stack, mut ended) = (vec![children(node, length - 1)], Ok(false));
        while let (Some(siblings), Ok(false)) = (stack.last_mut(), ended) {
            let Some((step, child)) = siblings.next() else {
                stack.pop();
                continue;
            };
            self.path.truncate(stack.len() - 1);
            self.path.push(step);
            ended = match length - stack.len() {
                MOST_RECURSION => self.recurse(child, MOST_RECURSION, children, arrive),
                left => {
                    stack.push(children(child, left - 1));
                    self.count_node().map(|()| false)
                }
            };
        }
        self.path.clear();
        ended
    }

    #[inline]
    fn count_node(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        if self.nodes & self.check_mask == 0 { self.watch.check() } else { Ok(()) }
    }

    fn recurse<Node, Children: Iterator<Item = (usize, Node)>>(
        &mut self,
        node: Node,
        length: usize,
        children: &impl Fn(Node, usize) -> Children,
        arrive: &mut impl FnMut(&[usize], Node) -> bool,
    ) -> Result<bool, Stopped> {
        self.count_node()?;
        let Some(left) = length.checked_sub(1) else {
            return Ok(arrive(&self.path, node));
        };
        for (step, child) in children(node, left) {
            self.path.push(step);
            let ended = self.recurse(child, left, children, arrive);
            self.path.pop();
            if ended? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

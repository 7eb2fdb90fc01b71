//! A depth-first search for paths of one length, which can pause and resume.

use super::moves::{MoveSet, Moves};
use crate::watch::{Stopped, Watch};

const STEPS_BETWEEN_CHECKS: u32 = 1 << 12;

/// Why a search returned early. Either way, it can be resumed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    OutOfNodes,
    Stopped(Stopped),
}

/// Counts a search's work, and pauses it.
///
/// Only nodes too far from the goal for any table to prune are counted, each weighted by the work
/// below it. So the count is the same with tables of any size, and so are the answers.
pub struct Meter {
    pub nodes: u64,
    /// The search pauses when `nodes` reaches this.
    pub limit: u64,
    pub watch: Watch,
    steps: u32,
}

impl Meter {
    pub fn new(limit: u64, watch: &Watch) -> Meter {
        Meter { nodes: 0, limit, watch: watch.clone(), steps: 0 }
    }

    #[inline(always)]
    pub fn check(&mut self) -> Result<(), Pause> {
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(STEPS_BETWEEN_CHECKS) {
            self.watch.check().map_err(Pause::Stopped)?;
        }
        if self.nodes >= self.limit { Err(Pause::OutOfNodes) } else { Ok(()) }
    }
}

/// The states that a search walks through.
pub trait Tree {
    type Node: Copy;

    fn moves(&self) -> &Moves;

    fn after(&self, node: &Self::Node, index: usize) -> Self::Node;

    /// Those of `moves` after which the goal may be reached in `left` more.
    fn viable(&self, node: &Self::Node, moves: MoveSet, left: usize) -> MoveSet;

    fn is_goal(&self, node: &Self::Node) -> bool;

    /// What the [`Meter`] counts for a node that has so many moves left.
    fn weight(&self, left: usize) -> u64;
}

/// A node on the current path.
struct Frame<Node> {
    node: Node,
    left: usize,
    untried: MoveSet,
    taken: usize,
}

/// The paths of one length from a node to the goal, in a fixed order.
pub struct Paths<Node> {
    root: Option<(Node, usize, MoveSet)>,
    allowed: MoveSet,
    stack: Vec<Frame<Node>>,
}

impl<Node: Copy> Paths<Node> {
    /// A search that has no paths.
    pub fn new() -> Self {
        Paths { root: None, allowed: 0, stack: Vec::new() }
    }

    /// Begins again, with paths of `allowed` moves that start with one of `first`.
    pub fn start(&mut self, root: Node, length: usize, allowed: MoveSet, first: MoveSet) {
        self.stack.clear();
        (self.root, self.allowed) = (Some((root, length, first)), allowed);
    }

    /// Drops the remaining paths.
    pub fn abandon(&mut self) {
        self.stack.clear();
        self.root = None;
    }

    /// The moves of the path that [`Paths::next`] has just found.
    pub fn path(&self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator {
        self.stack.iter().map(|frame| frame.taken)
    }

    /// Finds the next path, and gives its end.
    #[inline]
    pub fn next(
        &mut self,
        tree: &impl Tree<Node = Node>,
        meter: &mut Meter,
    ) -> Result<Option<Node>, Pause> {
        if let Some((root, length, first)) = self.root.take()
            && self.enter(tree, meter, root, length, first)
        {
            return Ok(Some(root));
        }
        while let Some(frame) = self.stack.last_mut() {
            meter.check()?;
            if frame.untried == 0 {
                self.stack.pop();
                continue;
            }
            frame.taken = frame.untried.trailing_zeros() as usize;
            frame.untried &= frame.untried - 1;
            let taken = &tree.moves().list[frame.taken];
            let (node, left) = (tree.after(&frame.node, frame.taken), frame.left - taken.cost);
            if self.enter(tree, meter, node, left, taken.following) {
                return Ok(Some(node));
            }
        }
        Ok(None)
    }

    /// Whether the node ends a path. If it has moves left, it goes on the stack.
    #[inline(always)]
    fn enter(
        &mut self,
        tree: &impl Tree<Node = Node>,
        meter: &mut Meter,
        node: Node,
        left: usize,
        next: MoveSet,
    ) -> bool {
        if left == 0 {
            return tree.is_goal(&node);
        }
        meter.nodes += tree.weight(left);
        let (next, doubles) = (next & self.allowed, tree.moves().doubles);
        let mut untried = tree.viable(&node, next & !doubles, left - 1);
        if next & doubles != 0 && left >= 2 {
            untried |= tree.viable(&node, next & doubles, left - 2);
        }
        self.stack.push(Frame { node, left, untried, taken: 0 });
        false
    }
}

/// The result of a search whose meter has no limit, so that only its watch can pause it.
pub fn unlimited<T>(result: Result<Option<T>, Pause>) -> Result<Option<T>, Stopped> {
    match result {
        Ok(found) => Ok(found),
        Err(Pause::OutOfNodes) => unreachable!("no search counts 2^64 nodes"),
        Err(Pause::Stopped(why)) => Err(why),
    }
}

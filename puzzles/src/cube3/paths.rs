//! A depth-first search for paths of one length, which can pause and resume.
//!
//! It expands several nodes of a level at once, so that the cache misses of their look-ups
//! overlap. The paths still come in the order of a plain depth-first search.

use super::filter::{BATCH, Batch, Lookups};
use super::meter::{Meter, Pause};
use super::moves::{MoveSet, Moves, members};

/// The states that a search walks through.
pub trait Tree {
    type Node: Copy;

    fn moves(&self) -> &Moves;

    fn after(&self, node: &Self::Node, index: usize) -> Self::Node;

    /// Of each node's moves, keeps those after which the goal may be reached in `left` more.
    fn prune(&self, nodes: &[Self::Node], moves: &mut Batch, left: usize, lookups: &mut Lookups);

    fn is_goal(&self, node: &Self::Node) -> bool;

    /// What the [`Meter`] counts for a node that has so many moves left.
    fn weight(&self, left: usize) -> u64;
}

/// How a node was reached.
#[derive(Clone, Copy)]
struct Link {
    /// Its parent's place in the level above.
    parent: u16,
    taken: u8,
    /// The moves that are left after it.
    left: u8,
}

/// The children of one batch of nodes.
struct Level<Node> {
    nodes: Vec<Node>,
    links: Vec<Link>,
    /// The nodes that have been expanded or reported.
    done: usize,
}

impl<Node> Level<Node> {
    fn new() -> Self {
        Level { nodes: Vec::new(), links: Vec::new(), done: 0 }
    }

    fn clear(&mut self) {
        self.nodes.clear();
        self.links.clear();
        self.done = 0;
    }
}

/// The paths of one length from a node to the goal.
pub struct Paths<Node> {
    allowed: MoveSet,
    first: MoveSet,
    /// The root's level is the first. Those past `depth` are only kept for their memory.
    levels: Vec<Level<Node>>,
    depth: usize,
    path: Vec<usize>,
    lookups: Lookups,
}

impl<Node: Copy> Paths<Node> {
    /// A search that has no paths.
    pub fn new() -> Self {
        let (path, lookups) = Default::default();
        Paths { allowed: 0, first: 0, levels: vec![Level::new()], depth: 0, path, lookups }
    }

    /// Begins again, with paths of `allowed` moves that start with one of `first`.
    pub fn start(&mut self, root: Node, length: usize, allowed: MoveSet, first: MoveSet) {
        self.abandon();
        let left = u8::try_from(length).expect("no search gets so deep");
        self.levels[0].nodes.push(root);
        self.levels[0].links.push(Link { parent: 0, taken: 0, left });
        (self.allowed, self.first) = (allowed, first);
    }

    /// Drops the remaining paths.
    pub fn abandon(&mut self) {
        self.levels[0].clear();
        self.depth = 0;
    }

    /// The moves of the path that [`Paths::next`] has just found.
    pub fn path(&self) -> &[usize] {
        &self.path
    }

    /// Finds the next path, and gives its end.
    #[inline]
    pub fn next(
        &mut self,
        tree: &impl Tree<Node = Node>,
        meter: &mut Meter,
    ) -> Result<Option<Node>, Pause> {
        loop {
            let level = &mut self.levels[self.depth];
            match level.links.get(level.done) {
                None if self.depth == 0 => return Ok(None),
                None => self.depth -= 1,
                Some(Link { left: 0, .. }) => {
                    let (place, node) = (level.done, level.nodes[level.done]);
                    level.done += 1;
                    if tree.is_goal(&node) {
                        self.trace(place);
                        return Ok(Some(node));
                    }
                }
                Some(_) => {
                    self.expand(tree, meter);
                    meter.check()?;
                }
            }
        }
    }

    /// Makes the next level, of the children of some nodes that have equally many moves left.
    fn expand(&mut self, tree: &impl Tree<Node = Node>, meter: &mut Meter) {
        if self.levels.len() == self.depth + 1 {
            self.levels.push(Level::new());
        }
        let [level, below, ..] = &mut self.levels[self.depth..] else {
            unreachable!("it was just added")
        };
        let (moves, links) = (tree.moves(), &level.links[level.done..]);
        let left = usize::from(links[0].left);
        // Where moves differ in cost, the tables decide which nodes stand side by side. That must
        // not change when a node is counted.
        let most = if moves.doubles != 0 && tree.weight(left) > 0 { 1 } else { BATCH };
        let count = links.iter().take(most).take_while(|link| link.left == links[0].left).count();
        let nodes = &level.nodes[level.done..][..count];
        meter.nodes += count as u64 * tree.weight(left);

        let mut next = [0; BATCH];
        for (next, link) in next.iter_mut().zip(&links[..count]) {
            let following = moves.list[usize::from(link.taken)].following;
            *next = self.allowed & if self.depth == 0 { self.first } else { following };
        }
        let mut viable = next.map(|next| next & !moves.doubles);
        tree.prune(nodes, &mut viable, left - 1, &mut self.lookups);
        if moves.doubles != 0 && left >= 2 {
            let mut doubles = next.map(|next| next & moves.doubles);
            tree.prune(nodes, &mut doubles, left - 2, &mut self.lookups);
            viable.iter_mut().zip(doubles).for_each(|(viable, doubles)| *viable |= doubles);
        }

        below.clear();
        for ((node, viable), parent) in nodes.iter().zip(viable).zip(level.done as u16..) {
            for index in members(viable) {
                below.nodes.push(tree.after(node, index));
                let left = (left - moves.list[index].cost) as u8;
                below.links.push(Link { parent, taken: index as u8, left });
            }
        }
        level.done += count;
        self.depth += 1;
    }

    /// Notes the path to a node of the deepest level.
    fn trace(&mut self, mut place: usize) {
        self.path.resize(self.depth, 0);
        for (taken, level) in self.path.iter_mut().zip(&self.levels[1..]).rev() {
            let link = level.links[place];
            (*taken, place) = (link.taken.into(), link.parent.into());
        }
    }
}

//! The engine in software, true to the clock.
//!
//! The engine deepens iteratively. It makes one child of a parent each clock, and learns
//! [`STAGES`] clocks later whether the tables prune it. It does not wait for that: survivors go
//! on a stack, from which the next parent is taken, so the pipeline idles only when that is empty.

use super::field_map::FieldMap;
use super::view::Packed;
use super::{BANKS, Bank, SearchSpace};
use crate::search::Space;

/// Clocks from the choice of a move to the verdict on its child.
pub const STAGES: usize = 5;
/// An illegal child is dropped after so many of them.
const LEGALITY_STAGES: usize = 2;
/// The nodes that the stack holds.
pub const STACK_NODES: usize = 255;
/// Room for each bank's address in a [`FieldMap`]'s result.
const LANE_BITS: usize = 32;

/// When a search gives up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The most moves that are wanted.
    pub longest: u8,
    /// The most nodes to make. The engine may make a few more.
    pub nodes: u32,
}

impl Limits {
    /// The widest there are.
    pub const NONE: Limits = Limits { longest: u8::MAX, nodes: u32::MAX };
}

/// How a search ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The codes of a shortest solution.
    Solved(Vec<usize>),
    /// No solution is short enough.
    NoneSoShort,
    /// The nodes ran out.
    OutOfNodes,
    /// The search is deeper or wider than the engine has room for.
    OutOfRoom,
}

/// One search.
#[derive(Clone, Debug)]
pub struct Run {
    /// How it ended.
    pub outcome: Outcome,
    /// The length that it was trying then.
    pub bound: usize,
    /// The states that it made.
    pub nodes: u64,
    /// The clocks that it took.
    pub cycles: u64,
}

#[derive(Clone, Copy)]
struct Node {
    state: u128,
    /// Its last move's code, and below the root a number in the trail.
    code: usize,
    parent: usize,
    /// The moves that may still follow.
    left: usize,
}

/// A search with the engine's tables, in the engine's order.
pub struct ReferenceModel<'a> {
    space: &'a SearchSpace,
    banks: [&'a Bank; BANKS],
    deepest: usize,
    packed: Packed,
    goals: Vec<u128>,
    addresses: FieldMap,
}

impl<'a> ReferenceModel<'a> {
    /// An engine with these tables, and room for `deepest` moves.
    pub fn new(space: &'a SearchSpace, banks: [&'a Bank; BANKS], deepest: usize) -> Self {
        let packing = space.packing();
        let codes: Vec<usize> = (1..=packing.moves().len()).collect();
        let addresses = FieldMap::new(packing, |slot, value| {
            let parts = banks.iter().map(|bank| bank.address_part(packing, slot, value));
            parts.rfold(0, |lanes, part| lanes << LANE_BITS | u128::from(part))
        });
        let goals = packing.goals().iter().map(|goal| goal.low() & space.mask()).collect();
        ReferenceModel {
            space,
            banks,
            deepest,
            packed: space.whole().space(packing, &codes),
            goals,
            addresses,
        }
    }

    #[inline]
    fn bound(&self, state: u128) -> usize {
        let (mut lanes, mut bound) = (self.addresses.of(state), 1);
        for bank in self.banks {
            bound = bound.max(bank.bound(lanes as u32 as usize));
            lanes >>= LANE_BITS;
        }
        bound
    }

    /// Searches from a legal state.
    pub fn solve(&self, state: u128, limits: Limits) -> Run {
        let root = state & self.space.mask();
        let is_solved = self.goals.contains(&root);
        let mut run = Run { outcome: Outcome::Solved(Vec::new()), bound: 0, nodes: 0, cycles: 0 };
        loop {
            // The root goes down the pipeline once a clock, with a longer bound each time.
            let refused = if is_solved { 0 } else { self.bound(root).saturating_sub(run.bound) };
            run.bound += refused;
            run.nodes += (refused + STAGES + 1) as u64;
            run.cycles += (refused + STAGES + 2) as u64;
            let outcome = if is_solved {
                return run;
            } else if run.bound > limits.longest.into() {
                Some(Outcome::NoneSoShort)
            } else if run.bound > self.deepest {
                Some(Outcome::OutOfRoom)
            } else {
                self.exhaust(root, limits, &mut run)
            };
            match outcome {
                Some(outcome) => return Run { outcome, ..run },
                None => run.bound += 1,
            }
        }
    }

    /// One iteration. It gives nothing if the bound proves too short.
    fn exhaust(&self, root: u128, limits: Limits, run: &mut Run) -> Option<Outcome> {
        let mut parent = Node { state: root, code: 0, parent: 0, left: run.bound };
        let mut codes = self.followers(0);
        // Each parent so far: its code, and its own parent's number here.
        let mut trail = vec![(0_u8, 0_u32)];
        let (mut stack, mut is_top_read) = (Vec::new(), false);
        // The clocks until the last child has had its verdict.
        let (mut pipeline, mut draining) = ([None::<Node>; STAGES], 0_usize);
        for stage in (0..STAGES).cycle() {
            run.cycles += 1;
            let arriving = pipeline[stage].take();
            draining = draining.saturating_sub(1);
            if let Some((&code, rest)) = codes.split_first() {
                let child = self.child(&parent, trail.len() - 1, code);
                draining = draining.max(if child.is_some() { STAGES } else { LEGALITY_STAGES });
                (pipeline[stage], codes) = (child.filter(|child| self.lives(child)), rest);
                run.nodes += 1;
            }
            match arriving {
                Some(last) if last.left == 0 => {
                    return Some(Outcome::Solved(retrace(&trail, last)));
                }
                _ if run.nodes > limits.nodes.into() => return Some(Outcome::OutOfNodes),
                None if draining == 0 && stack.is_empty() => break,
                _ => {}
            }
            let height = stack.len();
            if !codes.is_empty() {
                stack.extend(arriving);
            } else if let Some(next) = arriving.or_else(|| stack.pop_if(|_| is_top_read)) {
                (parent, codes) = (next, self.followers(next.code));
                trail.push((next.code as u8, next.parent as u32));
            }
            is_top_read = stack.len() == height;
            if stack.len() > STACK_NODES {
                return Some(Outcome::OutOfRoom);
            }
        }
        None
    }

    /// A parent that no move may follow still takes a clock, with code 0, which makes no move.
    fn followers(&self, code: usize) -> &[usize] {
        Some(self.space.followers(code)).filter(|codes| !codes.is_empty()).unwrap_or(&[0])
    }

    /// The child, unless it is illegal.
    #[inline]
    fn child(&self, parent: &Node, number: usize, code: usize) -> Option<Node> {
        let state = match code {
            0 => parent.state,
            _ => self.packed.after(&parent.state, code - 1)?,
        };
        Some(Node { state, code, parent: number, left: parent.left - 1 })
    }

    /// Whether a node is solved, or may yet be.
    #[inline]
    fn lives(&self, &Node { state, left, .. }: &Node) -> bool {
        if left == 0 { self.goals.contains(&state) } else { self.bound(state) <= left }
    }
}

fn retrace(trail: &[(u8, u32)], last: Node) -> Vec<usize> {
    let (mut codes, mut number) = (vec![last.code], last.parent);
    while number != 0 {
        codes.push(trail[number].0.into());
        number = trail[number].1 as usize;
    }
    codes.reverse();
    codes
}

//! A whole search: twelve lanes take turns, and share the length of the best solution.

use std::iter::successors;

use super::ChipMetric;
use super::lane::{LONGEST_FIRST_PHASE, Lane};
use crate::cube2::Face;
use crate::cube3::{Cubie, FaceTurn, Symmetry};

/// Three axes, each with the cube and its inverse, each in two halves.
pub const LANES: usize = 12;
/// No solution has more steps.
pub const LONGEST: u8 = LONGEST_FIRST_PHASE + ChipMetric::FaceTurns.longest_second_phase();
/// The pass for [near](ChipMetric::near) cubes is given up after so many nodes. It takes a random
/// cube about a thousand, but nothing prunes it for a cube that is in phase 2.
pub const NEAR_NODES: u64 = 1 << 17;

/// What to look for, and for how long.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    /// The search ends with the first solution that is no longer than this.
    pub wanted: u8,
    /// A longer solution than this is of no use, even if no other is found.
    pub longest: u8,
    /// The search ends with the first node beyond so many.
    pub budget: u64,
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It found a solution of the wanted length.
    Reached,
    /// Every lane came to its end.
    Exhausted,
    /// The budget ran out.
    Spent,
}

/// What a search came to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Why it ended.
    pub ending: Ending,
    /// The shortest solution that it found.
    pub solution: Option<Vec<FaceTurn>>,
    /// The nodes that it visited.
    pub nodes: u64,
}

/// The cube that the next lane gets: the inverse, seen along the next axis.
pub fn next_view(cube: &Cubie) -> Cubie {
    Symmetry::diagonal()[1].cube(cube).inverse()
}

/// Where a face of the cube is in a lane's view.
pub fn face_in_view(face: Face, view: usize) -> Face {
    Symmetry::diagonal()[view % 3].face(face)
}

/// The search of one cube, which can go on after it has ended.
#[derive(Clone, Debug)]
pub struct ReferenceModel {
    metric: ChipMetric,
    lanes: Vec<Lane>,
    /// The nodes of the pass for near cubes, until that is over.
    near_nodes: Option<u64>,
}

impl ReferenceModel {
    /// A search that never turns the face `left_out`. The cube must have no flaw.
    pub fn new(metric: ChipMetric, cube: &Cubie, left_out: Option<Face>) -> ReferenceModel {
        let views = successors(Some(*cube), |view| Some(next_view(view))).take(LANES);
        let lanes = views.enumerate().map(|(lane, view)| {
            Lane::new(metric, view, lane / 6, left_out.map(|face| face_in_view(face, lane)))
        });
        ReferenceModel { metric, lanes: lanes.collect(), near_nodes: Some(0) }
    }

    /// Searches on from where it stopped, as the chip does. Earlier solutions are forgotten.
    pub fn run(&mut self, request: Request) -> Outcome {
        let mut outcome = Outcome { ending: Ending::Exhausted, solution: None, nodes: 0 };
        let (longest, near) = (request.longest.min(LONGEST), self.metric.near());
        let mut best = if self.near_nodes.is_some() { longest.min(near) } else { longest } + 1;
        outcome.ending = loop {
            let near_pass_is_spent = self.near_nodes == Some(NEAR_NODES);
            if outcome.nodes > request.budget {
                break Ending::Spent;
            } else if near_pass_is_spent || self.lanes.iter().all(Lane::is_done) {
                if self.near_nodes.take().is_none() {
                    break Ending::Exhausted;
                }
                self.lanes.iter_mut().for_each(Lane::reset);
                if !near_pass_is_spent && (outcome.solution.is_some() || longest <= near) {
                    break Ending::Exhausted;
                } else if outcome.solution.is_none() {
                    best = longest + 1;
                }
            } else {
                self.round(&mut best, request.budget, &mut outcome);
            }
            if self.near_nodes.is_none() && outcome.solution.is_some() && best <= request.wanted {
                break Ending::Reached;
            }
        };
        outcome
    }

    /// Gives each lane a node. The chip stops to copy a solution, and takes up with the first lane.
    fn round(&mut self, best: &mut u8, budget: u64, outcome: &mut Outcome) {
        for (number, lane) in self.lanes.iter_mut().enumerate().filter(|(_, l)| !l.is_done()) {
            outcome.nodes += 1;
            self.near_nodes = self.near_nodes.map(|nodes| nodes + 1);
            if let Some(solution) = lane.visit(*best) {
                *best = solution.steps.len() as u8;
                outcome.solution = Some(as_first_seen(number, solution.turns()));
                return;
            } else if outcome.nodes > budget || self.near_nodes == Some(NEAR_NODES) {
                return;
            }
        }
    }
}

/// Makes a lane's solution one of the cube that was asked about.
fn as_first_seen(lane: usize, turns: Vec<FaceTurn>) -> Vec<FaceTurn> {
    let back = Symmetry::diagonal()[lane % 3].inverse();
    let turns = if lane % 2 == 1 { FaceTurn::undoing(&turns) } else { turns };
    turns.into_iter().map(|turn| back.turn(turn)).collect()
}

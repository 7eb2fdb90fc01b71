//! A whole search: twelve lanes take turns, and share the length of the best solution.

use std::iter::successors;

use super::lane::{LONGEST_FIRST_PHASE, LONGEST_SECOND_PHASE, Lane};
use crate::cube3::{Cubie, FaceTurn, Symmetry};

/// Three axes, each with the cube and its inverse, each in two halves.
pub const LANES: usize = 12;
/// No solution is longer.
pub const LONGEST: u8 = LONGEST_FIRST_PHASE + LONGEST_SECOND_PHASE;
/// A first search looks no further than this, and to its end. So a cube that is as near to solved
/// gets a shortest solution, whatever length is wanted. Nothing prunes it for a cube of phase 2,
/// so each further turn would cost such a cube 13 times the nodes.
pub const OPENING: u8 = 5;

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

/// Searches as the chip does. The cube must have no flaw.
pub fn search(cube: &Cubie, request: Request) -> Outcome {
    let mut outcome = Outcome { ending: Ending::Exhausted, solution: None, nodes: 0 };
    let longest = request.longest.min(LONGEST);
    run(cube, longest.min(OPENING), None, request.budget, &mut outcome);
    if outcome.ending == Ending::Exhausted && outcome.solution.is_none() && longest > OPENING {
        run(cube, longest, Some(request.wanted), request.budget, &mut outcome);
    }
    outcome
}

fn run(cube: &Cubie, longest: u8, wanted: Option<u8>, budget: u64, outcome: &mut Outcome) {
    let views = successors(Some(*cube), |view| Some(next_view(view))).take(LANES);
    let mut lanes: Vec<Lane> = views.enumerate().map(|(k, v)| Lane::new(v, k / 6 * 3)).collect();
    let mut best = longest + 1;
    'round: while outcome.nodes <= budget && !lanes.iter().all(Lane::is_done) {
        for (number, lane) in lanes.iter_mut().enumerate().filter(|(_, lane)| !lane.is_done()) {
            outcome.nodes += 1;
            if let Some(path) = lane.step(best) {
                best = path.len() as u8;
                outcome.solution = Some(as_first_seen(number, path));
                if wanted.is_some_and(|wanted| best <= wanted) {
                    outcome.ending = Ending::Reached;
                    return;
                }
                // The chip stops to copy the path, and takes up with the first lane.
                continue 'round;
            } else if outcome.nodes > budget {
                break;
            }
        }
    }
    if outcome.nodes > budget {
        outcome.ending = Ending::Spent;
    }
}

/// Makes a lane's solution one of the cube that was asked about.
fn as_first_seen(lane: usize, path: Vec<FaceTurn>) -> Vec<FaceTurn> {
    let back = Symmetry::diagonal()[lane % 3].inverse();
    let path = if lane % 2 == 1 { FaceTurn::undoing(&path) } else { path };
    path.into_iter().map(|turn| back.turn(turn)).collect()
}

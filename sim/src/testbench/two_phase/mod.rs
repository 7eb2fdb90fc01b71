//! The 3x3x3's engine: its blocks, each with software for its neighbours, and then the whole.

mod datapath;
mod preparation;
mod steering;
mod whole;

use permafrost_hdl::cube3::{
    Checker, DistanceTracker, FirstIndex, LaneLoader, Planner, Search, SecondIndex, SolutionWriter,
    Turner,
};
use permafrost_puzzles::cube3::{Cubie, FaceTurn};
use rand::Rng;

use super::benches;
use crate::Circuit;
use crate::circuit::pins;

benches! {
    /// twelve cubes are turned at once, and each follows its own model
    "twophase-turner" => |setup| setup.with(Turner::new(), datapath::turner),
    /// phase 1's indices are the reference model's, for all 495 places of the slice
    "twophase-first-index" => |setup| setup.with(FirstIndex::new(), datapath::first_index),
    /// phase 2's indices are the reference model's
    "twophase-second-index" => |setup| setup.with(SecondIndex::new(), datapath::second_index),
    /// the checker names the same flaw as the CPU
    "twophase-checker" => |setup| setup.with(Checker::new(), preparation::checker),
    /// the lane loader hands out three axes and their inverses
    "twophase-lane_loader" => |setup| setup.with(LaneLoader::new(), preparation::lane_loader),
    /// a solution of any view becomes one of the cube itself
    "twophase-solution_writer" => |setup| setup.with(SolutionWriter::new(), preparation::solution_writer),
    /// the distance tracker follows true distances from their residues
    "twophase-gauge" => |setup| setup.with(DistanceTracker::new(), steering::tracker),
    /// the planner keeps a path, and knows what may follow it
    "twophase-planner" => |setup| setup.with(Planner::new(), steering::planner),
    /// the search visits as many nodes as its reference model, one a clock, and finds the same solutions
    "twophase-search" => |setup| setup.with(Search::new(), whole::search),
    /// at the UART: solving, the register, impossible cubes, and giving up
    "twophase-engine" => whole::engine,
}

pins!(
    Turner,
    clock,
    [lane, side, turn, entering, solved, planes[0], planes[1], planes[2], planes[3], planes[4]]
);
pins!(FirstIndex, clock, [low_plane, high_plane, twist, flip]);
pins!(SecondIndex, clock, [planes[0], planes[1], planes[2], odd, corners, edges]);
pins!(Checker, clock, [start, slot, piece, twist, finished, flaw, odd]);
pins!(
    LaneLoader,
    clock,
    [start, round_ended, slot, piece, twist, odd, dealing, view, field, finished]
);
pins!(SolutionWriter, clock, [start, finder, length, busy, peek_address, peeked, place, turn]);
pins!(
    DistanceTracker,
    clock,
    [
        lane, entries, limit, closer, too_far, hopeless, writing_lane, keep, zero, clear,
        second_phase
    ]
);
pins!(
    Planner,
    clock,
    [best, turn, trying, searching, second_phase, depth, split, limit, last, next_face, at_start]
);
pins!(
    Search,
    clock,
    [
        address[0], address[1], address[2], address[3], data[0], data[1], data[2], data[3],
        rows[0], rows[1], rows[2], rows[3], rows[4], shift, byte_in, byte_out, start, busy, ending,
        solved, length, place, turn
    ]
);

/// The name of one port in an array.
fn nth(ports: &str, index: usize) -> String {
    format!("{ports}__024{index}")
}

fn pulse(block: &mut dyn Circuit, port: &str) {
    block.set(port, 1);
    block.tick();
    block.set(port, 0);
}

fn turns(rng: &mut impl Rng, from: &[FaceTurn], count: usize) -> Vec<FaceTurn> {
    (0..count).map(|_| from[rng.random_range(..from.len())]).collect()
}

fn in_second_phase(rng: &mut impl Rng) -> Cubie {
    Cubie::SOLVED.after(&turns(rng, &FaceTurn::PHASE_2, 50))
}

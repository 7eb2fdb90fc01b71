//! The 3x3x3's engine: its blocks, each with software for its neighbours, and then the whole.

mod datapath;
mod preparation;
mod steering;
mod whole;

use permafrost_hdl::cube3::{
    Checker, DistanceTracker, Finding, FirstIndex, Lane, LaneLoader, Plan, Planner,
    SearchController, SecondIndex, SolutionWriter, Turner,
};
use permafrost_puzzles::cube3::reference::ChipMetric::{Axial, FaceTurns};
use permafrost_puzzles::cube3::{Cubie, FaceTurn};
use rand::Rng;

use super::benches;
use crate::Circuit;
use crate::circuit::{pins, struct_words};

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
    "twophase-lane-loader" => |setup| setup.with(LaneLoader::new(), preparation::lane_loader),
    /// a solution of any view becomes one of the cube itself
    "twophase-solution-writer" => |setup| setup.with(SolutionWriter::new(), preparation::solution_writer),
    /// the distance tracker follows true distances from their residues
    "twophase-distance-tracker" => |setup| setup.with(DistanceTracker::new(FaceTurns), steering::tracker),
    /// the planner keeps a path, and knows what may follow it
    "twophase-planner" => |setup| setup.with(Planner::new(FaceTurns), steering::planner),
    /// the search visits as many nodes as its reference model, one a clock, and finds the same solutions
    "twophase-search" => |setup| setup.with(SearchController::new(FaceTurns), whole::search),
    /// so does the search for axial steps
    "twophase-axial" => |setup| setup.with(SearchController::new(Axial), whole::axial),
    /// at the UART: solving, the next solution, the register, impossible cubes, and giving up
    "twophase-engine" => whole::engine,
}

struct_words!(Finding { length, premoves, reversed });
struct_words!(Lane {
    step,
    depth,
    phase1_length,
    premoves,
    premove_face,
    count,
    choosing,
    relabeling,
    reversed,
    second_phase,
    arriving,
    measuring,
    edges,
    done
});
struct_words!(Plan {
    barred,
    reach,
    first,
    following,
    has_following,
    skipping,
    has_skipping,
    resumed,
    at_start,
    at_root,
    ends_phase1,
    starts_phase1,
    premove_face,
    last_length,
    last_piece
});

pins!(
    Turner,
    clock,
    [
        lane, source, target, step, premove, is_corner, loading, entering, swaps, odd, oriented,
        solved, planes[0], planes[1], planes[2], planes[3], planes[4]
    ]
);
pins!(FirstIndex, clock, [low_plane, high_plane, twist, flip]);
pins!(SecondIndex, clock, [planes[0], planes[1], planes[2], odd, corners, edges]);
pins!(Checker, clock, [start, slot, piece, twist, finished, flaw, odd]);
pins!(LaneLoader, clock, [start, round_ended, slot, piece, twist, loading, view, field, finished]);
pins!(
    SolutionWriter,
    clock,
    [start, finder, finding, busy, peek_address, peeked, turns, place, turn]
);
pins!(
    DistanceTracker,
    clock,
    [parent, entries, filtered, second_phase, limit, closer, too_far, hopeless, keep, child]
);
pins!(Planner, clock, [best, lane, left_out, limit, plan, keep]);
pins!(
    SearchController,
    clock,
    [
        address[0], address[1], address[2], address[3], data[0], data[1], data[2], data[3],
        rows[0], rows[1], rows[2], rows[3], rows[4], shift, byte_in, byte_out, start, left_out,
        resume, busy, ending, solved, turns, place, turn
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

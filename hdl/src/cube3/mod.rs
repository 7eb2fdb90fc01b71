//! The 3x3x3: Kociemba's two phases, at one node a clock. `docs/internals/3x3x3-chip.md` explains the design.
//!
//! ```text
//! link <-> TwoPhaseEngine <-> RegisterController: the register, and the cube of a request
//!               |
//!            SearchController: Picker -> Checker, LaneLoader -> Lanes -> SolutionWriter
//!                                                                 |
//!                                                            TableMemory
//! ```
//!
//! The blocks are public for their testbenches.

#![allow(missing_docs)]

mod checker;
pub mod codes;
mod cube_stack;
mod distance_tracker;
mod engine;
mod first_index;
mod fold;
mod lane;
mod lane_loader;
mod lanes;
mod layer;
mod picker;
mod planner;
mod search_controller;
mod second_index;
mod solution_writer;
mod spec;
mod successor;
mod table_reader;
mod terms;
mod turner;
mod walker;

pub use spec::{TwoPhase, packing, tables};
pub use {
    checker::Checker, lane_loader::LaneLoader, picker::Picker, search_controller::SearchController,
    solution_writer::SolutionWriter,
};
pub use {distance_tracker::DistanceTracker, lanes::Lanes, planner::Planner, walker::Walker};
pub use {first_index::FirstIndex, second_index::SecondIndex, terms::Terms, turner::Turner};
pub use {lane::Finding, lane::Lane, planner::Plan, table_reader::TableReader};

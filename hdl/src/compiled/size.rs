//! Whether an engine fits a chip, judged without synthesis.

use std::collections::HashSet;

use permafrost_puzzles::search::chip::{BANKS, Plan, STAGES, SearchSpace};

use super::expander::schedule;
use super::shape::{COUNT_BITS, Shape};
use super::shuffle::steps;
use crate::SPRAM_WORDS;
use crate::board::Fpga;

/// A block RAM's bits, and its width when it holds 256 words.
const RAM_BITS: usize = 4096;
const RAM_WIDTH: usize = 16;
/// The link's block RAMs.
const LINK_RAMS: usize = 5;
/// The cells of the link, the table memory and all control.
const FIXED_CELLS: usize = 1400;

/// The words in each table on this chip, or why it has no room for any.
pub fn table_words(fpga: Fpga) -> Result<usize, String> {
    match fpga {
        Fpga::Up5k => Ok(SPRAM_WORDS),
        Fpga::Hx8k => Ok(1024),
        Fpga::Hx1k => Err(format!(
            "a compiled puzzle takes over {FIXED_CELLS} logic cells, and an HX1K has {}; \
             it needs a UP5K or an HX8K",
            capacity(fpga).0
        )),
    }
}

/// Logic cells and block RAMs.
fn capacity(fpga: Fpga) -> (usize, usize) {
    match fpga {
        Fpga::Hx1k => (1280, 16),
        Fpga::Hx8k => (7680, 32),
        Fpga::Up5k => (5280, 30),
    }
}

/// A little less than synthesis will find, so that nothing that fits is refused.
pub fn cells(space: &SearchSpace, plan: &Plan) -> usize {
    let (packing, shape) = (space.packing(), Shape::new(space, plan));
    let steps = steps(packing);
    let is_wired = |&(code, _): &(usize, _)| !steps.iter().any(|step| step.codes.contains(&code));
    let choices = packing.fields().iter().enumerate().map(|(slot, field)| {
        let wired = (1..).zip(packing.moves()).filter(is_wired);
        let sources: HashSet<_> = wired.map(|(_, made)| made.sources[slot].slot).collect();
        let shifts =
            steps.iter().filter(|step| packing.moves()[step.command].sources[slot].slot != slot);
        (sources.len() + 2 * shifts.count()) * field.width()
    });
    // The register machine and the search each have the moves, at two choices to a cell.
    let moves: usize = choices.sum();
    let flip_flops = (STAGES + 1) * shape.node() + shape.state + shape.path;
    let hashed = plan.banks.iter().flat_map(|bank| &bank.columns).filter(|&&column| column != 0);
    // The parent is chosen from three nodes, and the register may be loaded.
    let selects = shape.node() + shape.state;
    FIXED_CELLS + moves + flip_flops + selects + hashed.count()
}

fn block_rams(space: &SearchSpace, plan: &Plan, fpga: Fpga) -> usize {
    let stack = (Shape::new(space, plan).node() + COUNT_BITS).div_ceil(RAM_WIDTH);
    let order = (schedule(space).len().next_power_of_two() * (COUNT_BITS + 1)).div_ceil(RAM_BITS);
    let bank =
        if fpga == Fpga::Up5k { 0 } else { plan.banks[0].words.len() * RAM_WIDTH / RAM_BITS };
    LINK_RAMS + stack + order + BANKS * bank
}

/// Fails if the engine cannot fit, with the size that is too great and what would shrink it.
pub fn check(space: &SearchSpace, plan: &Plan, fpga: Fpga) -> Result<(), String> {
    let (needs, has) = ((cells(space, plan), block_rams(space, plan, fpga)), capacity(fpga));
    if needs.0 <= has.0 && needs.1 <= has.1 {
        return Ok(());
    }
    Err(format!(
        "with {} bits of state and {} moves it takes at least {} logic cells and {} block RAMs, \
         and the {} has {} and {}; fewer moves, or a goal of fewer pieces, would shrink it",
        space.packing().bits(),
        space.packing().moves().len(),
        needs.0,
        needs.1,
        format!("{fpga:?}").to_uppercase(),
        has.0,
        has.1
    ))
}

//! The blocks through which a cube passes on its way to the tables.

use std::collections::VecDeque;

use permafrost_hdl::cube3::codes::{PIECES, SHIFT, fields, lane_code, planes};
use permafrost_puzzles::cube3::reference::step::{NO_GROUP, Order, Step};
use permafrost_puzzles::cube3::reference::{ChipMetric, LANES, index::INDICES};
use permafrost_puzzles::cube3::{Cubie, FaceTurn};
use rand::Rng;

use super::{in_second_phase, nth};
use crate::Circuit;
use crate::testbench::{Outcome, check, seeded};

/// Shifts every slot of each lane's cube on level 0 once. `each` sets the rest of a shift's inputs.
fn shift_all(block: &mut dyn Circuit, each: impl Fn(&mut dyn Circuit, usize, usize)) {
    block.drive(&[("step", SHIFT.into()), ("source", 0), ("target", 0)]);
    for slot in 0..PIECES {
        for lane in 0..LANES {
            block.set("lane", lane_code(lane) as u128);
            each(block, lane, slot);
            block.tick();
        }
    }
    block.drive(&[("premove", NO_GROUP.into()), ("loading", 0), ("swaps", 0)]);
}

pub fn turner(block: &mut dyn Circuit) -> Outcome {
    const STEPS: usize = 600;
    let mut rng = seeded(1);
    let premove = |lane: usize| FaceTurn::ALL[lane % 6 * 3 + 2];
    let mut cubes: Vec<Cubie> = (0..LANES).map(|_| Cubie::random(&mut rng)).collect();
    // A premove and the first step solve the first cube.
    cubes[0] = Cubie::SOLVED.after(&[premove(0).inverse(), FaceTurn::ALL[3]]);
    shift_all(block, |block, lane, slot| {
        block.drive(&[("premove", NO_GROUP.into()), ("loading", 1)]);
        block.set("entering", fields(&cubes[lane])[slot].into());
        block.set("swaps", cubes[lane].is_odd().into());
    });
    shift_all(block, |block, lane, slot| {
        let group = Order::new(ChipMetric::FaceTurns, false).group(Step::of(premove(lane)));
        block.drive(&[("premove", group.into()), ("is_corner", (slot < 8).into())]);
        block.set("swaps", (slot == 0).into());
    });

    let start = |(lane, cube)| vec![Cubie::of(premove(lane)).then(cube)];
    let mut stacks = Vec::from_iter(cubes.iter().enumerate().map(start));
    let mut turned = VecDeque::new();
    for lane in (0..LANES).cycle().take(STEPS) {
        let (stack, any) = (&mut stacks[lane], Step(rng.random_range(0..SHIFT)));
        let step = if turned.is_empty() { Step::of(FaceTurn::ALL[5]) } else { any };
        block.drive(&[("lane", lane_code(lane) as u128), ("step", step.0.into())]);
        block.drive(&[("source", stack.len() as u128 - 1), ("target", stack.len() as u128)]);
        block.tick();
        turned.push_front(stack[stack.len() - 1].after(&Vec::from_iter(step.turns())));
        if stack.len() < 15 && rng.random_ratio(2, 3) {
            stack.push(turned[0]);
        } else if stack.len() > 1 {
            stack.pop();
        }
        if let Some(cube) = turned.get(1) {
            let seen = [0, 1, 2, 3, 4].map(|k| block.get(&nth("planes", k)) as u32);
            check!(seen == planes(cube), "it made {seen:x?} in place of {cube:?}");
            check!(block.get("odd") == cube.is_odd().into(), "{cube:?} has another parity");
        }
        if let Some(cube) = turned.get(2) {
            let solved = block.get("solved") & block.get("oriented") == 1;
            check!(solved == (*cube == Cubie::SOLVED), "it misjudges {cube:?}");
        }
    }
    Ok(format!("a premove and then {STEPS} steps, up and down the stacks"))
}

/// Shows a cube every clock, and compares two outputs with the indices from table `first` on.
fn indices(
    block: &mut dyn Circuit,
    cubes: &[Cubie],
    show: impl Fn(&mut dyn Circuit, &Cubie),
    (first, ports): (usize, [&str; 2]),
) -> Outcome {
    const STAGES: usize = 4;
    for clock in 0..cubes.len() + STAGES {
        if let Some(cube) = clock.checked_sub(STAGES).map(|earlier| &cubes[earlier]) {
            let seen = ports.map(|port| block.get(port) as usize);
            let expected = [first, first + 1].map(|table| INDICES[table](cube));
            check!(seen == expected, "{cube:?} gives {seen:?}, not {expected:?}");
        }
        show(block, &cubes[clock % cubes.len()]);
        block.tick();
    }
    Ok(format!("{} cubes", cubes.len()))
}

pub fn first_index(block: &mut dyn Circuit) -> Outcome {
    let mut rng = seeded(2);
    let sliced = |slice| Cubie { edges: Cubie::with_slice(slice).edges, ..Cubie::random(&mut rng) };
    let cubes = Vec::from_iter((0..Cubie::SLICES).cycle().take(4 * Cubie::SLICES).map(sliced));
    let show = |block: &mut dyn Circuit, cube: &Cubie| {
        let planes = planes(cube).map(u128::from);
        block.drive(&[("low_plane", planes[3]), ("high_plane", planes[4])])
    };
    indices(block, &cubes, show, (0, ["twist", "flip"]))
}

pub fn second_index(block: &mut dyn Circuit) -> Outcome {
    let mut rng = seeded(3);
    let cubes = Vec::from_iter((0..2000).map(|_| in_second_phase(&mut rng)));
    let show = |block: &mut dyn Circuit, cube: &Cubie| {
        let planes = planes(cube).map(u128::from);
        (0..3).for_each(|k| block.set(&nth("planes", k), planes[k]));
        block.set("odd", cube.is_odd().into());
    };
    indices(block, &cubes, show, (2, ["corners", "edges"]))
}

//! The blocks through which a cube passes on its way to the tables.

use std::collections::VecDeque;

use permafrost_hdl::cube3::codes::{SHIFT, fields, lane_code, planes, turn_code};
use permafrost_puzzles::cube3::reference::{LANES, index::INDICES};
use permafrost_puzzles::cube3::{Cubie, FaceTurn};
use rand::Rng;

use super::{in_second_phase, nth};
use crate::Circuit;
use crate::testbench::{Outcome, check, seeded};

pub fn turner(block: &mut dyn Circuit) -> Outcome {
    const TURNS: usize = 1200;
    let mut rng = seeded(1);
    let mut cubes: Vec<Cubie> = (0..LANES).map(|_| Cubie::random(&mut rng)).collect();
    cubes[0] = Cubie::SOLVED.turned(FaceTurn::ALL[3]);
    block.set("turn", SHIFT as u128);
    for slot in 0..fields(&cubes[0]).len() {
        for (lane, cube) in cubes.iter().enumerate() {
            block.drive(&[
                ("lane", lane_code(lane) as u128),
                ("entering", fields(cube)[slot].into()),
            ]);
            block.tick();
        }
    }

    let (mut sides, mut turned) = ([false; LANES], VecDeque::new());
    for lane in (0..LANES).cycle().take(TURNS) {
        // The first turn solves the first cube.
        let turn = FaceTurn::ALL[if turned.is_empty() { 5 } else { rng.random_range(0..18) }];
        block.drive(&[("lane", lane_code(lane) as u128), ("side", sides[lane].into())]);
        block.set("turn", turn_code(turn) as u128);
        block.tick();
        turned.push_front(cubes[lane].turned(turn));
        if rng.random() {
            (cubes[lane], sides[lane]) = (turned[0], !sides[lane]);
        }
        if let Some(cube) = turned.get(1) {
            let seen = [0, 1, 2, 3, 4].map(|k| block.get(&nth("planes", k)) as u32);
            check!(seen == planes(cube), "it made {seen:x?} in place of {cube:?}");
        }
        if let Some(cube) = turned.get(2) {
            check!((block.get("solved") == 1) == (*cube == Cubie::SOLVED), "it misjudges {cube:?}");
        }
    }
    Ok(format!("{TURNS} turns, about half of them taken"))
}

/// Shows a cube every clock, and compares two outputs with the indices from table `first` on.
fn indices(
    block: &mut dyn Circuit,
    cubes: &[Cubie],
    show: impl Fn(&mut dyn Circuit, [u128; 5]),
    (first, ports): (usize, [&str; 2]),
) -> Outcome {
    const STAGES: usize = 4;
    for clock in 0..cubes.len() + STAGES {
        if let Some(cube) = clock.checked_sub(STAGES).map(|earlier| &cubes[earlier]) {
            let seen = ports.map(|port| block.get(port) as usize);
            let expected = [first, first + 1].map(|table| INDICES[table](cube));
            check!(seen == expected, "{cube:?} gives {seen:?}, not {expected:?}");
        }
        show(block, planes(&cubes[clock % cubes.len()]).map(u128::from));
        block.tick();
    }
    Ok(format!("{} cubes", cubes.len()))
}

pub fn first_index(block: &mut dyn Circuit) -> Outcome {
    let mut rng = seeded(2);
    let sliced = |slice| Cubie { edges: Cubie::with_slice(slice).edges, ..Cubie::random(&mut rng) };
    let cubes = Vec::from_iter((0..Cubie::SLICES).cycle().take(4 * Cubie::SLICES).map(sliced));
    let show = |block: &mut dyn Circuit, planes: [u128; 5]| {
        block.drive(&[("low_plane", planes[3]), ("high_plane", planes[4])])
    };
    indices(block, &cubes, show, (0, ["twist", "flip"]))
}

pub fn second_index(block: &mut dyn Circuit) -> Outcome {
    let mut rng = seeded(3);
    let cubes = Vec::from_iter((0..2000).map(|_| in_second_phase(&mut rng)));
    let show = |block: &mut dyn Circuit, planes: [u128; 5]| {
        (0..3).for_each(|k| block.set(&nth("planes", k), planes[k]));
        block.set("odd", planes[4] >> 20);
    };
    indices(block, &cubes, show, (2, ["corners", "edges"]))
}

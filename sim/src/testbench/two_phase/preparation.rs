//! The blocks that work before and after the lanes.

use std::iter::successors;

use permafrost_hdl::cube3::codes::{fields, lane_code, pieces};
use permafrost_hdl::protocol::cube3::{encode_turn, flaw_code};
use permafrost_puzzles::cube3::reference::step::Step;
use permafrost_puzzles::cube3::reference::{LANES, next_view};
use permafrost_puzzles::cube3::{Cubie, FaceTurn};
use rand::Rng;

use super::{pulse, turns};
use crate::Circuit;
use crate::testbench::{Outcome, check, seeded};

/// Runs one clock, in the picker's place.
fn tick_picking(block: &mut dyn Circuit, cube: &Cubie) {
    let slot = (block.get("slot") as usize).min(19);
    block.tick();
    block.set("piece", pieces(cube)[slot] as u128);
    block.set("twist", [&cube.twists[..], &cube.flips].concat()[slot].into());
}

pub fn checker(block: &mut dyn Circuit) -> Outcome {
    let (mut rng, mut flawed) = (seeded(4), 0);
    for round in 0..60 {
        let mut cube = Cubie::random(&mut rng);
        let [corner, edge] = [8, 12].map(|slots| rng.random_range(0..slots));
        match round % 6 {
            0 => cube.corners[corner] = rng.random_range(0..8),
            1 => cube.edges[edge] = rng.random_range(0..16),
            2 => cube.twists[corner] = rng.random_range(0..4),
            3 => cube.flips[edge] ^= 1,
            4 => cube.edges.swap(edge, 5),
            _ => cube.corners.swap(corner, 7),
        }
        pulse(block, "start");
        let finished = (0..500).any(|_| {
            tick_picking(block, &cube);
            block.get("finished") == 1
        });
        let (seen, flaw) = (block.get("flaw") as u8, cube.flaw());
        check!(finished && seen == flaw.map_or(0, flaw_code), "{cube:?} gives the code {seen}");
        check!(
            seen != 0 || block.get("odd") == cube.is_odd().into(),
            "{cube:?} has another parity"
        );
        flawed += usize::from(flaw.is_some());
    }
    Ok(format!("60 cubes, {flawed} of them flawed"))
}

pub fn lane_loader(block: &mut dyn Circuit) -> Outcome {
    let mut rng = seeded(5);
    for cube in (0..4).map(|_| Cubie::random(&mut rng)) {
        pulse(block, "start");
        let mut loaded = vec![Vec::new(); 6];
        for clock in 0..130 * LANES {
            block.set("round_ended", (clock % LANES == 0).into());
            if clock % LANES == 0 && block.get("loading") == 1 {
                loaded[block.get("view") as usize % 6].push(block.get("field") as u8);
            }
            tick_picking(block, &cube);
        }
        let views = successors(Some(cube), |view| Some(next_view(view)));
        for (loaded, view) in loaded.iter().zip(views) {
            check!(*loaded == fields(&view), "it loaded {loaded:?} in place of {view:?}");
        }
    }
    Ok("six views of four cubes".into())
}

pub fn solution_writer(block: &mut dyn Circuit) -> Outcome {
    let mut rng = seeded(6);
    for lane in 0..LANES {
        // Any path solves some cube, and six steps from view to view lead back to the first.
        let (premoves, reversed) = (lane % 4, lane % 4 > 0 && lane > 6);
        let mut stack = turns(&mut rng, &FaceTurn::ALL, 2 * lane + 4);
        stack[premoves.saturating_sub(1)] = FaceTurn::ALL[5];
        let mut path = stack.clone();
        path[premoves.saturating_sub(1)] = FaceTurn::ALL[if reversed { 3 } else { 5 }];
        path[..premoves].reverse();
        path.rotate_left(premoves);
        let view = Cubie::SOLVED.after(&path).inverse();
        let cube = (lane..LANES).fold(view, |view, _| next_view(&view));
        let finding = stack.len() | premoves << 5 | usize::from(reversed) << 7;
        block.drive(&[("finder", lane_code(lane) as u128), ("finding", finding as u128)]);
        pulse(block, "start");
        for _ in 0..6 * (path.len() + 1) {
            let address = block.get("peek_address") as usize;
            let level = (address / 16).checked_sub(1).filter(|_| address % 16 == lane_code(lane));
            block.tick();
            block.set(
                "peeked",
                level.and_then(|k| stack.get(k)).map_or(0, |&t| Step::of(t).0.into()),
            );
        }
        check!(block.get("busy") == 0, "it is still copying {} turns", path.len());
        let length = block.get("turns") as usize;
        let read = |place| {
            block.set("place", place as u128);
            block.tick();
            let code = block.get("turn") as u8;
            FaceTurn::ALL.into_iter().find(|&turn| encode_turn(turn) == code)
        };
        let solution = Vec::from_iter((0..length).filter_map(read));
        check!(
            cube.after(&solution) == Cubie::SOLVED && length <= path.len(),
            "lane {lane}'s {path:?} became {solution:?}"
        );
    }
    Ok(format!("a solution from each of {LANES} lanes"))
}

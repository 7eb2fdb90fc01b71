//! The blocks that tell a lane where it stands. Each is given one lane, and time to settle.

use permafrost_hdl::cube3::{Lane, Plan};
use permafrost_puzzles::cube3::FaceTurn;
use permafrost_puzzles::cube3::reference::{ChipMetric, step::Step};
use rand::Rng;
use rust_hdl::prelude::{Bits, ToBits};

use super::pulse;
use crate::Circuit;
use crate::circuit::Words;
use crate::testbench::{Outcome, check, seeded};

const STEPS: usize = 400;

fn settle(block: &mut dyn Circuit) {
    (0..4).for_each(|_| block.tick());
}

pub fn tracker(block: &mut dyn Circuit) -> Outcome {
    let (mut rng, mut path) = (seeded(7), vec![[0_u8; 2]]);
    block.set("second_phase", 1);
    for _ in 0..STEPS {
        let now = path[path.len() - 1];
        let next = now.map(|distance| (distance + rng.random_range(0..3)).clamp(1, 16) - 1);
        let filtered: u8 = if rng.random() { 0 } else { rng.random_range(1..4) };
        let bound = next[0].max(next[1]).max([0, 6, 7, 7][usize::from(filtered)]);
        let limit = (bound + rng.random_range(0..4)).saturating_sub(2);
        let entries = (next[1] % 3) << 6 | (next[0] % 3) << 4;
        block.drive(&[("entries", entries.into()), ("filtered", filtered.into())]);
        block.drive(&[("parent", 16 * path.len() as u128 - 16), ("limit", limit.into())]);
        settle(block);

        let closer = u128::from(next[1] < now[1]) << 1 | u128::from(next[0] < now[0]);
        let expected = [closer, (bound >= limit).into(), (bound > limit).into()];
        let seen = ["closer", "too_far", "hopeless"].map(|port| block.get(port));
        check!(seen == expected, "from {now:?} to {next:?} with the limit {limit}: {seen:?}");
        if path.len() < 16 && rng.random_ratio(2, 3) {
            block.set("child", 16 * path.len() as u128);
            pulse(block, "keep");
            path.push(next);
        } else if path.len() > 1 {
            path.pop();
        }
    }
    Ok(format!("{STEPS} steps"))
}

pub fn planner(block: &mut dyn Circuit) -> Outcome {
    const PHASE1_LENGTH: usize = 3;
    let (mut rng, mut path) = (seeded(8), Vec::<FaceTurn>::new());
    let mut by_axis = FaceTurn::ALL;
    by_axis.sort_by_key(|turn| turn.face() as usize % 3);
    block.set("left_out", 7);
    for _ in 0..STEPS {
        let (depth, second_phase) = (path.len(), path.len() >= PHASE1_LENGTH);
        let usable = |turn: &FaceTurn| !second_phase || FaceTurn::PHASE_2.contains(turn);
        let may_follow = |turn: &FaceTurn| match path.last() {
            Some(last) => {
                last.face() != turn.face() && last.face() as usize != turn.face() as usize + 3
            }
            None => (turn.face() as usize) < 3,
        };
        let choices = Vec::from_iter(by_axis.into_iter().filter(usable).filter(may_follow));
        let (choice, best) = (rng.random_range(0..choices.len()), rng.random_range(0..20_usize));
        let lane = Lane {
            step: Step::of(choices[choice]).0.to_bits(),
            depth: depth.to_bits(),
            phase1_length: PHASE1_LENGTH.to_bits(),
            second_phase,
            ..Lane::default()
        };
        block.drive(&[("lane", Bits::<32>::from(lane).to_u128()), ("best", best as u128)]);
        settle(block);

        // The turned cube may be as many turns from its goal as are left of either length.
        let second = if second_phase { ChipMetric::FaceTurns.longest_second_phase() } else { 0 };
        let end = PHASE1_LENGTH + usize::from(second);
        let limit = (0..).find(|left| depth + 1 + left > end || depth + 1 + left >= best);
        check!(Some(block.get("limit")) == limit.map(|l| l as u128), "{lane:?} has another limit");
        let word = block.get("plan");
        let plan = Plan::from_words(&[word as u32, (word >> 32) as u32]);
        let following = plan.has_following.then(|| Step(plan.following.index() as u8));
        // At the root, the other lane's steps are skipped as they come.
        let expected = choices.get(choice + 1).copied().map(Step::of);
        check!(depth == 0 || following == expected, "{lane:?} after {path:?} gives {plan:?}");
        check!(plan.at_start == [0, PHASE1_LENGTH].contains(&depth), "{lane:?} gives {plan:?}");
        if depth < 14 && rng.random() {
            pulse(block, "keep");
            path.push(choices[choice]);
        } else {
            path.pop();
        }
    }
    Ok(format!("{STEPS} steps"))
}

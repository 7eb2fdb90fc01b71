//! The blocks that tell a lane where it stands. Each is given one lane, and a round for each step.

use permafrost_hdl::cube3::codes::turn_code;
use permafrost_puzzles::cube3::FaceTurn;
use permafrost_puzzles::cube3::reference::{LANES, LONGEST_SECOND_PHASE};
use rand::Rng;

use super::pulse;
use crate::Circuit;
use crate::testbench::{Outcome, check, seeded};

const STEPS: usize = 400;

fn round(block: &mut dyn Circuit) {
    (0..LANES).for_each(|_| block.tick());
}

pub fn tracker(block: &mut dyn Circuit) -> Outcome {
    let (mut rng, mut now, mut phase) = (seeded(7), [0_u8; 2], 0);
    for step in 0..STEPS {
        if step % 100 == 0 {
            (now, phase) = ([0; 2], step / 100 % 2);
            block.set("second_phase", phase as u128);
            pulse(block, "clear");
        }
        let next = now.map(|distance| (distance + rng.random_range(0..3)).clamp(1, 16) - 1);
        let limit = (next[step % 2] + rng.random_range(0..4)).saturating_sub(2);
        let entries = (next[1] % 3) << 2 | (next[0] % 3);
        block.drive(&[("entries", (entries << (4 * phase)).into()), ("limit", limit.into())]);
        round(block);

        let both = |holds: [bool; 2]| u128::from(holds[1]) << 1 | u128::from(holds[0]);
        let expected = [
            both([0, 1].map(|k| next[k] < now[k])),
            both(next.map(|distance| distance >= limit)),
            (next[0].max(next[1]) > limit).into(),
        ];
        let seen = ["closer", "too_far", "hopeless"].map(|port| block.get(port));
        check!(seen == expected, "from {now:?} to {next:?} with the limit {limit}: {seen:?}");
        if rng.random_ratio(3, 4) {
            pulse(block, "keep");
            now = next;
        }
    }
    Ok(format!("{STEPS} steps"))
}

pub fn planner(block: &mut dyn Circuit) -> Outcome {
    const SPLIT: usize = 3;
    let (mut rng, mut path) = (seeded(8), Vec::<FaceTurn>::new());
    for _ in 0..STEPS {
        let (turn, best) = (FaceTurn::ALL[rng.random_range(0..18)], rng.random_range(0..20_usize));
        let (depth, second) = (path.len(), path.len() >= SPLIT);
        block.drive(&[("trying", 1), ("searching", 1), ("second_phase", second.into())]);
        block.drive(&[("depth", depth as u128), ("split", SPLIT as u128), ("best", best as u128)]);
        block.set("turn", turn_code(turn) as u128);
        round(block);

        // The turned cube may be as many turns from its goal as are left of either length.
        let end = SPLIT + if second { LONGEST_SECOND_PHASE.into() } else { 0 };
        let limit = (0..).find(|left| depth + 1 + left > end || depth + 1 + left >= best);
        let may_follow = |face: &usize| match path.last().map(|last| last.face() as usize) {
            Some(last) => face % 3 != last % 3 || *face > last,
            None => face / 3 == turn.face() as usize / 3,
        };
        let next_face = (turn.face() as usize + 1..6).find(may_follow);
        let seen = ["limit", "next_face", "at_start"].map(|port| block.get(port) as usize);
        let expected =
            [limit.unwrap_or(0), next_face.unwrap_or(7), [0, SPLIT].contains(&depth).into()];
        check!(seen == expected, "{turn} after {path:?} gives {seen:?}, not {expected:?}");
        let last = block.get("last") as usize;
        check!(path.last().is_none_or(|&turn| turn_code(turn) == last), "it forgot {path:?}");
        if depth < 16 && rng.random() {
            path.push(turn);
        } else {
            path.pop();
        }
    }
    Ok(format!("{STEPS} steps"))
}

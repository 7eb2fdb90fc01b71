use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::time::Duration;

use itertools::Itertools;
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use super::{Plan, Planner, Ranking, Robot, Size, replay};
use crate::cube3::FaceTurn;
use crate::model::Puzzle;

fn cube(size: Size) -> Puzzle {
    Puzzle::named(if size == Size::Two { "2x2x2" } else { "3x3x3" }).unwrap().unwrap()
}

fn planner(robot: &Robot, size: Size) -> Result<Planner, String> {
    Planner::new(robot, size).map_err(|error| error.to_string())
}

/// A robot with no states, whose actions are named after their moves.
fn stateless(actions: &[(&str, f64)]) -> Robot {
    let action = |(moves, time): &(&str, f64)| {
        let name = moves.replace(' ', "+");
        format!("{{ name = \"{name}\", cube = \"{moves}\", seconds = {time} }}")
    };
    format!("version = 1\nname = \"test\"\nactions = [{}]", actions.iter().map(action).join(",\n"))
        .parse()
        .unwrap()
}

fn turns(text: &str) -> Vec<FaceTurn> {
    let turn = |word| FaceTurn::named(word).unwrap();
    text.split_whitespace().map(turn).collect()
}

/// The plan for a solution, once it has been run on the state machine and on the stickers.
fn plan(planner: &Planner, solution: &[FaceTurn]) -> Plan {
    let mut ranking = Ranking::new(planner);
    assert!(ranking.offer(solution));
    let (plan, cube) = (ranking.plan().unwrap(), cube(planner.size));
    let done = planner.robot().run(plan.actions.iter().map(|action| action.name.as_str())).unwrap();
    assert!(done.into_iter().eq(&plan.actions));
    let scrambled =
        cube.after(cube.start(), &FaceTurn::undoing(solution).iter().join(" ")).unwrap();
    assert!(cube.after(&scrambled, &plan.moves()).unwrap().is_solved(), "{solution:?}: {plan:?}");
    plan
}

/// The least time in which any actions solve a scramble, by Dijkstra's search over the stickers.
fn least_time(robot: &Robot, size: Size, scramble: &str) -> Duration {
    let cube = cube(size);
    let mut states = vec![cube.after(cube.start(), scramble).unwrap()];
    let mut queue = BinaryHeap::from([Reverse((Duration::ZERO, robot.start, 0))]);
    let mut seen = HashSet::new();
    loop {
        let Reverse((time, at, index)) = queue.pop().unwrap();
        if states[index].is_solved() && robot.may_end[at] {
            return time;
        } else if seen.insert((at, cube.stickers(&states[index]))) {
            for action in robot.actions() {
                if let Some(next) = action.after(at) {
                    queue.push(Reverse((time + action.time, next, states.len())));
                    states.push(cube.after(&states[index], &action.moves).unwrap());
                }
            }
        }
    }
}

fn odd_robots() -> [Robot; 4] {
    [
        stateless(&[("R", 1.0), ("x y", 0.5), ("z'", 2.0)]),
        stateless(&[
            ("Rw", 1.0),
            ("u'", 1.0),
            ("M", 0.7),
            ("F2 S", 0.0),
            ("f", 3.0),
            ("y", 2.0),
            ("x", 4.0),
        ]),
        stateless(&[("R U", 1.0), ("R", 0.8), ("U'", 0.8), ("y", 1.0), ("z", 1.0)]),
        stateless(&[("U", 1.0), ("R", 1.0), ("F", 1.0), ("D", 1.0), ("L'", 1.0)]),
    ]
}

#[test]
fn every_plan_makes_its_solution() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let robots = Robot::names().filter_map(Robot::named).chain(odd_robots());
    for (robot, size) in robots.cartesian_product([Size::Two, Size::Three]) {
        let planner = match planner(&robot, size) {
            Err(cause) if size == Size::Two && robot.text().contains("Rw") => {
                assert!(cause.contains("no slice or wide turns"), "{cause}");
                continue;
            }
            planner => planner.unwrap(),
        };
        let is_allowed = |turn: &FaceTurn| Some(turn.face()) != planner.unused_face();
        let all = FaceTurn::ALL.into_iter().take(if size == Size::Two { 9 } else { 18 });
        let allowed = all.filter(is_allowed).collect_vec();
        for _ in 0..20 {
            let length = rng.random_range(0..25);
            plan(&planner, &(0..length).map(|_| *allowed.choose(&mut rng).unwrap()).collect_vec());
        }
    }
}

#[test]
fn plans_of_short_solutions_take_the_least_time_of_any_actions() {
    let [_, _, compound, _] = odd_robots();
    let robots =
        ["flip-and-spin", "two-grippers", "six-motors"].map(|name| Robot::named(name).unwrap());
    for (robot, size) in
        robots.iter().chain([&compound]).cartesian_product([Size::Two, Size::Three])
    {
        let planner = planner(robot, size).unwrap();
        for solution in ["", "U", "F2", "R'", "R U", "F U'"].map(turns) {
            let scramble = FaceTurn::undoing(&solution).iter().join(" ");
            let least = least_time(robot, size, &scramble);
            assert_eq!(
                plan(&planner, &solution).time(),
                least,
                "{} {size:?} {scramble}",
                robot.name()
            );
        }
    }
}

#[test]
fn opposite_faces_go_in_either_order_or_together() {
    let six = planner(&Robot::named("six-motors").unwrap(), Size::Three).unwrap();
    assert_eq!(plan(&six, &turns("D2 U R")).moves(), "U D2 R");
    let flip = planner(&Robot::named("flip-and-spin").unwrap(), Size::Three).unwrap();
    assert_eq!(plan(&flip, &turns("U D'")).moves(), "D' x' x' D");
}

#[test]
fn a_robot_that_cannot_solve_every_cube_is_refused() {
    let four = stateless(&[("R", 1.0), ("L", 1.0), ("F", 1.0), ("B", 1.0), ("y", 1.0)]);
    let cause = planner(&four, Size::Three).err().unwrap();
    assert!(cause.contains("quarter turn of U or D"), "{cause}");
    // On a 2x2x2, R L' is a rotation.
    assert!(planner(&four, Size::Two).is_ok());
    assert!(planner(&stateless(&[("R", 1.0), ("U", 1.0)]), Size::Two).is_err());
    assert!(planner(&stateless(&[("R2", 1.0), ("x", 1.0), ("y", 1.0)]), Size::Three).is_err());

    let once = r#"version = 1
        name = "once"
        start = "a"
        actions = [
            { name = "x", cube = "x", seconds = 1 }, { name = "y", from = "b", cube = "y", seconds = 1 },
            { name = "z", cube = "z", seconds = 1 }, { name = "R", from = "a", to = "b", cube = "R", seconds = 1 },
        ]"#;
    let cause = planner(&once.parse().unwrap(), Size::Three).err().unwrap();
    assert!(cause.contains("cannot make the next"), "{cause}");
}

#[test]
fn a_fault_in_a_file_names_its_line() {
    let good = Robot::named("flip-and-spin").unwrap();
    for (from, to, line, words) in [
        ("version = 1", "version = 2", 3, "only version 1"),
        ("start = \"middle\"", "start = \"centre\"", 5, "unknown state `centre`"),
        ("start = \"middle\"", "", 7, "add `start`"),
        ("end = [\"middle\"]", "end = [\"top\"]", 6, "unknown state `top`"),
        ("\"x'\", seconds = 1", "\"x'\", secs = 1", 8, "unknown field `secs`"),
        ("\"x'\", seconds = 1", "\"x'\", seconds = -1", 8, "negative"),
        ("\"x'\", seconds = 1", "\"x'\", seconds = nan", 8, "out of range"),
        ("\"x'\"", "\"Q\"", 8, "in `cube`"),
        ("\"x'\"", "\"x' // tips it\"", 8, "moves alone"),
        ("\"flip\"", "\"fl\\u001bip\"", 8, "is no name"),
        ("\"flip\"", "\"spin-middle\"", 9, "there twice"),
        (
            "from = \"left\", to = \"middle\"",
            "from = \"lfet\", to = \"middle\"",
            9,
            "unknown state `lfet`",
        ),
        (
            "from = \"left\", to = \"middle\"",
            "from = \"left\", to = \"midle\"",
            9,
            "unknown state `midle`",
        ),
    ] {
        let cause = good.text().replacen(from, to, 1).parse::<Robot>().unwrap_err().to_string();
        assert!(
            cause.starts_with(&format!("line {line}: ")) && cause.contains(words),
            "{to}: {cause}"
        );
    }
}

#[test]
fn a_replay_finds_the_rotation_that_is_left_and_fails_a_wrong_plan() {
    let robot = Robot::named("flip-and-spin").unwrap();
    let (cube, mut plan) =
        (cube(Size::Three), plan(&planner(&robot, Size::Three).unwrap(), &turns("U D'")));
    assert_eq!(replay(&plan, &robot, &cube, "U D'"), Some("x2"));
    assert_eq!(replay(&plan, &robot, &cube, "U D"), None);
    plan.actions.swap(0, 3);
    assert_eq!(replay(&plan, &robot, &cube, "U' D"), None);
}

#[test]
fn the_state_machine_refuses_what_the_mechanism_cannot_do() {
    let robot = Robot::named("flip-and-spin").unwrap();
    assert!(robot.run(["turn-right", "turn-right"]).unwrap_err().contains("no action"));
    assert!(robot.run(["turn-right"]).unwrap_err().contains("may not stop"));
}

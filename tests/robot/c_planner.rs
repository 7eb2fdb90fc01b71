//! The C planner: against the Rust one, from readings to a plan, and built for a Cortex-M0.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use itertools::Itertools;
use permafrost_puzzles::colours::simulate::{CONDITIONS, Rig};
use permafrost_puzzles::cube3::FaceTurn;
use permafrost_puzzles::robot::{Planner, Ranking, Robot, Size};
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use tempfile::TempDir;

use crate::support::c::{CORTEX_M0, STRICT, deepest_stack, tool};
use crate::{ROBOTS, SCRAMBLE, machine::Machine, scrambled, served::Served, support, words};

pub const SOURCES: &str = "permafrost.c permafrost_colours.c permafrost_planner.c";

/// A folder with a robot's header, and the options that name it to the compiler.
pub fn exported(robot: &str) -> (TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let header = folder.path().join("robot.h");
    fs::write(&header, support::run(&["robot", "export", robot]).stdout).unwrap();
    let options =
        format!("-I. -DROBOT_HEADER={header:?} -DROBOT=pf_robot_{}", robot.replace('-', "_"));
    (folder, options)
}

/// `tests/plan.c` for one robot, under the sanitizers.
fn program(robot: &str) -> (TempDir, PathBuf) {
    let (folder, options) = exported(robot);
    let (program, checked) =
        (folder.path().join("plan"), "-fsanitize=address,undefined -fno-sanitize-recover=all");
    tool(&format!("gcc -std=c99 {STRICT} {checked} {options} {SOURCES} tests/plan.c -o"), &program);
    (folder, program)
}

/// Runs a line of the program's output on a scrambled cube, and gives its seconds.
fn perform(machine: &Machine, scramble: &str, line: &str) -> f64 {
    let (mut cube, words) = (scrambled(3, scramble), words(line));
    let milliseconds: f64 = words[0].parse().unwrap_or_else(|_| panic!("{line}"));
    let seconds = machine.run(words[1..].iter().copied(), &mut cube);
    assert!(cube.is_solved() && (1e3 * seconds - milliseconds).abs() < 0.6, "{scramble}: {line}");
    seconds
}

#[test]
fn its_plans_are_as_quick_as_the_rust_planners() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for robot in ROBOTS {
        let planner = Planner::new(&Robot::named(robot).unwrap(), Size::Three).unwrap();
        let is_allowed = |turn: &FaceTurn| Some(turn.face()) != planner.unused_face();
        let turns = FaceTurn::ALL.into_iter().filter(is_allowed).collect_vec();
        let mut draw = |_| {
            (0..rng.random_range(0..23)).map(|_| *turns.choose(&mut rng).unwrap()).collect_vec()
        };
        let solutions = (0..30).map(&mut draw).collect_vec();

        let ((_folder, program), machine) = (program(robot), Machine::of(robot));
        let input = solutions.iter().map(|turns| turns.iter().join(" ") + "\n").join("");
        let run = support::finish(Command::new(program), input);
        for (turns, line) in solutions.iter().zip_eq(run.stdout.lines()) {
            let mut ranking = Ranking::new(&planner);
            ranking.offer(turns);
            let seconds = perform(&machine, &FaceTurn::undoing(turns).iter().join(" "), line);
            assert!(
                (seconds - ranking.plan().unwrap().time().as_secs_f64()).abs() < 1e-6,
                "{robot}: {line}"
            );
        }
    }
}

#[test]
fn noisy_readings_become_a_plan_that_solves_the_cube() {
    let board = Served::start("--puzzle 3x3x3 --baud 115200 --device verilator");
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let rig = Rig::new(CONDITIONS[1], &mut rng);
    // Five faces take the simulator too long for a random cube.
    for (robot, scramble) in [("flip-and-spin", SCRAMBLE), ("five-motors", "R F2 L' D B")] {
        let rgb = rig.read(&scrambled(3, scramble).stickers(), &mut rng);
        let (_folder, program) = program(robot);
        let mut command = Command::new(program);
        command.args([&board.port, "1500000"]);
        let run = support::finish(command, rgb.concat().iter().join(" "));
        assert_eq!(run.code, 0, "{run:?}");
        perform(&Machine::of(robot), scramble, &run.stdout);
    }
}

#[test]
fn the_host_ranks_what_a_chip_finds() {
    let stickers = scrambled(3, SCRAMBLE).stickers();
    let line = format!(
        "solve 3x3x3 {stickers} --robot flip-and-spin --device verilator --search-time 0.08"
    );
    let (answer, mut cube) = (support::record(&words(&line)), scrambled(3, SCRAMBLE));
    let names = answer["actions"].as_array().unwrap().iter().map(|name| name.as_str().unwrap());
    Machine::of("flip-and-spin").run(names, &mut cube);
    assert!(
        cube.is_solved() && answer["device"] == "verilator" && answer["ranked_by"] == "cpu",
        "{answer}"
    );
}

#[test]
fn an_axial_image_serves_robots_and_leaves_face_turns_to_the_cpu() {
    let board = Served::start("--puzzle 3x3x3 --metric axial --baud 115200 --device verilator");
    let (machine, mut rng) = (Machine::of("six-motors"), ChaCha8Rng::seed_from_u64(1));
    let scramble = "F R' D2 B L U' F2 R D' B' U L2 F' D R2";
    let stickers = scrambled(3, scramble).stickers();
    let rgb = Rig::new(CONDITIONS[0], &mut rng).read(&stickers, &mut rng);
    let (_folder, program) = program("six-motors");
    let mut command = Command::new(program);
    command.args([&board.port, "400000"]);
    perform(&machine, scramble, &support::finish(command, rgb.concat().iter().join(" ")).stdout);

    let solve = format!("solve 3x3x3 {stickers} --baud 115200 --device {}", board.port);
    let answer = support::record(&words(&format!(
        "{solve} --robot six-motors --metric axial --search-time 0.01"
    )));
    let names = answer["actions"].as_array().unwrap().iter().map(|name| name.as_str().unwrap());
    let mut cube = scrambled(3, scramble);
    machine.run(names, &mut cube);
    assert!(cube.is_solved() && answer["ranked_by"] == "cpu", "{answer}");

    let ran = support::run(&words(&format!("{solve} --json")));
    ran.assert_failure(0, "flashed for axial steps");
    assert_eq!(ran.records()[0]["device"], "cpu");
}

#[test]
fn all_three_modules_and_a_robot_fit_a_cortex_m0() {
    /// The session and its port, the readings, the stickers, a calibration and the plan.
    const CALLERS_BYTES: usize = 96 + 162 + 55 + 312 + 264;
    for robot in ROBOTS {
        let (folder, options) = exported(robot);
        let (user, image) = (folder.path().join("user.c"), folder.path().join("m0"));
        fs::write(&user, "#include ROBOT_HEADER\nconst pf_robot *const robot = &ROBOT;\n").unwrap();
        let target = "-Wl,-e,pf_connect -fcallgraph-info=su";
        tool(
            &format!(
                "{CORTEX_M0} {STRICT} {target} {options} {SOURCES} {} -lgcc -o",
                user.display()
            ),
            &image,
        );
        let sizes = tool("arm-none-eabi-size", &image);
        let [code, data, zeroed] = [6, 7, 8].map(|at| words(&sizes)[at].parse::<usize>().unwrap());
        let graph =
            |source: &str| fs::read_to_string(folder.path().join(format!("m0-{source}i"))).unwrap();
        let stack = deepest_stack(&words(SOURCES).into_iter().map(graph).join(""));
        println!("{robot}: {code} bytes of code, {stack} of stack");
        assert!(code < 24 << 10 && data + zeroed == 0, "{sizes}");
        assert!(stack > 2000 && stack + CALLERS_BYTES < 4 << 10, "{stack}");
    }
}

#[test]
fn the_sketch_has_todays_header() {
    let header = include_str!("../../clients/c/examples/robot/flip_and_spin.h");
    assert_eq!(support::run(&["robot", "export", "flip-and-spin"]).stdout, header);
}

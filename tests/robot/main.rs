//! Robots: plans from the command line, and from the C client.

#[cfg(all(feature = "tool-tests", target_os = "linux"))]
mod c_planner;
mod machine;
#[allow(dead_code)]
#[path = "../group/model.rs"]
mod model;
mod plans;
#[cfg(all(feature = "tool-tests", target_os = "linux"))]
#[allow(dead_code)]
#[path = "../boards/served.rs"]
mod served;
#[path = "../support/mod.rs"]
mod support;
#[cfg(all(feature = "tool-tests", target_os = "linux"))]
mod whole_time;

const ROBOTS: [&str; 5] =
    ["flip-and-spin", "two-grippers", "four-grippers", "five-motors", "six-motors"];
const SCRAMBLE: &str = "D2 F' R U2 B L' D F2 R' B2 U L2 F D' R2 B' U' L F2 D R' B U2 L'";

/// A command line with no spaces within its arguments.
fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

fn scrambled(size: usize, moves: &str) -> model::Cube {
    let mut cube = model::Cube::solved(size, ['U', 'R', 'F', 'D', 'L', 'B']);
    cube.play(moves);
    cube
}

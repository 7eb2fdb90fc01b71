//! From the last reading to the solved cube: the C client on an emulated Cortex-M0, wired to a
//! simulated board.

use std::collections::VecDeque;
use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use itertools::Itertools;
use permafrost::solve::{Metric, Options, Search};
use permafrost::{Device, Settings, Watch};
use permafrost_puzzles::colours::simulate::{CONDITIONS, Rig};
use permafrost_sim::{SimulatedBoard, Simulator};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::c_planner::{SOURCES, exported};
use crate::support::c::{CORTEX_M0, STRICT, tool};
use crate::support::published;
use crate::{ROBOTS, machine::Machine, scrambled, words};

const CUBES: usize = 10;
/// An RP2040 at 125 MHz, if an instruction takes one and a half cycles.
const INSTRUCTIONS_A_SECOND: f64 = 125e6 / 1.5;

/// `tests/cortex_m0.c` in QEMU.
struct Microcontroller(Child);

impl Microcontroller {
    fn start(robot: &str, most_solutions: f64) -> (tempfile::TempDir, Microcontroller) {
        let (folder, options) = exported(robot);
        let image = folder.path().join("image");
        let layout = "-Wl,-e,reset,--section-start=.vectors=0,-Ttext=0x100,-Tbss=0x20000000";
        let sources = format!("-DMOST_SOLUTIONS={most_solutions} {SOURCES} tests/cortex_m0.c");
        tool(&format!("{CORTEX_M0} {STRICT} {layout} {options} {sources} -lgcc -o"), &image);
        let mut qemu = Command::new("qemu-system-arm");
        qemu.args(words("-M microbit -nodefaults -display none -semihosting -icount 0 -kernel"));
        let child = qemu.arg(image).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        (folder, Microcontroller(child))
    }

    /// Answers its questions until it has a plan. Gives that, and the seconds that it computed.
    fn plan(&mut self, rgb: &[u8], board: &mut SimulatedBoard) -> (String, f64) {
        let (mut plan, mut received) = (String::new(), VecDeque::new());
        loop {
            let mut question = [[0; 4]; 2];
            self.0.stdout.as_mut().unwrap().read_exact(question.as_flattened_mut()).unwrap();
            let (subject, value) = (question[0][0], u32::from_le_bytes(question[1]));
            let mut answer = 0;
            match subject {
                b'S' => answer = rgb[value as usize].into(),
                b'T' => answer = board.elapsed().as_millis() as i32,
                b'W' => board.send(&[value as u8]),
                b'R' => {
                    if received.is_empty() {
                        let mut bytes = Vec::new();
                        board.receive(&mut bytes, Duration::from_micros(200));
                        received.extend(bytes);
                    }
                    answer = received.pop_front().map_or(-1, i32::from);
                }
                b'P' => plan.push(char::from(value as u8)),
                _ => assert_eq!(subject, b'E'),
            }
            self.0.stdin.as_mut().unwrap().write_all(&answer.to_le_bytes()).unwrap();
            if subject == b'E' {
                return (plan, f64::from(value) * 1e3 / INSTRUCTIONS_A_SECOND);
            }
        }
    }
}

impl Drop for Microcontroller {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

fn board(is_axial: bool) -> SimulatedBoard {
    let mut options = Options::default();
    options.metric = if is_axial { Metric::Axial } else { Metric::HalfTurns };
    let search = Search::new(&"3x3x3".parse().unwrap(), options).unwrap();
    let design = search.design(&Settings::new(Device::Verilator).baud(250_000)).unwrap();
    SimulatedBoard::start(&design, Simulator::Verilator, None).unwrap()
}

#[test]
#[ignore = "it simulates the chip's search of fifty cubes"]
fn it_is_as_the_manual_says() {
    let search = Search::new(&"3x3x3".parse().unwrap(), Options::default()).unwrap();
    let manual = include_str!("../../docs/reference/performance.md");
    let manual = manual.split_once("### From the last reading to the solved cube").unwrap().1;

    let errors = ROBOTS.map(|robot| {
        let row = format!("`{robot}`");
        let mut board = board(manual.contains(&format!("| {row} | Axial |")));
        let (_folder, mut host) =
            Microcontroller::start(robot, published(manual, &row, "Solutions"));
        let (mut rng, machine) = (ChaCha8Rng::seed_from_u64(1), Machine::of(robot));
        let rig = Rig::new(CONDITIONS[1], &mut rng);
        let [mut computing, mut searching, mut moving] = [0.0; 3];
        for _ in 0..CUBES {
            let mut cube = scrambled(3, &search.scramble(&mut rng, &Watch::default()).unwrap());
            let (rgb, began) = (rig.read(&cube.stickers(), &mut rng).concat(), board.elapsed());
            let (plan, seconds) = host.plan(&rgb, &mut board);
            computing += seconds;
            searching += (board.elapsed() - began).as_secs_f64();
            moving += machine.run(plan.split_whitespace(), &mut cube);
            assert!(cube.is_solved(), "{robot}: {plan}");
        }
        let whole = computing + searching + moving;
        let means = [computing, searching, moving, whole].map(|sum| sum / CUBES as f64);
        println!("{row} | {:.3}", means.iter().format(" | "));
        let columns =
            ["Cortex-M0, s", "Chip and wire, s", "Robot, s", "Whole, s"].iter().zip(means);
        columns
            .map(|(column, mean)| (mean / published(manual, &row, column) - 1.0).abs())
            .collect_vec()
    });
    assert!(errors.concat().iter().all(|&error| error < 0.05), "{errors:?}");
}

//! The C client: against a served board, and built for a Cortex-M0.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use itertools::Itertools;
use permafrost::cube::Cube;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::liar::Liar;
use crate::served::Served;
use crate::support::c::{CORTEX_M0, STRICT, deepest_stack, tool};
use crate::support::{self, Run};
use crate::words;

#[allow(dead_code)]
#[path = "../group/model.rs"]
mod model;

const IMPOSSIBLE: &str = "no cube has these stickers";
const WRONG: &str = "the chip gave a wrong answer";

/// Runs the steps of `tests/drive.c`, under the sanitizers.
fn drive(port: &str, faults: u32, steps: &[impl AsRef<str>]) -> Run {
    static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
        let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("drive");
        let checked = "-fsanitize=address,undefined -fno-sanitize-recover=all";
        tool(&format!("gcc -std=c99 {STRICT} {checked} permafrost.c tests/drive.c -o"), &program);
        program
    });
    let mut command = Command::new(&*PROGRAM);
    command.args([port, &faults.to_string()]).args(steps.iter().map(AsRef::as_ref));
    let run = support::finish(command, "");
    assert_eq!(run.code, 0, "{run:?}");
    run
}

fn answers(run: &Run) -> Vec<&str> {
    run.stdout.lines().map(|line| line.split(';').next().unwrap()).collect()
}

#[test]
fn it_solves_and_turns_the_2x2x2_on_a_clean_wire_and_a_faulty_one() {
    let board = Served::start("--engines cube --baud 115200");
    let (steps, expected): (Vec<_>, Vec<_>) = [
        ("s2wwgg wbrr rrgy ybyb gyoo oowb", "U' R'"),
        ("s2UUFFUDRRRRFBBDBDFBLLLLUD", "U' R'"),
        ("s2FFFFLLLLUUUUBBBBRRRRDDDD", ""),
        ("s2UUUFURRRFRFFDDDDLLLLBBBB", IMPOSSIBLE),
        ("s2UUUUFRRRFRFFDDDDLLLLBBBB", IMPOSSIBLE),
        ("s2UUUURRRRFFFFDDDDLLLLBBB", "give 24 or 54 stickers, or turns such as R U2 F'"),
        ("t2R D", "give 24 or 54 stickers, or turns such as R U2 F'"),
        ("t2", "solved"),
        ("r3", "the chip holds another puzzle"),
    ]
    .into_iter()
    .unzip();
    assert_eq!(answers(&drive(&board.port, 0, &steps)), expected);

    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let cubes = (0..6).map(|_| Cube::random(&mut rng)).collect_vec();
    let mut steps = cubes.iter().map(|cube| format!("s2{}", cube.facelets())).collect_vec();
    // Six of these come to nothing, but only if each turn is made exactly once.
    steps.extend(["r2".to_owned(), format!("t2{}", "R U R' U' ".repeat(17))]);
    steps.push("t2RUR'U'".into());
    let run = drive(&board.port, 20, &steps);
    for (cube, moves) in cubes.iter().zip(answers(&run)) {
        assert_eq!(cube.then(&moves.parse().unwrap()), Cube::SOLVED, "{run:?}");
    }
    assert_eq!(answers(&run)[cubes.len()..], ["", "", "solved"]);
    assert_ne!(run.stderr, "0 retries\n");

    // An answer is one number. These change its last turn, its first, its length, and leave none.
    let lies: [fn(u32) -> u32; 4] = [|n| n ^ 1, |n| n + 6_u32.pow(n.ilog(6) - 1), |n| n / 6, |_| 0];
    for lie in lies {
        let liar = Liar::before(&board.port, 115_200, move |payload| {
            if let Ok(number) = <[u8; 4]>::try_from(&payload[..]) {
                *payload = lie(u32::from_le_bytes(number)).to_le_bytes().into();
            }
        });
        assert_eq!(answers(&drive(&liar.port, 0, &steps[..2])), [WRONG; 2]);
    }
}

#[test]
fn it_solves_and_turns_the_3x3x3_on_a_clean_wire_and_a_faulty_one() {
    let board = Served::start("--puzzle 3x3x3 --baud 115200 --device verilator");
    let stickers = |colours, moves| {
        let mut cube = model::Cube::solved(3, colours);
        cube.play(moves);
        cube.stickers()
    };
    let twisted = "UUUUUUUUFURRRRRRRRFFRFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB";
    let steps = [
        format!("s3{}", stickers(['U', 'R', 'F', 'D', 'L', 'B'], "R U' B2 L")),
        format!("s3{}", stickers(['y', 'o', 'g', 'w', 'r', 'b'], "D F")),
        format!("s3{twisted}"),
        "r3".into(),
        format!("t3{}", "L D L' D' ".repeat(5)),
        "t3L D L' D'".into(),
    ];
    for faults in [0, 20] {
        let run = drive(&board.port, faults, &steps);
        assert_eq!(answers(&run), ["L' B2 U R'", "F' D'", IMPOSSIBLE, "", "", "solved"], "{run:?}");
    }

    // After seven bytes come the turns. The last lie adds (R2 U2)3, which moves only edges.
    let lies: [fn(&mut Vec<u8>); 4] = [
        |reply| reply[7] = reply[7] % 18 + 1,
        |reply| reply.swap(7, 8),
        |reply| reply.truncate(7),
        |reply| reply.extend([5, 2].repeat(3)),
    ];
    for lie in lies {
        let liar = Liar::before(&board.port, 115_200, move |reply| {
            if reply.len() > 8 && usize::from(reply[1]) == reply.len() - 7 && reply[0] < 4 {
                lie(reply);
                reply[1] = reply.len() as u8 - 7;
            }
        });
        assert_eq!(answers(&drive(&liar.port, 0, &steps[..2])), [WRONG; 2]);
    }
}

#[test]
fn it_fits_a_cortex_m0_with_no_c_library() {
    /// `sizeof(pf_chip)` and `sizeof(pf_port)`, rounded up.
    const SESSION_BYTES: usize = 96;
    let folder = tempfile::tempdir().unwrap();
    let image = folder.path().join("m0");
    let target = "-Wl,-e,pf_connect";
    let build = format!("{CORTEX_M0} {STRICT} {target} -fcallgraph-info=su");
    tool(&format!("{build} permafrost.c -lgcc -o"), &image);
    let sizes = tool("arm-none-eabi-size", &image);
    let [code, data, zeroed] = [6, 7, 8].map(|at| words(&sizes)[at].parse::<usize>().unwrap());
    assert!(code < 8192 && data + zeroed == 0, "{sizes}");

    let graph = fs::read_to_string(folder.path().join("m0-permafrost.ci")).unwrap();
    let stack = deepest_stack(&graph);
    assert!(stack > 200 && stack + SESSION_BYTES < 512, "{stack} bytes in {graph}");
}

#[test]
fn the_sketch_compiles() {
    for core in ["AVR", "ESP32"] {
        let check = format!(
            "g++ {STRICT} -DARDUINO_ARCH_{core} -fsyntax-only -I. -include tests/Arduino.h -x c++"
        );
        tool(&check, Path::new("examples/robot/robot.ino"));
    }
}

#[test]
#[ignore = "it needs Arduino's tools"]
fn arduinos_builder_finds_the_library_and_builds_the_sketch_for_a_mega() {
    let build = tempfile::tempdir().unwrap();
    let tools = "-hardware /usr/share/arduino/hardware -hardware /usr/share/arduino-builder -tools /usr/bin";
    // Debian's core uses a macro that its compiler defines only for C.
    let mend = "-prefs compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__";
    let target =
        format!("-fqbn arduino:avr:mega:cpu=atmega2560 -build-path {}", build.path().display());
    let line = format!("arduino-builder {tools} {mend} {target} -libraries ..");
    let printed = tool(&line, Path::new("examples/robot/robot.ino"));
    assert!(printed.contains("Sketch uses") && build.path().join("robot.ino.hex").exists());
}

#[test]
fn both_manifests_have_this_releases_version() {
    let version = env!("CARGO_PKG_VERSION");
    let platformio: serde_json::Value =
        serde_json::from_str(include_str!("../../clients/c/library.json")).unwrap();
    assert_eq!(platformio["version"], version);
    let arduino = include_str!("../../clients/c/library.properties");
    assert!(arduino.lines().contains(&&*format!("version={version}")));
}

//! The C module: against the Rust one, and built for a Cortex-M0.

use std::process::Command;

use itertools::Itertools;
use permafrost_puzzles::colours::{Calibration, Scan};
use rand::Rng;

use crate::support::c::{CORTEX_M0, STRICT, deepest_stack, tool};
use crate::*;

/// The stickers, or else `?` for each that is in doubt and `.` for the others.
fn in_rust(rgb: &[[u8; 3]], calibration: &Calibration) -> String {
    let area = rgb.len() / 6;
    match Scan::new(rgb, Default::default()).unwrap().resolve(calibration) {
        Ok(resolved) => resolved.facelets,
        Err(message) => {
            let doubtful = message.doubtful();
            let names =
                "URFDLB".chars().cartesian_product(1..=area).map(|(face, n)| format!("{face}{n}"));
            names.map(|name| if doubtful.contains(&name) { '?' } else { '.' }).collect()
        }
    }
}

#[test]
fn it_gives_the_same_cubes_and_the_same_doubts() {
    let (mut rng, mut input, mut expected) = (rng(), String::new(), Vec::new());
    let line = |verb, stickers: &str, rgb: &[[u8; 3]]| {
        format!("{verb} {stickers} {}\n", rgb.concat().iter().join(" "))
    };
    for (name, conditions, known) in itertools::iproduct!(["3x3x3", "2x2x2"], CONDITIONS, [0, 4]) {
        let (cube, rig, mut calibration) =
            (cube(name), Rig::new(conditions, &mut rng), Calibration::default());
        input += "new\n";
        for index in 0..known + 8 {
            let (stickers, mut rgb) = rig.random_scan(&cube, &mut rng);
            if index < known {
                calibration
                    .learn(&Scan::new(&rgb, Default::default()).unwrap(), &stickers)
                    .unwrap();
                input += &line("learn", &stickers, &rgb);
                continue;
            }
            match index - known {
                0 => rgb.swap(3, 9),
                1 if conditions.name == CONDITIONS[0].name => rgb.fill_with(|| rng.random()),
                1 if conditions.name == CONDITIONS[1].name => rgb.fill([0; 3]),
                _ => {}
            }
            input += &line("scan", &stickers, &rgb);
            expected.push(in_rust(&rgb, &calibration));
        }
    }
    input += &line("learn", &"U".repeat(24), &[[0; 3]; 24]);
    expected.push("refused".into());

    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("scan");
    let checked = "-O1 -fsanitize=address,undefined -fno-sanitize-recover=all";
    tool(
        &format!("gcc -std=c99 {STRICT} {checked} permafrost_colours.c tests/scan.c -o"),
        &program,
    );
    let run = support::finish(Command::new(program), input);
    assert_eq!((run.code, &*run.stderr), (0, ""));
    let masked = |line: &str| line.replace(|c| c != '?' && line.contains('?'), ".");
    assert_eq!(run.stdout.lines().map(masked).collect_vec(), expected);
    assert!(
        (20..expected.len() - 20).contains(&expected.iter().filter(|it| it.contains('?')).count())
    );
}

#[test]
fn it_fits_a_cortex_m0_with_no_c_library() {
    let folder = tempfile::tempdir().unwrap();
    let image = folder.path().join("m0");
    let target = "-Wl,-e,pf_scan";
    tool(
        &format!("{CORTEX_M0} {STRICT} {target} -fcallgraph-info=su permafrost_colours.c -lgcc -o"),
        &image,
    );
    let sizes = tool("arm-none-eabi-size", &image);
    let (code, data, zeroed): (usize, usize, usize) =
        sizes.split_whitespace().skip(6).map_while(|it| it.parse().ok()).next_tuple().unwrap();
    assert!(code <= 10 << 10 && data + zeroed == 0, "{sizes}");

    let graph = std::fs::read_to_string(folder.path().join("m0-permafrost_colours.ci")).unwrap();
    let stack = deepest_stack(&graph);
    println!("{code} bytes of code; {stack} of stack");
    assert!((500..=1536).contains(&stack), "{stack}");
}

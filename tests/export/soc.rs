//! PicoRV32 runs a C program that solves over the Wishbone bus, by the exported header.

use itertools::Itertools;
use permafrost::compiler::CompiledPuzzle;
use permafrost::cube::Cube;
use permafrost::{Puzzle, solve::Options};

use crate::Exported;

const FIND_CPU: &str = "python3 -c print(__import__('pythondata_cpu_picorv32').data_location)";
const COMPILE: &str = "riscv64-unknown-elf-gcc -march=rv32i -mabi=ilp32 -Os -Wall -Wextra -Werror \
                       -ffreestanding -nostdlib -msmall-data-limit=0 -Wl,-Ttext=0,--no-relax -o firmware firmware.c";

/// The answer must be the scramble's length, and solve it on the plain model. `broken` is the
/// result for a state that the puzzle cannot have.
fn solves_over_the_bus(options: &str, scramble: &str, broken: &str) {
    let core = Exported::new(options);
    let puzzle: Puzzle = options.split(' ').next().unwrap().parse().unwrap();
    let state = puzzle.state(scramble).unwrap();
    let bits = match puzzle.cube_size() {
        Some(2) => {
            permafrost_hdl::cube2::register_value(&scramble.parse::<Cube>().unwrap().facelets())
        }
        _ => CompiledPuzzle::new(&puzzle, &Options::default()).unwrap().word(&state).unwrap().low(),
    };
    let words = (0..4).map(|word| format!("{:#x}", (bits >> (32 * word)) as u32)).join(", ");
    let (top, length) = (core.top(), scramble.split(' ').count());
    let case = [
        format!("#include \"{top}.h\""),
        format!("#define NAME(name) {}_##name", top.to_uppercase()),
        format!("#define CALL(name) {top}_##name"),
        format!("#define SCRAMBLED {words}"),
        format!("#define LENGTH {length}\n"),
    ];
    core.write("case.h", case.join("\n"));
    core.write("firmware.c", include_str!("firmware.c"));
    core.write("soc.v", include_str!("soc.v"));
    core.tool(COMPILE);
    core.tool("riscv64-unknown-elf-objcopy -O binary firmware firmware.bin");
    let cpu = format!("{}/picorv32.v", core.tool(FIND_CPU).stdout.trim());
    core.tool(&format!("iverilog -s soc -DSOLVER={top}_wb -o soc soc.v {} {cpu}", core.sources()));

    let printed = core.tool("vvp soc").stdout;
    let (answer, too_long, impossible, solved) = printed.lines().next_tuple().expect(&printed);
    assert!(puzzle.after(&state, answer).unwrap().is_solved(), "{printed}");
    assert_eq!(answer.split_whitespace().count(), length, "{printed}");
    assert_eq!([too_long, impossible, solved], ["-2", broken, ""]);
}

#[test]
fn picorv32_solves_a_skewb() {
    solves_over_the_bus("skewb --table-kib 8", "R U L' B R' U", "-3");
}

#[test]
#[ignore = "Icarus takes a minute"]
fn picorv32_solves_both_cubes() {
    solves_over_the_bus("2x2x2", "R U2 F' R2 U F", "-1");
    solves_over_the_bus("3x3x3", "L D' B2 R F'", "-1");
}

#[path = "../../examples/cube_order.rs"]
mod cube_order;

use permafrost::cube::{Cube, Face, Turn};

/// The order of `R U` in the software model.
fn order() -> usize {
    let turns = [Face::R, Face::U].map(|face| Turn::new(face, 1).unwrap());
    let solves = |&repeats: &usize| Cube::SOLVED.after(&turns.repeat(repeats)) == Cube::SOLVED;
    (1..100).find(solves).unwrap()
}

#[test]
fn the_machine_works_as_a_block_of_another_design() {
    cube_order::main();
    assert_eq!(cube_order::repeats(), Some(order()));
    assert!(cube_order::verilog().contains("module top$cube("));
}

#[cfg(feature = "tool-tests")]
#[test]
fn the_machine_works_in_a_verilog_testbench() {
    use permafrost_sim::tools::{Tool, Workspace};

    let mut workspace = Workspace::temporary(&Default::default()).unwrap();
    workspace.write("cube.v", crate::support::run(&["verilog", "cube"]).stdout).unwrap();
    let bench = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/cube_order.v");
    let [iverilog, vvp] = ["iverilog", "vvp"].map(|name| Tool::new(name, "iverilog"));
    workspace.run(iverilog, &["-o", "run", bench, "cube.v"]).unwrap();
    let printed = workspace.run(vvp, &["run"]).unwrap();
    let expected = format!("R U has order {}\n", order());
    assert!(printed.starts_with(&expected), "{printed}");
}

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

#[test]
fn the_tutorials_own_definition_gives_the_orders_of_the_built_in_cube() {
    let corners = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/corners.tws");
    for (moves, order) in [("R U", 15), ("R U'", 9), ("R2 U2", 3), ("R F U", 12), ("R F' U2", 7)] {
        for puzzle in [corners, "2x2x2"] {
            let analysis = crate::support::record(&["group", "analyze", puzzle, moves]);
            assert_eq!(analysis["order"], order, "{moves} on {puzzle}");
        }
    }
}

/// What an example bench prints in Icarus, around the output of `permafrost verilog MODULE`.
#[cfg(feature = "tool-tests")]
fn in_icarus(bench: &str, module: &str) -> String {
    simulate(bench, &crate::support::run(&["verilog", module]).stdout).unwrap()
}

/// What it prints around any Verilog. That is an error if the bench fails.
#[cfg(feature = "tool-tests")]
fn simulate(bench: &str, verilog: &str) -> Result<String, String> {
    use permafrost_sim::tools::{Tool, Workspace};

    let folder = tempfile::tempdir().unwrap();
    let mut workspace = Workspace::at(folder.path(), &Default::default());
    workspace.write("module.v", verilog).unwrap();
    let bench = format!("{}/examples/{bench}", env!("CARGO_MANIFEST_DIR"));
    let [iverilog, vvp] = ["iverilog", "vvp"].map(|name| Tool::new(name, "iverilog"));
    workspace.run(iverilog, &["-o", "run", &bench, "module.v"]).unwrap();
    workspace.run(vvp, &["run"]).map_err(|_| workspace.printed(vvp))
}

#[cfg(feature = "tool-tests")]
#[test]
fn the_machine_works_in_a_verilog_testbench() {
    let printed = in_icarus("cube_order.v", "cube");
    assert!(printed.starts_with(&format!("R U has order {}\n", order())), "{printed}");
}

#[cfg(feature = "tool-tests")]
#[test]
fn that_testbench_fails_a_machine_with_two_turns_swapped() {
    let right = crate::support::run(&["verilog", "cube"]).stdout;
    for [a, b] in
        [[5, 7], [9, 11], [13, 15], [6, 10]].map(|codes| codes.map(|n| format!("4'd{n}:")))
    {
        let wrong = right.replace(&a, "@@").replace(&b, &a).replace("@@", &b);
        let printed = simulate("cube_order.v", &wrong).unwrap_err();
        assert!(printed.contains("expected"), "{printed}");
    }
}

#[cfg(feature = "tool-tests")]
#[test]
fn the_solver_works_in_a_verilog_testbench() {
    let word =
        |scramble: &str| permafrost_hdl::protocol::cube2::encode_cube(&scramble.parse().unwrap());
    let expected = format!(
        "0a418820: solved\n{:08x}: R'\n{:08x}: F U2 R'\n0a418821: impossible\n",
        word("R"),
        word("R U2 F'")
    );
    let printed = in_icarus("cube_solver.v", "cube-solver");
    assert!(printed.starts_with(&expected), "{printed}");
}

/// A warning makes Verilator fail.
#[cfg(feature = "tool-tests")]
#[test]
fn every_machine_passes_lint_with_no_waiver() {
    use permafrost_sim::tools::{VERILATOR, Workspace};

    let mut workspace = Workspace::temporary(&Default::default()).unwrap();
    for machine in ["cube", "lights", "line"] {
        let verilog = crate::support::run(&["verilog", machine]).stdout;
        assert!(verilog.contains("endmodule") && !verilog.contains("lint_off"), "{machine}");
        workspace.write("machine.v", verilog).unwrap();
        workspace.run(VERILATOR, &["--lint-only", "machine.v"]).unwrap();
    }
}

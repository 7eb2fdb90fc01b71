//! Cycle counts that must not slip.

use permafrost_sim::Simulator;

use crate::wire::{Wire, random_cubes, solve_all};

#[test]
fn a_cube_takes_under_200_cycles_alone_and_under_70_in_a_batch() {
    let mut solver = Wire::to_cube(Simulator::RustHdl).solver();
    let cubes = random_cubes(1, 63);
    let alone: f64 = cubes[..20].iter().map(|&cube| solve_all(&mut solver, &[cube])[0].1).sum();
    assert!(alone / 20.0 < 200.0, "{alone}");
    let batched = solve_all(&mut solver, &cubes)[0].1;
    assert!(batched < 70.0, "{batched}");
}

#[cfg(feature = "tool-tests")]
#[test]
fn the_wire_is_the_only_limit() {
    use permafrost_hdl::design::Design;
    use permafrost_sim::SimulatedBoard;
    use std::time::Duration;

    // The wire's limit with 12 bytes of framing to 32 cubes, which longer frames beat.
    for (baud, limit) in [(12_000_000, 274_286.0), (3_000_000, 68_571.0)] {
        for (round_trip_ms, share) in [(0, 1.0), (1, 0.95)] {
            let design = Design { baud, ..crate::wire::cube_design() };
            let mut board = SimulatedBoard::start(&design, Simulator::Verilator, None).unwrap();
            board.set_round_trip(Duration::from_millis(round_trip_ms));
            let mut solver = Wire::to(board).solver();
            let (cubes, start) =
                (random_cubes(2, baud as usize / 1000), solver.chip().unwrap().elapsed());
            solve_all(&mut solver, &cubes);
            let chip = solver.chip().unwrap();
            let rate = cubes.len() as f64 / (chip.elapsed() - start).as_secs_f64();
            assert!(rate >= share * limit, "{rate} at {baud} baud and {round_trip_ms} ms");
            assert_eq!(chip.retries(), 0);
        }
    }
}

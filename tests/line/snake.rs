use crate::support::{records, run};
use crate::words;

#[test]
fn the_chip_finds_136_solutions_within_60000_cycles() {
    let solutions = records(&["snake"]);
    assert_eq!(solutions.len(), 136);
    assert_eq!(solutions[0]["digits"], "126478359");
    assert_eq!(solutions[0]["device"], "sim");
    assert!(solutions[0]["cycles"].as_u64().unwrap() <= 60_000);
    assert!(solutions.iter().any(|found| found["digits"] == "183745269"));
}

#[test]
fn the_cpu_solver_agrees_with_the_equation_as_written() {
    let equation = "a + 13b/c + d + 12e - f - 11 + gh/i - 10 = -1";
    let arranged = run(&["arrange", "1 2 3 4 5 6 7 8 9", "--where", "e < 3", "--where", equation]);
    let solved = run(&words("snake --target -1 --device cpu"));
    assert_eq!(solved.stdout.lines().count(), 12);
    assert_eq!(solved.stdout, arranged.stdout.replace(' ', ""));
}

#[test]
fn a_target_out_of_reach_has_no_solution() {
    // 322 is 66 in the engine's eight bits.
    for target in ["322", "9223372036854775807", "-9223372036854775808"] {
        run(&["snake", "--target", target]).assert_failure(1, "no solution");
    }
}

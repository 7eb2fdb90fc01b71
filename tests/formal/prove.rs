use crate::support::{command, finish, run};

#[test]
fn what_cannot_be_done_is_refused() {
    run(&["formal", "prove", "snake"]).assert_failure(2, "the groups are cube, line,");
    run(&["formal", "prove", "uart", "--fault", "stray-code"]).assert_failure(2, "only the cube");
    run(&["formal", "prove", "--timeout", "0"]).assert_failure(2, "positive number");
}

#[test]
fn a_missing_tool_is_named_with_its_package() {
    let mut command = command();
    command.args(["formal", "prove"]).env("PATH", "");
    finish(command, "").assert_failure(3, "apt install yosys");
}

#[cfg(feature = "tool-tests")]
mod with_tools {
    use serde_json::Value;

    use crate::support::{records, run};
    use crate::waves::{scratch_file, values};

    #[test]
    fn every_property_is_proved_and_covered() {
        let (_keep, vcd) = scratch_file();
        let proofs = records(&["formal", "prove", "--vcd", &vcd]);
        assert_eq!(proofs.len(), records(&["formal", "prove", "--list"]).len());
        for proof in proofs {
            assert_eq!(proof["passed"], true);
            assert!(proof["covers"][0]["clocks"].as_u64() > Some(0), "{proof}");
        }
        assert_eq!(values(&vcd, "top.cover_twisted"), [0, 1]);
    }

    /// The counterexamples to the proofs `name`, each checked against its waveform.
    fn counterexamples(name: &str, fault: &str) -> Vec<Value> {
        let run = run(&["formal", "prove", name, "--fault", fault, "--json"]);
        run.assert_failure(1, "failed");
        let mut failures = run.records();
        failures.retain(|proof| proof["passed"] == false);
        for failure in &failures {
            let property = failure["name"].as_str().unwrap().replace('-', "_");
            let vcd = failure["vcd"].as_str().expect("it has no counterexample");
            assert_eq!(values(vcd, &format!("top.assert_{property}")), [1, 0]);
        }
        failures
    }

    fn field<'a>(records: &'a [Value], name: &str) -> Vec<&'a str> {
        let text = |record: &'a Value| record[name].as_str().unwrap();
        records.iter().map(text).collect()
    }

    #[test]
    fn two_swapped_stickers_give_the_move_that_swaps_them() {
        let failures = counterexamples("cube", "swapped-stickers");
        let names = ["cube-corners", "cube-colours", "cube-twists", "cube-done"];
        assert_eq!(field(&failures, "name"), names);
        for moves in field(&failures, "moves") {
            assert!(moves.split(' ').any(|turn| turn == "R"), "{moves}");
        }
    }

    #[test]
    fn a_fifo_off_by_one_overflows_or_stalls() {
        for (name, fault, writes) in
            [("fifo-order", "fifo-off-by-one", 5), ("fifo-flow", "fifo-short-by-one", 3)]
        {
            let failures = counterexamples(name, fault);
            let moves = field(&failures, "moves")[0];
            assert_eq!(moves.matches("write").count(), writes, "{moves}");
        }
    }

    #[test]
    fn a_proof_whose_cover_is_out_of_reach_fails() {
        let run = run(&["formal", "prove", "--fault", "dead-moves"]);
        run.assert_failure(1, "1 of 1 failed");
        assert!(run.stdout.contains("vacuous"), "{run:?}");
    }

    #[test]
    fn every_other_proof_can_fail() {
        for (name, fault, count, move_list) in [
            ("cube-hold", "stray-code", 1, "hold(12)"),
            ("cube-anchor", "loose-anchor", 1, ""),
            ("export", "misprinted-export", 2, "code("),
            ("line", "half-reversal", 1, ""),
            ("lights", "sticky-lights", 2, "press("),
            ("uart", "shifted-bits", 1, "send("),
        ] {
            let failures = counterexamples(name, fault);
            assert_eq!(failures.len(), count, "{failures:?}");
            let is_told = |moves: &&str| !moves.is_empty() && moves.contains(move_list);
            assert!(field(&failures, "moves").iter().all(is_told), "{failures:?}");
        }
    }
}

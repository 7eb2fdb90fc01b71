use std::fs;

use itertools::Itertools;

use crate::support::{record, records, run};
use crate::waves::{scratch_file, values};

#[test]
fn the_list_is_that_of_the_tests() {
    let listed = records(&["testbench", "--list"]);
    let names = listed.iter().map(|bench| bench["name"].as_str().unwrap());
    let all = permafrost_sim::testbench::all();
    itertools::assert_equal(names, all.iter().map(|bench| bench.name));
}

#[test]
fn a_group_runs_all_its_members() {
    let ran = records(&["testbench", "line"]);
    assert_eq!(ran.len(), records(&["testbench", "line", "--list"]).len());
    assert!(ran.len() > 1 && ran.iter().all(|bench| bench["passed"] == true));
}

#[test]
fn the_scramble_prints_the_state_that_it_gives() {
    let bench = record(&["testbench", "cube-scramble"]);
    let account = bench["account"].as_str().unwrap();
    let (moves, state) = account.split_once(" gives ").unwrap();
    let model = record(&["cube", "move", moves, "--device", "cpu"]);
    assert_eq!(model["facelets"], state);
}

#[test]
fn the_waveform_shows_the_turns() {
    let (_keep, vcd) = scratch_file();
    record(&["testbench", "cube-periods", "--vcd", &vcd]);
    assert_eq!(values(&vcd, "top.cmd_i"), [13, 14, 15, 9, 10, 11, 5, 6, 7]);
    assert_eq!(values(&vcd, "top.done_o").iter().sum::<u128>(), 1 + 9);
    let solved = values(&vcd, "top.state_o")[0];
    assert_eq!(solved, 0o5555_4444_3333_2222_1111_0000);
    assert_eq!(values(&vcd, "top.clk_i").len(), 2 * 30);
}

#[test]
fn a_whole_chip_has_plain_names_and_no_strings() {
    let (_keep, vcd) = scratch_file();
    record(&["line", "solve", "132654", "--vcd", &vcd]);
    assert!(values(&vcd, "top.tx_o").len() > 20);
    assert_eq!(values(&vcd, "top.link.receiver.clock"), values(&vcd, "top.clk_i"));
    let text = fs::read_to_string(&vcd).unwrap();
    for line in text.lines() {
        match line.split(' ').collect_vec()[..] {
            ["$var", _, width, _, name, ..] => assert!(width != "0" && !name.contains('$')),
            ["$scope", _, name, _] => assert!(!name.contains('$'), "{line}"),
            _ => assert!(!line.starts_with('s'), "{line}"),
        }
    }
    assert!(text.contains(" 0=Done 1=Busy "), "no enum has a legend");
}

#[cfg(target_os = "linux")]
#[test]
fn a_waveform_that_cannot_be_written_is_a_failure() {
    run(&["line", "solve", "132654", "--vcd", "/dev/full"]).assert_failure(3, "No space left");
    #[cfg(feature = "tool-tests")]
    run(&["testbench", "line-machine", "--device", "verilator", "--vcd", "/dev/full"])
        .assert_failure(3, "No space left");
}

#[test]
fn what_cannot_be_done_is_refused() {
    run(&["testbench", "cubes"]).assert_failure(2, "the groups are cube,");
    run(&["testbench", "--vcd", "unwritten.vcd"]).assert_failure(2, "name one");
    run(&["testbench", "--device", "cpu"]).assert_failure(2, "sim or verilator");
    let with_vcd = |path| run(&["testbench", "cube-periods", "--vcd", path]);
    with_vcd("no/such/folder.vcd").assert_failure(3, "no/such/folder.vcd");
    #[cfg(target_os = "linux")]
    with_vcd("/dev/full").assert_failure(3, "No space left");
}

#[cfg(feature = "tool-tests")]
#[test]
fn both_simulators_draw_the_same_waveform() {
    let [(_keep, sim), (_keep_too, verilator)] = [scratch_file(), scratch_file()];
    for (device, vcd) in [("sim", &sim), ("verilator", &verilator)] {
        let bench = record(&["testbench", "cube-periods", "--device", device, "--vcd", vcd]);
        assert_eq!(bench["device"], device);
    }
    let states = values(&verilator, "TOP.state_o");
    assert_eq!(values(&sim, "top.state_o"), states);
}

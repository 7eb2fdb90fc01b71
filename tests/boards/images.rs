//! The three main boards' default images: they close timing, their very bytes solve puzzles from
//! power-up, and they are as fast as promised.

use serde_json::{Value, json};

use crate::build::{build, exclusively};
use crate::support::{record, records};
use crate::words;

/// Builds the board's image, runs its bytes, and gives its throughput.
fn check(board: &str, engines: Value, cubes: u32) -> f64 {
    let (built, _) = build(&format!("--board {board}"));
    assert!(built["fmax_mhz"].as_f64() >= built["clock_mhz"].as_f64(), "{built}");
    assert_eq!(built["engines"], engines);

    exclusively(|| {
        let info = record(&["info", "--device", "bitstream", "--board", board]);
        assert_eq!(info["build_id"], built["build_id"]);
        let passed = records(&["selftest", "--device", "bitstream", "--board", board]);
        assert_eq!(json!(Vec::from_iter(passed.iter().map(|test| &test["name"]))), engines);

        let figures =
            record(&words(&format!("bench --device verilator --board {board} --count {cubes}")));
        assert_eq!(figures["simulated"], true);
        assert_eq!(figures["fmax_mhz"], built["fmax_mhz"]);
        figures["solves_per_second"].as_f64().unwrap()
    })
}

#[test]
fn icebreaker() {
    let rate = check("icebreaker", json!(["cube", "lights", "line"]), 10_000);
    // No protocol could pass 75,000 four-byte cubes a second at 3 Mbaud.
    assert!((63_000.0..75_000.0).contains(&rate), "{rate}");

    let delayed = record(&words("bench --device verilator --count 10000 --round-trip 1"));
    let delayed = delayed["solves_per_second"].as_f64().unwrap();
    assert!((0.9 * rate..rate).contains(&delayed), "{delayed} of {rate}");
}

#[test]
fn hx8k() {
    let rate = check("hx8k", json!(["cube", "lights", "line"]), 3_000);
    assert!(rate >= 25_000.0, "{rate}");
}

#[test]
fn icestick() {
    let rate = check("icestick", json!(["cube"]), 1_000);
    assert!(rate >= 5_000.0, "{rate}");
}

#[test]
fn lights_out_fits_the_icestick() {
    let (built, _) = build("--board icestick --engines lights");
    assert_eq!(built["engines"], json!(["lights"]));
}

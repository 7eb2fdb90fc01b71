//! The three main boards' default images: they close timing, their very bytes solve puzzles from
//! power-up, and they are as fast as promised.

use serde_json::{Value, json};

use crate::build::{build, exclusively};
use crate::support::{record, records, run};
use crate::words;

/// Runs `bench` with `options`, and holds it to the manual's row for them. A simulation repeats
/// exactly, so only the row's rounding is allowed for.
fn assert_as_published(options: &str) -> Value {
    let manual = include_str!("../../docs/reference/performance.md");
    let row = manual.lines().find(|row| row.contains(&format!("| `{options}` |"))).unwrap();
    let published: f64 = row.rsplit('|').nth(1).unwrap().trim().replace(',', "").parse().unwrap();
    let figures = record(&words(&format!("bench {options}")));
    let rate = figures["solves_per_second"].as_f64().unwrap();
    assert!((rate / published - 1.0).abs() < 0.01, "{rate} a second, but the manual has {row}");
    figures
}

/// Builds the board's image, runs its bytes, and measures its throughput.
fn check(board: &str, engines: Value, bench: &str) {
    let (built, _) = build(&format!("--board {board}"));
    assert!(built["fmax_mhz"].as_f64() >= built["clock_mhz"].as_f64(), "{built}");
    assert_eq!(built["engines"], engines);

    exclusively(|| {
        let info = record(&["info", "--device", "bitstream", "--board", board]);
        assert_eq!(info["build_id"], built["build_id"]);
        let passed = records(&["selftest", "--device", "bitstream", "--board", board]);
        assert_eq!(json!(Vec::from_iter(passed.iter().map(|test| &test["name"]))), engines);

        let figures = assert_as_published(bench);
        assert_eq!(figures["simulated"], true);
        assert_eq!(figures["fmax_mhz"], built["fmax_mhz"]);
    })
}

#[test]
fn icebreaker() {
    check("icebreaker", json!(["cube", "lights", "line"]), "--device verilator");
    assert_as_published("--device verilator --round-trip 1");
}

#[test]
#[ignore = "it takes another build of the whole image"]
fn icebreaker_at_the_top_rate() {
    exclusively(|| assert_as_published("--device verilator --baud 12000000 --count 100000"));
}

#[test]
#[ignore = "it takes minutes; the other two boards run the same steps"]
fn hx8k() {
    check(
        "hx8k",
        json!(["cube", "lights", "line"]),
        "--device verilator --board hx8k --count 5000",
    );
}

#[test]
fn icestick() {
    check("icestick", json!(["cube"]), "--device verilator --board icestick --count 3000");
}

#[test]
fn the_3x3x3_closes_timing_with_the_margin_and_fits_256_kib() {
    let (built, image) = build("--board icebreaker --puzzle 3x3x3");
    let [fmax, clock] = ["fmax_mhz", "clock_mhz"].map(|key| built[key].as_f64().unwrap());
    assert!(fmax * 0.95 >= clock, "{built}");
    assert!(image.len() <= 256 << 10 && image.ends_with(b"PFTABLE\x01"));
}

#[test]
#[ignore = "it builds an image whose blocks are all placed in others"]
fn the_buttons_design_closes_timing() {
    let (built, _) = build("--board icebreaker --design buttons");
    assert!(built["design"] == "buttons" && built["fmax_mhz"].as_f64() >= Some(36.0), "{built}");
    let refused = run(&words("build --board icestick --design buttons"));
    refused.assert_failure(2, "needs 4 buttons");
}

#[test]
#[ignore = "it builds an image whose blocks are all placed in others"]
fn lights_out_fits_the_icestick() {
    let (built, _) = build("--board icestick --engines lights");
    assert_eq!(built["engines"], json!(["lights"]));
}

//! `bench` where it needs no tool: on a port, on the CPU, and against a peer.

use std::time::Instant;

use serde_json::{Value, json};

use crate::served::Served;
use crate::support::{record, run};
use crate::{script, words};

#[test]
fn a_port_is_measured_in_wall_time() {
    let board = Served::start("--engines cube");
    let figures = record(&["bench", "--count", "3", "--device", &board.port]);
    let said = json!([figures["simulated"], figures["baud"], figures["clock_mhz"]]);
    assert_eq!(said, json!([false, 3_000_000, 36.0]));
    assert!(figures["cycles_per_solve"].as_f64() > Some(11.0), "{figures}");
}

#[test]
fn a_peers_answers_are_replayed_and_their_lengths_compared() {
    let folder = tempfile::tempdir().unwrap();
    let peer = folder.path().join("peer");
    let line = format!("bench --device cpu --count 20 --peer {}", peer.display());
    run(&words(&line)).assert_failure(2, "no program");

    let solve = format!("'{}' cube solve --device cpu --file -", env!("CARGO_BIN_EXE_permafrost"));
    // However slow the machine, a peer that sleeps takes at least that long, and less than the run.
    script(&peer, &format!("echo 'This is a peer.'; sleep 0.5; {solve}"));
    let started = Instant::now();
    let figures = record(&words(&line));
    let whole_run = started.elapsed().as_secs_f64();
    let seconds = |of: &Value| 20.0 / of["solves_per_second"].as_f64().unwrap();
    let (ours, theirs) = (seconds(&figures), seconds(&figures["peer"]));
    assert!(theirs >= 0.5 && ours + theirs < whole_run, "{figures} in {whole_run} s");
    let ratio = figures["peer"]["ratio"].as_f64().unwrap();
    assert!((0.499 / ours..whole_run / ours).contains(&ratio), "{figures} in {whole_run} s");

    for (spoiler, complaint) in [
        ("sed '5s/$/ U2 U2/'", "but the CPU takes"),
        ("sed '5s/$/ U2/'", "does not solve"),
        ("sed '$d'", "state 20, the peer gave no answer"),
    ] {
        script(&peer, &format!("{solve} | {spoiler}"));
        run(&words(&line)).assert_failure(3, complaint);
    }
}

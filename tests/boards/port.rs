//! A served board through the real serial port code, and what can go wrong on a port.

use std::fs::File;
use std::io::Write;

use permafrost_hdl::protocol::{Request, cube2};
use rustix::process::Signal;
use serde_json::Value;

use crate::served::Served;
use crate::support::{self, Run};

pub const BAUD: &str = "12000000";

fn serve() -> Served {
    Served::start(&format!("--engines cube --baud {BAUD}"))
}

pub fn run(board: &Served, args: &[&str]) -> Run {
    support::run(&[args, &["--device", &board.port, "--baud", BAUD]].concat())
}

#[track_caller]
pub fn record(board: &Served, args: &[&str]) -> Value {
    support::record(&[args, &["--device", &board.port, "--baud", BAUD]].concat())
}

#[test]
fn a_served_board_keeps_its_state_until_interrupted() {
    let mut board = serve();
    let moved = record(&board, &["cube", "move", "R U"]);
    assert_eq!(record(&board, &["cube", "show"])["facelets"], moved["facelets"]);
    let solved = record(&board, &["cube", "solve"]);
    assert_eq!(solved["moves"], "U' R'");
    assert_eq!(solved["device"], board.port);
    run(&board, &["snake"]).assert_failure(3, "--engines snake");

    board.signal(Signal::INT);
    assert!(board.server.wait().unwrap().success());
}

#[test]
fn half_a_frame_from_a_dead_host_is_counted_and_not_obeyed() {
    let board = serve();
    record(&board, &["cube", "move", "R"]);
    let turns = Request { sequence: 1, opcode: cube2::TURN, payload: &[13; 21] }.encode();
    let mut port = File::options().write(true).open(&board.port).unwrap();
    port.write_all(&turns[..turns.len() / 2]).unwrap();
    drop(port);

    assert_eq!(record(&board, &["cube", "solve"])["moves"], "R'");
    assert_eq!(record(&board, &["info"])["bad_frames"], 1);
}

#[test]
fn a_port_that_never_answers_is_given_up() {
    let board = serve();
    board.signal(Signal::STOP);
    run(&board, &["info"]).assert_failure(3, "does not answer");
}

#[test]
fn a_wrong_baud_rate_is_diagnosed() {
    let board = Served::start(&format!("--engines line --baud {BAUD}"));
    support::run(&["info", "--device", &board.port]).assert_failure(3, "use --baud 12000000");
    let info = record(&board, &["info"]);
    assert!(info["framing_errors"].as_u64() > Some(0), "{info}");
}

#[test]
fn what_is_not_a_port_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    support::run(&["info", "--device", path]).assert_failure(3, "that it is a serial port");
    support::run(&["info", "--device", &format!("{path}.gone")]).assert_failure(3, "no such port");
}

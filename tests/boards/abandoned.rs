//! A served board whose last client died, or could not be heard.

use std::fs::File;
use std::io::Write;

use permafrost_hdl::protocol::{Opcode, Request, lights};
use rustix::process::Signal;

use crate::served::Served;
use crate::support;

#[test]
fn the_next_client_says_why_it_waits_and_is_answered() {
    let board = Served::start("--engines lights,line");
    let solve_line = || support::run(&["line", "solve", "432156", "--device", &board.port]);
    assert_eq!(solve_line().code, 0);

    // One dark 15x15 board is half a million cycles, and fits in what the next client inherits.
    let payload = [&[lights::cell_byte(14, 14)][..], &[0; 30]].concat();
    let request = Request { sequence: 0, opcode: Opcode(lights::SOLVE.0 + 1), payload: &payload };
    File::options().write(true).open(&board.port).unwrap().write_all(&request.encode()).unwrap();
    let run = solve_line();
    assert!(run.code == 0 && run.stderr.contains("finishing earlier work"), "{run:?}");
}

#[test]
fn a_server_that_was_stopped_answers_once_it_is_continued() {
    let board = Served::start("--engines line");
    let info = || support::run(&["info", "--device", &board.port]);
    board.signal(Signal::STOP);
    info().assert_failure(3, "does not answer");
    board.signal(Signal::CONT);
    let run = info();
    assert_eq!(run.code, 0, "{run:?}");
}

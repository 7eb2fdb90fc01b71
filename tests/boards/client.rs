//! The example client, which shares nothing with the driver but `docs/reference/protocol.md`.

use std::process::Command;

use crate::batches::{CUBE, SOLUTION};
use crate::served::Served;
use crate::support::{self, Run};

fn client(board: &Served, scramble: &str) -> Run {
    let mut python = Command::new("python3");
    python.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/client.py"));
    python.args([&board.port, scramble]);
    support::finish(python, "")
}

#[test]
fn it_scrambles_and_solves_the_cube_in_the_register() {
    let board = Served::start("--engines cube");
    for (scramble, solution) in [("", ""), ("R", "R'"), ("F U2 R2 F U' F U F' R'", SOLUTION)] {
        let run = client(&board, scramble);
        assert_eq!((run.code, run.stdout.trim()), (0, solution), "{run:?}");
    }
    let shown = support::record(&["cube", "show", "--device", &board.port]);
    assert_eq!(shown["facelets"], CUBE);
    client(&board, "R D").assert_failure(2, "a scramble is");
}

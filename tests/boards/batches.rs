//! What can go wrong on a port in the middle of a batch.

use std::fs;
use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::port::{BAUD, record, run};
use crate::served::Served;
use crate::support::{self, Run};

/// A cube with only one shortest solution, and that solution.
pub const CUBE: &str = "LBUFULFDBRLDURDBFRLFUDRB";
pub const SOLUTION: &str = "R F U' F' U F' R2 U2 F'";

/// Longer than the host waits for a silent board.
const STALL: Duration = Duration::from_secs(3);

fn serve() -> Served {
    Served::start(&format!("--device verilator --engines cube --baud {BAUD}"))
}

/// A host in the middle of a batch: it has printed its first answer.
struct Batch {
    host: Child,
    answers: Lines<BufReader<ChildStdout>>,
    _file: tempfile::NamedTempFile,
}

impl Batch {
    fn begin(board: &Served, cubes: usize) -> Batch {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, format!("{CUBE}\n").repeat(cubes)).unwrap();
        let mut command = support::command();
        command.args(["cube", "solve", "--device", &board.port, "--baud", BAUD, "--file"]);
        command.arg(file.path()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut host = command.spawn().unwrap();
        let mut answers = BufReader::new(host.stdout.take().unwrap()).lines();
        assert_eq!(answers.next().unwrap().unwrap(), SOLUTION);
        Batch { host, answers, _file: file }
    }

    /// How the host ended, and how many answers it printed. Each of them is right.
    fn end(self) -> (Run, usize) {
        let mut answers = self.answers.map(Result::unwrap).filter(|line| !line.is_empty());
        let mut count = 1;
        assert!(answers.all(|answer| {
            count += 1;
            answer == SOLUTION
        }));
        let ended = self.host.wait_with_output().unwrap();
        let run = Run {
            code: ended.status.code().unwrap_or(-1),
            stdout: String::new(),
            stderr: String::from_utf8(ended.stderr).unwrap(),
        };
        (run, count)
    }
}

#[test]
fn a_second_host_is_refused_until_the_first_is_killed() {
    let board = serve();
    let mut batch = Batch::begin(&board, 100_000);
    run(&board, &["info"]).assert_failure(3, "busy");
    let doctor = run(&board, &["doctor"]);
    assert!(doctor.stdout.contains(&format!("(process {})", batch.host.id())), "{doctor:?}");

    batch.host.kill().unwrap();
    batch.end();
    assert_eq!(record(&board, &["cube", "solve", CUBE])["moves"], SOLUTION);
}

#[test]
fn a_stalled_host_loses_nothing() {
    let (board, cubes) = (serve(), 10_000);
    let batch = Batch::begin(&board, cubes);
    kill_process(Pid::from_child(&batch.host), Signal::STOP).unwrap();
    sleep(STALL);
    kill_process(Pid::from_child(&batch.host), Signal::CONT).unwrap();
    let (run, answers) = batch.end();
    assert_eq!((run.code, answers), (0, cubes), "{run:?}");
}

#[test]
fn a_board_that_falls_silent_or_is_unplugged_ends_the_batch() {
    for (signal, cause) in [(Signal::STOP, "does not answer"), (Signal::KILL, "lost the port")] {
        let board = serve();
        let batch = Batch::begin(&board, 100_000);
        board.signal(signal);
        let (run, _) = batch.end();
        run.assert_failure(3, cause);
    }
}

#[test]
fn a_reader_that_stalls_loses_nothing() {
    // More answers than a pipe holds.
    let (board, cubes) = (serve(), 10_000);
    let batch = Batch::begin(&board, cubes);
    sleep(2 * STALL);
    let (run, answers) = batch.end();
    assert_eq!((run.code, answers), (0, cubes), "{run:?}");
}

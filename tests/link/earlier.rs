//! A host that finds the chip at work for another, or that gives up work of its own.

use std::io;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use permafrost::lights::{Grid, Mode, Puzzle, Search, Size};
use permafrost::{Chip, EngineKind, Error, Event, Register, Solver, Transport, Watch, line};
use permafrost_hdl::board::Board;
use permafrost_hdl::design::Design;
use permafrost_hdl::protocol::{Opcode, Request, cube2, lights};
use permafrost_sim::{SimulatedBoard, Simulator};

use crate::wire::{Wire, cube_register, random_cubes};

fn wire_to(board: &str, engine: EngineKind) -> Wire {
    let design = Design::fastest(Board::named(board).unwrap(), &[engine]);
    Wire::to(SimulatedBoard::start(&design, Simulator::RustHdl, None).unwrap())
}

/// Leaves requests with the chip, as a host that dies does. What it says meanwhile is lost.
fn leave(wire: &Wire, opcode: Opcode, payload: &[u8], count: u8) {
    wire.connect();
    let mut board = wire.board();
    (0..count).for_each(|sequence| board.send(&Request { sequence, opcode, payload }.encode()));
    while board.is_sending() {
        board.run(1);
    }
    board.receive(&mut Vec::new(), Duration::ZERO);
}

fn connect_and_listen(transport: impl Transport + 'static) -> (Chip, Vec<String>) {
    let notices = Arc::new(Mutex::new(Vec::new()));
    let heard = notices.clone();
    let watch = Watch::new(move |event| {
        if let Event::Notice(message) = event {
            heard.lock().unwrap().push(message.to_string());
        }
    });
    let chip = Chip::connect_watched(transport, &watch).unwrap();
    (chip, notices.lock().unwrap().clone())
}

const FINISHING: [&str; 1] = ["the board is finishing earlier work"];
/// Half a million cycles for each 15x15 board.
const SLOW_SOLVE: Opcode = Opcode(lights::SOLVE.0 + 1);

#[test]
fn an_idle_chip_is_not_said_to_be_busy() {
    assert!(connect_and_listen(wire_to("icebreaker", EngineKind::Line)).1.is_empty());
}

#[test]
fn work_that_fills_the_buffer_is_abandoned() {
    let wire = wire_to("icebreaker", EngineKind::Lights);
    let mut payload = [0; 253];
    payload[0] = lights::cell_byte(14, 14);
    leave(&wire, SLOW_SOLVE, &payload, 8);
    // These fill what room is left, so that the new host's own requests are dropped.
    for _ in 0..12 {
        wire.board().send(&Request { sequence: 9, opcode: SLOW_SOLVE, payload: &[] }.encode());
    }
    let since = wire.board().cycles();
    let (mut chip, notices) = connect_and_listen(wire.clone());
    assert_eq!(notices, FINISHING);
    let waited = wire.board().cycles() - since;
    assert!(waited < 40_000, "{waited}");
    assert!(chip.counters().unwrap().overruns > 0);
    let corner = Puzzle::new("110/100/000".parse().unwrap(), Mode::Classic);
    assert!(Solver::from(chip).solve(&mut Search::default(), corner).is_ok());
}

/// A wire whose clock runs as it would for a simulation on a pseudo-terminal.
struct Slow(Wire);

const SLOWDOWN: u32 = 5000;

impl Transport for Slow {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.send(bytes)
    }

    fn receive(&mut self, bytes: &mut Vec<u8>, timeout: Duration) -> io::Result<()> {
        self.0.receive(bytes, timeout / SLOWDOWN)
    }

    fn elapsed(&self) -> Duration {
        self.0.elapsed() * SLOWDOWN
    }

    fn baud(&self) -> u32 {
        self.0.baud()
    }

    fn latency(&self) -> Duration {
        Duration::from_millis(50)
    }
}

#[test]
fn a_slow_chip_that_cannot_abandon_is_waited_for() {
    let wire = wire_to("icestick", EngineKind::Cube);
    let words = random_cubes(1, 5).into_iter().flat_map(|c| cube2::encode_cube(&c).to_le_bytes());
    leave(&wire, cube2::SOLVE, &words.collect::<Vec<u8>>(), 3);
    let (chip, notices) = connect_and_listen(Slow(wire));
    assert_eq!(notices, FINISHING);
    assert!(chip.elapsed() > Duration::from_secs(5), "{:?}", chip.elapsed());
    assert!(cube_register(&mut chip.into()).read().unwrap().done);
}

#[test]
fn replies_under_every_sequence_number_do_not_spoil_a_handshake() {
    let wire = wire_to("icebreaker", EngineKind::Line);
    for sequence in 0..=255 {
        wire.board().send(&Request { sequence, opcode: Opcode::COUNTERS, payload: &[] }.encode());
    }
    let (chip, notices) = connect_and_listen(wire);
    assert_eq!(notices, FINISHING);
    assert!(Register::new(&mut chip.into(), line::Search::default()).read().unwrap().done);
}

#[test]
fn a_call_that_is_stopped_frees_the_chip() {
    let wire = wire_to("icebreaker", EngineKind::Lights);
    let watch = Watch::default();
    let mut solver = Solver::from(Chip::connect_watched(wire.clone(), &watch).unwrap());
    wire.cancel_at(8000, watch);
    let slow = Puzzle::new(Grid::empty(Size::new(15, 15).unwrap()), Mode::RowColumn);
    let outcome = solver.solve(&mut Search::default(), slow);
    assert!(matches!(outcome, Err(Error::Stopped(_))), "{outcome:?}");
    wire.board().run(5000);
    assert!(wire.board().pin("led_busy_o"), "the busy LED, which lights on low, is lit");
}

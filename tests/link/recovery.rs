//! Hosts that die, boards that reset, and ports with no board behind them.

use std::io;
use std::time::Duration;

use permafrost::cube::{Cube, Turn};
use permafrost::{Chip, EngineKind, Error, Solver, Transport};
use permafrost_hdl::board::BOARDS;
use permafrost_hdl::design::Design;
use permafrost_hdl::protocol::{Request, cube2 as messages};
use permafrost_sim::{SimulatedBoard, Simulator};
use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::wire::{Wire, cube_design, cube_register, random_cubes, solve_all, solve_each};

const SIM: Simulator = Simulator::RustHdl;

#[test]
fn the_documented_exchange_is_what_the_chip_does() {
    let page = include_str!("../../docs/reference/protocol.md");
    let bytes = |speaker: &str| -> Vec<u8> {
        let line = page.lines().find_map(|line| line.strip_prefix(speaker)).unwrap();
        line.split_whitespace().map(|hex| u8::from_str_radix(hex, 16).unwrap()).collect()
    };
    let wire = Wire::to_cube(SIM);
    wire.connect();
    let (mut board, mut reply) = (wire.board(), Vec::new());
    board.send(&bytes("host:"));
    board.run(2000);
    board.receive(&mut reply, Duration::ZERO);
    assert_eq!(reply, bytes("chip:"));
}

#[test]
fn a_new_host_follows_one_that_died_mid_frame() {
    let wire = Wire::to_cube(SIM);
    let [u, ..] = Turn::ALL;
    cube_register(&mut wire.solver()).make(&[u]).unwrap();
    for sequence in 0..=3 {
        let payload = messages::encode_cube(&Cube::SOLVED).to_le_bytes();
        let frame = Request { sequence, opcode: messages::SOLVE, payload: &payload }.encode();
        wire.board().send(&frame[..if sequence == 3 { 6 } else { frame.len() }]);
    }
    let mut solver = wire.solver();
    let mut register = cube_register(&mut solver);
    register.make(&[u]).unwrap();
    assert_eq!(register.read().unwrap().state, Cube::SOLVED.after(&[u, u]).facelets());
}

#[test]
fn random_bytes_and_a_break_leave_the_register_alone() {
    let wire = Wire::to_cube(SIM);
    let (mut solver, cube) = (wire.solver(), random_cubes(1, 1)[0]);
    cube_register(&mut solver).load(cube.facelets()).unwrap();
    let mut noise = [0; 2000];
    ChaCha8Rng::seed_from_u64(1).fill_bytes(&mut noise);
    wire.board().send(&noise);
    wire.board().line_break(Duration::from_micros(50));

    assert_eq!(cube_register(&mut solver).read().unwrap().state, cube.facelets());
    let counters = solver.chip().unwrap().counters().unwrap();
    assert!(counters.bad_frames > 0 && counters.framing_errors > 0, "{counters:?}");
}

#[test]
fn a_reset_in_mid_batch_is_reported_after_the_answers_so_far() {
    let wire = Wire::to_cube(SIM);
    let mut answers = 0;
    let outcome = solve_each(&mut wire.solver(), &random_cubes(2, 130), |_, _| {
        answers += 1;
        if answers == 1 {
            wire.replace_board(SimulatedBoard::start(&cube_design(), SIM, None).unwrap());
        }
        Ok(())
    });
    assert!(matches!(outcome, Err(Error::Reset)), "{outcome:?}");
    assert_eq!(answers, 63);
}

#[test]
fn a_stalled_reader_loses_nothing() {
    let wire = Wire::to_cube(SIM);
    let mut solver = wire.solver();
    let mut answers = 0;
    solve_each(&mut solver, &random_cubes(3, 130), |_, _| {
        answers += 1;
        if answers == 1 {
            wire.board().run(30_000);
        }
        Ok(())
    })
    .unwrap();
    assert_eq!((answers, solver.chip().unwrap().retries()), (130, 0));
}

#[test]
fn a_batch_can_be_abandoned() {
    let mut solver = Wire::to_cube(SIM).solver();
    let cubes = random_cubes(4, 130);
    assert!(solve_each(&mut solver, &cubes, |_, _| Err(Error::Stalled)).is_err());
    assert_eq!(solve_all(&mut solver, &cubes[..2]).len(), 2);
}

#[test]
fn damage_that_the_checksum_misses_gives_an_error_and_no_answer() {
    const CRC_POLYNOMIAL: [u16; 3] = [0x0641, 0xdb71, 1];
    let mut spram = cube_design().spram_image();
    spram[..60_000].iter_mut().zip(CRC_POLYNOMIAL.iter().cycle()).for_each(|(a, b)| *a ^= b);
    let board = SimulatedBoard::start_with_spram(&cube_design(), SIM, None, &spram).unwrap();
    let mut solver = Solver::over(board).unwrap();
    let error = solve_each(&mut solver, &random_cubes(5, 1), |_, _| Ok(())).unwrap_err();
    assert!(matches!(&error, Error::WrongAnswer(what) if what.starts_with("0x2 ")), "{error}");
}

#[test]
fn a_missing_engine_is_named() {
    let design = Design::fastest(&BOARDS[0], &[EngineKind::Line]);
    let mut solver = Solver::over(SimulatedBoard::start(&design, SIM, None).unwrap()).unwrap();
    let message = cube_register(&mut solver).read().unwrap_err().to_string();
    assert!(message.contains("no cube engine; flash one"), "{message}");
}

/// A port with something else on it, which repeats `babble` every 10 ms.
struct Stranger {
    babble: &'static [u8],
    now: Duration,
}

impl Transport for Stranger {
    fn send(&mut self, _: &[u8]) -> io::Result<()> {
        Ok(())
    }

    fn receive(&mut self, bytes: &mut Vec<u8>, timeout: Duration) -> io::Result<()> {
        self.now += timeout.min(Duration::from_millis(10));
        assert!(self.now < Duration::from_secs(3), "the driver waited too long");
        bytes.extend(self.babble);
        Ok(())
    }

    fn elapsed(&self) -> Duration {
        self.now
    }

    fn baud(&self) -> u32 {
        3_000_000
    }

    fn latency(&self) -> Duration {
        Duration::from_millis(50)
    }
}

#[test]
fn a_port_without_a_board_is_given_up_within_three_seconds() {
    let connect = |babble| Chip::connect(Stranger { babble, now: Duration::ZERO }).err();
    assert!(matches!(connect(b""), Some(Error::Silent)));
    assert!(matches!(connect(b"$GPGGA~"), Some(Error::Garbled)));
    assert!(matches!(connect(br#"{"fix":{}}"#), Some(Error::Garbled)));
}

//! A wire to a simulated board that a test can reach into while a `Chip` uses it.

use std::cell::{RefCell, RefMut};
use std::io;
use std::rc::Rc;
use std::time::Duration;

use permafrost::cube::{Cube, Solution};
use permafrost::{Answer, Chip, EngineKind, Error, Transport, Watch};
use permafrost_hdl::board::BOARDS;
use permafrost_hdl::design::Design;
use permafrost_sim::{SimulatedBoard, Simulator};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub fn cube_design() -> Design {
    Design::fastest(&BOARDS[0], &[EngineKind::Cube])
}

pub fn random_cubes(seed: u64, count: usize) -> Vec<Cube> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    (0..count).map(|_| Cube::random(&mut rng)).collect()
}

pub fn solve_all(chip: &mut Chip, cubes: &[Cube]) -> Vec<Answer<Solution>> {
    let mut answers = Vec::new();
    chip.solve_cubes::<Error>(cubes, |answer| {
        answers.push(answer);
        Ok(())
    })
    .unwrap();
    assert_eq!(answers.len(), cubes.len());
    answers
}

struct Shared {
    board: SimulatedBoard,
    /// Time that earlier boards on this wire had run for.
    earlier: Duration,
    /// One byte in so many is flipped, dropped or followed by a stray one.
    noise: Option<(u32, ChaCha8Rng)>,
    alarm: Option<(u64, Watch)>,
}

#[derive(Clone)]
pub struct Wire(Rc<RefCell<Shared>>);

impl Wire {
    pub fn to(board: SimulatedBoard) -> Wire {
        Wire(Rc::new(RefCell::new(Shared {
            board,
            earlier: Duration::ZERO,
            noise: None,
            alarm: None,
        })))
    }

    pub fn to_cube(simulator: Simulator) -> Wire {
        Wire::to(SimulatedBoard::start(&cube_design(), simulator, None).unwrap())
    }

    pub fn connect(&self) -> Chip {
        Chip::connect(self.clone()).unwrap()
    }

    pub fn board(&self) -> RefMut<'_, SimulatedBoard> {
        RefMut::map(self.0.borrow_mut(), |shared| &mut shared.board)
    }

    pub fn add_noise(&self, one_in: u32, seed: u64) {
        self.0.borrow_mut().noise = Some((one_in, ChaCha8Rng::seed_from_u64(seed)));
    }

    /// Cancels `watch` once the board has run for so many cycles.
    pub fn cancel_at(&self, cycle: u64, watch: Watch) {
        self.0.borrow_mut().alarm = Some((cycle, watch));
    }

    /// What pressing a board's reset button does: all that was in the chip is lost.
    pub fn replace_board(&self, board: SimulatedBoard) {
        let mut shared = self.0.borrow_mut();
        let old = std::mem::replace(&mut shared.board, board);
        shared.earlier += old.elapsed();
    }

    fn carry(&self, bytes: &[u8]) -> Vec<u8> {
        let Some((one_in, rng)) = &mut self.0.borrow_mut().noise else {
            return bytes.to_vec();
        };
        let damage = |&byte: &u8| match rng.random_range(0..3 * *one_in) {
            0 => vec![byte ^ rng.random_range(1..=255)],
            1 => vec![],
            2 => vec![byte, rng.random()],
            _ => vec![byte],
        };
        bytes.iter().flat_map(damage).collect()
    }
}

impl Transport for Wire {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        let carried = self.carry(bytes);
        self.board().send(&carried);
        Ok(())
    }

    fn receive(&mut self, bytes: &mut Vec<u8>, timeout: Duration) -> io::Result<()> {
        let mut arrived = Vec::new();
        self.board().receive(&mut arrived, timeout);
        bytes.extend(self.carry(&arrived));
        if let Shared { board, alarm: Some((cycle, watch)), .. } = &*self.0.borrow()
            && board.cycles() >= *cycle
        {
            watch.cancel();
        }
        Ok(())
    }

    fn elapsed(&self) -> Duration {
        let shared = self.0.borrow();
        shared.earlier + shared.board.elapsed()
    }

    fn baud(&self) -> u32 {
        self.board().baud()
    }

    fn latency(&self) -> Duration {
        self.board().latency()
    }
}

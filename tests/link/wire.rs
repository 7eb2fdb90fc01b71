//! A wire to a simulated board that a test can reach into while a `Solver` uses it.

use std::io;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use permafrost::cube::{Cube, Search};
use permafrost::{Chip, EngineKind, Error, Event, Register, Solver, Transport, Watch};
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

/// Hands `each` the length of every cube's solution, and the cycles that the chip spent on it.
pub fn solve_each(
    solver: &mut Solver,
    cubes: &[Cube],
    mut each: impl FnMut(usize, f64) -> Result<(), Error>,
) -> Result<(), Error> {
    solver.solve_all(&mut Search::default(), cubes.iter().map(|&cube| cube.into()), |found| {
        let found = found?;
        each(found.solution.best.moves().split_whitespace().count(), found.by.cycles().unwrap())
    })
}

/// Those lengths and cycles.
pub fn solve_all(solver: &mut Solver, cubes: &[Cube]) -> Vec<(usize, f64)> {
    let mut answers = Vec::new();
    solve_each(solver, cubes, |length, cycles| {
        answers.push((length, cycles));
        Ok(())
    })
    .unwrap();
    assert_eq!(answers.len(), cubes.len());
    answers
}

pub fn cube_register(solver: &mut Solver) -> Register<'_, Search> {
    Register::new(solver, Search::default())
}

/// The steps done and the steps in all, of each report of progress.
pub type Reports = Arc<Mutex<Vec<(u64, u64)>>>;

pub fn recording_progress() -> (Watch, Reports) {
    let reports = Reports::default();
    let recorder = reports.clone();
    let watch = Watch::new(move |event| {
        if let Event::Progress { done, total, .. } = event {
            recorder.lock().unwrap().push((done, total));
        }
    });
    (watch, reports)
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
pub struct Wire(Arc<Mutex<Shared>>);

/// The board at the wire's end, locked.
pub struct LockedBoard<'a>(MutexGuard<'a, Shared>);

impl Deref for LockedBoard<'_> {
    type Target = SimulatedBoard;

    fn deref(&self) -> &SimulatedBoard {
        &self.0.board
    }
}

impl DerefMut for LockedBoard<'_> {
    fn deref_mut(&mut self) -> &mut SimulatedBoard {
        &mut self.0.board
    }
}

impl Wire {
    pub fn to(board: SimulatedBoard) -> Wire {
        Wire(Arc::new(Mutex::new(Shared {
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

    pub fn solver(&self) -> Solver {
        self.connect().into()
    }

    pub fn board(&self) -> LockedBoard<'_> {
        LockedBoard(self.shared())
    }

    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap()
    }

    pub fn add_noise(&self, one_in: u32, seed: u64) {
        self.shared().noise = Some((one_in, ChaCha8Rng::seed_from_u64(seed)));
    }

    /// Cancels `watch` once the board has run for so many cycles.
    pub fn cancel_at(&self, cycle: u64, watch: Watch) {
        self.shared().alarm = Some((cycle, watch));
    }

    /// What pressing a board's reset button does: all that was in the chip is lost.
    pub fn replace_board(&self, board: SimulatedBoard) {
        let mut shared = self.shared();
        let old = std::mem::replace(&mut shared.board, board);
        shared.earlier += old.elapsed();
    }

    fn carry(&self, bytes: &[u8]) -> Vec<u8> {
        let Some((one_in, rng)) = &mut self.shared().noise else {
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
        if let Shared { board, alarm: Some((cycle, watch)), .. } = &*self.shared()
            && board.cycles() >= *cycle
        {
            watch.cancel();
        }
        Ok(())
    }

    fn elapsed(&self) -> Duration {
        let shared = self.shared();
        shared.earlier + shared.board.elapsed()
    }

    fn baud(&self) -> u32 {
        self.board().baud()
    }

    fn latency(&self) -> Duration {
        self.board().latency()
    }
}

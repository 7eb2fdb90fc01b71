//! A puzzle held in a chip's register, or in a stand-in on the CPU.

use permafrost_hdl::protocol::{Identity, MAX_PAYLOAD};
use permafrost_puzzles::watch::Watch;

use super::device::Device;
use super::dispatch::Solver;
use super::question::{ComputedBy, Found, Question};
use crate::error::Error;
use crate::link::Chip;

/// The moves between two reports of progress.
const STRETCH: usize = 4 * MAX_PAYLOAD;
/// A move is a byte, which lasts at least this many clock cycles.
const MOVE_CYCLES: u64 = 30;

/// A [`Question`] whose puzzle also has a register machine.
#[expect(private_bounds, reason = "the methods are for the register alone")]
pub trait Machine: Question + Operate<Self::State, Self::Move> {
    /// What the register holds.
    type State: Clone;
    /// What it takes on `cmd_i`.
    type Move: Copy;
}

/// How a [`Machine`] holds states `S` and makes moves `M`.
pub(crate) trait Operate<S, M>: Question {
    /// What the register holds at power-up.
    fn power_up(&self) -> S;

    /// The puzzle that a state poses.
    fn puzzle(state: S) -> Result<Self::Puzzle, Error>;

    /// Why the chip's register cannot hold this state. It is asked before a chip is opened, and
    /// after.
    fn unsupported_state(&self, state: &S, chip: Option<&Identity>) -> Option<String>;

    /// The software model: the state after some moves, and whether that is solved.
    fn model(&self, state: &S, moves: &[M]) -> Result<(S, bool), Error>;

    /// Streams moves, perhaps none, to the chip. Gives its `state_o` and `done_o`.
    fn make(&self, chip: &mut Chip, moves: &[M]) -> Result<(S, bool), Error>;

    /// Loads the chip's register.
    fn load(&self, chip: &mut Chip, state: &S) -> Result<(), Error>;

    /// Solves the chip's register, which holds `puzzle`, unless the engine cannot answer from it.
    fn solve_held(
        &mut self,
        chip: &mut Chip,
        puzzle: &Self::Puzzle,
    ) -> Result<Option<(Self::Solution, ComputedBy)>, Error>;
}

/// What a register reports.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contents<S> {
    /// Its `state_o`.
    pub state: S,
    /// Its `done_o`.
    pub done: bool,
    /// Who holds it.
    pub device: Device,
}

/// A puzzle's register on the solver's device. The CPU stands in for what a chip cannot hold.
///
/// ```
/// use permafrost::{Device, Register, Settings, Solver, line};
///
/// let mut solver = Solver::new(Settings::new(Device::Cpu));
/// let mut register = Register::new(&mut solver, line::Search::default());
/// register.make(&[0, 1])?;
/// assert!(!register.read()?.done);
/// assert_eq!(register.solve()?.solution, [1, 0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Register<'a, M: Machine> {
    solver: &'a mut Solver,
    machine: M,
    /// Once there is one, the register never goes back to the chip.
    stand_in: Option<M::State>,
}

impl<'a, M: Machine> Register<'a, M> {
    /// The register as it stands. A simulated one, or the CPU's, starts solved.
    pub fn new(solver: &'a mut Solver, machine: M) -> Self {
        Register { solver, machine, stand_in: None }
    }

    /// Reads the register.
    pub fn read(&mut self) -> Result<Contents<M::State>, Error> {
        self.step(&[])
    }

    /// Makes moves, each exactly once.
    pub fn make(&mut self, moves: &[M::Move]) -> Result<(), Error> {
        if self.stand_in.is_none() {
            self.solver.warn_if_slow(|| moves.len() as u64 * MOVE_CYCLES);
        }
        let watch = self.watch().clone();
        let task = (moves.len() > STRETCH).then(|| watch.task("moving"));
        for (index, stretch) in moves.chunks(STRETCH).enumerate() {
            watch.check()?;
            if let Some(task) = &task {
                task.progress((index * STRETCH) as u64, moves.len() as u64);
            }
            self.step(stretch)?;
        }
        Ok(())
    }

    /// Puts a state in the register.
    pub fn load(&mut self, state: M::State) -> Result<(), Error> {
        match self.holder(&state)? {
            (Some(chip), machine) => machine.load(chip, &state),
            (None, _) => {
                self.stand_in = Some(state);
                Ok(())
            }
        }
    }

    /// As [`Register::load`], but refuses what the chip cannot keep for a later session.
    pub fn store(&mut self, state: M::State) -> Result<(), Error> {
        let Register { solver, machine, .. } = self;
        match solver.why_not_chip(machine, |chip| machine.unsupported_state(&state, chip))? {
            Some(reason) => Err(Error::Refused(reason)),
            None => self.load(state),
        }
    }

    /// The puzzle that the register's state poses.
    pub fn puzzle(&mut self) -> Result<M::Puzzle, Error> {
        M::puzzle(self.read()?.state)
    }

    /// Answers the question for the state in the register, which stays as it is.
    pub fn solve(&mut self) -> Result<Found<M::Solution>, Error> {
        let Contents { state, device, .. } = self.read()?;
        let puzzle = M::puzzle(state.clone())?;
        if self.stand_in.is_none() {
            let (machine, fpga) = (&self.machine, self.solver.fpga());
            self.solver.warn_if_slow(|| machine.cycles(&puzzle, fpga));
        }
        let task = self.watch().task("solving");
        if let (Some(chip), machine) = self.holder(&state)?
            && let Some((solution, by)) = machine.solve_held(chip, &puzzle)?
        {
            return Ok(Found::new(solution, by, &device));
        }
        drop(task);
        self.solver.solve(&mut self.machine, puzzle)
    }

    pub(crate) fn machine(&self) -> &M {
        &self.machine
    }

    fn watch(&self) -> &Watch {
        &self.solver.settings.watch
    }

    fn step(&mut self, moves: &[M::Move]) -> Result<Contents<M::State>, Error> {
        let _task = self.watch().task("waiting for the chip");
        let held = self.stand_in.clone().unwrap_or_else(|| self.machine.power_up());
        if let (Some(chip), machine) = self.holder(&held)? {
            let (state, done) = machine.make(chip, moves)?;
            return Ok(Contents { state, done, device: self.solver.settings.device.clone() });
        }
        let (state, done) = self.machine.model(&held, moves)?;
        self.stand_in = Some(state.clone());
        Ok(Contents { state, done, device: Device::Cpu })
    }

    /// The chip, if it is to hold `state`.
    fn holder(&mut self, state: &M::State) -> Result<(Option<&mut Chip>, &mut M), Error> {
        let Register { solver, machine, stand_in } = self;
        let chip = match stand_in {
            Some(_) => None,
            None => solver.chip_for(&*machine, |chip| machine.unsupported_state(state, chip))?,
        };
        Ok((chip, machine))
    }
}

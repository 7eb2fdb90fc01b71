//! Any puzzle's register.

use itertools::Itertools;
use permafrost_hdl::protocol::Identity;
use permafrost_puzzles::cube2::Cube;
use permafrost_puzzles::message::quote;
use permafrost_puzzles::model::Move;
use permafrost_puzzles::search::chip::Packing;

use super::{Engine, layout::Layout};
use crate::engines::{compiled as engine, cube2};
use crate::solve::{Answer, Search, Start};
use crate::solver::{Compute, ComputedBy, Contents, Machine, Operate, Register};
use crate::{Chip, Error, State};

const ASTRAY: &str = "the register cannot hold what these moves make, since it keeps only the pieces \
                      of its goal, as they are held now; use the moves that it was compiled with";

impl Register<'_, Search> {
    /// Makes a sequence of moves, each exactly once, and reads the register.
    ///
    /// The machine's own moves are streamed to its `cmd_i`. If there is any other, such as a
    /// rotation, the register is loaded with the state that they all lead to.
    pub fn apply(&mut self, moves: &str) -> Result<Contents<State>, Error> {
        if let Engine::Cube2(_) = self.machine().chip_engine() {
            // Its `done_o` knows no other goal.
            self.machine().compiled()?;
        }
        let codes = self.machine().codes(moves)?;
        let start = self.read()?.state;
        let search = self.machine();
        match (search.layout().ok(), codes) {
            (Some(layout), Some(codes)) => {
                refuse_illegal(layout, &start, &codes)?;
                self.make(&codes)?;
            }
            (layout, _) => {
                let end = search.puzzle().after(&start, moves)?;
                let holds = |it: &dyn Layout| it.word(&end).is_ok_and(|w| it.packing().is_legal(w));
                if !layout.is_none_or(holds) {
                    return Err(Error::bad_input(ASTRAY));
                }
                self.load(end)?;
            }
        }
        self.read()
    }
}

/// The machine would pass over an illegal move in silence.
fn refuse_illegal(layout: &dyn Layout, start: &State, codes: &[u8]) -> Result<(), Error> {
    let (packing, mut word) = (layout.packing(), layout.word(start)?);
    let codes = codes.iter().map(|&code| usize::from(code));
    for (number, code) in (1..).zip(codes).filter(|_| !packing.illegal().is_empty()) {
        word = packing.turned(word, code);
        if !packing.is_legal(word) {
            let name = quote(&packing.moves()[code - 1].name);
            let cause = format!("move {number}, {name}, leads to an illegal state; none was made");
            return Err(Error::bad_input(cause));
        }
    }
    Ok(())
}

impl Search {
    /// The number of the chip's engine for this puzzle, and the layout of its register.
    fn address(&self, chip: &Chip) -> Result<(u8, &Packing), Error> {
        Ok((self.engine().number_on(chip.identity())?, self.layout()?.packing()))
    }

    fn layout(&self) -> Result<&dyn Layout, Error> {
        Ok(match self.chip_engine() {
            Engine::Cube3(two_phase) => two_phase,
            _ => &**self.compiled()?,
        })
    }

    /// The names of the moves that have these codes.
    fn names(&self, codes: &[u8]) -> Result<Vec<&str>, Error> {
        let moves = if codes.is_empty() { &[] } else { self.layout()?.packing().moves() };
        let made = |&code: &u8| moves.get(usize::from(code).checked_sub(1)?);
        Ok(codes.iter().filter_map(made).map(|made| &*made.name).collect())
    }

    /// The codes of a sequence, unless the register lacks one of its moves.
    fn codes(&self, moves: &str) -> Result<Option<Vec<u8>>, Error> {
        let (Ok(compiled), Ok(layout)) = (self.compiled(), self.layout()) else { return Ok(None) };
        // The two-phase engine numbers the moves in its own order.
        let code = |made: &Move| {
            let index = layout.packing().moves().iter().position(|own| own.name == made.name);
            u8::try_from(index? + 1).ok()
        };
        let codes = Vec::from_iter(compiled.mechanism.moves.iter().map(code));
        let indices = self.puzzle().0.move_indices(moves)?;
        Ok(indices.and_then(|indices| indices.into_iter().map(|index| codes[index]).collect()))
    }
}

impl Machine for Search {
    type State = State;
    /// A code for `cmd_i`.
    type Move = u8;
}

impl Operate<State, u8> for Search {
    fn power_up(&self) -> State {
        self.puzzle().0.goal().clone()
    }

    fn puzzle(state: State) -> Result<Start, Error> {
        Ok(state.into())
    }

    fn unsupported_state(&self, _: &State, _: Option<&Identity>) -> Option<String> {
        let Engine::Compiled = self.chip_engine() else { return None };
        self.compiled().and_then(|compiled| compiled.space()).err().map(|why| why.to_string())
    }

    fn model(&self, state: &State, codes: &[u8]) -> Result<(State, bool), Error> {
        let state = match codes {
            [] => state.clone(),
            _ => self.puzzle().after(state, &self.names(codes)?.join(" "))?,
        };
        let done = self.puzzle().0.is_solved(&state);
        Ok((state, done))
    }

    fn make(&self, chip: &mut Chip, codes: &[u8]) -> Result<(State, bool), Error> {
        if let Engine::Cube2(_) = self.chip_engine() {
            let turns: Vec<_> = self.names(codes)?.into_iter().map(str::parse).try_collect()?;
            let (facelets, done) = cube2::turn(chip, &turns)?;
            Cube::from_home_facelets(&facelets).ok_or(Error::ImpossibleRegister)?;
            return Ok((self.puzzle().0.with_faces(&facelets.0), done));
        }
        let (word, done) = engine::turn(chip, self.address(chip)?, codes)?;
        Ok((self.layout()?.state(word).ok_or(Error::ImpossibleRegister)?, done))
    }

    fn load(&self, chip: &mut Chip, state: &State) -> Result<(), Error> {
        match self.chip_engine() {
            Engine::Cube2(_) => {
                cube2::load(chip, &Start::from(state.clone()).held(self.puzzle())?.cube)
            }
            _ => engine::load(chip, self.address(chip)?, self.layout()?.word(state)?),
        }
    }

    fn solve_held(
        &mut self,
        chip: &mut Chip,
        start: &Start,
    ) -> Result<Option<(Answer, ComputedBy)>, Error> {
        let watch = chip.watch().clone();
        match self.chip_engine() {
            _ if self.unsupported(start, Some(chip.identity())).is_some() => Ok(None),
            Engine::Cube2(None) => Ok(None),
            Engine::Cube2(Some(table)) => self.on_cube2_register(table, chip, start),
            Engine::Cube3(two_phase) => self.ask_cube3(two_phase, chip, start, true),
            Engine::Compiled => self.on_compiled_register(chip, start, &watch),
        }
    }
}

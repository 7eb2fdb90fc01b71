//! Any puzzle's register.

use itertools::Itertools;
use permafrost_hdl::protocol::Identity;
use permafrost_puzzles::message::quote;
use permafrost_puzzles::model::Move;
use permafrost_puzzles::search::chip::Packing;
use permafrost_puzzles::solve::Answer;

use super::{Route, Search, layout::Layout};
use crate::engines::{EngineId, compiled as engine};
use crate::solver::{Compute, ComputedBy, Contents, Machine, Operate, Register};
use crate::{Chip, Error, State};

const BUILT_IN: &str = "the cube engine's register holds stickers, and takes a cube's search";

const ASTRAY: &str = "the register cannot hold what these moves make, since it keeps only the pieces \
                      of its goal, as they are held now; use the moves that it was compiled with";

impl Register<'_, Search> {
    /// Makes a sequence of moves, each exactly once, and reads the register.
    ///
    /// The machine's own moves are streamed to its `cmd_i`. If there is any other, such as a
    /// rotation, the register is loaded with the state that they all lead to.
    pub fn apply(&mut self, moves: &str) -> Result<Contents<State>, Error> {
        let codes = self.machine().codes(moves)?;
        let start = self.read()?.state;
        let search = self.machine();
        match (search.layout().ok(), codes) {
            (Some(layout), Some(codes)) => {
                refuse_illegal(layout, &start, &codes)?;
                self.make(&codes)?;
            }
            (layout, _) => {
                let end = search.puzzle.after(&start, moves)?;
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
        let id @ EngineId::Puzzle(_) = self.engine() else {
            return Err(Error::bad_input(BUILT_IN));
        };
        Ok((id.number_on(chip.identity())?, self.layout()?.packing()))
    }

    fn layout(&self) -> Result<&dyn Layout, Error> {
        Ok(match self.route() {
            Route::TwoPhase(rubik) => rubik,
            _ => &**self.compiled()?,
        })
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
        let indices = self.puzzle.0.move_indices(moves)?;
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
        self.puzzle.0.goal().clone()
    }

    fn puzzle(state: State) -> Result<State, Error> {
        Ok(state)
    }

    fn unsupported_state(&self, _: &State, _: Option<&Identity>) -> Option<String> {
        if let Route::TwoPhase(_) = self.route() {
            return None;
        }
        let refusal = self.compiled().and_then(|compiled| compiled.space()).err();
        let is_built_in = matches!(self.engine(), EngineId::BuiltIn(_));
        refusal.map(|refusal| refusal.to_string()).or(is_built_in.then(|| BUILT_IN.into()))
    }

    fn model(&self, state: &State, codes: &[u8]) -> Result<(State, bool), Error> {
        let mut state = state.clone();
        if !codes.is_empty() {
            let moves = self.layout()?.packing().moves();
            let made = |&code: &u8| moves.get(usize::from(code).checked_sub(1)?);
            let names = codes.iter().filter_map(made).map(|made| &made.name).join(" ");
            state = self.puzzle.after(&state, &names)?;
        }
        let done = self.puzzle.0.is_solved(&state);
        Ok((state, done))
    }

    fn make(&self, chip: &mut Chip, codes: &[u8]) -> Result<(State, bool), Error> {
        let (word, done) = engine::turn(chip, self.address(chip)?, codes)?;
        Ok((self.layout()?.state(word).ok_or(Error::ImpossibleRegister)?, done))
    }

    fn load(&self, chip: &mut Chip, state: &State) -> Result<(), Error> {
        engine::load(chip, self.address(chip)?, self.layout()?.word(state)?)
    }

    fn solve_held(
        &mut self,
        chip: &mut Chip,
        state: &State,
    ) -> Result<Option<(Answer, ComputedBy)>, Error> {
        let watch = chip.watch().clone();
        match self.route() {
            _ if self.unsupported(state, Some(chip.identity())).is_some() => Ok(None),
            Route::TwoPhase(rubik) => rubik.ask(chip, state, true),
            _ => self.on_compiled_register(chip, state, &watch),
        }
    }
}

//! Any puzzle's register.

use permafrost_hdl::protocol::Identity;
use permafrost_puzzles::message::quote;
use permafrost_puzzles::search::chip::Packing;
use permafrost_puzzles::solve::Answer;

use super::Search;
use crate::backend::{Contents, Machine, Question, Register, Wanted};
use crate::compiler::CompiledPuzzle;
use crate::{Chip, Error, State};

const BUILT_IN: &str = "the cube engine's register holds stickers, and takes a cube's search";

impl Register<'_, Search> {
    /// Makes a sequence of moves, each exactly once, and reads the register.
    ///
    /// The machine's own moves are streamed to its `cmd_i`. If there is any other, such as a
    /// rotation, the register is loaded with the state that they all lead to.
    pub fn apply(&mut self, moves: &str) -> Result<Contents<State>, Error> {
        let search = self.machine();
        let (puzzle, compiled) = (search.puzzle.clone(), search.compiled().ok().cloned());
        let codes = compiled.as_ref().map(|compiled| compiled.own_codes(moves)).transpose()?;
        let start = self.read()?.state;
        match (compiled, codes.flatten()) {
            (Some(compiled), Some(codes)) => {
                refuse_illegal(&compiled, &start, &codes)?;
                self.make(&Vec::from_iter(codes.into_iter().map(|code| code as u8)))?;
            }
            (compiled, _) => {
                let end = puzzle.after(&start, moves)?;
                if compiled
                    .is_some_and(|made| !made.word(&end).is_ok_and(|w| made.packing.is_legal(w)))
                {
                    return Err(Error::bad_input("the register cannot hold what these moves make"));
                }
                self.load(end)?;
            }
        }
        self.read()
    }
}

/// The machine would pass over an illegal move in silence.
fn refuse_illegal(compiled: &CompiledPuzzle, start: &State, codes: &[usize]) -> Result<(), Error> {
    let (packing, mut word) = (&compiled.packing, compiled.word(start)?);
    for (number, &code) in (1..).zip(codes).filter(|_| !packing.illegal().is_empty()) {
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
        let Wanted::Made(recipe) = self.engine() else { return Err(Error::bad_input(BUILT_IN)) };
        Ok((recipe.check(chip.identity())?, &self.compiled()?.packing))
    }
}

impl Machine for Search {
    type State = State;
    /// A code for `cmd_i`.
    type Move = u8;

    fn power_up(&self) -> State {
        self.puzzle.0.goal().clone()
    }

    fn puzzle(state: State) -> Result<State, Error> {
        Ok(state)
    }

    fn misfit(&self, _: &State, _: Option<&Identity>) -> Option<String> {
        let refusal = self.compiled().and_then(|compiled| compiled.course()).err();
        let is_built_in = matches!(self.engine(), Wanted::BuiltIn(_));
        refusal.map(|refusal| refusal.to_string()).or(is_built_in.then(|| BUILT_IN.into()))
    }

    fn model(&self, state: &State, codes: &[u8]) -> Result<(State, bool), Error> {
        let mut state = state.clone();
        if !codes.is_empty() {
            let mechanism = &self.compiled()?.mechanism;
            let index = |&code: &u8| {
                usize::from(code).checked_sub(1).filter(|&i| i < mechanism.moves.len())
            };
            let indices: Vec<usize> = codes.iter().filter_map(index).collect();
            state = self.puzzle.after(&state, &mechanism.spell(&indices))?;
        }
        let done = self.puzzle.0.is_solved(&state);
        Ok((state, done))
    }

    fn make(&self, chip: &mut Chip, codes: &[u8]) -> Result<(State, bool), Error> {
        let (word, done) = chip.turn_puzzle(self.address(chip)?, codes)?;
        Ok((self.compiled()?.state(word).ok_or(Error::ImpossibleRegister)?, done))
    }

    fn load(&self, chip: &mut Chip, state: &State) -> Result<(), Error> {
        chip.load_puzzle(self.address(chip)?, self.compiled()?.word(state)?).map(drop)
    }

    fn solve_held(
        &mut self,
        chip: &mut Chip,
        state: &State,
    ) -> Result<Option<crate::Answer<Answer>>, Error> {
        let watch = chip.watch().clone();
        match self.obstacle(state, Some(chip.identity())) {
            None => self.on_compiled_register(chip, state, &watch),
            Some(_) => Ok(None),
        }
    }
}

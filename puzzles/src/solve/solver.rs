//! Solutions, random states and counts by distance, for one puzzle and one request.

use std::slice;
use std::sync::{Arc, Mutex};

use itertools::Itertools;
use rand::Rng;

use super::attempt::Attempt;
use super::prepared::PreparedPuzzle;
use super::search_table::SearchTable;
use super::{Answer, Fallback, Grip, Request};
use crate::group::Error;
use crate::model::algebra::inverse;
use crate::model::error::too_large;
use crate::model::{Puzzle, State};
use crate::search::TooLarge;
use crate::watch::Watch;

/// No machine's memory is worth suggesting for a table of more bytes.
const HOPELESS: f64 = 1e12;

/// Answers one request for the states of one puzzle, from any number of threads.
pub struct GeneralSolver {
    prepared: PreparedPuzzle,
    /// For the last state that ignored more twists than the puzzle's goal does.
    looser: Mutex<Option<Arc<PreparedPuzzle>>>,
}

impl GeneralSolver {
    /// A solver for a puzzle that has just the moves and the goal that answers should. It makes no
    /// tables yet: those count towards the limits of the first state that needs them.
    pub fn new(puzzle: Puzzle, request: Request) -> Result<GeneralSolver, Error> {
        Ok(GeneralSolver {
            prepared: PreparedPuzzle::new(puzzle, request)?,
            looser: Mutex::default(),
        })
    }

    /// Says how many states are coming, so that the table grows early.
    pub fn expect(&self, states: usize) {
        self.prepared.expect(states);
    }

    /// Solves a state. If the time limit or `watch` stops that, the answer is the best so far.
    pub fn solve(&self, state: &State, watch: &Watch) -> Result<Answer, Error> {
        self.solve_with(state, None, watch)
    }

    /// The same, with a better source of unproved answers than the group solver.
    pub fn solve_with(
        &self,
        state: &State,
        fallback: Option<&Fallback>,
        watch: &Watch,
    ) -> Result<Answer, Error> {
        let solve = |prepared: &PreparedPuzzle| {
            let attempt = Attempt::new(prepared, slice::from_ref(state), fallback, watch);
            attempt.answer(watch, |(_, sequence)| sequence)
        };
        self.prepared_for(state, solve)
    }

    /// Solves a cube in whichever of these grips takes the fewest moves. The allowed moves and the
    /// free turns are those of that grip.
    pub fn solve_in(
        &self,
        state: &State,
        grips: &[Grip],
        fallback: Option<&Fallback>,
        watch: &Watch,
    ) -> Result<Answer, Error> {
        let held = grips.iter().map(|grip| self.prepared.puzzle.after(state, grip.rotation()));
        let held: Vec<State> = held.try_collect()?;
        let attempt = Attempt::new(&self.prepared, &held, fallback, watch);
        attempt.answer(watch, |(index, sequence)| grips[index].released(sequence))
    }

    /// The optimal answer, if the state is so near that a brief search finds it.
    pub fn near(&self, state: &State, watch: &Watch) -> Result<Option<Answer>, Error> {
        let states = slice::from_ref(state);
        self.prepared_for(state, |prepared| Attempt::new(prepared, states, None, watch).near(watch))
    }

    /// Runs `work` on the puzzle whose goal ignores the twists that `state` does.
    fn prepared_for<T>(
        &self,
        state: &State,
        work: impl FnOnce(&PreparedPuzzle) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.prepared.puzzle.owns(state)?;
        let Some(puzzle) = self.prepared.puzzle.aimed_like(state) else {
            return work(&self.prepared);
        };
        let mut last = self.looser.lock().expect("no solver panics");
        let prepared = match last.take().filter(|last| last.puzzle.goal() == puzzle.goal()) {
            Some(same) => same,
            None => Arc::new(PreparedPuzzle::new(puzzle, self.prepared.request)?),
        };
        *last = Some(prepared.clone());
        drop(last);
        work(&prepared)
    }

    /// A short sequence from the goal to a uniformly random state.
    pub fn scramble(&self, rng: &mut impl Rng, watch: &Watch) -> Result<String, Error> {
        let prepared = &self.prepared;
        // Only a search tells which states the illegal ones leave in reach.
        let steps = if prepared.puzzle.has_illegal_states() {
            let (table, _) = self.complete_table(watch)?;
            table.optimal.random_path(rng).into_iter().map(|index| table.turn(index)).collect_vec()
        } else {
            let answer = self.solve(&prepared.reach(watch)?.random(rng), watch)?;
            let word = inverse(&prepared.word(answer.best.moves())?).collect_vec();
            prepared.puzzle.alphabet.steps(&word, prepared.request.metric)
        };
        Ok(prepared.writer().sequence([None; 2], &steps).moves().to_owned())
    }

    /// How many states lie at each distance from the goal, however a cube is held.
    pub fn census(&self, watch: &Watch) -> Result<Vec<usize>, Error> {
        let (table, counts) = self.complete_table(watch)?;
        Ok(counts.into_iter().map(|count| count / table.holds).collect())
    }

    /// The table once it holds every state, and their number at each distance.
    fn complete_table(&self, watch: &Watch) -> Result<(&SearchTable, Vec<usize>), Error> {
        let (prepared, table) = (&self.prepared, self.prepared.table()?);
        let states = prepared.reach(watch)?.count();
        let counts = table.optimal.census(&prepared.limits(table, watch))?;
        let no_room = |TooLarge { bytes }| {
            let states = match states.to_string() {
                digits if digits.len() <= 20 => digits,
                digits => format!("over 10^{}", digits.len() - 1),
            };
            let most = if prepared.puzzle.has_illegal_states() { "up to " } else { "" };
            let error = too_large(format_args!("a table of {most}{states} states would not fit"));
            match bytes < HOPELESS {
                true => error.needing(bytes + table.fixed_bytes as f64, prepared.request.memory),
                false => error,
            }
        };
        Ok((table, counts.map_err(no_room)?))
    }
}

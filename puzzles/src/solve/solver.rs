//! How hard to search, and what to answer when that is not enough.

use std::sync::{Arc, Mutex};

use itertools::Itertools;
use rand::Rng;

use super::prepared::{PreparedPuzzle, Starts, Table};
use super::{Answer, Request};
use crate::group::Error;
use crate::message::none_so_short;
use crate::model::algebra::inverse;
use crate::model::error::{too_large, unsolvable};
use crate::model::{ErrorKind, Puzzle, State};
use crate::search::{TooLarge, Wanted};
use crate::watch::{Stopped, Watch};

/// Puzzles with up to this many states get an optimal answer unasked.
const SMALL: f64 = 1e10;
/// The lookups that a larger one gets before the group solver answers.
const BRIEF_WORK: f64 = 8e6;
const MOST_SOLUTIONS: usize = 1_000_000;
/// No machine's memory is worth suggesting for a table of more bytes.
const HOPELESS: f64 = 1e12;

/// Answers one request for the states of one puzzle, from any number of threads.
pub struct Solver {
    request: Request,
    free: Option<usize>,
    prepared: PreparedPuzzle,
    /// For the last state that ignored more twists than the puzzle's goal does.
    looser: Mutex<Option<Arc<PreparedPuzzle>>>,
}

impl Solver {
    /// A solver for a puzzle that has just the moves and the goal that answers should.
    pub fn new(puzzle: Puzzle, request: Request) -> Result<Solver, Error> {
        let free = request.check(&puzzle)?;
        let prepared = PreparedPuzzle::new(puzzle, &request, free)?;
        Ok(Solver { request, free, prepared, looser: Mutex::default() })
    }

    /// Says how many states are coming, so that the table grows early.
    pub fn expect(&self, states: usize) {
        self.prepared.table().iter().for_each(|table| table.optimal.expect(states));
    }

    /// Solves a state. If `watch` is cancelled, the answer is the best so far, if there is one.
    pub fn solve(&self, state: &State, watch: &Watch) -> Result<Answer, Error> {
        self.prepared.puzzle.owns(state)?;
        let Some(puzzle) = self.prepared.puzzle.aimed_like(state) else {
            return self.answer(&self.prepared, state, watch);
        };
        let last = self.looser.lock().expect("no solver panics").clone();
        let prepared = match last.filter(|last| last.puzzle.goal() == puzzle.goal()) {
            Some(last) => last,
            None => Arc::new(PreparedPuzzle::new(puzzle, &self.request, self.free)?),
        };
        *self.looser.lock().expect("no solver panics") = Some(prepared.clone());
        self.answer(&prepared, state, watch)
    }

    fn answer(
        &self,
        prepared: &PreparedPuzzle,
        state: &State,
        watch: &Watch,
    ) -> Result<Answer, Error> {
        let Request { slack, max_length, optimal, time_limit, .. } = self.request;
        let (must_prove, longest) = (optimal || slack.is_some(), max_length.unwrap_or(usize::MAX));
        let fits = |answer: &Answer| !must_prove && answer.best.length() <= longest;
        let limited = time_limit.map_or_else(|| watch.clone(), |limit| watch.within(limit));
        prepared.reach.check(state)?;
        let table = match prepared.table() {
            Ok(table) => table,
            Err(refusal) if must_prove => return Err(refusal),
            Err(refusal) => {
                return Some(prepared.long_answer(state, watch)?).filter(fits).ok_or(refusal);
            }
        };
        let starts = prepared.starts(table, state)?;
        // `None` if the search was stopped.
        let search = |longest| match self.search(prepared, table, &starts, longest, &limited) {
            Err(Error::Stopped(_)) => Ok(None),
            searched => searched.map(Some),
        };

        // The group solver knows nothing of forbidden states, and gives no list.
        let has_fallback = !prepared.puzzle.has_illegal_states() && slack.is_none();
        let is_large = table.optimal.states() / table.holds as f64 > SMALL;
        let brief = (has_fallback && is_large).then(|| table.optimal.brief_length(BRIEF_WORK));
        let brief = brief.filter(|&brief| brief < longest);
        let mut outcome = search(brief.unwrap_or(longest))?;
        let mut so_far = None;
        if let (Some(brief), Some(None)) = (brief, &outcome) {
            let mut long = prepared.long_answer(state, watch)?;
            long.optimal = long.best.length() == brief + 1 && self.free.is_none();
            if long.optimal || (fits(&long) && (max_length.is_some() || time_limit.is_none())) {
                return Ok(long);
            }
            (so_far, outcome) = (Some(long), search(longest)?);
        }
        match (outcome, watch.check()) {
            (Some(Some(answer)), _) if answer.best.length() <= longest => Ok(answer),
            (Some(_), _) => Err(none_found(max_length)),
            (None, Err(Stopped::Cancelled)) => so_far.ok_or(Stopped::Cancelled.into()),
            (None, Err(stopped)) => Err(stopped.into()),
            (None, Ok(())) => {
                if so_far.is_none() && has_fallback && !must_prove {
                    so_far = Some(prepared.long_answer(state, watch)?);
                }
                so_far.clone().filter(fits).ok_or_else(|| self.out_of_time(so_far))
            }
        }
    }

    /// The shortest solutions, unless they have more than `longest` moves.
    fn search(
        &self,
        prepared: &PreparedPuzzle,
        table: &Table,
        starts: &Starts,
        longest: usize,
        watch: &Watch,
    ) -> Result<Option<Answer>, Error> {
        let mut paths = table.paths(starts, Wanted::one(longest), watch)?;
        if let (Some(slack), [best]) = (self.request.slack, &paths[..]) {
            let likely = table.optimal.likely_paths(longest.min(best.moves.len() + slack));
            let is_hopeless =
                slack > 0 && !best.moves.is_empty() && likely > 4.0 * MOST_SOLUTIONS as f64;
            if !is_hopeless {
                let wanted =
                    Wanted { slack: Some(slack), most: MOST_SOLUTIONS, ..Wanted::one(longest) };
                paths = table.paths(starts, wanted, watch)?;
            }
            if is_hopeless || paths.len() > MOST_SOLUTIONS {
                let cause = format!(
                    "there are more than {MOST_SOLUTIONS} solutions, which is the limit; use less slack"
                );
                return Err(too_large(cause).into());
            }
        }
        let fitting = paths
            .iter()
            .filter(|path| path.moves.len() <= self.request.max_length.unwrap_or(usize::MAX));
        let mut written = fitting.map(|path| table.written(&prepared.puzzle, starts, path));
        let Some(best) = written.next().transpose()? else {
            return Ok(None);
        };
        Ok(Some(Answer::of(best, written.try_collect()?, true)))
    }

    fn out_of_time(&self, so_far: Option<Answer>) -> Error {
        let missed = match self.request.max_length {
            _ if self.request.slack.is_some() => "the list of solutions was not complete".into(),
            Some(most) => format!("no solution of at most {most} moves was found"),
            None => "no solution was proved shortest".into(),
        };
        let known =
            so_far.map(|answer| format!("; one of {} moves is known", answer.best.length()));
        let cause = format!("{missed} within the time limit{}", known.unwrap_or_default());
        ErrorKind::Unsolvable.because(cause).into()
    }

    /// A short sequence from the goal to a uniformly random state.
    pub fn scramble(&self, rng: &mut impl Rng, watch: &Watch) -> Result<String, Error> {
        let PreparedPuzzle { puzzle, reach, .. } = &self.prepared;
        // Only a search tells which states the forbidden ones leave in reach.
        if puzzle.has_illegal_states() {
            let table = self.prepared.table()?;
            table.optimal.census(watch)?.map_err(|size| self.no_room(size))?;
            let word = table.optimal.random_path(rng).into_iter().map(|index| table.turn(index));
            return Ok(puzzle.alphabet.spell(&word.collect_vec()));
        }
        let answer = self.solve(&reach.random(rng), watch)?;
        Ok(puzzle.alphabet.spell(&inverse(&self.prepared.word(answer.best.moves())?).collect_vec()))
    }

    /// How many states lie at each distance from the goal, however a cube is held.
    pub fn census(&self, watch: &Watch) -> Result<Vec<usize>, Error> {
        let table = self.prepared.table()?;
        let counts = table.optimal.census(watch)?.map_err(|size| self.no_room(size))?;
        Ok(counts.into_iter().map(|count| count / table.holds).collect())
    }

    fn no_room(&self, TooLarge { bytes }: TooLarge) -> Error {
        let forbids = self.prepared.puzzle.has_illegal_states();
        let states = self.prepared.reach.count().to_string();
        let states = match states.len() {
            ..=20 => states,
            digits => format!("over 10^{}", digits - 1),
        };
        let most = if forbids { "up to " } else { "" };
        let error = too_large(format_args!("a table of {most}{states} states would not fit"));
        let megabytes = |bytes: f64| (bytes / f64::from(1 << 20)).ceil();
        match bytes < HOPELESS {
            true => {
                let limit = format!("the limit is {} MB", megabytes(self.request.memory as f64));
                error.advise(&limit, "memory", megabytes(bytes)).into()
            }
            false => error.into(),
        }
    }
}

fn none_found(max_length: Option<usize>) -> Error {
    match max_length {
        Some(most) => ErrorKind::Unsolvable.because(none_so_short(most)).into(),
        None => unsolvable("every way to the goal passes through an illegal state").into(),
    }
}

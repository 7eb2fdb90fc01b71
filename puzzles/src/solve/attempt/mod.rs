//! The work on one state: how hard to search, and what to answer when that is not enough.
//!
//! A brief optimal search comes first. If that finds nothing, the scramble undone and the group
//! solver give an answer to fall back on. The search then goes on only if the request asks for more.

mod fallback;
mod list;

use std::time::Instant;

use itertools::Itertools;

use super::prepared::PreparedPuzzle;
use super::search_table::{SearchTable, Starts};
use super::{Answer, Request, Sequence};
use crate::group::Error;
use crate::message::none_so_short;
use crate::model::error::unsolvable;
use crate::model::{ErrorKind, State};
use crate::search::Path;
use crate::watch::{Stopped, Watch};

/// Puzzles with up to this many states get an optimal answer unasked.
const SMALL: f64 = 1e10;
/// The lookups that a larger one gets before the group solver answers.
const BRIEF_WORK: f64 = 1.2e7;
/// With up to so many stickers, the puzzle's group is worked out after only this part of that work.
const FEW_POINTS: usize = 128;
const GLANCE: f64 = 0.01;

/// Stands in for the group solver. It gives allowed moves that solve the whole puzzle, which are
/// cut short where they meet the goal. If it gives none, the group solver is asked.
pub type Fallback<'a> = dyn Fn(&State, &Watch) -> Option<String> + 'a;

/// A solution, and which of the states it solves.
pub type Solution = (usize, Sequence);

/// The optimal search, ready for these states.
type Searchable<'a> = (&'a SearchTable, Starts);

pub struct Attempt<'a> {
    prepared: &'a PreparedPuzzle,
    request: &'a Request,
    /// One puzzle in each way that it may be held. A solution of any will do.
    states: &'a [State],
    fallback: Option<&'a Fallback<'a>>,
    began: Instant,
    /// Stops at the time limit.
    watch: Watch,
    /// What the optimal search has found, shortest first.
    searched: Vec<Solution>,
    /// What the fallback has found.
    unproved: Vec<Solution>,
    /// How many variants the fallback has tried.
    variants: usize,
    /// No solution has fewer moves.
    at_least: usize,
}

impl<'a> Attempt<'a> {
    /// The time limit counts from here.
    pub fn new(
        prepared: &'a PreparedPuzzle,
        states: &'a [State],
        fallback: Option<&'a Fallback<'a>>,
        watch: &Watch,
    ) -> Attempt<'a> {
        let request = &prepared.request;
        Attempt {
            prepared,
            request,
            states,
            fallback,
            began: Instant::now(),
            watch: watch.within(request.time_limit),
            searched: Vec::new(),
            unproved: Vec::new(),
            variants: 0,
            at_least: 0,
        }
    }

    /// The best answer that the request allows for. `label` finishes each solution.
    pub fn answer(
        mut self,
        caller: &Watch,
        label: impl Fn(Solution) -> Sequence,
    ) -> Result<Answer, Error> {
        let outcome = self.run();
        self.conclude(outcome, caller, label)
    }

    /// The brief search's answer, if that finds one.
    pub fn near(mut self, caller: &Watch) -> Result<Option<Answer>, Error> {
        let table = self.prepared.table()?;
        let Some(starts) = table.starts(&self.prepared.puzzle, self.states) else {
            return Ok(None);
        };
        let (search, watch) = ((table, starts), self.watch.clone());
        let outcome = self.search(&search, self.brief_depth(table, 1.0), &watch);
        match outcome {
            _ if !self.searched.is_empty() => {
                self.conclude(outcome.map(drop), caller, |(_, sequence)| sequence).map(Some)
            }
            Err(Error::WrongAnswer) => Err(Error::WrongAnswer),
            _ => Ok(caller.check().map(|()| None)?),
        }
    }

    fn run(&mut self) -> Result<(), Error> {
        let (puzzle, request, watch) = (&self.prepared.puzzle, self.request, self.watch.clone());
        let table = match self.prepared.table() {
            Ok(table) => table,
            Err(refusal) if request.needs_proof() => return Err(refusal),
            Err(refusal) => {
                self.fall_back()?;
                return if self.meets_request() { Ok(()) } else { Err(refusal) };
            }
        };
        let Some(starts) = table.starts(puzzle, self.states) else {
            self.solvable()?;
            return Err(unsolvable("a piece is where the moves cannot take it").into());
        };
        let search = (table, starts);
        // The group solver knows nothing of illegal states. Otherwise it gets half the time.
        let has_fallback = !puzzle.has_illegal_states();
        let share = request.time_limit.filter(|_| has_fallback).map(|limit| limit / 2);
        let early = watch.within(share);

        // Working out the group may take far longer than finding a near state.
        let part = if puzzle.action.layout.points() <= FEW_POINTS { GLANCE } else { 1.0 };
        if !self.prepared.knows_reach()
            && self.search(&search, self.brief_depth(table, part), &early)?
        {
            return Ok(());
        }
        self.solvable()?;
        let is_brief = has_fallback && self.is_large(table);
        let depth = if is_brief { self.brief_depth(table, 1.0) } else { usize::MAX };
        if self.search(&search, depth, &early)? {
            return Ok(());
        }

        match self.fall_back() {
            Err(Error::Puzzle(refusal)) if refusal.kind() == ErrorKind::TooLarge => {
                if is_brief && !request.needs_proof() && request.max_length.is_none() {
                    return Err(refusal.into());
                }
            }
            outcome => outcome?,
        }
        let is_met = self.meets_request();
        let rest = match (request.search_time, request.time_limit, request.max_length) {
            _ if is_met && self.is_proved() => return Ok(()),
            (Some(time), ..) => watch.within(time.saturating_sub(self.began.elapsed())),
            _ if !is_met => watch,
            (None, Some(_), None) => watch,
            _ => return Ok(()),
        };
        let is_found = self.search(&search, usize::MAX, &rest)?;
        if is_found || is_met { Ok(()) } else { Err(Stopped::Deadline.into()) }
    }

    fn is_large(&self, table: &SearchTable) -> bool {
        self.prepared.limits(table, &self.watch).states / table.holds as f64 > SMALL
    }

    fn brief_depth(&self, table: &SearchTable, part: f64) -> usize {
        table
            .optimal
            .brief_depth(BRIEF_WORK * part, self.prepared.limits(table, &self.watch).memory)
    }

    /// The states that the moves can solve, or why there is none.
    fn solvable(&self) -> Result<Vec<usize>, Error> {
        let reach = self.prepared.reach(&self.watch)?;
        let check = |(index, state)| reach.check(state, &self.watch).map(|()| index);
        let (solvable, refusals): (Vec<_>, Vec<_>) =
            self.states.iter().enumerate().map(check).partition_result();
        refusals.into_iter().next().filter(|_| solvable.is_empty()).map_or(Ok(solvable), Err)
    }

    /// Looks for the shortest solution up to `depth`, and then for the others that are wanted.
    /// False if there is none so near, or if `part` of the time ran out first.
    fn search(&mut self, search: &Searchable, depth: usize, part: &Watch) -> Result<bool, Error> {
        let ((table, starts), longest) = (search, self.request.longest());
        let (limits, depth) = (self.prepared.limits(table, part), depth.min(longest));
        if depth < self.at_least {
            return Ok(false);
        }
        match table.optimal.shortest(starts.for_search(self.prepared.free), depth, &limits) {
            Ok(Some(best)) if best.moves.len() <= longest => {
                self.at_least = best.moves.len();
                self.searched.push(self.written(search, &best)?);
                self.list(search, &best).map(|()| true)
            }
            Ok(None) if depth < longest => {
                self.at_least = depth + 1;
                Ok(false)
            }
            Ok(_) => Err(none_found(self.request.max_length)),
            Err(_) => Ok(self.watch.check().map(|()| false)?),
        }
    }

    fn written(&self, (table, starts): &Searchable, path: &Path) -> Result<Solution, Error> {
        Ok((starts.state_of(path), table.written(self.prepared.writer(), starts, path)?))
    }

    /// The scramble undone, in the hold where that is shortest.
    fn undone(&self) -> Option<Solution> {
        let undo =
            |(index, state)| Some((index, self.prepared.writer().undone(state, usize::MAX)?));
        self.states.iter().enumerate().filter_map(undo).min_by_key(|(_, undone)| undone.length())
    }

    fn shortest_known(&self) -> Option<usize> {
        let undone = self.undone();
        let firsts = self.searched.first().into_iter().chain(self.unproved.first()).chain(&undone);
        firsts.map(|(_, sequence)| sequence.length()).min()
    }

    fn is_proved(&self) -> bool {
        self.shortest_known().is_some_and(|length| length <= self.at_least)
    }

    /// Whether what is known is as short as was asked. Only the search can finish a list.
    fn meets_request(&self) -> bool {
        self.request.slack.is_none()
            && (!self.request.optimal || self.is_proved())
            && self.shortest_known().is_some_and(|length| length <= self.request.longest())
    }

    fn conclude(
        self,
        outcome: Result<(), Error>,
        caller: &Watch,
        label: impl Fn(Solution) -> Sequence,
    ) -> Result<Answer, Error> {
        let incomplete = match outcome {
            Ok(()) => false,
            Err(Error::Stopped(_)) => caller.check().is_err() || !self.meets_request(),
            Err(Error::Puzzle(refusal))
                if refusal.kind() == ErrorKind::TooLarge && self.meets_request() =>
            {
                false
            }
            Err(error) => return Err(error),
        };
        let (request, is_listed) = (self.request, !self.searched.is_empty());
        let wanted = match request.slack {
            Some(_) if is_listed => self.searched.len(),
            _ => request.solutions.max(1),
        };
        // The scramble comes last, so that the search wins ties.
        let undone = (self.searched.len() < wanted).then(|| self.undone()).flatten();
        let mut all = self.searched;
        let mut from_scramble = false;
        if all.len() < wanted {
            let shortest = all.iter().chain(&self.unproved).map(|(_, known)| known.length()).min();
            from_scramble = undone
                .as_ref()
                .is_some_and(|(_, undone)| shortest.is_none_or(|n| undone.length() < n));
            for found in self.unproved.into_iter().chain(undone) {
                if !all.contains(&found) && (incomplete || found.1.length() <= request.longest()) {
                    all.push(found);
                }
            }
            all.sort_by_key(|(_, sequence)| sequence.length());
        }
        let mut all = all.into_iter().take(wanted).map(label);
        let Some(best) = all.next() else {
            caller.check()?;
            let cause = "no solution was found within the time limit";
            return Err(ErrorKind::Unsolvable.because(cause).into());
        };
        let optimal = best.length() <= self.at_least;
        Ok(Answer { incomplete, from_scramble, ..Answer::of(best, all.collect(), optimal) })
    }
}

fn none_found(max_length: Option<usize>) -> Error {
    match max_length {
        Some(most) => ErrorKind::Unsolvable.because(none_so_short(most)).into(),
        None => unsolvable("every way to the goal passes through an illegal state").into(),
    }
}

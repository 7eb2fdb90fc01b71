//! One puzzle and goal, with each part of its set-up made when it is first needed.
//!
//! The optimal search and the group solver share the limit on memory. The search may have all of
//! it until the group solver is set up, and then gives up at most half.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use foldhash::HashMap;
use num_traits::ToPrimitive;

use super::Request;
use super::search_table::SearchTable;
use super::writer::Writer;
use crate::group::{Budget, Error, Group, Method, Reach};
use crate::model::algebra::Turn;
use crate::model::{Puzzle, State};
use crate::search::Limits;
use crate::stage::Stage;
use crate::watch::Watch;

pub struct PreparedPuzzle {
    pub puzzle: Puzzle,
    pub request: Request,
    /// The generator whose turns are free at both ends.
    pub free: Option<usize>,
    table: Stage<SearchTable>,
    reach: Stage<Reach>,
    /// The count of `reach`.
    states: OnceLock<f64>,
    group: Stage<Group>,
    /// The bytes that are set aside for the group solver.
    reserved: AtomicUsize,
    /// The turn that each token of an answer stands for.
    tokens: OnceLock<HashMap<String, Turn>>,
}

impl PreparedPuzzle {
    pub fn new(puzzle: Puzzle, request: Request) -> Result<PreparedPuzzle, Error> {
        let free = request.check(&puzzle)?;
        let (table, reach, group) = (Stage::new(), Stage::new(), Stage::new());
        let (states, reserved, tokens) = Default::default();
        Ok(PreparedPuzzle { puzzle, request, free, table, reach, states, group, reserved, tokens })
    }

    pub fn writer(&self) -> Writer<'_> {
        Writer { puzzle: &self.puzzle, metric: self.request.metric, free: self.free }
    }

    /// The optimal search, unless the puzzle is too large even to begin on.
    pub fn table(&self) -> Result<&SearchTable, Error> {
        self.table.get(|| SearchTable::new(self.writer(), self.request.memory))
    }

    /// Says how many states are coming, once there is a table to grow for them.
    pub fn expect(&self, states: usize) {
        self.table.ready().iter().for_each(|table| table.optimal.expect(states));
    }

    /// What a search may use just now.
    pub fn limits<'a>(&self, table: &SearchTable, watch: &'a Watch) -> Limits<'a> {
        let states = self.states.get().map_or(table.arrangements, |n| n * table.holds as f64);
        let memory =
            self.request.memory.saturating_sub(table.fixed_bytes + self.reserved.load(Relaxed));
        Limits { memory, states: states / table.optimal.tip_states(), watch }
    }

    /// What the group solver may use. Its half must fit beside the search's move tables.
    fn budget<'a>(&self, watch: &'a Watch) -> Budget<'a> {
        let (memory, fixed) =
            (self.request.memory, self.table.ready().map_or(0, |t| t.fixed_bytes));
        Budget { watch, memory: memory.min(memory.saturating_sub(fixed).saturating_mul(2)) }
    }

    pub fn knows_reach(&self) -> bool {
        self.states.get().is_some()
    }

    pub fn reach(&self, watch: &Watch) -> Result<&Reach, Error> {
        let budget = self.budget(watch);
        let reach = self
            .reach
            .get(|| self.with_room(budget, || Reach::new(&self.puzzle, budget), |_| 0))?;
        self.states.get_or_init(|| reach.count().to_f64().unwrap_or(f64::INFINITY));
        Ok(reach)
    }

    /// The group solver's turns, which are seldom the fewest.
    pub fn group_word(&self, state: &State, watch: &Watch) -> Result<Vec<Turn>, Error> {
        let (reach, budget) = (self.reach(watch)?, self.budget(watch));
        let group =
            self.group.get(|| self.with_room(budget, || reach.group(watch), Group::bytes))?;
        let method = if self.table.ready().is_some() { Method::Commutator } else { Method::Auto };
        self.word(&group.solve(state, method, watch)?.moves)
    }

    /// Runs a part of the group solver's set-up in its share of the memory, and then holds back
    /// as much as it `keeps`.
    fn with_room<T>(
        &self,
        budget: Budget,
        set_up: impl FnOnce() -> Result<T, Error>,
        keeps: impl FnOnce(&T) -> usize,
    ) -> Result<T, Error> {
        self.reserved.store(budget.share(), Relaxed);
        if let Some(table) = self.table.ready() {
            table.optimal.shrink_to(self.limits(table, budget.watch).memory);
        }
        let made = set_up();
        self.reserved.store(made.as_ref().map_or(0, keeps).min(budget.share()), Relaxed);
        made
    }

    /// The turns of an answer's text.
    pub fn word(&self, moves: &str) -> Result<Vec<Turn>, Error> {
        let alphabet = &self.puzzle.alphabet;
        let names = |turn: Turn| {
            let generator = &alphabet.generators[turn.generator];
            let names =
                generator.alias(turn.amount).into_iter().chain([generator.spell(turn.amount)]);
            names.map(move |name| (name, turn))
        };
        let tokens =
            self.tokens.get_or_init(|| alphabet.moves().into_iter().flat_map(names).collect());
        let turn = |name| tokens.get(name).copied().ok_or(Error::WrongAnswer);
        moves.split_whitespace().map(turn).collect()
    }
}

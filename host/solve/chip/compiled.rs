//! The question about any puzzle, as the engine that is compiled from it answers.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use permafrost_hdl::SPRAM_WORDS;
use permafrost_hdl::protocol::{Identity, compiled as wire};
use permafrost_puzzles::group::{self, Reach};
use permafrost_puzzles::message::none_so_short;
use permafrost_puzzles::search::chip::{Limits, Outcome, Word};

use super::OUTGROWN;
use crate::compiler::CompiledPuzzle;
use crate::engines::compiled as engine;
use crate::solve::{Answer, Metric, Options, Search, Start};
use crate::solver::{ComputedBy, Deliver};
use crate::{Chip, Error, Message, Puzzle, State, Watch};

/// A search takes about a clock for every so many states of its puzzle.
const STATES_A_CYCLE: u32 = 4_000;

/// What is worked out about a puzzle once a chip is first asked.
#[derive(Default)]
pub struct Compilation {
    puzzle: OnceLock<Result<Arc<CompiledPuzzle>, Message>>,
    reach: OnceLock<Result<Reach, group::Error>>,
}

impl CompiledPuzzle {
    /// Lays out `puzzle`, with the moves and the goal of `options`.
    pub fn new(puzzle: &Puzzle, options: &Options) -> Result<CompiledPuzzle, Error> {
        CompiledPuzzle::of(options.cut(puzzle)?, options.title(puzzle)).map_err(Error::BadInput)
    }
}

impl Search {
    /// The puzzle as the compiler lays it out for a chip, or why it cannot.
    pub fn compiled(&self) -> Result<&Arc<CompiledPuzzle>, Error> {
        if let Some(goal) = self.options().goal.filter(|goal| goal.is_in_any_colour()) {
            return Err(Error::bad_input(format!("no chip holds the goal `{}`", goal.name())));
        }
        let made = self.compilation.puzzle.get_or_init(|| {
            let title = self.options().title(self.puzzle());
            CompiledPuzzle::of(self.puzzle().clone(), title).map(Arc::new)
        });
        made.as_ref().map_err(|cause| Error::BadInput(cause.clone()))
    }

    /// Why a compiled engine cannot answer for this state.
    pub(super) fn compiled_unsupported(&self, state: &State) -> Option<String> {
        let Options {
            to,
            metric,
            prices,
            colour,
            auf,
            slack,
            solutions,
            // The engine keeps these, and its answers are proved shortest.
            moves: _,
            goal: _,
            max_length: _,
            optimal: _,
            search_time: _,
            time_limit: _,
            // These are the host's alone.
            memory: _,
            robot: _,
            form: _,
            order: _,
        } = self.options();
        let lacks = [
            (slack.is_some() || solutions.is_some(), "the engine finds one solution"),
            (
                *metric != Metric::HalfTurns || prices.is_some(),
                "the engine counts every move as one",
            ),
            (*auf, "the engine has no free turns"),
            (to.is_some() || colour.is_some(), "the engine has its goal built in"),
            (
                self.puzzle().0.aimed_like(state).is_some(),
                "the engine ignores only the goal's twists",
            ),
        ];
        if let Some((_, lack)) = lacks.into_iter().find(|&(applies, _)| applies) {
            return Some(lack.into());
        }
        let compiled = match self.compiled().and_then(|made| made.space().map(|_| made)) {
            Ok(compiled) => compiled,
            Err(refusal) => return Some(refusal.to_string()),
        };
        let has_rules = !compiled.packing.illegal().is_empty();
        let is_illegal =
            has_rules && compiled.word(state).is_ok_and(|w| !compiled.packing.is_legal(w));
        is_illegal.then(|| "the engine cannot start from an illegal state".into())
    }

    pub(super) fn on_compiled(
        &self,
        chip: &mut Chip,
        starts: &[Start],
        watch: &Watch,
        deliver: Deliver<Answer>,
    ) -> Result<(), Error> {
        let packing = &self.compiled()?.packing;
        let mut entries = starts.iter().map(|start| (start, self.solvable(start))).peekable();
        while entries.peek().is_some() {
            let run = entries.peeking_take_while(|(_, word)| word.is_ok());
            let (starts, words): (Vec<_>, Vec<_>) =
                run.filter_map(|(start, word)| Some((start, word.ok()?))).unzip();
            if !words.is_empty() {
                let (limits, mut waiting) = (self.prepare(chip, watch)?, starts.iter().zip(&words));
                engine::solve(chip, (packing, limits), &words, |ended, cycles| {
                    let (start, &word) =
                        waiting.next().expect("the engine gives one answer a state");
                    match self.conclude((start, word), &ended, limits) {
                        Ok(Some(answer)) => deliver(Ok(answer), ComputedBy::Chip { cycles }),
                        Err(none @ Error::NoSolution(_)) => deliver(Err(none), ComputedBy::Cpu),
                        Err(fault) => Err(fault),
                        Ok(None) => {
                            watch.notice(OUTGROWN);
                            deliver(self.answer(start, watch), ComputedBy::Cpu)
                        }
                    }
                })?;
            }
            if let Some((_, Err(refusal))) = entries.next() {
                deliver(Err(refusal), ComputedBy::Cpu)?;
            }
        }
        Ok(())
    }

    /// Solves the register, which holds `start`, unless the engine cannot.
    pub(super) fn on_compiled_register(
        &self,
        chip: &mut Chip,
        start: &Start,
        watch: &Watch,
    ) -> Result<Option<(Answer, ComputedBy)>, Error> {
        let (word, limits) = (self.solvable(start)?, self.prepare(chip, watch)?);
        let (ended, cycles) = engine::solve_register(chip, &self.compiled()?.packing, limits)?;
        let answer = self.conclude((start, word), &ended, limits)?;
        Ok(answer.map(|solution| (solution, ComputedBy::Chip { cycles })))
    }

    /// A search for a state out of reach would end only with its budget.
    pub(crate) fn solvable(&self, start: &Start) -> Result<Word, Error> {
        let state = start.state(self.puzzle());
        self.reach()?.check(&state, &Watch::default())?;
        self.compiled()?.word(&state)
    }

    /// What a random state costs the engine, to an order of magnitude, with no tables chosen.
    pub(super) fn rough_cycles(&self) -> u64 {
        self.reach()
            .map_or(0, |reach| (reach.count() / STATES_A_CYCLE).try_into().unwrap_or(u32::MAX))
            .into()
    }

    fn reach(&self) -> Result<&Reach, Error> {
        let reach = self
            .compilation
            .reach
            .get_or_init(|| Reach::new(&self.puzzle().0, (&Watch::default()).into()));
        Ok(reach.as_ref().map_err(Clone::clone)?)
    }

    /// Sees that the chip has its tables, and gives the limits that the options set it.
    fn prepare(&self, chip: &mut Chip, watch: &Watch) -> Result<Limits, Error> {
        // Only a UP5K's tables can be missing.
        chip.provide_tables(wire::ENGINE, || {
            Ok(self.compiled()?.engine_with(SPRAM_WORDS, watch)?.table_image().image())
        })?;
        let &Identity { clock_hz, .. } = chip.identity();
        let nodes = self.options().time_limit.map(|time| time.as_secs_f64() * f64::from(clock_hz));
        let longest = self.options().max_length.and_then(|most| most.try_into().ok());
        Ok(Limits {
            longest: longest.unwrap_or(Limits::NONE.longest),
            nodes: nodes.map_or(Limits::NONE.nodes, |nodes| nodes as u32),
        })
    }

    /// The answer, with the tips turned home and all of it replayed. `None` leaves it to the CPU.
    fn conclude(
        &self,
        (start, word): (&Start, Word),
        ended: &Outcome,
        limits: Limits,
    ) -> Result<Option<Answer>, Error> {
        let compiled = self.compiled()?;
        let (packing, most) = (&compiled.packing, self.options().max_length.unwrap_or(usize::MAX));
        let too_long = || Error::no_solution(none_so_short(most));
        let mut codes = match ended {
            Outcome::Solved(codes) => codes.clone(),
            Outcome::NoneSoShort if limits.longest < Limits::NONE.longest => return Err(too_long()),
            Outcome::OutOfNodes if limits.nodes < Limits::NONE.nodes => {
                return Err(Error::no_solution("no solution was found within the time limit"));
            }
            _ => return Ok(None),
        };
        let but_for_tips = codes.iter().fold(word, |word, &code| packing.turned(word, code));
        codes.extend(compiled.space()?.finish(but_for_tips));
        if codes.len() > most {
            return Err(too_long());
        }
        let moves = compiled.mechanism.spell(&codes.iter().map(|code| code - 1).collect_vec());
        let answer = Answer::new(moves, codes.len(), true);
        self.problem.replayed(start, answer, Error::WrongAnswer).map(Some)
    }
}

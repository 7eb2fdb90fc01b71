//! The question about any puzzle, as the engine that is compiled from it answers.

use std::sync::Arc;

use itertools::Itertools;
use permafrost_hdl::SPRAM_WORDS;
use permafrost_hdl::design::Design;
use permafrost_hdl::protocol::{Identity, compiled as wire};
use permafrost_puzzles::group::Reach;
use permafrost_puzzles::message::none_so_short;
use permafrost_puzzles::search::chip::{Limits, Outcome, Word};
use permafrost_puzzles::solve::Answer;

use super::{Options, Route, Search, two_phase::EVERY_FACE};
use crate::compiler::CompiledPuzzle;
use crate::engines::compiled as engine;
use crate::solver::{ComputedBy, Deliver};
use crate::{Chip, Error, Puzzle, Settings, State, Watch};

/// A search takes about a clock for every so many states of its puzzle.
const STATES_A_CYCLE: u32 = 4_000;

impl CompiledPuzzle {
    /// Lays out `puzzle`, with the moves and the goal of `options`.
    pub fn new(puzzle: &Puzzle, options: &Options) -> Result<CompiledPuzzle, Error> {
        CompiledPuzzle::of(options.cut(puzzle)?, options.title(puzzle)).map_err(Error::BadInput)
    }
}

impl Search {
    /// The puzzle as a chip holds it, or why none can.
    #[doc(hidden)]
    pub fn compiled(&self) -> Result<&Arc<CompiledPuzzle>, Error> {
        let made = self.compiled.get_or_init(|| {
            CompiledPuzzle::of(self.puzzle.clone(), self.options.title(&self.puzzle)).map(Arc::new)
        });
        made.as_ref().map_err(|cause| Error::BadInput(cause.clone()))
    }

    /// The testbenches' name for the engine, if that is made for this puzzle by hand.
    #[doc(hidden)]
    pub fn own_engine(&self) -> Option<&'static str> {
        match self.route() {
            Route::Pocket => Some("cube"),
            Route::TwoPhase(_) => Some("twophase"),
            Route::Compiled => None,
        }
    }

    /// The image whose engine answers this question, to build or to flash.
    pub fn design(&self, settings: &Settings) -> Result<Design, Error> {
        if self.rubik.as_ref().is_some_and(|rubik| !rubik.turns_every_face()) {
            return Err(Error::bad_input(format_args!(
                "{EVERY_FACE}; name all six, or at most four"
            )));
        }
        self.compiled()?;
        settings.design_for(self)
    }

    /// Why a compiled engine cannot answer for this state.
    pub(super) fn compiled_obstacle(&self, state: &State) -> Option<String> {
        let lacks = [
            (self.request.slack.is_some(), "the engine finds one solution"),
            (self.request.quarter_turns, "the engine counts every move as one"),
            (self.request.auf, "the engine has no free turns"),
            (self.options.to.is_some(), "the engine has its goal built in"),
            (
                self.puzzle.0.aimed_like(state).is_some(),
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
        states: &[State],
        watch: &Watch,
        deliver: Deliver<Answer>,
    ) -> Result<(), Error> {
        let compiled = self.compiled()?;
        let words = states.iter().map(|state| self.solvable(state)).collect_vec();
        let solvable = words.iter().flatten().copied().collect_vec();
        let mut entries = states.iter().zip(words);
        // Passes on the refusals that stand before the next solvable state.
        let mut next = |deliver: Deliver<Answer>| loop {
            match entries.next() {
                Some((_, Err(refusal))) => deliver(Err(refusal), ComputedBy::Cpu)?,
                entry => {
                    return Ok::<_, Error>(
                        entry.and_then(|(state, word)| Some((state, word.ok()?))),
                    );
                }
            }
        };
        if !solvable.is_empty() {
            let limits = self.prepare(chip, watch)?;
            engine::solve(chip, (&compiled.packing, limits), &solvable, |ended, cycles| {
                let Some((state, word)) = next(deliver)? else { return Ok(()) };
                match self.conclude(word, &ended, limits) {
                    Ok(Some(answer)) => deliver(Ok(answer), ComputedBy::Chip { cycles }),
                    Err(none @ Error::NoSolution(_)) => deliver(Err(none), ComputedBy::Cpu),
                    Err(fault) => Err(fault),
                    Ok(None) => {
                        watch.notice("a search outgrew the engine, so it runs on the CPU");
                        deliver(self.answer(state, watch), ComputedBy::Cpu)
                    }
                }
            })?;
        }
        next(deliver).map(drop)
    }

    /// Solves the register, which holds `state`, unless the engine cannot.
    pub(super) fn on_compiled_register(
        &self,
        chip: &mut Chip,
        state: &State,
        watch: &Watch,
    ) -> Result<Option<(Answer, ComputedBy)>, Error> {
        let (word, limits) = (self.solvable(state)?, self.prepare(chip, watch)?);
        let (ended, cycles) = engine::solve_register(chip, &self.compiled()?.packing, limits)?;
        let answer = self.conclude(word, &ended, limits)?;
        Ok(answer.map(|solution| (solution, ComputedBy::Chip { cycles })))
    }

    /// A search for a state out of reach would end only with its budget.
    pub(crate) fn solvable(&self, state: &State) -> Result<Word, Error> {
        self.reach()?.check(state)?;
        self.compiled()?.word(state)
    }

    /// What a random state costs the engine, to an order of magnitude, with no tables chosen.
    pub(super) fn rough_cycles(&self) -> u64 {
        self.reach()
            .map_or(0, |reach| (reach.count() / STATES_A_CYCLE).try_into().unwrap_or(u32::MAX))
            .into()
    }

    fn reach(&self) -> Result<&Reach, Error> {
        let reach = self.reach.get_or_init(|| Reach::new(&self.puzzle.0));
        Ok(reach.as_ref().map_err(Clone::clone)?)
    }

    /// Sees that the chip has its tables, and gives the limits that the options set it.
    fn prepare(&self, chip: &mut Chip, watch: &Watch) -> Result<Limits, Error> {
        // Only a UP5K's tables can be missing.
        chip.provide_tables(wire::ENGINE, || {
            Ok(self.compiled()?.engine_with(SPRAM_WORDS, watch)?.table_image().image())
        })?;
        let &Identity { clock_hz, .. } = chip.identity();
        let nodes = self.request.time_limit.map(|time| time.as_secs_f64() * f64::from(clock_hz));
        let longest = self.request.max_length.and_then(|most| most.try_into().ok());
        Ok(Limits {
            longest: longest.unwrap_or(Limits::NONE.longest),
            nodes: nodes.map_or(Limits::NONE.nodes, |nodes| nodes as u32),
        })
    }

    /// The answer, with the tips turned home and all of it replayed. `None` leaves it to the CPU.
    fn conclude(
        &self,
        start: Word,
        ended: &Outcome,
        limits: Limits,
    ) -> Result<Option<Answer>, Error> {
        let compiled = self.compiled()?;
        let (packing, most) = (&compiled.packing, self.request.max_length.unwrap_or(usize::MAX));
        let too_long = || Error::no_solution(none_so_short(most));
        let mut codes = match ended {
            Outcome::Solved(codes) => codes.clone(),
            Outcome::NoneSoShort if limits.longest < Limits::NONE.longest => return Err(too_long()),
            Outcome::OutOfNodes if limits.nodes < Limits::NONE.nodes => {
                return Err(Error::no_solution("no solution was found within the time limit"));
            }
            _ => return Ok(None),
        };
        let replay = |state, codes: &[usize]| {
            let step =
                |state, &code| Some(packing.turned(state, code)).filter(|&s| packing.is_legal(s));
            codes.iter().try_fold(state, step)
        };
        let but_for_tips = replay(start, &codes);
        let tips = compiled.space()?.finish(but_for_tips.unwrap_or(start));
        let end = but_for_tips.and_then(|state| replay(state, &tips));
        codes.extend(tips);
        let moves = compiled.mechanism.spell(&codes.iter().map(|code| code - 1).collect_vec());
        if !end.is_some_and(|end| packing.goals().contains(&end)) {
            return Err(Error::WrongAnswer(format!("`{moves}` for {start:?}")));
        }
        (codes.len() <= most)
            .then(|| Some(Answer::new(moves, codes.len(), true)))
            .ok_or_else(too_long)
    }
}

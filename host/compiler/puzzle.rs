//! One puzzle, laid out for a chip.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use permafrost_hdl::board::Board;
use permafrost_hdl::compiled::{Compiled, PuzzleMachine, table_words};
use permafrost_hdl::engine::EngineSpec;
use permafrost_hdl::listing::identifier;
use permafrost_hdl::protocol::compiled::puzzle_hash;
use permafrost_puzzles::message::quote;
use permafrost_puzzles::model::Mechanism;
use permafrost_puzzles::search::chip::{Packing, SearchSpace, Word};

use super::plans::plan;
use crate::engines::EngineId;
use crate::{Error, Message, Puzzle, State, Watch};

/// A cube of this size has more bits than a register, and a far larger one is slow even to lay out.
const TOO_LARGE_A_CUBE: usize = 6;

/// A puzzle with the moves and the goal that its gateware has. Tables are chosen when first needed.
pub struct CompiledPuzzle {
    pub(crate) puzzle: Puzzle,
    /// It tells a part of a puzzle from the whole.
    pub(crate) name: String,
    pub(crate) mechanism: Mechanism,
    pub(crate) packing: Packing,
    /// A puzzle may be small enough for a register, and too large to search.
    space: Result<SearchSpace, Message>,
    hash: u64,
    /// By the words in a table.
    engines: Mutex<BTreeMap<usize, Arc<Compiled>>>,
}

impl CompiledPuzzle {
    /// Lays out a puzzle that has been cut down already.
    pub(crate) fn of(puzzle: Puzzle, name: String) -> Result<CompiledPuzzle, Message> {
        let named = |cause: Message| cause.about(quote(&name));
        if puzzle.0.cube_size() >= Some(TOO_LARGE_A_CUBE) {
            let cause = format!("its state takes more than a register's {} bits", Word::BITS);
            return Err(named(cause.into()));
        }
        let mechanism = puzzle.0.mechanism();
        // A cube is solved however it is held.
        let holds = puzzle.0.recolourings(puzzle.0.goal());
        let goals = holds.iter().filter_map(|goal| mechanism.pieces(goal));
        let packing = Packing::new(&mechanism).map_err(named)?;
        let packing = goals.fold(packing, |packing, goal| packing.or_goal(&goal));
        let space = SearchSpace::new(packing.clone()).map_err(named);
        let (hash, engines) = (puzzle_hash(&packing), Mutex::default());
        Ok(CompiledPuzzle { puzzle, name, mechanism, packing, space, hash, engines })
    }

    /// Its register machine, as a block for your own design.
    ///
    /// ```
    /// use permafrost::{compiler::CompiledPuzzle, solve::Options};
    /// use rust_hdl::prelude::*;
    ///
    /// let skewb = CompiledPuzzle::new(&"skewb".parse()?, &Options::default())?;
    /// let mut machine = skewb.machine();
    /// machine.cmd_i.next = skewb.codes("R")?[0].into();
    /// for solved in [false, false, true] {
    ///     for level in [false, true] {
    ///         machine.clk_i.next = level.into();
    ///         simulate(&mut machine, 10);
    ///     }
    ///     assert_eq!(machine.done_o.val(), solved);
    /// }
    /// # Ok::<(), permafrost::Error>(())
    /// ```
    pub fn machine(&self) -> PuzzleMachine {
        PuzzleMachine::new(&self.packing)
    }

    /// That machine as one Verilog module. Its opening comment gives the codes and the layout.
    pub fn verilog(&self, module: &str) -> String {
        self.machine().listing(&self.name).module(module)
    }

    /// The values for `cmd_i` that make these moves, which must all be among the machine's.
    pub fn codes(&self, moves: &str) -> Result<Vec<usize>, Error> {
        let foreign = || Error::bad_input("the machine has no code for one of these moves");
        let indices = self.puzzle.0.move_indices(moves)?.ok_or_else(foreign)?;
        Ok(indices.into_iter().map(|index| index + 1).collect())
    }

    /// The value for `state_i` that shows this state.
    pub fn word(&self, state: &State) -> Result<Word, Error> {
        self.puzzle.0.owns(state)?;
        let fitting = |state: &State| self.mechanism.pieces(state);
        let pieces =
            fitting(state).or_else(|| self.puzzle.0.recolourings(state).iter().find_map(fitting));
        let astray = || Error::no_solution("a piece is where the moves cannot take it");
        pieces.map(|pieces| self.packing.pack(&pieces)).ok_or_else(astray)
    }

    /// The state that a value of `state_o` shows, unless the puzzle has no such pieces.
    pub fn state(&self, word: Word) -> Option<State> {
        self.packing.unpack(word).map(|pieces| self.mechanism.state(&pieces))
    }

    /// Its search, or why no engine can do that.
    pub(crate) fn space(&self) -> Result<&SearchSpace, Error> {
        self.space.as_ref().map_err(|cause| Error::BadInput(cause.clone()))
    }

    /// A name for its machine's module, made from the puzzle's.
    pub fn module_name(&self) -> String {
        identifier(&format!("puzzle_{}", self.puzzle.name()))
    }

    /// The nodes and the clock cycles that a random state takes its engine on `board`, and whether
    /// those are only lower bounds, because no trial search ended.
    pub fn expected_search(&self, board: &Board, watch: &Watch) -> Result<(u64, u64, bool), Error> {
        let expected = self.engine(board, watch)?.plan().expected;
        Ok((expected.nodes, expected.cycles, expected.is_floor))
    }

    /// Its engine, with the tables for this board's chip.
    fn engine(&self, board: &Board, watch: &Watch) -> Result<Arc<Compiled>, Error> {
        self.engine_with(table_words(board.fpga).map_err(Error::bad_input)?, watch)
    }

    pub(crate) fn engine_with(&self, words: usize, watch: &Watch) -> Result<Arc<Compiled>, Error> {
        let mut engines = self.engines.lock().expect("choosing tables does not panic");
        if let Some(engine) = engines.get(&words) {
            return Ok(engine.clone());
        }
        let space = self.space()?;
        let plan = plan(space, (self.hash, words), watch)?;
        let engine = Arc::new(Compiled::new(&self.name, space.clone(), plan));
        engines.insert(words, engine.clone());
        Ok(engine)
    }

    pub(crate) fn id(&self) -> EngineId {
        EngineId::Puzzle(self.hash)
    }

    /// Its engine for `board`, with a notice if that will be slow.
    pub(crate) fn spec(&self, board: &Board, watch: &Watch) -> Result<Arc<dyn EngineSpec>, Error> {
        let engine = self.engine(board, watch)?;
        let (expected, fits) = (engine.plan().expected, engine.needs(board));
        if let Ok(needs) = fits
            && let clock_hz = u64::from(needs.clock_hz.unwrap_or(board.clock_hz()))
            && expected.cycles > clock_hz
        {
            let (name, seconds) = (quote(&self.name), expected.cycles as f64 / clock_hz as f64);
            let time = match expected.is_floor {
                true => format!("at least {seconds:.1} s, and perhaps years"),
                false => format!("about {seconds:.1} s"),
            };
            watch.notice(format!(
                "a random state of {name} takes the chip {time}; short scrambles are quick, and the \
                 CPU is quicker"
            ));
        }
        Ok(engine)
    }
}

//! A puzzle, whatever its kind, and its states.

use std::rc::Rc;

use itertools::Itertools;
use rand::{Rng, seq::IndexedRandom};

use super::algebra::{Action, Alphabet, Colour, Generator, Turn};
use super::error::{Result, at_most, malformed};
use super::kinds::{self, Kind};
use crate::notation::{self, MAX_MOVES};

/// Pieces, and the moves that permute them.
pub struct Puzzle {
    pub(super) name: String,
    pub(super) slots: Vec<Slot>,
    pub(super) action: Action,
    pub(super) alphabet: Alphabet,
    pub(super) start: State,
    pub(super) kind: Box<dyn Kind>,
}

/// What to call a slot, and the set that it belongs to.
pub(super) struct Slot {
    pub set: Rc<str>,
    pub name: String,
}

/// A puzzle as it stands, and as it must look when solved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub(super) colours: Vec<Colour>,
    pub(super) goal: Vec<Colour>,
}

/// One entry of a state file.
pub struct NamedState {
    /// The name that the file gives it.
    pub name: Option<String>,
    /// The line on which it starts.
    pub line: usize,
    /// The state, or what is wrong with it.
    pub state: Result<State>,
}

impl State {
    /// Whether nothing is left to do.
    pub fn is_solved(&self) -> bool {
        self.colours == self.goal
    }
}

impl Puzzle {
    /// A cube such as `4x4x4`, or a Twiddle such as `4x4n3`, perhaps with a state after a colon.
    /// `None` if `name` looks like neither.
    pub fn named(name: &str) -> Option<Result<Puzzle>> {
        kinds::cube::named(name).or_else(|| kinds::twiddle::named(name))
    }

    /// Reads a `.tws` or KPuzzle definition.
    pub fn defined_by(text: &str) -> Result<Puzzle> {
        kinds::definition::read(text)
    }

    pub(super) fn new(
        name: String,
        slots: Vec<Slot>,
        action: Action,
        generators: Vec<Generator>,
        start: State,
        kind: impl Kind + 'static,
    ) -> Puzzle {
        let alphabet = Alphabet::new(generators, &action);
        Puzzle { name, slots, action, alphabet, start, kind: Box::new(kind) }
    }

    /// The puzzle's name, without any state.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The state that a Twiddle ID carries. Other puzzles start solved.
    pub fn start(&self) -> &State {
        &self.start
    }

    /// `state` after a sequence of moves.
    pub fn after(&self, state: &State, moves: &str) -> Result<State> {
        let mut state = state.clone();
        self.action.apply(&self.parse(moves)?, &mut state.colours);
        Ok(self.kind.regrip(state))
    }

    /// A cube with the given stickers: faces in URFDLB order, row by row, in any six letters.
    pub fn with_stickers(&self, stickers: &str) -> Result<State> {
        self.kind.read_stickers(stickers)
    }

    /// The state that one line gives: a cube's stickers if it looks like those, or a scramble.
    pub fn read_line(&self, line: &str) -> Result<State> {
        match self.kind.looks_like_stickers(line) {
            true => self.with_stickers(line),
            false => self.after(&self.start, line),
        }
    }

    /// The states in a state file: `.tws` scrambles, a KPuzzle pattern or a cube's stickers.
    pub fn read_states(&self, text: &str) -> Result<Vec<NamedState>> {
        let states = self.kind.read_states(self, text)?;
        if states.is_empty() {
            return Err(malformed("the state file holds no state"));
        }
        Ok(states)
    }

    /// Random moves, enough of them to mix a cube or a Twiddle well.
    pub fn scramble(&self, rng: &mut impl Rng) -> String {
        let moves = self.alphabet.moves();
        let count = 50 * self.alphabet.generators.len() + 20 * self.slots.len().min(100);
        // A count of one parity would never reach half of some puzzles' states.
        let count = count + usize::from(rng.random::<bool>());
        let turns = (0..count).filter_map(|_| moves.choose(rng).copied());
        self.alphabet.spell(&self.alphabet.word(turns))
    }

    /// A sequence, as turns of the generators.
    pub(super) fn parse(&self, text: &str) -> Result<Vec<Turn>> {
        let steps = notation::parse(&self.kind, text)?;
        let layers = steps.iter().map(|step| step.base.len()).sum();
        at_most(MAX_MOVES, layers, "layers turned")?;
        let turns = steps.iter().flat_map(|step| {
            step.base.iter().map(|turn| Turn::new(turn.generator, turn.amount * step.amount))
        });
        Ok(turns.collect_vec())
    }
}

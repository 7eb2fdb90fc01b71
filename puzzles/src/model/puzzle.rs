//! A puzzle, whatever its kind, and its states.

use std::sync::Arc;

use itertools::Itertools;
use rand::{Rng, seq::IndexedRandom};

use super::algebra::{Action, Alphabet, Generator, Turn};
use super::cube::geometry::Geometry;
use super::cube::text::{FaceOrder, looks_like_stickers_of};
use super::error::{Result, at_most, malformed};
use super::kind::{Entry, Given, Kind};
use super::state::State;
use crate::notation::{self, MAX_MOVES};

/// Pieces, and the moves that permute them.
#[derive(Clone)]
pub struct Puzzle {
    name: String,
    pub(crate) slots: Vec<Slot>,
    pub(crate) action: Action,
    pub(crate) alphabet: Alphabet,
    pub(crate) start: State,
    kind: Arc<dyn Kind>,
}

/// What to call a slot, and the set that it belongs to.
#[derive(Clone)]
pub(crate) struct Slot {
    pub set: String,
    pub name: String,
}

/// One entry of a state file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NamedState {
    /// The name that the file gives it.
    pub name: Option<String>,
    /// The line on which it starts.
    pub line: usize,
    /// The state, or what is wrong with it.
    pub state: Result<State>,
}

impl Puzzle {
    pub(crate) fn new(
        name: String,
        slots: Vec<Slot>,
        action: Action,
        generators: Vec<Generator>,
        start: State,
        kind: impl Kind + 'static,
    ) -> Puzzle {
        let alphabet = Alphabet::new(generators, &action);
        Puzzle { name, slots, action, alphabet, start, kind: Arc::new(kind) }
    }

    /// The puzzle's name, without any state.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The state that a Twiddle ID carries. Other puzzles start solved.
    pub fn start(&self) -> &State {
        &self.start
    }

    /// `state` after a sequence of moves. A cube's colours are renamed for the way it is then held.
    pub fn after(&self, state: &State, moves: &str) -> Result<State> {
        self.owns(state)?;
        let mut state = state.clone();
        self.action.apply(&self.parse(moves)?, &mut state.colours);
        self.cube().inspect(|cube| cube.regrip(&mut state.colours));
        Ok(state)
    }

    /// Refuses a state that this puzzle's moves cannot even be tried on.
    pub fn owns(&self, state: &State) -> Result<()> {
        let fits = match self.cube() {
            Some(_) => state.goal == self.start.goal,
            None => state.goal.len() == self.start.goal.len(),
        };
        fits.then_some(()).ok_or_else(|| malformed("the state is one of another puzzle"))
    }

    /// N, if the puzzle is an NxNxN cube.
    pub fn cube_size(&self) -> Option<usize> {
        self.cube().map(|cube| cube.size)
    }

    pub(crate) fn cube(&self) -> Option<&Geometry> {
        self.kind.cube()
    }

    /// A cube as a net, or as stickers face by face and row by row, in any six letters.
    pub fn with_stickers(&self, stickers: &str, order: FaceOrder) -> Result<State> {
        let reason = "only an NxNxN cube can be given as stickers; use a scramble or a state file";
        self.cube().ok_or_else(|| malformed(reason))?.read(stickers, order)
    }

    /// The state that one record gives: a cube's stickers if it looks like those, or a scramble.
    pub fn read_line(&self, line: &str) -> Result<State> {
        match self.cube_size().is_some_and(|size| looks_like_stickers_of(line, size)) {
            true => self.with_stickers(line, FaceOrder::default()),
            false => self.after(&self.start, line),
        }
    }

    /// The states in a state file: `.tws` scrambles, a KPuzzle pattern or a cube's stickers.
    pub fn read_states(&self, text: &str) -> Result<Vec<NamedState>> {
        let named = |(name, line, given): Entry| {
            let state = given.and_then(|given| match given {
                Given::State(state) => Ok(state),
                Given::Moves(moves) => self.after(&self.start, &moves),
            });
            NamedState { name, line, state }
        };
        match self.kind.read_states(text)? {
            entries if entries.is_empty() => Err(malformed("the state file holds no state")),
            entries => Ok(entries.into_iter().map(named).collect()),
        }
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
    pub(crate) fn parse(&self, text: &str) -> Result<Vec<Turn>> {
        let steps = notation::parse(&self.kind, text)?;
        let layers = steps.iter().map(|step| step.base.len()).sum();
        at_most(MAX_MOVES, layers, "layers turned")?;
        let turns = steps.iter().flat_map(|step| {
            step.base.iter().map(|turn| Turn::new(turn.generator, turn.amount * step.amount))
        });
        Ok(turns.collect_vec())
    }
}

//! A puzzle, whatever its kind, and its states.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rand::{Rng, seq::IndexedRandom};

use super::algebra::{Action, Alphabet, Colour, Generator, Perm, Turn};
use super::cube::geometry::Geometry;
use super::cube::text::{FaceOrder, looks_like_stickers_of};
use super::error::{ErrorKind, Result, malformed};
use super::kind::{Entry, Given, Kind};
use super::script::Script;
use super::state::{MoveSet, State};
use crate::message::Message;

/// In bytes. Beyond it a state forgets its scramble, or making moves one by one would be quadratic.
const LONGEST_EXTENDED_SCRAMBLE: usize = 4096;

/// Pieces, the moves that answers may use on them, and a goal.
#[derive(Clone)]
pub struct Puzzle {
    name: String,
    pub(crate) slots: Arc<[Slot]>,
    pub(crate) action: Action,
    pub(crate) alphabet: Alphabet,
    /// Every move that a scramble may hold. Answers may be restricted to fewer.
    pub(super) script: Arc<Script>,
    /// Each generator of the answers, as turns of the script's.
    pub(super) words: Vec<Vec<Turn>>,
    /// For each generator of the script, whether answers have it too.
    allowed: Vec<bool>,
    move_set: MoveSet,
    pub(super) is_restricted: bool,
    pub(crate) start: State,
    pub(super) goal: State,
    /// For each colour, the one that it counts as under the goal. `None` if all stay distinct.
    pub(super) mask: Option<Vec<Colour>>,
    /// Slots, each with the lowest colour of a piece that no move may leave there.
    pub(super) illegal: Vec<(usize, Colour)>,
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
    /// What a user should know of how it was read.
    pub notice: Option<Message>,
}

fn fresh_move_set() -> MoveSet {
    static SETS: AtomicUsize = AtomicUsize::new(0);
    SETS.fetch_add(1, Ordering::Relaxed)
}

fn single_turns(action: &Action) -> Vec<Vec<Turn>> {
    (0..action.generators()).map(|generator| vec![Turn::new(generator, 1)]).collect()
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
        let alphabet = action.alphabet(generators);
        Puzzle {
            name,
            slots: slots.into(),
            script: Arc::new(Script::new(Arc::new(kind), action.clone(), alphabet.clone())),
            words: single_turns(&action),
            allowed: vec![true; action.generators()],
            move_set: fresh_move_set(),
            is_restricted: false,
            goal: State::new(start.goal.clone(), start.goal.clone()),
            mask: None,
            illegal: Vec::new(),
            action,
            alphabet,
            start,
        }
    }

    /// The same puzzle with other moves for its answers.
    pub(super) fn with_moves(
        &self,
        action: Action,
        generators: Vec<Generator>,
        words: Vec<Vec<Turn>>,
    ) -> Puzzle {
        let mut allowed = vec![false; self.script.action.generators()];
        for word in &words {
            if let [Turn { generator, amount: 1 | -1 }] = word[..] {
                allowed[generator] = true;
            }
        }
        let (alphabet, move_set) = (action.alphabet(generators), fresh_move_set());
        let puzzle = Puzzle {
            action,
            alphabet,
            words,
            allowed,
            move_set,
            is_restricted: true,
            ..self.clone()
        };
        puzzle.forbidding(self.illegal.clone())
    }

    /// The puzzle with these states forbidden. No two moves then commute, as one order may be illegal.
    pub(super) fn forbidding(mut self, illegal: Vec<(usize, Colour)>) -> Puzzle {
        for (a, row) in self.alphabet.commute.iter_mut().enumerate().filter(|_| !illegal.is_empty())
        {
            row.iter_mut().enumerate().for_each(|(b, commute)| *commute = a == b);
        }
        Puzzle { illegal, ..self }
    }

    /// The same group from the plainest generators: a cube's single layers, without its blocks.
    pub(crate) fn plainest(self) -> Puzzle {
        match self.turns_freely() {
            true => Puzzle {
                action: self.script.action.clone(),
                alphabet: self.script.alphabet.clone(),
                words: single_turns(&self.script.action),
                ..self
            },
            false => self,
        }
    }

    /// Whether it is a cube that its moves can turn every way up.
    pub(crate) fn turns_freely(&self) -> bool {
        self.cube().is_some() && !self.is_restricted
    }

    /// Whether its definition forbids some states.
    pub fn has_illegal_states(&self) -> bool {
        !self.illegal.is_empty()
    }

    /// The moves that answers may use, without their powers.
    pub fn generators(&self) -> &[Generator] {
        &self.alphabet.generators
    }

    /// The state that answers lead to.
    pub fn goal(&self) -> &State {
        &self.goal
    }

    /// One more than the highest colour.
    pub(super) fn colours(&self) -> usize {
        self.start.goal.iter().max().map_or(0, |&colour| usize::from(colour) + 1)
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
        let (mut colours, is_allowed) = self.script.play(moves, &state.colours, &self.allowed)?;
        let is_renamed = self.cube().is_some_and(|cube| cube.regrip(&mut colours));
        let is_made = is_allowed && !is_renamed && self.has_made(state);
        Ok(State {
            colours,
            goal: state.goal.clone(),
            reached_by: is_made.then_some(self.move_set),
            scramble: match &state.scramble {
                _ if *state == self.start => Some(moves.into()),
                Some(earlier) if earlier.len() <= LONGEST_EXTENDED_SCRAMBLE => {
                    Some(format!("{earlier}\n{moves}").into())
                }
                _ => None,
            },
        })
    }

    /// Whether `state` is known to have come from the start by moves that answers may use.
    pub(crate) fn has_made(&self, state: &State) -> bool {
        state.reached_by == Some(self.move_set) || *state == self.start
    }

    /// Refuses a state that this puzzle's moves cannot even be tried on.
    pub fn owns(&self, state: &State) -> Result<()> {
        let fits = match self.cube() {
            Some(_) => state.goal == self.start.goal,
            None => {
                let within = |(theirs, ours): (&Colour, &Colour)| theirs <= ours;
                state.goal.len() == self.start.goal.len()
                    && state.goal.iter().zip(&self.start.goal).all(within)
            }
        };
        fits.then_some(()).ok_or_else(|| malformed("the state is one of another puzzle"))
    }

    /// N, if the puzzle is an NxNxN cube.
    pub fn cube_size(&self) -> Option<usize> {
        self.cube().map(|cube| cube.size)
    }

    pub(crate) fn cube(&self) -> Option<&Geometry> {
        self.script.kind.cube()
    }

    /// A cube as a net, or as stickers face by face and row by row, in any six letters.
    pub fn with_stickers(&self, stickers: &str, order: FaceOrder) -> Result<State> {
        let reason = "only an NxNxN cube can be given as stickers; use a scramble or a state file";
        self.cube().ok_or_else(|| malformed(reason))?.read(stickers, order)
    }

    /// The state that one record gives: a cube's stickers if it looks like those, or a scramble.
    pub fn read_line(&self, line: &str) -> Result<State> {
        self.read_line_in(line, FaceOrder::default())
    }

    /// As [`Puzzle::read_line`], with the faces of stickers in this order.
    pub fn read_line_in(&self, line: &str, order: FaceOrder) -> Result<State> {
        if let Some(stickers) = self.cube().and_then(|cube| cube.stickers_of_pieces(line)) {
            return self.with_stickers(&stickers?, FaceOrder::default());
        }
        match self.cube() {
            Some(cube) if looks_like_stickers_of(line, cube.size) => cube.read(line, order),
            Some(cube) => {
                self.after(&self.start, line).or_else(|error| match cube.read(line, order) {
                    Err(other)
                        if matches!(
                            other.kind(),
                            ErrorKind::Notation | ErrorKind::StickerCount
                        ) =>
                    {
                        Err(error)
                    }
                    stickers => stickers,
                })
            }
            None => self.after(&self.start, line),
        }
    }

    /// The states in a state file: `.tws` scrambles, a KPuzzle pattern or a cube's stickers.
    pub fn read_states(&self, text: &str, order: FaceOrder) -> Result<Vec<NamedState>> {
        let named = |Entry { name, line, given, notice }| {
            let state = given.and_then(|given| match given {
                Given::State(state) => Ok(state),
                Given::Moves(moves) => self.after(&self.start, &moves),
            });
            NamedState { name, line, state, notice }
        };
        let entries = match self.cube() {
            Some(_) if text.lines().any(|line| line.trim().starts_with("Scramble")) => {
                return Err(malformed(
                    "a `Scramble` block needs the puzzle's `.tws` file; for a built-in cube, give \
                     its stickers or a list of scrambles",
                ));
            }
            Some(cube) => Entry::only(cube.read(text, order)),
            None => self.script.kind.read_states(text)?,
        };
        match entries.is_empty() {
            true => Err(malformed("the state file holds no state")),
            false => Ok(entries.into_iter().map(named).collect()),
        }
    }

    /// Random moves, enough of them to mix a cube or a Twiddle well. None leads to an illegal state.
    pub fn scramble(&self, rng: &mut impl Rng) -> String {
        let moves = self.alphabet.moves();
        let count = 50 * self.alphabet.generators.len() + 20 * self.slots.len().min(100);
        // A count of one parity would never reach half of some puzzles' states.
        let count = count + usize::from(rng.random::<bool>());
        let mut colours = self.start.colours.clone();
        let turns = (0..count).filter_map(|_| moves.choose(rng).copied());
        let legal =
            turns.filter(|&turn| self.illegal.is_empty() || self.try_turn(turn, &mut colours));
        // Merged steps would be spelt the short way round, which may be illegal.
        let may_merge =
            self.illegal.is_empty() || !self.generators().iter().any(Generator::is_stepwise);
        self.alphabet.spell(&if may_merge { self.alphabet.word(legal) } else { legal.collect() })
    }

    /// Makes the turn, unless it is illegal.
    pub(crate) fn try_turn(&self, turn: Turn, colours: &mut [Colour]) -> bool {
        self.action.turn(turn, colours);
        let holds =
            |&(slot, piece): &_| colours[self.action.layout.points_of(slot)].contains(&piece);
        let is_legal = !self.illegal.iter().any(holds);
        if !is_legal {
            self.action.turn(turn.inverse(), colours);
        }
        is_legal
    }

    /// A sequence, as turns of the generators that scrambles may use: a cube's single layers.
    pub(crate) fn layers_turned(&self, text: &str) -> Result<Vec<Turn>> {
        self.script.parse(text)
    }

    /// What a sequence does to the points.
    pub(crate) fn perm(&self, text: &str) -> Result<Perm> {
        Ok(self.script.action.perm(&self.script.parse(text)?))
    }
}

//! Checking answers on the plain model, which shares no table with any search or chip.

use foldhash::HashSet;

use super::algebra::Colour;
use super::error::Result;
use super::pattern::Drawing;
use super::puzzle::Puzzle;
use super::state::State;

/// A puzzle, and the names of the moves that its answers may use.
pub struct Replayer {
    puzzle: Puzzle,
    names: HashSet<String>,
}

impl Replayer {
    /// For a puzzle that has just the moves and the goal that answers should.
    pub fn new(puzzle: &Puzzle) -> Replayer {
        let names = puzzle.alphabet.moves().into_iter().map(|turn| puzzle.alphabet.spell(&[turn]));
        Replayer { puzzle: puzzle.clone(), names: names.collect() }
    }

    /// Makes `moves`. If all are allowed and legal, and they reach the goal or else one of some
    /// `drawings`, this gives the rotation that must follow.
    pub fn replay(
        &self,
        state: &State,
        moves: &str,
        drawings: Option<&[Drawing]>,
    ) -> Option<&'static str> {
        let puzzle = &self.puzzle;
        let mut names = moves.split_whitespace();
        if !names.clone().all(|name| self.is_allowed(name)) {
            return None;
        }
        let colours = match puzzle.has_illegal_states() {
            false => puzzle.played(moves, &state.colours).ok()?,
            true => names.try_fold(state.colours.clone(), |colours, name| {
                puzzle.played(name, &colours).ok().filter(|colours| self.is_legal(colours))
            })?,
        };
        if let Some(drawings) = drawings {
            let faces = puzzle.faces_of(&colours);
            return drawings.iter().find(|it| it.differences(&faces) == 0).map(|it| it.rotation);
        }
        let end = State::new(colours, state.goal.clone());
        (puzzle.seen(&end).is_solved() || puzzle.is_solved(&end)).then_some("")
    }

    /// A definition may give a move a second name.
    fn is_allowed(&self, name: &str) -> bool {
        self.names.contains(name) || matches!(self.puzzle.move_indices(name), Ok(Some(_)))
    }

    fn is_legal(&self, colours: &[Colour]) -> bool {
        let layout = &self.puzzle.action.layout;
        let holds = |&(slot, piece): &_| colours[layout.points_of(slot)].contains(&piece);
        !self.puzzle.illegal.iter().any(holds)
    }
}

impl Puzzle {
    /// `colours` after any moves, with no colour renamed.
    pub(super) fn played(&self, moves: &str, colours: &[Colour]) -> Result<Vec<Colour>> {
        let allowed = vec![true; self.script.action.generators()];
        Ok(self.script.play(moves, colours, &allowed)?.0)
    }
}

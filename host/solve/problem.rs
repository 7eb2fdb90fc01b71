//! A puzzle together with the options, and the replay that holds every answer to them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use permafrost_puzzles::model::cube::hold::Scheme;
use permafrost_puzzles::model::{self, Drawing, Replayer, StickerPattern};

use super::{Answer, Options, Start};
use crate::{Error, Puzzle};

/// The colour schemes for which something is remembered: enough for a cube in every hold.
pub const SCHEMES_KEPT: usize = 24;

/// The whole question, which every strategy and engine is given.
pub struct Problem {
    /// With just the moves and the goal of the options.
    pub puzzle: Puzzle,
    pub options: Options,
    drawings: Mutex<HashMap<Scheme, Arc<[Drawing]>>>,
    replayer: OnceLock<Replayer>,
}

impl Problem {
    pub fn new(puzzle: &Puzzle, options: Options) -> Result<Problem, Error> {
        options.check(puzzle)?;
        let puzzle = match options.goal {
            // No single state describes these, so the 2x2x2's table keeps them itself.
            Some(goal) if goal.is_in_any_colour() && puzzle.cube_size() == Some(2) => {
                options.with_moves(puzzle)?
            }
            _ => options.cut(puzzle)?,
        };
        Ok(Problem { puzzle, options, drawings: Mutex::default(), replayer: OnceLock::new() })
    }

    /// The pattern that a cube is to show.
    pub fn stickers(&self) -> Option<&StickerPattern> {
        match &self.options.to.as_ref()?.pattern {
            model::Pattern::Stickers(stickers) => Some(stickers),
            model::Pattern::State(_) => None,
        }
    }

    /// That pattern in the colours of `start`, in each hold that the moves could leave it in.
    /// There is at least one, and the hold as drawn comes first.
    pub fn drawings(&self, start: &Start) -> Result<Option<Arc<[Drawing]>>, Error> {
        let Some(pattern) = self.stickers() else { return Ok(None) };
        let scheme = start.scheme(&self.puzzle);
        let mut known = self.drawings.lock().unwrap_or_else(PoisonError::into_inner);
        if !known.contains_key(&scheme) {
            let drawings = self.puzzle.0.in_possible_holds(pattern.drawings(scheme)?);
            if drawings.is_empty() {
                return Err(impossible_pattern());
            } else if known.len() == SCHEMES_KEPT {
                known.clear();
            }
            known.insert(scheme, drawings.into());
        }
        Ok(known.get(&scheme).cloned())
    }

    /// Plays each solution on the plain model, and gives it any rotation that must follow.
    /// `wrong` makes the error for moves that do not answer the question.
    pub fn replayed(
        &self,
        start: &Start,
        mut answer: Answer,
        wrong: fn(String) -> Error,
    ) -> Result<Answer, Error> {
        let replayer = self.replayer.get_or_init(|| Replayer::new(&self.puzzle.0));
        let (state, drawings) = (start.state(&self.puzzle), self.drawings(start)?);
        let most = self.options.max_length.filter(|_| !answer.incomplete).unwrap_or(usize::MAX);
        for solution in std::iter::once(&mut answer.best).chain(&mut answer.others) {
            let rotation = match solution.gripped() {
                None => replayer.replay(&state, solution.moves(), drawings.as_deref()),
                Some((grip, held)) => {
                    let after = |moves: String| self.puzzle.0.after(&state, &moves);
                    let agrees = after(format!("{grip} {held}"))?
                        == after(format!("{} {grip}", solution.moves()))?;
                    replayer.replay(&after(grip.into())?, held, None).filter(|_| agrees)
                }
            };
            match rotation.filter(|_| solution.length() <= most) {
                Some("") => {}
                Some(rotation) => *solution = solution.clone().followed_by(rotation),
                None => return Err(wrong(format!("`{}`", solution.moves()))),
            }
        }
        Ok(answer)
    }
}

/// The error for a wrong answer of the CPU's.
pub fn failed_replay(moves: String) -> Error {
    Error::tool(format_args!("the answer {moves} failed its replay; please report this"))
}

pub fn impossible_pattern() -> Error {
    Error::no_solution("no state of this cube shows the pattern, however it is held")
}

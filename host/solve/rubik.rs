//! The whole 3x3x3, which goes to the two-phase search.

use itertools::Itertools;
use permafrost_puzzles::cube2::Face;
use permafrost_puzzles::cube3::{self, Aim, Cubie, FaceTurn, Failure};
use permafrost_puzzles::message::none_so_short;
use permafrost_puzzles::model::cube::text::WILDCARD;
use permafrost_puzzles::solve::Answer;
use permafrost_puzzles::watch::Stopped;
use rand::Rng;

use super::{Options, store::Store};
use crate::{Error, Puzzle, State, Watch};

/// A question that the two-phase search can answer, and its tables.
pub struct Rubik {
    pub(super) puzzle: Puzzle,
    pub(super) options: Options,
    target: Cubie,
    unused: Option<Face>,
    pub store: Store,
}

impl Rubik {
    /// `None` unless one answer is wanted that puts every piece in place, by five or six faces.
    pub fn new(puzzle: &Puzzle, options: &Options, memory: usize) -> Option<Rubik> {
        let is_partial =
            options.goal.is_some() || options.to.iter().any(|to| to.contains(WILDCARD));
        if is_partial || (options.auf && options.optimal) || options.slack.is_some() {
            return None;
        }
        let target = puzzle.0.cubies(puzzle.0.goal()).ok()?.into();
        let moves = puzzle.0.generators();
        let (used, unused): (Vec<_>, Vec<_>) = (Face::ALL.into_iter())
            .partition(|face| moves.iter().any(|generator| generator.name == face.to_string()));
        let unused = unused.into_iter().at_most_one().ok().filter(|_| used.len() == moves.len())?;
        let store = Store::new(options.metric, memory);
        Some(Rubik { puzzle: puzzle.clone(), options: options.clone(), target, unused, store })
    }

    /// Whether every face may turn, as on the chip.
    pub fn turns_every_face(&self) -> bool {
        self.unused.is_none()
    }

    /// The cube whose solutions take `state` to the target, or why it has none.
    pub fn cube(&self, state: &State) -> Result<Cubie, Error> {
        Ok(self.target.inverse().then(&self.puzzle.0.cubies(state)?.into()))
    }

    /// Solves a state. If `watch` is cancelled, the answer is the best so far, if there is one.
    pub fn solve(&self, state: &State, watch: &Watch) -> Result<Answer, Error> {
        let cube3::Answer { turns, length, optimal } = self.search(&self.cube(state)?, watch)?;
        let moves = turns.iter().join(" ");
        match self.cube(&self.puzzle.after(state, &moves)?)? == Cubie::SOLVED {
            true => Ok(Answer::new(moves, length, optimal)),
            false => Err(Error::tool(format!("the two-phase search gave {moves}, which is wrong"))),
        }
    }

    /// A short sequence that leads to a uniformly random state.
    pub fn scramble(&self, rng: &mut impl Rng, watch: &Watch) -> Result<String, Error> {
        let answer = self.search(&Cubie::random(rng), watch)?;
        Ok(FaceTurn::undoing(&answer.turns).iter().join(" "))
    }

    fn search(&self, cube: &Cubie, watch: &Watch) -> Result<cube3::Answer, Error> {
        let Options { max_length, optimal, time_limit, .. } = self.options;
        let most = max_length.unwrap_or(usize::MAX);
        let aim = match max_length {
            _ if optimal => Aim::Optimal(most),
            Some(_) => Aim::Within(most),
            None => Aim::Short,
        };
        let tables = self.store.tables(watch)?;
        let limited = time_limit.map_or_else(|| watch.clone(), |limit| watch.within(limit));
        let (why, best) = match cube3::solve(cube, self.unused, aim, &tables, &limited) {
            Ok(answer) => return Ok(answer),
            Err(Failure::Stopped(why, best)) => (why, best),
            Err(Failure::Flawed(flaw)) => return Err(Error::no_solution(flaw)),
            Err(Failure::NoneSoShort) => {
                return Err(Error::no_solution(none_so_short(most)));
            }
        };
        match best {
            Some(best) if why == Stopped::Cancelled || aim == Aim::Short => Ok(best),
            _ if watch.check().is_err() => Err(why.into()),
            _ => {
                let missed = match aim {
                    Aim::Short => "no solution was found".into(),
                    Aim::Within(_) => format!("no solution of at most {most} moves was found"),
                    Aim::Optimal(_) => "no solution was proved shortest".into(),
                };
                let known = best.map(|best| format!("; one of {} moves is known", best.length));
                let known = known.unwrap_or_default();
                Err(Error::no_solution(format!("{missed} within the time limit{known}")))
            }
        }
    }
}

//! The 2x2x2's usual question, which the cube engine answers.

use itertools::Itertools;
use permafrost_puzzles::cube2::{CubeParser, Held};
use permafrost_puzzles::model::Metric;
use permafrost_puzzles::solve::Answer;

use super::Options;
use crate::solver::{Compute, ComputedBy, Deliver};
use crate::{Chip, Error, Puzzle, State, Watch, cube};

pub fn has_engine(puzzle: &Puzzle, options: &Options) -> bool {
    let Options { moves, to, metric, auf, slack, max_length, .. } = options;
    puzzle.0.cube_size() == Some(2)
        && (moves, to, slack, max_length) == (&None, &None, &None, &None)
        && (*metric, *auf) == (Metric::HalfTurns, false)
}

pub fn on_chip(
    puzzle: &Puzzle,
    chip: &mut Chip,
    states: &[State],
    watch: &Watch,
    deliver: Deliver<Answer>,
) -> Result<(), Error> {
    let held = |state: &State| -> Result<Held, Error> {
        puzzle.0.owns(state)?;
        Ok(CubeParser::default().parse(&puzzle.0.stickers(state).unwrap_or_default())?)
    };
    let cubes = states.iter().map(held).collect_vec();
    let solvable = cubes.iter().flatten().copied().collect_vec();
    let mut cubes = cubes.into_iter();
    // Passes on the refusals that stand before the next solvable cube.
    let mut refuse = |deliver: Deliver<Answer>| {
        let mut refusals = std::iter::from_fn(|| cubes.next()?.err());
        refusals.try_for_each(|refusal| deliver(Err(refusal), ComputedBy::Cpu))
    };
    cube::Search::default().on_chip(chip, &solvable, watch, &mut |routes, by| {
        refuse(deliver)?;
        let best = routes?.best;
        deliver(Ok(Answer::new(best.moves().into(), best.turns().len(), true)), by)
    })?;
    refuse(deliver)
}

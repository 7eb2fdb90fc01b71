//! Solutions that have been replayed.

use std::fmt;

use permafrost_puzzles::cube2::search::{Cost, Rules};
use permafrost_puzzles::cube2::{Solution, Turn, spell_out};

use super::goal::Job;
use crate::error::Error;

/// What a [`Search`](super::Search) finds for one cube.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Routes {
    /// A cheapest solution.
    pub best: Route,
    /// The rest, cheapest first, if all were asked for.
    pub others: Vec<Route>,
}

impl From<Route> for Routes {
    fn from(best: Route) -> Routes {
        Routes { best, others: Vec::new() }
    }
}

/// Turns that take a cube to its goal. It displays as they are written.
#[derive(Clone, Debug)]
pub struct Route {
    turns: Turns,
    moves: String,
    cost: Cost,
    rotation: &'static str,
}

/// The usual solution needs no allocation.
#[derive(Clone, Debug)]
enum Turns {
    Short(Solution),
    Any(Vec<Turn>),
}

impl Route {
    /// The turns.
    pub fn turns(&self) -> &[Turn] {
        match &self.turns {
            Turns::Short(solution) => solution,
            Turns::Any(turns) => turns,
        }
    }

    /// The turns, parted by spaces.
    pub fn moves(&self) -> &str {
        &self.moves
    }

    /// Its price, or its length in the metric if no prices were set.
    pub fn cost(&self) -> f64 {
        self.cost.value()
    }

    /// The rotation that must follow for the cube to look like the pattern, usually none.
    pub fn rotation(&self) -> &str {
        self.rotation
    }

    pub(super) fn plain(job: &Job, solution: &Solution) -> Result<Route, Error> {
        Route::replayed(job, Turns::Short(*solution), Cost::of_moves(solution.len()))
    }

    /// Makes each turn in the cheapest way that the rules have.
    pub(super) fn spelled(job: &Job, turns: &[Turn], rules: &Rules) -> Result<Route, Error> {
        let (turns, cost) = rules.spell(turns);
        Route::replayed(job, Turns::Any(turns), cost)
    }

    fn replayed(job: &Job, turns: Turns, cost: Cost) -> Result<Route, Error> {
        let mut route = Route { turns, moves: String::new(), cost, rotation: "" };
        route.moves = spell_out(route.turns());
        route.rotation = job.replay(route.turns()).ok_or_else(|| {
            let facelets = job.cube.facelets();
            Error::tool(format_args!(
                "the answer `{route}` failed its replay on {facelets}; please report this"
            ))
        })?;
        Ok(route)
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.moves)?;
        match (self.rotation, self.moves.is_empty()) {
            ("", _) => Ok(()),
            (rotation, true) => write!(f, "// hold it after {rotation}"),
            (rotation, false) => write!(f, " // then {rotation}"),
        }
    }
}

//! Every solution within some slack of the cheapest, given any source of exact distances.

use super::{Cost, Rules};
use crate::cube::{Cube, Turn};

const MAX_SOLUTIONS: usize = 1_000_000;
/// Paths whose next steps are asked about together.
const PATHS_AT_ONCE: usize = 256;

/// A list of solutions that would be too long to be of use.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there are more than {MAX_SOLUTIONS} solutions, which is the limit; use less slack")]
pub struct TooManySolutions;

struct Path {
    spent: Cost,
    turns: Vec<Turn>,
    cube: Cube,
}

/// The solutions that cost at most `slack` more than the best, cheapest first; none if the target
/// is out of reach. None turns a face twice running, or goes on after it has arrived.
///
/// `costs` gives the least cost from each of some states to the target. It is asked about many
/// states at a time, so that it can be a chip at the end of a wire.
pub fn all_solutions<E: From<TooManySolutions>>(
    cube: &Cube,
    rules: &Rules,
    slack: Cost,
    mut costs: impl FnMut(&[Cube]) -> Result<Vec<Option<Cost>>, E>,
) -> Result<Vec<Vec<Turn>>, E> {
    let budget = match costs(&[*cube])?.pop().flatten() {
        None => return Ok(Vec::new()),
        Some(Cost(0)) => return Ok(vec![Vec::new()]),
        Some(best) => best + slack,
    };
    let mut arrived = Vec::new();
    let mut open = vec![Path { spent: Cost(0), turns: Vec::new(), cube: *cube }];
    while !open.is_empty() {
        let paths = open.split_off(open.len().saturating_sub(PATHS_AT_ONCE));
        let steps: Vec<_> = (paths.iter())
            .flat_map(|path| rules.turns().map(move |(turn, cost)| (path, turn, path.spent + cost)))
            .filter(|(path, turn, _)| path.turns.last().is_none_or(|t| t.face() != turn.face()))
            .filter(|&(_, _, spent)| spent <= budget)
            .collect();
        let cubes: Vec<Cube> =
            steps.iter().map(|(path, turn, _)| path.cube.turned(*turn)).collect();
        for (((path, turn, spent), left), cube) in steps.into_iter().zip(costs(&cubes)?).zip(cubes)
        {
            let Some(left) = left.filter(|&left| spent + left <= budget) else {
                continue;
            };
            let turns = [&path.turns[..], &[turn]].concat();
            match left {
                Cost(0) => arrived.push((spent, turns)),
                _ => open.push(Path { spent, turns, cube }),
            }
        }
        if arrived.len() > MAX_SOLUTIONS {
            return Err(TooManySolutions.into());
        }
    }
    arrived.sort_unstable();
    Ok(arrived.into_iter().map(|(_, turns)| turns).collect())
}

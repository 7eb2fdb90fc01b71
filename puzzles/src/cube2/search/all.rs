//! Every solution within some slack of the cheapest, given any source of exact distances.
//!
//! Paths that reach the same state are merged, so the solutions can be counted before any is listed.
//! Two passes over a sample of the paths estimate that count first, so a list that would be far too
//! long is refused after a few thousand distances.

use foldhash::fast::FixedState;
use indexmap::IndexMap;
use itertools::Itertools;

use super::{Cost, Rules};
use crate::cube2::{Cube, Face, Turn};

const MAX_SOLUTIONS: usize = 1_000_000;
/// The paths that each pass follows at a time, and how far past the limit its count must be.
const PASSES: [(usize, f64); 3] = [(32, 30.0), (1024, 2.0), (usize::MAX, 1.0)];
/// Paths whose next steps are asked about together.
const PATHS_AT_ONCE: usize = 1024;

/// A list of solutions that would be too long to be of use.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there are more than {MAX_SOLUTIONS} solutions, which is the limit; use less slack")]
pub struct TooManySolutions;

/// Where some paths of one length end: the cube, what they have cost and the face turned last.
type Place = (Cube, Cost, Option<Face>);

#[derive(Clone, Copy, Default)]
struct Paths {
    count: f64,
    last_link: Option<u32>,
}

/// One way into a place.
struct Link {
    turn: Turn,
    /// The last link into the place before.
    before: Option<u32>,
    /// Another link into the same place.
    sibling: Option<u32>,
}

struct PathGraph<'a> {
    rules: &'a Rules,
    budget: Cost,
    links: Vec<Link>,
    /// The paths that have arrived, with their cost.
    arrived: Vec<(Cost, Paths)>,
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
    let mut graph = PathGraph { rules, budget, links: Vec::new(), arrived: Vec::new() };
    for (width, margin) in PASSES {
        (graph.links, graph.arrived) = Default::default();
        let mut open = vec![((*cube, Cost(0), None), Paths { count: 1.0, last_link: None })];
        let mut is_whole = true;
        while !open.is_empty() {
            open = graph.extend(&open, &mut costs)?;
            if open.len() > width {
                (open, is_whole) = (sample(open, width), false);
            }
            let count: f64 = graph.arrived.iter().map(|(_, paths)| paths.count).sum();
            if count > MAX_SOLUTIONS as f64 * if is_whole { 1.0 } else { margin } {
                return Err(TooManySolutions.into());
            }
        }
        if is_whole {
            break;
        }
    }
    let mut solutions = Vec::new();
    for &(cost, paths) in &graph.arrived {
        graph.unwind(paths.last_link, &mut Vec::new(), &mut |turns| solutions.push((cost, turns)));
    }
    solutions.sort_unstable();
    Ok(solutions.into_iter().map(|(_, turns)| turns).collect())
}

/// An evenly spaced sample of at most `width` places, with counts scaled up to the whole.
fn sample(mut open: Vec<(Place, Paths)>, width: usize) -> Vec<(Place, Paths)> {
    let share = open.iter().map(|(_, paths)| paths.count).sum::<f64>() / width as f64;
    let mut owed = share / 2.0;
    open.retain_mut(|(_, paths)| {
        owed += paths.count;
        paths.count = (owed / share).floor() * share;
        owed -= paths.count;
        paths.count > 0.0
    });
    open
}

impl PathGraph<'_> {
    /// The places one turn on that can still arrive within the budget, and have not yet.
    fn extend<E>(
        &mut self,
        open: &[(Place, Paths)],
        costs: &mut impl FnMut(&[Cube]) -> Result<Vec<Option<Cost>>, E>,
    ) -> Result<Vec<(Place, Paths)>, E> {
        let mut price = [[None; 4]; 3];
        for (turn, cost) in self.rules.turns() {
            price[turn.face() as usize][turn.quarters()] = Some(cost);
        }
        let mut places: IndexMap<Place, (Paths, Cost), FixedState> = IndexMap::default();
        for open in open.chunks(PATHS_AT_ONCE) {
            let faces = open.iter().cartesian_product(&Face::ALL[..3]);
            let faces = faces.filter(|(((.., last), _), face)| *last != Some(**face)).collect_vec();
            // The three turns of a face lead to neighbouring states. If one of those is far over
            // the budget, the other two need not be looked up.
            let mut least = vec![[0; 4]; faces.len()];
            for quarters in 1..4 {
                let steps = faces.iter().enumerate().filter_map(|(index, &(place, &face))| {
                    let &((cube, spent, _), paths) = place;
                    let spent = spent + price[face as usize][quarters]?;
                    let turn = Turn::new(face, quarters)?;
                    let may_arrive = spent + Cost(least[index][quarters]) <= self.budget;
                    may_arrive.then(|| (cube.turned(turn), (index, turn, spent, paths)))
                });
                let (cubes, steps): (Vec<_>, Vec<_>) = steps.unzip();
                let answers = costs(&cubes)?.into_iter().zip(cubes).zip(steps);
                for ((left, cube), (index, turn, spent, from)) in answers {
                    let Some(left) = left else { continue };
                    for further in quarters + 1..4 {
                        let between = price[turn.face() as usize][further - quarters];
                        let bound = between.map_or(0, |between| left.0.saturating_sub(between.0));
                        least[index][further] = bound.max(least[index][further]);
                    }
                    if spent + left <= self.budget {
                        let place = places.entry((cube, spent, Some(turn.face())));
                        let (to, _) = place.or_insert((Paths::default(), left));
                        let sibling = to.last_link.replace(self.links.len() as u32);
                        self.links.push(Link { turn, before: from.last_link, sibling });
                        to.count += from.count;
                    }
                }
            }
        }
        let mut further = Vec::new();
        for (place @ (_, spent, _), (paths, left)) in places {
            match left {
                Cost(0) => self.arrived.push((spent, paths)),
                _ => further.push((place, paths)),
            }
        }
        Ok(further)
    }

    /// Shows every path that ends with this link or a sibling, and then `later` backwards.
    fn unwind(&self, last: Option<u32>, later: &mut Vec<Turn>, show: &mut impl FnMut(Vec<Turn>)) {
        if last.is_none() {
            show(later.iter().rev().copied().collect());
        }
        let link = |number: Option<u32>| Some(&self.links[number? as usize]);
        for Link { turn, before, .. } in std::iter::successors(link(last), |l| link(l.sibling)) {
            later.push(*turn);
            self.unwind(*before, later, show);
            later.pop();
        }
    }
}

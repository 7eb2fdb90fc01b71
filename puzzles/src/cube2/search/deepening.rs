//! IDA*, bounded by the distances of the permutation and of the twists. It is ready at once.

use std::sync::LazyLock;

use super::coordinates::{Point, TRANSITIONS, TURNS};
use crate::cube2::{Cube, DIAMETER, Face, Solution, Turn};
use crate::search::{Coordinate, Deepening, Distances};
use crate::watch::Watch;

static BOUNDS: LazyLock<[Distances<[&Coordinate; 1]>; 2]> = LazyLock::new(|| {
    let coordinates = [&TRANSITIONS.permutation, &TRANSITIONS.twist];
    coordinates.map(|coordinate| Distances::new([coordinate], vec![[0]]).filled())
});

/// Of the shortest solutions, the first in the order of [`Turn::ALL`].
pub fn shortest(cube: &Cube) -> Solution {
    (0..=DIAMETER)
        .find_map(|length| exactly(cube, &[Turn::ALL; DIAMETER][..length]))
        .expect("no state is further away than the diameter")
}

/// A solution with one move for each of `choices`, which give the order to try the turns in.
/// It never turns a face twice running.
pub fn exactly(cube: &Cube, choices: &[[Turn; TURNS]]) -> Option<Solution> {
    let (transitions, [permutation, twist]) = (&*TRANSITIONS, BOUNDS.each_ref().map(|b| b.bytes()));
    let children = |(from, last): (Point, Option<Face>), left: usize| {
        let turns = choices[choices.len() - 1 - left].iter();
        turns.filter(move |turn| Some(turn.face()) != last).filter_map(move |&turn| {
            let to = transitions.turned(from, turn);
            let bound = permutation[usize::from(to.permutation)].max(twist[usize::from(to.twist)]);
            (usize::from(bound) <= left).then(|| (turn.index(), (to, Some(turn.face()))))
        })
    };
    let mut solution = Solution::EMPTY;
    let mut arrive = |path: &[usize], (end, _): (Point, _)| {
        path.iter().for_each(|&step| solution.push(Turn::ALL[step]));
        end.index() == 0
    };
    let (root, watch) = ((Point::of(cube), None), Watch::default());
    let found = Deepening::new(&watch).exactly(root, choices.len(), &children, &mut arrive);
    (found == Ok(true)).then_some(solution)
}

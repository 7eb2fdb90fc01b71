//! Random definitions against breadth-first search, in every combination of metric, `Illegal` and
//! aliases.

use std::collections::{HashMap, HashSet};

use itertools::{Itertools, iproduct};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::plain::{Effect, Pieces, Plain};
use crate::model::{Metric, Puzzle};
use crate::search::chip::{Packing, SearchSpace};
use crate::solve::{GeneralSolver, Request};
use crate::watch::Watch;

const DEFINITIONS: usize = 20;
/// A list is compared whole if the model has no more shortest paths than this.
const MOST_PATHS: usize = 60;

struct Case {
    plain: Plain,
    puzzle: Puzzle,
    metric: Metric,
    states: Vec<(Pieces, usize, String)>,
    distances: HashMap<Pieces, usize>,
    /// For a failure's message.
    text: String,
}

fn cases(seed: u64) -> impl Iterator<Item = Case> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let metrics = [Metric::HalfTurns, Metric::QuarterTurns];
    let kinds = iproduct!(0..DEFINITIONS, metrics, [false, true], [false, true]);
    kinds.map(move |(_, metric, has_illegal, has_aliases)| {
        let plain = Plain::random(&mut rng, has_illegal, has_aliases);
        let (text, states) = (plain.text(&mut rng), plain.states(metric));
        let puzzle = Puzzle::defined_by(&text).expect(&text).for_answers();
        let distances = states.iter().map(|(pieces, n, _)| (pieces.clone(), *n)).collect();
        Case { plain, puzzle, metric, states, distances, text: format!("{metric:?}\n{text}") }
    })
}

impl Case {
    fn solver(&self, request: Request) -> GeneralSolver {
        GeneralSolver::new(self.puzzle.clone(), Request { metric: self.metric, ..request }).unwrap()
    }

    /// Some states, the furthest first.
    fn sample(&self) -> impl Iterator<Item = &(Pieces, usize, String)> {
        self.states.iter().rev().step_by(self.states.len() / 5 + 1)
    }

    /// A solution's steps, once the model agrees that they solve `start`.
    fn solution(&self, start: &Pieces, moves: &str) -> Vec<Effect> {
        let steps = self.plain.read(moves, self.metric);
        let end = self.plain.replay(start, &steps);
        assert_eq!(end.as_ref(), Some(&self.plain.solved), "{moves}\n{}", self.text);
        steps
    }

    fn shortest_paths(&self, start: &Pieces) -> Option<Vec<Vec<Effect>>> {
        let (steps, mut paths) = (self.plain.steps(self.metric), vec![(start.clone(), Vec::new())]);
        for left in (0..self.distances[start]).rev() {
            let longer = iproduct!(paths, &steps).filter_map(|((pieces, path), (_, effect))| {
                let next = self.plain.after(&pieces, effect);
                let path = || [&path[..], std::slice::from_ref(effect)].concat();
                (self.distances.get(&next) == Some(&left)).then(|| (next, path()))
            });
            paths = Some(longer.collect_vec()).filter(|paths| paths.len() <= MOST_PATHS)?;
        }
        Some(paths.into_iter().map(|(_, path)| path).collect())
    }

    /// Whether a list may leave out one of two paths: they differ in the order of two moves, or in
    /// the way round one move. Under `Illegal` both count.
    fn is_respelling(&self, a: &[Effect], b: &[Effect]) -> bool {
        let Some((first, last)) = a.iter().zip(b).positions(|(a, b)| a != b).minmax().into_option()
        else {
            return true;
        };
        let (a, b) = (&a[first..=last], &b[first..=last]);
        let is_swap = a.len() == 2 && a.iter().eq(b.iter().rev());
        self.plain.illegal.is_none()
            && (is_swap || self.plain.are_of_one_move(&a.iter().chain(b).collect_vec()))
    }
}

#[test]
fn answers_are_shortest_whatever_the_memory() {
    for case in cases(1) {
        let cramped = Request { memory: 8000 + 12 * case.states.len(), ..Request::default() };
        let (roomy, cramped) = (case.solver(Request::default()), case.solver(cramped));
        for (pieces, distance, scramble) in case.sample() {
            let state = case.puzzle.read_line(scramble).unwrap();
            let answer = roomy.solve(&state, &Watch::default()).expect(&case.text);
            let steps = case.solution(pieces, answer.best.moves()).len();
            let found = (steps, answer.best.length(), answer.optimal, answer.from_scramble);
            assert_eq!(found, (*distance, *distance, true, false), "{scramble}\n{}", case.text);
            assert_eq!(cramped.solve(&state, &Watch::default()), Ok(answer), "{}", case.text);
        }
    }
}

#[test]
fn lists_hold_every_shortest_solution_once() {
    let mut compared = 0;
    for case in cases(2) {
        let solver = case.solver(Request { slack: Some(1), ..Request::default() });
        for (pieces, distance, scramble) in case.sample() {
            let Some(mut missing) = case.shortest_paths(pieces) else { continue };
            let state = case.puzzle.read_line(scramble).unwrap();
            let answer = solver.solve(&state, &Watch::default()).expect(&case.text);
            let moves = answer.solutions().map(|solution| solution.moves()).collect_vec();
            let mut listed = moves.iter().map(|moves| case.solution(pieces, moves)).collect_vec();
            let lengths = answer.solutions().map(|solution| solution.length());
            assert!(lengths.eq(listed.iter().map(Vec::len)), "{moves:?}\n{}", case.text);
            // In half turns, two moves may have a power in common.
            let is_once = case.metric == Metric::HalfTurns || listed.iter().all_unique();
            assert!(is_once && moves.iter().all_unique(), "{moves:?}\n{}", case.text);

            listed.retain(|steps| steps.len() == *distance);
            while let Some(known) = listed.pop() {
                listed.extend(missing.extract_if(.., |path| case.is_respelling(&known, path)));
            }
            assert!(missing.is_empty(), "{scramble}: {moves:?} lacks {missing:?}\n{}", case.text);
            compared += 1;
        }
    }
    assert!(compared > 400, "{compared}");
}

#[test]
fn censuses_and_scrambles_cover_every_state() {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    for case in cases(3) {
        let solver = case.solver(Request::default());
        let counts = case.states.iter().map(|(_, distance, _)| distance).dedup_with_count();
        let counts = counts.map(|(count, _)| count).collect_vec();
        assert_eq!(solver.census(&Watch::default()), Ok(counts), "{}", case.text);

        let is_tiny = case.states.len() <= 20;
        let scrambled = |_| {
            let moves = solver.scramble(&mut rng, &Watch::default()).expect(&case.text);
            let steps = case.plain.read(&moves, case.metric);
            let end = case.plain.replay(&case.plain.solved, &steps).expect(&case.text);
            assert_eq!(steps.len(), case.distances[&end], "{moves}\n{}", case.text);
            end
        };
        let made: HashSet<_> = (0..if is_tiny { 300 } else { 5 }).map(scrambled).collect();
        assert!(!is_tiny || made.len() == case.states.len(), "{}", case.text);
    }
}

/// The sequences that the engine tries, with its tips turned home after them.
#[test]
fn a_chips_search_space_holds_a_shortest_way_to_every_state() {
    for case in cases(4).filter(|case| case.metric == Metric::HalfTurns && case.states.len() > 1) {
        let mechanism = case.puzzle.mechanism();
        let space = SearchSpace::new(Packing::new(&mechanism).unwrap()).unwrap();
        let packing = space.packing();
        for (pieces, distance, scramble) in case.sample() {
            let start = mechanism.pieces(&case.puzzle.read_line(scramble).unwrap()).unwrap();
            let (mut paths, mut seen) = (vec![(packing.pack(&start), vec![0])], HashSet::new());
            let mut next = 0;
            let (end, mut codes) = loop {
                let (state, codes) = paths.get(next).expect(&case.text).clone();
                if (state.low() ^ packing.goals()[0].low()) & space.mask() == 0 {
                    break (state, codes);
                }
                for &code in space.followers(codes[codes.len() - 1]) {
                    let after = packing.turned(state, code);
                    if packing.is_legal(after) && seen.insert((after.low(), code)) {
                        paths.push((after, [&codes[..], &[code]].concat()));
                    }
                }
                next += 1;
            };
            codes.extend(space.finish(end));
            let moves = mechanism.spell(&codes[1..].iter().map(|code| code - 1).collect_vec());
            assert_eq!(case.solution(pieces, &moves).len(), *distance, "{}", case.text);
        }
    }
}

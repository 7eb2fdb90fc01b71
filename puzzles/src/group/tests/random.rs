//! Puzzles made from random generators, checked against brute force.

use crate::watch::Watch;
use std::collections::{HashMap, VecDeque};

use itertools::Itertools;
use proptest::prelude::{ProptestConfig, any};
use proptest::proptest;
use proptest::test_runner::RngSeed;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{solve, study, why_unsolvable};
use crate::group::{Group, Method};
use crate::model::{Puzzle, State};

/// For each slot, a piece and its twist. In a move: the source slot, and the twist that is added.
type Slots = Vec<(usize, usize)>;

/// One set of pieces, as KPuzzle has it.
struct Model {
    orientations: usize,
    solved: Slots,
    /// For each piece's number, the modulus of its twist.
    moduli: Vec<usize>,
    moves: Vec<Slots>,
}

impl Model {
    fn random(rng: &mut impl Rng, pieces: usize, orientations: usize) -> Model {
        let kinds = if rng.random_bool(0.6) { pieces } else { rng.random_range(2..=pieces) };
        let divisors = (1..=orientations).filter(|&d| orientations.is_multiple_of(d)).collect_vec();
        let ignored = *[0.0, 0.0, 0.4].choose(rng).unwrap();
        let moduli = (0..kinds).map(|_| {
            if rng.random_bool(ignored) { *divisors.choose(rng).unwrap() } else { orientations }
        });
        let moduli = moduli.collect_vec();
        let solved = (0..pieces)
            .map(|slot| (slot % kinds, rng.random_range(0..moduli[slot % kinds])))
            .collect();
        let mut model = Model { orientations, solved, moduli, moves: Vec::new() };
        model.moves = (0..rng.random_range(1..=4)).map(|_| model.random_move(rng)).collect();
        model
    }

    /// Shuffles some slots. Half of these moves keep the total twist.
    fn random_move(&self, rng: &mut impl Rng) -> Slots {
        let mut moved = (0..self.solved.len()).collect_vec();
        moved.shuffle(rng);
        moved.truncate(rng.random_range(2..=moved.len()));
        let mut slots = (0..self.solved.len()).map(|slot| (slot, 0)).collect_vec();
        for &slot in &moved {
            let other = *moved.choose(rng).unwrap();
            let twist = rng.random_range(0..self.orientations);
            slots.swap(slot, other);
            slots[slot].1 = (slots[slot].1 + twist) % self.orientations;
            slots[other].1 = (slots[other].1 + self.orientations - twist) % self.orientations;
        }
        slots[moved[0]].1 =
            (slots[moved[0]].1 + usize::from(rng.random_bool(0.2))) % self.orientations;
        slots
    }

    fn turn(&self, state: &Slots, by: &Slots) -> Slots {
        let arrive = |&(source, twist): &(usize, usize)| {
            let (piece, had) = state[source];
            (piece, (had + twist) % self.moduli[piece])
        };
        by.iter().map(arrive).collect()
    }

    /// Any arrangement of the pieces, reachable or not.
    fn random_state(&self, rng: &mut impl Rng) -> Slots {
        let mut state = self.solved.clone();
        state.shuffle(rng);
        state.iter().map(|&(piece, _)| (piece, rng.random_range(0..self.moduli[piece]))).collect()
    }

    /// Each reachable state's distance, with any power of a move counting as one.
    fn distances(&self) -> HashMap<Slots, usize> {
        let mut distances = HashMap::from([(self.solved.clone(), 0)]);
        let mut queue = VecDeque::from([(self.solved.clone(), 0)]);
        while let Some((state, distance)) = queue.pop_front() {
            for by in &self.moves {
                let mut next = self.turn(&state, by);
                while next != state {
                    distances.entry(next.clone()).or_insert_with(|| {
                        queue.push_back((next.clone(), distance + 1));
                        distance + 1
                    });
                    next = self.turn(&next, by);
                }
            }
        }
        distances
    }

    /// Plays tokens such as `a`, `b2` and `c3'`.
    fn play(&self, mut state: Slots, moves: &str) -> Slots {
        for token in moves.split_whitespace() {
            let by = &self.moves[usize::from(token.as_bytes()[0] - b'a')];
            let mut undo = by.clone();
            for (slot, &(source, twist)) in by.iter().enumerate() {
                undo[source] = (slot, self.orientations - twist);
            }
            for _ in 0..token[1..].trim_end_matches('\'').parse().unwrap_or(1) {
                state = self.turn(&state, if token.ends_with('\'') { &undo } else { by });
            }
        }
        state
    }

    fn pattern(&self, state: &Slots) -> serde_json::Value {
        let (pieces, twists): (Vec<_>, Vec<_>) = state.iter().copied().unzip();
        let moduli = pieces.iter().map(|&piece| self.moduli[piece]).collect_vec();
        serde_json::json!({"P": {"pieces": pieces, "orientation": twists, "orientationMod": moduli}})
    }

    fn group(&self) -> Group {
        let define = |(name, by): (char, &Slots)| {
            let (sources, twists): (Vec<_>, Vec<_>) = by.iter().copied().unzip();
            (
                name.to_string(),
                serde_json::json!({"P": {"permutation": sources, "orientationDelta": twists}}),
            )
        };
        let definition = serde_json::json!({
            "orbits": [{"orbitName": "P", "numPieces": self.solved.len(), "numOrientations": self.orientations}],
            "defaultPattern": self.pattern(&self.solved),
            "moves": ('a'..).zip(&self.moves).map(define).collect::<serde_json::Map<_, _>>(),
        });
        study(Puzzle::defined_by(&definition.to_string()).unwrap())
    }

    fn read(&self, group: &Group, state: &Slots) -> State {
        let states =
            group.puzzle().read_states(&self.pattern(state).to_string(), Default::default());
        states.unwrap().remove(0).state.unwrap()
    }
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        max_shrink_iters: 0,
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn small_puzzles_agree_with_brute_force(seed in any::<u64>()) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let sizes = [(3, 6), (4, 3), (4, 4), (5, 1), (5, 2), (6, 1), (7, 1)];
        let &(pieces, orientations) = sizes.choose(rng).unwrap();
        let model = Model::random(rng, pieces, orientations);
        let (group, distances) = (model.group(), model.distances());
        assert_eq!(group.states(&Watch::default()).unwrap(), distances.len().into());

        let reachable = distances.keys().sorted().collect_vec();
        for round in 0..12 {
            let slots = match round % 3 {
                0 => reachable.choose(rng).map(|&slots| slots.clone()).unwrap(),
                _ => model.random_state(rng),
            };
            let state = model.read(&group, &slots);
            let Some(&distance) = distances.get(&slots) else {
                why_unsolvable(&group, &state);
                continue;
            };
            for method in [Method::Auto, Method::Commutator, Method::Pure] {
                let solution = solve(&group, &state, method);
                assert_eq!(model.play(slots.clone(), &solution.moves), model.solved);
                assert!(method != Method::Auto || solution.length == distance);
            }
        }
    }
}

proptest! {
    #![proptest_config(config(6))]

    #[test]
    fn scrambles_of_larger_puzzles_are_solved(seed in any::<u64>()) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (pieces, orientations) = (rng.random_range(9..=18), rng.random_range(1..=3));
        let model = Model::random(rng, pieces, orientations);
        let group = model.group();
        let slots = model.play(model.solved.clone(), &group.puzzle().scramble(rng));
        let state = model.read(&group, &slots);
        let solution = solve(&group, &state, Method::Commutator);
        assert_eq!(model.play(slots, &solution.moves), model.solved);
    }
}

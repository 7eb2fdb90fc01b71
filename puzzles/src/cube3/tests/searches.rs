use std::sync::LazyLock;

use itertools::Itertools;
use rand::{SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use super::{SUPERFLIP, random_cubes, scrambled, turns};
use crate::cube2::Face;
use crate::cube3::{Aim, Answer, Cubie, FaceTurn, Failure, Flaw, Size, Tables, solve};
use crate::model::Metric;
use crate::watch::{Event, Stopped, Watch};

fn build(metric: Metric) -> (Tables, Vec<u8>) {
    Tables::build(metric, Size::Small, &Watch::default()).unwrap()
}

static HALF: LazyLock<(Tables, Vec<u8>)> = LazyLock::new(|| build(Metric::HalfTurns));
static QUARTER: LazyLock<(Tables, Vec<u8>)> = LazyLock::new(|| build(Metric::QuarterTurns));

/// An answer, replayed and counted.
fn solved(cube: &Cubie, unused: Option<Face>, aim: Aim, tables: &Tables) -> Answer {
    let answer = solve(cube, unused, aim, tables, &Watch::default()).unwrap();
    assert_eq!(cube.after(&answer.turns), Cubie::SOLVED);
    assert_eq!(
        answer.length,
        answer.turns.iter().map(|turn| turn.cost(tables.metric)).sum::<usize>()
    );
    assert!(answer.turns.iter().all(|turn| Some(turn.face()) != unused));
    assert!(answer.turns.iter().tuple_windows().all(|(a, b)| a.face() != b.face()));
    answer
}

fn mean(lengths: &[usize]) -> f64 {
    lengths.iter().sum::<usize>() as f64 / lengths.len() as f64
}

#[test]
fn random_cubes_take_at_most_20_turns() {
    let answers = random_cubes(30).map(|cube| solved(&cube, None, Aim::Short, &HALF.0));
    let (lengths, proved): (Vec<_>, Vec<_>) = answers.map(|a| (a.length, a.optimal)).unzip();
    assert!(lengths.iter().all(|&length| length <= 20) && mean(&lengths) < 20.0);
    assert!(!proved.contains(&true));
}

#[test]
fn symmetric_cubes_are_no_trouble() {
    assert!(solved(&SUPERFLIP, None, Aim::Short, &HALF.0).length <= 22);
    // Both are in phase 2 already, and the second is on every axis.
    for scramble in
        ["U R2 D' F2 U2 L2 D B2 U' R2 F2 D L2 U'", "R2 U2 F2 D2 L2 B2 U2 R2 F2 L2 U2 B2"]
    {
        assert!(solved(&scrambled(scramble), None, Aim::Short, &HALF.0).length <= 20);
    }
}

#[test]
fn any_five_faces_average_at_most_24_turns() {
    let cases = random_cubes(12).zip(Face::ALL.into_iter().cycle());
    let lengths = cases.map(|(cube, face)| solved(&cube, Some(face), Aim::Short, &HALF.0).length);
    assert!(mean(&lengths.collect_vec()) <= 24.0);
    assert!(solved(&scrambled("U"), Some(Face::U), Aim::Short, &HALF.0).length <= 23);
}

#[test]
fn random_cubes_take_at_most_28_quarter_turns() {
    assert!(random_cubes(6).all(|cube| solved(&cube, None, Aim::Short, &QUARTER.0).length <= 28));
}

/// Every state within three moves, counted by the length of its answer. OEIS A080601 and A080602.
#[test]
fn optimal_lengths_match_the_published_counts() {
    for (tables, published) in [(&HALF.0, [1, 18, 243, 3240]), (&QUARTER.0, [1, 12, 114, 1068])] {
        let moves = FaceTurn::ALL.into_iter().filter(|turn| turn.cost(tables.metric) == 1);
        let sequences =
            (0..=3).flat_map(|n| vec![moves.clone(); n].into_iter().multi_cartesian_product());
        let cubes = sequences.map(|turns| Cubie::SOLVED.after(&turns)).unique();
        let counts = cubes.counts_by(|cube| solved(&cube, None, Aim::Short, tables).length);
        assert_eq!([0, 1, 2, 3].map(|length| counts[&length]), published);
    }
}

#[test]
fn a_cube_within_eight_turns_gets_its_optimum() {
    let mut rng = ChaCha8Rng::seed_from_u64(8);
    for (tables, count) in [(&HALF.0, 300), (&QUARTER.0, 20)] {
        for _ in 0..count {
            let scramble = FaceTurn::merged(FaceTurn::ALL.choose_multiple(&mut rng, 8).copied());
            let answer = solved(&Cubie::SOLVED.after(&scramble), None, Aim::Short, tables);
            let most: usize = scramble.iter().map(|turn| turn.cost(tables.metric)).sum();
            assert!(answer.optimal && answer.length <= most, "{scramble:?}");
        }
    }
}

#[test]
fn a_limit_below_the_optimum_is_proved_out_of_reach() {
    let cube = scrambled("R U2 F' L D B2 R' F U L2 D' B");
    let best = solved(&cube, None, Aim::Optimal(20), &HALF.0);
    assert!(best.optimal && best.length <= 12);
    let within = |most| solve(&cube, None, Aim::Within(most), &HALF.0, &Watch::default());
    assert_eq!(within(best.length).map(|answer| answer.length), Ok(best.length));
    assert_eq!(within(best.length - 1), Err(Failure::NoneSoShort));
}

#[test]
fn an_impossible_cube_is_refused() {
    let cube = Cubie { twists: [1, 0, 0, 0, 0, 0, 0, 0], ..Cubie::SOLVED };
    let refusal = solve(&cube, None, Aim::Short, &HALF.0, &Watch::default());
    assert_eq!(refusal, Err(Failure::Flawed(Flaw::Twist)));
}

#[test]
fn a_cancelled_search_has_its_best_so_far() {
    let switch = std::sync::Arc::new(std::sync::OnceLock::<Watch>::new());
    let held = switch.clone();
    let watch = Watch::new(move |event| {
        if matches!(event, Event::Step { label, .. } if label.contains("best so far")) {
            held.get().unwrap().cancel();
        }
    });
    switch.set(watch.clone()).unwrap();
    let cube = random_cubes(1).next().unwrap();
    let Err(Failure::Stopped(Stopped::Cancelled, Some(best))) =
        solve(&cube, None, Aim::Optimal(20), &HALF.0, &watch)
    else {
        panic!("the search should have been cancelled with an answer")
    };
    assert!(cube.after(&best.turns) == Cubie::SOLVED && !best.optimal);
}

#[test]
fn answers_do_not_depend_on_the_tables_size() {
    let mut smaller = Tables::load(Metric::HalfTurns, Size::Small, &HALF.1).unwrap();
    smaller.filters.iter_mut().for_each(|filters| drop(filters.pop()));
    for cube in random_cubes(5) {
        let answer = |tables| solved(&cube, None, Aim::Within(21), tables);
        assert_eq!(answer(&smaller), answer(&HALF.0));
    }
}

#[test]
fn damaged_or_other_tables_are_not_loaded() {
    let loads = |metric, size, bytes: &[u8]| Tables::load(metric, size, bytes).is_some();
    let mut bytes = HALF.1.clone();
    assert!(!loads(Metric::QuarterTurns, Size::Small, &bytes));
    assert!(!loads(Metric::HalfTurns, Size::Large, &bytes));
    assert!(!loads(Metric::HalfTurns, Size::Small, &bytes[..bytes.len() / 2]));
    assert!(!loads(Metric::HalfTurns, Size::Small, &[]));
    bytes[1_000_000] ^= 4;
    assert!(!loads(Metric::HalfTurns, Size::Small, &bytes));
}

#[test]
fn turns_merge_across_the_opposite_face() {
    assert_eq!(FaceTurn::merged(turns("F R L R2 U U' L' B")), turns("F R' B"));
}

#[test]
#[ignore = "makes the large tables and those for long proofs"]
fn large_tables_agree_with_the_small() {
    let (large, _) = Tables::build(Metric::HalfTurns, Size::Large, &Watch::default()).unwrap();
    for cube in random_cubes(300) {
        assert_eq!(
            solved(&cube, None, Aim::Short, &large),
            solved(&cube, None, Aim::Short, &HALF.0)
        );
    }
    let cube = scrambled("R U2 F' L D B2 R' F U L2 D' B R2 U' F2 L");
    let answer = solved(&cube, None, Aim::Optimal(20), &large);
    assert!(answer.optimal && answer.length <= 16);
}

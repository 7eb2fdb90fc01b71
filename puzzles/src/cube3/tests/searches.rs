use std::time::Duration;

use itertools::{Itertools, iproduct};
use rand::{SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use super::{AXIAL, HALF, QUARTER, SUPERFLIP, check, random_cubes, scrambled, turns};
use crate::cube2::Face;
use crate::cube3::phase::Phase;
use crate::cube3::{BestSolutions, Cubie, FaceTurn, Failure, Flaw, Request, Size, Tables, solve};
use crate::model::Metric;
use crate::watch::{Stopped, Watch};

const T_PERM: &str = "R U R' U' R' F R2 U' R' U' R U R' F'";
const F_PERM: &str = "R' U' F' R U R' U' R' F R2 U' R' U' R U R' U R";
const N_PERM: &str = "R U R' U R U R' F' R U R' U' R' F R2 U' R' U2 R U' R'";

/// An answer whose solutions have been replayed and counted.
fn solved(cube: &Cubie, request: Request, tables: &Tables) -> BestSolutions {
    let answer = solve(cube, &request, tables, &Watch::default()).unwrap();
    for solution in answer.others.iter().chain([&answer.best]) {
        check(cube, solution, &request, tables.metric);
    }
    answer
}

fn plain(cube: &Cubie, tables: &Tables) -> BestSolutions {
    solved(cube, Request::default(), tables)
}

fn within(most: usize) -> Request {
    Request { max_length: Some(most), ..Request::default() }
}

#[test]
fn random_cubes_take_at_most_20_turns_27_quarter_turns_or_16_axial_steps() {
    for (tables, count, most) in [(&HALF.0, 30, 20), (&QUARTER.0, 4, 27), (&AXIAL.0, 6, 16)] {
        for answer in random_cubes(count).map(|cube| plain(&cube, tables)) {
            assert!(answer.best.length <= most && !answer.optimal);
        }
    }
}

#[test]
fn last_layer_cases_and_cubes_in_phase_2_take_at_most_20_turns() {
    let phase2 = "U R2 D' F2 U2 L2 D B2 U' R2 F2 D L2 U' B2 D R2";
    let half_turns = "R2 U2 F2 D2 L2 B2 U2 R2 F2 L2 U2 B2";
    for scramble in [T_PERM, F_PERM, N_PERM, phase2, half_turns] {
        assert!(plain(&scrambled(scramble), &HALF.0).best.length <= 20, "{scramble}");
    }
    assert!(solved(&SUPERFLIP, within(22), &HALF.0).best.length <= 22);
}

#[test]
fn any_five_faces_will_do() {
    let without = |face| Request { unused: Some(face), ..Request::default() };
    for (cube, face) in random_cubes(6).zip(Face::ALL) {
        assert!(solved(&cube, without(face), &HALF.0).best.length <= 23);
    }
    assert!(solved(&scrambled("U"), without(Face::U), &HALF.0).best.length <= 23);
    assert!(solved(&scrambled(T_PERM), without(Face::U), &AXIAL.0).best.length <= 20);
}

/// Every state within a few moves, counted by the length of its answer. The first two rows are
/// OEIS A080601 and A080602. An axis has 15 steps, and a second step has two axes to choose from.
#[test]
fn optimal_lengths_match_the_published_counts() {
    let published: [(_, &[usize]); 3] = [
        (&HALF.0, &[1, 18, 243, 3240]),
        (&QUARTER.0, &[1, 12, 114, 1068]),
        (&AXIAL.0, &[1, 45, 1347]),
    ];
    for (tables, published) in published {
        let moves = tables.phase1.moves().list.iter().filter(|one| one.cost == 1);
        let sequences = (0..published.len())
            .flat_map(|n| vec![moves.clone(); n].into_iter().multi_cartesian_product());
        let cubes = sequences
            .map(|moves| moves.iter().fold(Cubie::SOLVED, |cube, one| cube.after(&one.turns)));
        let counts = cubes.unique().counts_by(|cube| plain(&cube, tables).best.length);
        assert_eq!((0..published.len()).map(|length| counts[&length]).collect_vec(), published);
    }
}

#[test]
fn a_short_scramble_gets_its_optimum() {
    let mut rng = ChaCha8Rng::seed_from_u64(8);
    let cases = [(&HALF.0, 10, 100), (&QUARTER.0, 8, 10), (&AXIAL.0, 7, 20)];
    for (tables, length, count) in cases {
        for _ in 0..count {
            let scramble =
                FaceTurn::merged(FaceTurn::ALL.choose_multiple(&mut rng, length).copied());
            let answer = plain(&Cubie::SOLVED.after(&scramble), tables);
            let most = FaceTurn::length(&scramble, tables.metric);
            assert!(answer.optimal && answer.best.length <= most, "{scramble:?}");
        }
    }
    let answer = plain(&scrambled("R' U F2 D B' L2 U' R F D2 L'"), &HALF.0);
    assert_eq!((answer.best.length, answer.optimal), (11, true));
}

/// The search skips first moves that a symmetry of the cube repeats.
#[test]
fn symmetric_patterns_get_their_published_optimum() {
    let optimal = Request { optimal: true, ..Request::default() };
    let patterns = [("U2 D2 F2 B2 L2 R2", 6), ("U D' R L' F B' U D'", 8)];
    for (pattern, optimum) in patterns {
        assert_eq!(solved(&scrambled(pattern), optimal, &HALF.0).best.length, optimum);
    }
}

#[test]
fn a_limit_below_the_optimum_is_proved_out_of_reach() {
    let cube = scrambled("R U2 F' L D B2 R' F U L2 D' B");
    let BestSolutions { best, optimal, .. } =
        solved(&cube, Request { optimal: true, ..within(20) }, &HALF.0);
    assert!(optimal && best.length <= 12);
    assert_eq!(solved(&cube, within(best.length), &HALF.0).best.length, best.length);
    let too_short = solve(&cube, &within(best.length - 1), &HALF.0, &Watch::default());
    assert_eq!(too_short, Err(Failure::NoneSoShort));
}

#[test]
fn u_turns_around_the_answer_are_free() {
    let auf = Request { auf: true, ..Request::default() };
    let sune = solved(&scrambled("U R U2 R' U' R U' R' U2"), auf, &HALF.0);
    assert_eq!((sune.best.length, sune.optimal), (7, true));
    assert_eq!(solved(&scrambled("U2"), auf, &HALF.0).best.counted(), []);
    assert_eq!(solved(&scrambled("D U R U D"), auf, &HALF.0).best.counted(), turns("D' R' D'"));
    // With free turns, the optimum is the least of the 16 cubes that they make.
    let (cube, around) = (scrambled("F R U R' U' F' U"), ["", "U", "U2", "U'"].map(scrambled));
    for (unused, tables) in iproduct!([None, Some(Face::B)], [&HALF.0, &AXIAL.0]) {
        let best = solved(&cube, Request { unused, ..auf }, tables).best.length;
        let shorter = Request { unused, ..within(best - 1) };
        for (before, after) in iproduct!(&around, &around) {
            let outcome =
                solve(&before.then(&cube).then(after), &shorter, tables, &Watch::default());
            assert_eq!(outcome, Err(Failure::NoneSoShort));
        }
    }
    let five_faces = Request { unused: Some(Face::D), ..auf };
    assert!(solved(&scrambled(F_PERM), five_faces, &HALF.0).best.length <= 22);
}

#[test]
fn a_timed_search_ends_at_its_time_or_with_a_proof() {
    let timed = |time| Request { search_time: Some(time), ..Request::default() };
    let answer = solved(&scrambled(T_PERM), timed(Duration::MAX), &HALF.0);
    assert_eq!((answer.best.length, answer.optimal), (11, true));
    let cube = random_cubes(1).next().unwrap();
    assert!(!solved(&cube, timed(Duration::ZERO), &HALF.0).optimal);
    let unmet = Request { max_length: Some(15), ..timed(Duration::ZERO) };
    let outcome = solve(&cube, &unmet, &HALF.0, &Watch::default());
    assert!(matches!(outcome, Err(Failure::Stopped(Stopped::Deadline, _))));
}

#[test]
fn an_impossible_cube_is_refused() {
    let cube = Cubie { twists: [1, 0, 0, 0, 0, 0, 0, 0], ..Cubie::SOLVED };
    let refusal = solve(&cube, &Request::default(), &HALF.0, &Watch::default());
    assert_eq!(refusal, Err(Failure::Flawed(Flaw::Twist)));
}

#[test]
fn a_cancelled_search_has_a_best_so_far() {
    let (request, watch) = (Request { optimal: true, ..Request::default() }, Watch::default());
    watch.cancel();
    for cube in random_cubes(1).chain([SUPERFLIP, scrambled(N_PERM)]) {
        let Err(Failure::Stopped(Stopped::Cancelled, answer)) =
            solve(&cube, &request, &HALF.0, &watch)
        else {
            panic!("the search should have been cancelled")
        };
        check(&cube, &answer.best, &request, Metric::HalfTurns);
        assert!(!answer.optimal);
    }
}

#[test]
fn answers_do_not_depend_on_the_tables_size() {
    let mut smaller = Tables::load(Metric::HalfTurns, Size::Small, &HALF.1).unwrap();
    smaller.pruning1.filters.pop();
    smaller.pruning2.filters.pop();
    for cube in random_cubes(5) {
        assert_eq!(solved(&cube, within(20), &smaller), solved(&cube, within(20), &HALF.0));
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
    for small in [&HALF.0, &QUARTER.0, &AXIAL.0] {
        let (large, _) = Tables::build(small.metric, Size::Large, &Watch::default()).unwrap();
        for cube in random_cubes(100) {
            assert_eq!(plain(&cube, &large), plain(&cube, small));
        }
    }
    let cube = scrambled("R U2 F' L D B2 R' F U L2 D' B R2 U' F2 L");
    let answer = solved(&cube, Request { optimal: true, ..within(20) }, &HALF.0);
    assert!(answer.optimal && answer.best.length <= 16);
}

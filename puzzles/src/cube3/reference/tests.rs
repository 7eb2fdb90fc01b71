use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::index::{INDICES, slice_classes};
use super::step::Order;
use super::tables::distances;
use super::*;
use crate::cube2::Face;
use crate::cube3::{Cubie, FaceTurn};

const PLENTY: Request = Request { wanted: 21, longest: LONGEST, budget: 5_000_000 };

fn turns(rng: &mut ChaCha8Rng, from: &[FaceTurn], count: usize) -> Vec<FaceTurn> {
    (0..count).map(|_| from[rng.random_range(..from.len())]).collect()
}

fn search(cube: &Cubie, request: Request) -> Outcome {
    ReferenceModel::new(ChipMetric::FaceTurns, cube, None).run(request)
}

fn solve(cube: &Cubie, request: Request) -> (Ending, usize) {
    let outcome = search(cube, request);
    let solution = outcome.solution.unwrap();
    assert_eq!(cube.after(&solution), Cubie::SOLVED);
    (outcome.ending, solution.len())
}

/// A lane relies on this: from any cube, neighbours differ by at most one, and one is closer.
#[test]
fn every_table_leads_downhill_to_zero() {
    let classes = slice_classes().iter().flatten();
    assert_eq!((classes.clone().count(), classes.map(|s| s.class).max()), (495, Some(44)));
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (table, (distances, size)) in distances(ChipMetric::FaceTurns, u8::MAX)
        .iter()
        .zip([45 * 2187, 45 * 2048, 2520 * 48, 2520 * 35])
        .enumerate()
    {
        let used = distances.iter().filter(|&&distance| distance != u8::MAX);
        assert_eq!(used.clone().count(), size);
        // The gateware keeps distances for 16 levels, and looks one level past the bottom.
        assert!(used.max().unwrap() + 1 < 16, "table {table}");
        let moves = if table < 2 { &FaceTurn::ALL[..] } else { &FaceTurn::PHASE_2 };
        let distance = |cube: &Cubie| distances[INDICES[table](cube)];
        for length in (0..40).cycle().take(2000) {
            let cube = Cubie::SOLVED.after(&turns(&mut rng, moves, length));
            let (own, around) = (distance(&cube), moves.iter().map(|&t| distance(&cube.turned(t))));
            assert!(usize::from(own) <= length);
            assert!(around.clone().all(|other| other.abs_diff(own) <= 1));
            assert!(own == 0 || around.min() == Some(own - 1));
        }
    }
}

#[test]
fn no_entry_says_that_a_cube_is_further_than_it_is() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    for metric in [ChipMetric::FaceTurns, ChipMetric::Axial] {
        for (second_phase, length) in (0..4000).map(|k| (k % 2 == 1, k / 2 % 8)) {
            let steps = Order::new(metric, second_phase).steps();
            let path = (0..length).map(|_| steps[rng.random_range(..steps.len())]);
            let cube = path.fold(Cubie::SOLVED, |cube, step| cube.then(step.cube()));
            let entries = entries(metric, second_phase, &cube);
            let bounds = (0..4).map(|bank| match second_phase {
                false => metric.first_phase_bounds()[bank][usize::from(entries[bank])],
                true => metric.second_phase_bounds().get(bank).map_or(0, |b| b * entries[bank]),
            });
            assert!(bounds.max() <= Some(length as u8), "{metric:?}: {cube:?}");
        }
    }
}

#[test]
fn most_cubes_within_eight_turns_get_no_longer_solution() {
    let sune = [3, 0, 5, 0, 3, 1, 5].map(|index| FaceTurn::ALL[index]);
    assert_eq!(solve(&Cubie::SOLVED.after(&sune), PLENTY), (Ending::Exhausted, 7));
    let mut rng = ChaCha8Rng::seed_from_u64(6);
    let longer = (0..40).filter(|_| {
        let scramble = FaceTurn::merged(turns(&mut rng, &FaceTurn::ALL, 30));
        solve(&Cubie::SOLVED.after(&scramble[..8]), PLENTY).1 > 8
    });
    assert!(longer.count() <= 2);
}

#[test]
fn a_search_goes_on_to_other_solutions_and_leaves_a_face_out() {
    let cube = Cubie::random(&mut ChaCha8Rng::seed_from_u64(7));
    let mut search = ReferenceModel::new(ChipMetric::FaceTurns, &cube, Some(Face::B));
    let request = Request { wanted: 24, longest: 24, ..PLENTY };
    let solutions = [(); 2].map(|()| search.run(request).solution.unwrap());
    assert_ne!(solutions[0], solutions[1]);
    for turns in solutions {
        assert!(cube.after(&turns) == Cubie::SOLVED && turns.len() <= 24);
        assert!(turns.iter().all(|turn| turn.face() != Face::B));
    }
}

#[test]
fn a_cube_near_solved_gets_a_shortest_solution() {
    fn within(cube: &Cubie, turns: usize) -> bool {
        *cube == Cubie::SOLVED
            || turns > 0 && FaceTurn::ALL.iter().any(|&turn| within(&cube.turned(turn), turns - 1))
    }
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for count in (0..=5).cycle().take(24) {
        let cube = Cubie::SOLVED.after(&turns(&mut rng, &FaceTurn::ALL, count));
        let (ending, length) = solve(&cube, PLENTY);
        assert!(ending == Ending::Exhausted && length <= count);
        assert!(length == 0 || !within(&cube, length - 1));
    }
}

#[test]
fn random_cubes_and_those_of_phase_2_are_solved() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let second = Cubie::SOLVED.after(&turns(&mut rng, &FaceTurn::PHASE_2, 60));
    for cube in [Cubie::random(&mut rng), Cubie::random(&mut rng), second] {
        assert!(matches!(solve(&cube, PLENTY), (Ending::Reached, ..=21)));
    }
}

#[test]
fn a_search_ends_with_its_budget_or_its_lengths() {
    let cube = Cubie::random(&mut ChaCha8Rng::seed_from_u64(4));
    let spent = search(&cube, Request { budget: 999, ..PLENTY });
    assert_eq!(spent, Outcome { ending: Ending::Spent, solution: None, nodes: 1000 });
    let short = search(&cube, Request { wanted: 9, longest: 9, ..PLENTY });
    assert_eq!((short.ending, short.solution), (Ending::Exhausted, None));
}

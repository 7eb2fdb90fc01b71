mod definitions;
mod goals;
mod limits;
mod plain;
mod random;

use itertools::Itertools;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::group::Error;
use crate::model::{Goal, Metric, Puzzle};
use crate::watch::Watch;

/// One set of pieces without twists, with these moves and then `rest`.
fn defined(pieces: usize, moves: &[(&str, &str)], rest: &str) -> Puzzle {
    let moves = moves.iter().map(|(name, sources)| format!("Move {name}\nP\n{sources}\nEnd\n"));
    let text = format!("Set P {pieces} 1\nSolved\nEnd\n{}{rest}", moves.format(""));
    Puzzle::defined_by(&text).unwrap().for_answers()
}

/// The shape of a Square-1: two layers of twelve slices, which part only between pieces.
fn square_one_shape() -> Puzzle {
    let line = |numbers: Vec<usize>| numbers.iter().join(" ");
    let turned = |from: usize| (0..12).map(move |slot| from + (slot + 11) % 12 + 1);
    let mut halves = (1..=24).collect_vec();
    (0..6).for_each(|slot| halves.swap(slot, 12 + slot));
    // A corner is two slices, and its second may not lie just past a cut.
    let solved = line([[1, 2, 1].repeat(4), [1, 1, 2].repeat(4)].concat());
    let cuts = [1, 7, 13, 19].map(|slot| format!("Illegal S {slot} 2\n")).concat();
    let text = format!(
        "Name shape\nSet S 24 1\nSet MIDDLE 1 2\nSolved\nS\n{solved}\nEnd\n{cuts}\
         Move U\nS\n{}\nEnd\nMove D\nS\n{}\nEnd\nMove X\nS\n{}\nMIDDLE\n1\n1\nEnd\n",
        line(turned(0).chain(13..=24).collect()),
        line((1..=12).chain(turned(12)).collect()),
        line(halves),
    );
    Puzzle::defined_by(&text).unwrap()
}

fn named(name: &str) -> Puzzle {
    Puzzle::named(name).unwrap().unwrap().for_answers()
}

fn cut(name: &str, moves: &str) -> Puzzle {
    named(name).restricted(moves).unwrap()
}

fn census(puzzle: Puzzle, request: Request) -> Result<Vec<usize>, Error> {
    GeneralSolver::new(puzzle, request)?.census(&Watch::default())
}

/// Every solution is replayed from its text.
fn solve(puzzle: &Puzzle, request: Request, scramble: &str) -> Result<Answer, Error> {
    let state = puzzle.read_line(scramble)?;
    let answer = GeneralSolver::new(puzzle.clone(), request)?.solve(&state, &Watch::default())?;
    for solution in [&answer.best].into_iter().chain(&answer.others) {
        assert!(puzzle.is_solved(&puzzle.after(&state, solution.moves())?), "{solution}");
    }
    Ok(answer)
}

fn listed(answer: &Answer) -> Vec<String> {
    [&answer.best].into_iter().chain(&answer.others).map(Sequence::to_string).collect()
}

fn all(slack: usize) -> Request {
    Request { slack: Some(slack), ..Request::default() }
}

fn quarter_turns() -> Request {
    Request { metric: Metric::QuarterTurns, ..Request::default() }
}

#[test]
fn censuses_match_the_published_tables() {
    let plain = |puzzle| census(puzzle, Request::default()).unwrap();
    // OEIS A079744 and A079745.
    let pyraminx = [1, 8, 48, 288, 1728, 9896, 51808, 220111, 480467, 166276, 2457, 32];
    assert_eq!(plain(cut("pyraminx", "U,L,R,B")), pyraminx);
    let skewb = [1, 8, 48, 288, 1728, 10248, 59304, 315198, 1225483, 1455856, 81028, 90];
    assert_eq!(plain(named("skewb")), skewb);
    // These two are twsearch's.
    let cross = [1, 15, 158, 1394, 9809, 46381, 97254, 34966, 102];
    assert_eq!(plain(named("3x3x3").with_goal(Goal::Cross).unwrap()), cross);
    let shapes = [1, 3, 9, 17, 46, 80, 118, 164, 350, 662, 1282, 1568, 1838, 780, 410, 28];
    assert_eq!(plain(square_one_shape()), shapes);

    let two_faces =
        [1, 4, 10, 24, 58, 130, 271, 526, 980, 1750, 2731, 3905, 5229, 5848, 4792, 2375, 508, 18];
    assert_eq!(census(cut("2x2x2", "UR"), quarter_turns()).unwrap(), two_faces);
    assert_eq!(census(cut("2x2x2", "LD"), quarter_turns()).unwrap(), two_faces);
    assert_eq!(plain(named("3x3n2r")), [1, 8, 46, 208, 503, 612, 289, 13]);
}

#[test]
fn tips_cost_a_move_each() {
    let counts = census(named("pyraminx"), Request::default()).unwrap();
    assert_eq!((counts[1], counts[15], counts.iter().sum()), (16, 32 * 16, 75_582_720));
    let answer = solve(&named("pyraminx"), Request::default(), "U L' u b' R r'").unwrap();
    assert_eq!((answer.best.length(), answer.optimal), (6, true));
}

#[test]
fn a_census_that_cannot_fit_is_refused_with_the_memory_that_it_needs() {
    let refusal = |puzzle, memory| {
        census(puzzle, Request { memory, ..Request::default() }).unwrap_err().to_string()
    };
    assert!(
        refusal(named("3x3x3"), 1 << 30).ends_with("43252003274489856000 states would not fit")
    );
    assert!(refusal(named("skewb"), 1 << 20).contains("the limit is 1 MB; set memory to 7"));
}

#[test]
fn every_solution_is_listed_as_the_2x2x2s_own_search_lists_them() {
    use crate::cube2::search::{Cost, CostTable, Rules, Target, TooManySolutions, all_solutions};
    let (scramble, rules) = ("R U R' U R U2 R' F", Rules::default());
    let cost_table = CostTable::new(&rules, &Target::solved());
    let costs = |cubes: &[_]| {
        Ok::<_, TooManySolutions>(cubes.iter().map(|cube| cost_table.cost(cube)).collect())
    };
    let expected =
        all_solutions(&scramble.parse().unwrap(), &rules, Cost::of_moves(4), costs).unwrap();
    let expected = expected.iter().map(|turns| turns.iter().join(" ")).sorted().collect_vec();
    assert!(expected.len() > 100);
    let found = listed(&solve(&named("2x2x2"), all(4), scramble).unwrap());
    assert_eq!(found.into_iter().sorted().collect_vec(), expected);

    let refusal = solve(&named("2x2x2"), all(MOST_SLACK), scramble).unwrap_err();
    assert!(refusal.to_string().contains("more than 1000000 solutions"));
}

#[test]
fn algorithms_are_generated_with_free_turns_and_in_quarter_turns() {
    let (puzzle, sune) = (cut("3x3x3", "RU"), "U R U2 R' U' R U' R' U2");
    let answer = solve(&puzzle, Request { auf: true, ..all(0) }, sune).unwrap();
    assert_eq!(listed(&answer), ["(U2) R U R' U R U2 R' (U')"]);
    assert_eq!((answer.best.moves(), answer.best.length()), ("U2 R U R' U R U2 R' U'", 7));

    let answer = solve(&puzzle, Request { slack: Some(0), ..quarter_turns() }, "R2 U").unwrap();
    assert_eq!((listed(&answer), answer.best.length()), (vec!["U' R2".into()], 3));
    assert_eq!(listed(&solve(&named("3x3x3"), all(1), "U D2").unwrap()).len(), 1);
    assert!(GeneralSolver::new(cut("3x3x3", "R,F"), Request { auf: true, ..all(0) }).is_err());
    assert!(GeneralSolver::new(cut("3x3x3", "R2,U"), quarter_turns()).is_err());
}

#[test]
fn a_2x2x2_is_solved_in_any_hold_by_any_faces() {
    for moves in ["LDB", "RUL", "URFDLB"] {
        let answer = solve(&cut("2x2x2", moves), Request::default(), "R U2 R' U R2 D").unwrap();
        assert!(
            answer.optimal
                && answer.best.moves().chars().all(|c| moves.contains(c) || "2' ".contains(c))
        );
    }
}

#[test]
fn what_cannot_be_done_is_told_apart() {
    let refusal = |puzzle: &Puzzle, request, scramble| match solve(puzzle, request, scramble) {
        Err(Error::Puzzle(error)) if error.is_unsolvable() => error.to_string(),
        other => panic!("{other:?}"),
    };
    assert!(refusal(&cut("3x3x3", "RU"), Request::default(), "F").starts_with("no solution"));
    let short = Request { max_length: Some(3), ..Request::default() };
    assert!(refusal(&named("skewb"), short, "R U L B").contains("no solution has at most 3 moves"));
}

#[test]
fn a_large_puzzle_gets_a_brief_search() {
    let near = solve(&named("5x5x5"), Request::default(), "Rw 2U F'").unwrap();
    assert_eq!((near.best.length(), near.optimal), (3, true));
}

#[test]
fn scrambles_reach_every_state_about_equally() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    let puzzle = named("3x2n2");
    let solver = GeneralSolver::new(puzzle.clone(), Request::default()).unwrap();
    let scrambles = (0..12_000).map(|_| solver.scramble(&mut rng, &Watch::default()).unwrap());
    let counts = scrambles.counts();
    assert_eq!(counts.len(), 120);
    assert!(
        counts
            .iter()
            .all(|(moves, count)| moves.split(' ').count() <= 7 && (60..140).contains(count))
    );

    let shape = square_one_shape();
    let scramble = GeneralSolver::new(shape.clone(), Request::default())
        .unwrap()
        .scramble(&mut rng, &Watch::default())
        .unwrap();
    let answer = solve(&shape, Request::default(), &scramble).unwrap();
    assert_eq!(answer.best.length(), scramble.split(' ').count());
}

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use itertools::Itertools;
use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::group::Error;
use crate::model::{Goal, Puzzle, State};
use crate::watch::{Event, Watch};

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
    Solver::new(puzzle, request)?.census(&Watch::default())
}

/// Every solution is replayed from its text.
fn solve(puzzle: &Puzzle, request: Request, scramble: &str) -> Result<Answer, Error> {
    let state = puzzle.read_line(scramble)?;
    let answer = Solver::new(puzzle.clone(), request)?.solve(&state, &Watch::default())?;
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
    Request { quarter_turns: true, ..Request::default() }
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

/// A few pieces, some of them alike, with random moves and perhaps a forbidden place.
fn random_puzzle(rng: &mut impl Rng) -> Puzzle {
    let (pieces, twists) = (rng.random_range(3..=5), rng.random_range(1..=3));
    let kinds = (1..=pieces).map(|piece| if rng.random_bool(0.3) { 1 } else { piece }).join(" ");
    let mut text =
        format!("Name random\nSet A {pieces} {twists}\nSet B 1 3\nSolved\nA\n{kinds}\nEnd\n");
    if rng.random_bool(0.4) {
        text += &format!("Illegal A {pieces} 1\n");
    }
    for name in ["P", "Q", "R"] {
        let (mut order, moved) = ((1..=pieces).collect_vec(), rng.random_range(0..=pieces));
        order[pieces - moved..].shuffle(rng);
        let turns =
            (0..pieces).map(|_| rng.random_range(0..twists) * usize::from(moved > 1)).join(" ");
        let lone = rng.random_range(usize::from(moved < 2)..3);
        text +=
            &format!("Move {name}\nA\n{}\n{turns}\nB\n1\n{lone}\nEnd\n", order.iter().join(" "));
    }
    Puzzle::defined_by(&text).unwrap_or_else(|_| random_puzzle(rng))
}

#[test]
fn random_puzzles_agree_with_a_plain_search_whatever_the_memory() {
    let mut rng = ChaCha8Rng::seed_from_u64(13);
    for _ in 0..40 {
        let puzzle = random_puzzle(&mut rng);
        let mechanism = puzzle.mechanism();
        let is_legal = |pieces: &[crate::model::Piece]| {
            mechanism.illegal.iter().all(|i| pieces[i.slot].kind != i.kind)
        };
        if !is_legal(&mechanism.goal) {
            continue;
        }
        let mut distances = HashMap::from([(mechanism.goal.clone(), 0)]);
        let mut order = vec![mechanism.goal.clone()];
        for next in 0.. {
            let Some(pieces) = order.get(next).cloned() else { break };
            for index in 0..mechanism.moves.len() {
                let turned = mechanism.turned(&pieces, index);
                if is_legal(&turned) && !distances.contains_key(&turned) {
                    distances.insert(turned.clone(), distances[&pieces] + 1);
                    order.push(turned);
                }
            }
        }
        let counts = order.iter().map(|pieces| distances[pieces]).dedup_with_count();
        let counts = counts.map(|(count, _)| count).collect_vec();
        assert_eq!(census(puzzle.clone(), Request::default()).unwrap(), counts);

        let solver =
            |memory| Solver::new(puzzle.clone(), Request { memory, ..Request::default() }).unwrap();
        let (roomy, cramped) = (solver(1 << 30), solver(order.len() * 8));
        for pieces in order.iter().rev().step_by(order.len() / 10 + 1) {
            let state: State = mechanism.state(pieces);
            let answer = roomy.solve(&state, &Watch::default()).unwrap();
            assert_eq!((answer.best.length(), answer.optimal), (distances[pieces], true));
            assert_eq!(cramped.solve(&state, &Watch::default()).unwrap(), answer);
        }
    }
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
    assert!(Solver::new(cut("3x3x3", "R,F"), Request { auf: true, ..all(0) }).is_err());
    assert!(Solver::new(cut("3x3x3", "R2,U"), quarter_turns()).is_err());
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
    let hasty = Request { optimal: true, time_limit: Some(Duration::ZERO), ..Request::default() };
    assert!(refusal(&named("3x3x3"), hasty, "R U F L D B R U F L").contains("time limit"));
}

#[test]
fn a_large_puzzle_gets_a_brief_search_and_then_any_answer() {
    let near = solve(&named("5x5x5"), Request::default(), "Rw 2U F'").unwrap();
    assert_eq!((near.best.length(), near.optimal), (3, true));
    let far = "Rw U2 F' 2L D Bw2 R' Uw F2 L";
    assert!(!solve(&named("4x4x4"), Request::default(), far).unwrap().optimal);
}

#[test]
fn a_cancelled_search_gives_the_best_so_far() {
    let puzzle = cut("3x3x3", "RUFL");
    let state = puzzle.read_line(&"R U F' L2 U' R2 F L' U".repeat(3).replace("UR", "U R")).unwrap();
    // The watch is cancelled by the first search after the group solver's.
    let (switch, has_answer) = (Arc::new(OnceLock::<Watch>::new()), AtomicBool::new(false));
    let watch = Watch::new({
        let switch = switch.clone();
        move |event| match event {
            Event::Step { label: "solving", .. } => has_answer.store(true, Relaxed),
            Event::Step { label, .. } if label.starts_with("searching at depth") => {
                switch.get().filter(|_| has_answer.load(Relaxed)).inspect(|watch| watch.cancel());
            }
            _ => {}
        }
    });
    switch.set(watch.clone()).unwrap();
    let request = Request { optimal: true, memory: 1 << 26, ..Request::default() };
    let answer = Solver::new(puzzle.clone(), request).unwrap().solve(&state, &watch).unwrap();
    assert!(
        !answer.optimal && puzzle.is_solved(&puzzle.after(&state, answer.best.moves()).unwrap())
    );
}

#[test]
fn scrambles_reach_every_state_about_equally() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    let puzzle = named("3x2n2");
    let solver = Solver::new(puzzle.clone(), Request::default()).unwrap();
    let scrambles = (0..12_000).map(|_| solver.scramble(&mut rng, &Watch::default()).unwrap());
    let counts = scrambles.counts();
    assert_eq!(counts.len(), 120);
    assert!(
        counts
            .iter()
            .all(|(moves, count)| moves.split(' ').count() <= 7 && (60..140).contains(count))
    );

    let shape = square_one_shape();
    let scramble = Solver::new(shape.clone(), Request::default())
        .unwrap()
        .scramble(&mut rng, &Watch::default())
        .unwrap();
    let answer = solve(&shape, Request::default(), &scramble).unwrap();
    assert_eq!(answer.best.length(), scramble.split(' ').count());
}

use std::collections::HashSet;
use std::sync::LazyLock;

use itertools::Itertools;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::cube2::{Cube, CubeParser, DIAMETER, Facelets, Labels, Turn, solves};
use crate::model::Metric;

static PLAIN: LazyLock<CostTable> =
    LazyLock::new(|| CostTable::new(&Rules::default(), &Target::solved()));

fn cube(text: &str) -> Cube {
    text.parse().unwrap()
}

fn random_cubes(count: usize) -> Vec<Cube> {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    (0..count).map(|_| Cube::random(&mut rng)).collect()
}

/// Every sequence of this length that turns no face twice running.
fn sequences(length: usize) -> Vec<Vec<Turn>> {
    (0..length).fold(vec![Vec::new()], |shorter, _| {
        let steps = shorter.iter().cartesian_product(Turn::ALL);
        steps
            .filter(|(path, turn)| path.last().is_none_or(|t: &Turn| t.face() != turn.face()))
            .map(|(path, turn)| [&path[..], &[turn]].concat())
            .collect()
    })
}

fn listed(cube: &Cube, slack: usize) -> Vec<Vec<Turn>> {
    let costs = |cubes: &[Cube]| Ok(cubes.iter().map(|cube| PLAIN.cost(cube)).collect());
    all_solutions::<TooManySolutions>(cube, &Rules::default(), Cost::of_moves(slack), costs)
        .unwrap()
}

#[test]
fn search_and_table_give_the_same_solutions() {
    let mut cubes = random_cubes(600);
    cubes.push(Cube::SOLVED);
    for (cube, solution) in cubes.iter().zip(HalfTurnSolver::default().solve(&cubes)) {
        assert_eq!(cube.after(&solution), Cube::SOLVED);
        assert_eq!(solution, deepening::shortest(cube));
    }
}

#[test]
fn the_list_of_solutions_is_what_brute_force_finds() {
    let cube = cube("R2 U2 F2 U");
    let mut expected = (0..=7).flat_map(sequences).collect_vec();
    expected.retain(|turns| solves(turns, &cube));
    assert!(expected.len() > 3);
    assert_eq!(listed(&cube, 7 - expected[0].len()), expected);
}

#[test]
fn a_list_takes_few_distances_and_a_hopeless_one_is_refused_after_few() {
    let asked = |cube: &Cube, slack| {
        let mut asked = HashSet::new();
        let costs = |cubes: &[Cube]| {
            asked.extend(cubes.iter().copied());
            Ok(cubes.iter().map(|cube| PLAIN.cost(cube)).collect())
        };
        let listed = all_solutions(cube, &Rules::default(), Cost::of_moves(slack), costs);
        (listed, asked.len())
    };
    for cube in random_cubes(5) {
        let (refusal, distances) = asked(&cube, 10);
        assert_eq!(refusal, Err(TooManySolutions));
        assert!(distances < 40_000, "{distances}");

        let (listed, distances) = asked(&cube, 1);
        let listed = listed.unwrap();
        let prefixes = listed.iter().flat_map(|turns| (0..turns.len()).map(|n| &turns[..n]));
        let turns_that_may_follow = 6 * prefixes.unique().count();
        assert!(4 * distances < 3 * turns_that_may_follow, "{distances} {turns_that_may_follow}");
    }
}

fn priced(prices: &str) -> Result<Rules, RulesError> {
    Rules::new(Metric::HalfTurns, &Turn::ALL, Some(&prices.parse()?))
}

#[test]
fn costs_change_the_best_solution() {
    let rules = priced("F=2.5, U2 = 9, R'=1.25").unwrap();
    let cost_table = CostTable::new(&rules, &Target::solved());
    let (turns, cost) = rules.spell(&cost_table.solve(&cube("U2 R")).unwrap());
    assert_eq!((turns.iter().join(" "), cost.value()), ("R' U U".into(), 3.25));

    let mut improved = 0;
    for cube in random_cubes(20) {
        let (turns, cost) = rules.spell(&cost_table.solve(&cube).unwrap());
        assert!(solves(&turns, &cube));
        let short = listed(&cube, 2).into_iter().map(|turns| rules.spell(&turns).1);
        assert!(Some(cost) <= short.min());
        improved += usize::from(cost < rules.spell(&deepening::shortest(&cube)).1);
    }
    assert!(improved > 5);
}

#[test]
fn bad_rules_are_refused() {
    let refusal = |prices| priced(prices).unwrap_err().to_string();
    assert!(refusal("D=1").contains("U, R or F"));
    assert!(refusal("U=0").contains("more than 0"));
    assert!(refusal("U=-1").contains("not a number from 0 to 1000"));
    assert!(refusal("U=nan").contains("not a number"));
    assert!(refusal("U=1,U=2").contains("two costs"));
    assert!(refusal("U=0.001,R=1000").contains("times as much"));
}

#[test]
fn faces_and_layers_are_reached_as_soon_as_brute_force_can() {
    fn has_face(stickers: &Facelets) -> bool {
        stickers.0.chunks(4).any(|face| face.iter().all_equal())
    }
    fn has_layer(stickers: &Facelets) -> bool {
        let on_top = |Facelets(s): Facelets| {
            s[..4].iter().all_equal() && [4, 8, 16, 20].iter().all(|&side| s[side] == s[side + 1])
        };
        let holds = crate::cube2::hold::rotations().iter();
        holds.map(|hold| Facelets(hold.sources.map(|s| stickers.0[s]))).any(on_top)
    }
    let by_length = (0..=7).map(sequences).collect_vec();
    type Check = fn(&Facelets) -> bool;
    let goals: [(_, Check); 2] = [(Target::face(), has_face), (Target::layer(), has_layer)];
    for (target, reached) in goals {
        let cost_table = CostTable::new(&Rules::default(), &target);
        for cube in random_cubes(6) {
            let arrives = |turns: &Vec<Turn>| reached(&cube.after(turns).facelets());
            let turns = cost_table.solve(&cube).unwrap();
            assert!(arrives(&turns));
            assert!(!by_length[..turns.len()].iter().flatten().any(arrives));
        }
    }
}

#[test]
fn a_pattern_is_matched_as_drawn_or_else_in_another_hold() {
    let drawings = |text, labels: Labels| {
        let puzzle = crate::model::Puzzle::named("2x2x2").unwrap().unwrap();
        match puzzle.pattern(text, Default::default()).unwrap() {
            crate::model::Pattern::Stickers(pattern) => pattern.drawings(labels.scheme()),
            other => panic!("{other:?}"),
        }
    };
    let target = |text, labels| Target::drawn(&drawings(text, labels).unwrap());
    let white_top = "WWWW ???? ???? ???? ???? ????";
    let as_drawn = target(white_top, Labels::FACES).unwrap();
    assert_eq!(as_drawn.arrival(&cube("U")), Some(""));
    assert_eq!(as_drawn.arrival(&cube("R")), None);
    assert_eq!(as_drawn.only_state(), None);

    let upside_down = CubeParser::default().parse("x2").unwrap();
    let turned = target(white_top, upside_down.labels).unwrap();
    assert_eq!(turned.arrival(&upside_down.cube), Some("x2"));

    let whole = target("R U", Labels::FACES).unwrap();
    assert_eq!(whole.only_state(), Some(cube("R U")));
    assert_eq!(target("UUUU U??? ???? ???? ???? ????", Labels::FACES), None);
    let foreign = drawings("QQQQ ???? ???? ???? ???? ????", Labels::FACES).unwrap_err();
    assert!(foreign.to_string().contains("the colour Q"));
}

#[test]
fn every_state_can_be_written_in_exactly_11_moves() {
    use crate::cube2::{PERMUTATIONS, STATES, TWISTS};
    use coordinates::{Point, TRANSITIONS};

    // For each state, the set of faces that a sequence of the present length can end on.
    const ANY_FACE: u8 = 1 << 3;
    let mut last_faces = vec![0u8; STATES];
    last_faces[0] = ANY_FACE;
    for _ in 0..DIAMETER {
        let mut next = vec![0u8; STATES];
        for permutation in 0..PERMUTATIONS as u16 {
            for twist in 0..TWISTS as u16 {
                let point = Point { permutation, twist };
                let faces = last_faces[point.index()];
                for turn in if faces == 0 { &[][..] } else { &Turn::ALL } {
                    let face = 1 << turn.face() as u8;
                    next[TRANSITIONS.turned(point, *turn).index()] |=
                        face * u8::from(faces & !face != 0);
                }
            }
        }
        last_faces = next;
    }
    assert!(!last_faces.contains(&0));
}

#[test]
fn scrambles_reach_every_state_at_their_distance_about_equally() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    let scrambler = Scrambler::at_distance(2).unwrap();
    let states = (0..5400).map(|_| Cube::SOLVED.after(&scrambler.scramble(&mut rng)));
    let counts = states.counts();
    assert_eq!(counts.len(), 54);
    assert!(counts.values().all(|count| (60..140).contains(count)));

    let scrambles = (0..100).map(|_| Scrambler::wca().scramble(&mut rng)).collect_vec();
    assert!(scrambles.iter().all(|scramble| scramble.len() == 11));
    let first_turns: HashSet<Turn> = scrambles.iter().map(|scramble| scramble[0]).collect();
    assert_eq!(first_turns.len(), 9);
}

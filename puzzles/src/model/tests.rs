//! The model against published counts, and its readers against each other.

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::search::{Ball, Space};

const SOLVED: &str = "UUUUUUUUURRRRRRRRRFFFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB";
/// After R, as Kociemba's solver prints it.
const TURNED: &str = "UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB";

fn named(name: &str) -> Puzzle {
    Puzzle::named(name).unwrap().unwrap()
}

fn names(puzzle: &Puzzle) -> String {
    puzzle.generators().iter().map(|generator| &generator.name).join(" ")
}

impl Space for &Mechanism {
    type State = Vec<Piece>;

    fn moves(&self) -> usize {
        self.moves.len()
    }

    fn after(&self, pieces: &Vec<Piece>, step: usize) -> Option<Vec<Piece>> {
        let after = self.turned(pieces, step);
        self.is_legal(&after).then_some(after)
    }
}

/// How many states lie at each of the first distances.
fn counts(puzzle: &Puzzle, distances: usize) -> Vec<usize> {
    let mechanism = puzzle.mechanism();
    let mut ball = Ball::new(&mechanism, vec![mechanism.goal.clone()]);
    let widen = |_| {
        ball.grow(usize::MAX);
        ball.rim().len()
    };
    (0..distances).map(widen).collect()
}

#[test]
fn tables_move_pieces_as_the_moves_names_do() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for name in ["3x3x3", "4x4x4", "4x3n3o", "3x3n2r", "pyraminx", "skewb"] {
        let puzzle = named(name).for_answers();
        let mechanism = puzzle.mechanism();
        let (mut pieces, mut state) = (mechanism.goal.clone(), puzzle.start().clone());
        for _ in 0..40 {
            let index = *(0..mechanism.moves.len()).collect_vec().choose(rng).unwrap();
            pieces = mechanism.turned(&pieces, index);
            state.colours = puzzle.perm(&mechanism.spell(&[index])).unwrap().apply(&state.colours);
            assert_eq!(mechanism.pieces(&state).as_ref(), Some(&pieces), "{name}");
            assert_eq!(mechanism.state(&pieces), state, "{name}");
        }
    }
}

#[test]
fn a_plain_scramble_gives_what_the_parser_does() {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    for name in ["2x2x2", "3x3x3", "5x5x5", "4x3n3o", "pyraminx", "skewb"] {
        let (puzzle, moves) = (named(name), named(name).scramble(rng));
        let [plain, bracketed] = [format!(" {moves}  "), format!("({moves})")];
        assert_eq!(puzzle.read_line(&plain), puzzle.read_line(&bracketed), "{name}");
        assert!(!puzzle.read_line(&plain).unwrap().is_solved());
    }
}

/// OEIS A079744 and A079745, and twsearch's count for the cross.
#[test]
fn puzzles_have_their_published_counts() {
    assert_eq!(counts(&named("pyram").restricted("ULRB").unwrap(), 5), [8, 48, 288, 1728, 9896]);
    assert_eq!(counts(&named("Skewb"), 5), [8, 48, 288, 1728, 10248]);
    assert_eq!(
        counts(&named("333").for_answers().with_goal(Goal::Cross).unwrap(), 3),
        [15, 158, 1394]
    );
    assert_eq!(counts(&named("2x2").for_answers(), 4), [9, 54, 321, 1847]);
}

#[test]
fn the_pyraminx_and_the_skewb_turn_as_the_wca_says() {
    let cycles = |name, moves| named(name).analyze(moves).unwrap().1.iter().join("; ");
    assert!(cycles("pyraminx", "U").starts_with("UL -> UB -> UR;"));
    assert!(cycles("pyraminx", "R").starts_with("UR -> RB -> LR;"));
    assert_eq!(cycles("pyraminx", "b"), "b, twisted 1/3 of a turn");
    for (moves, centres) in
        [("R", "R -> B -> D"), ("U", "U -> L -> B"), ("L", "F -> D -> L"), ("B", "D -> B -> L")]
    {
        let cycles = cycles("skewb", moves);
        assert!(cycles.ends_with(centres) && !cycles.contains("UFR"), "{cycles}");
    }
}

#[test]
fn moves_can_be_chosen() {
    let chosen = |name, moves| names(&named(name).restricted(moves).unwrap());
    assert_eq!(chosen("3x3x3", "RU"), "U R");
    assert_eq!(chosen("3x3x3", "R2, U', U3,M"), "U R2 M");
    assert_eq!(chosen("3x3n2", "M0,0,1,M1,1,-1"), "M0,0,1 M1,1,1");
    assert!(names(&named("5x5x5").for_answers()).ends_with("Uw Dw Rw Lw Fw Bw"));
    assert!(named("skewb").restricted("R,Q").is_err_and(|e| e.to_string().contains("`Q`")));
    let cube = named("3x3x3").restricted("R,U").unwrap();
    let pieces = |moves| cube.mechanism().pieces(&cube.read_line(moves).unwrap());
    assert_eq!((pieces("F"), pieces("y F y'")), (None, pieces("R")));
}

#[test]
fn a_definition_may_have_rotations_and_illegal_states() {
    let text = "Set P 4 1\nSolved\nEnd\nMove Pv\nP\n4 3 2 1\nEnd\nMove A\nP\n2 1 3 4\nEnd\n\
                Move B\nP\n1 3 2 4\nEnd\nMove C\nP\n1 2 4 3\nEnd\n";
    let puzzle = Puzzle::defined_by(text).unwrap();
    assert_eq!([&puzzle, &puzzle.for_answers()].map(names), ["A B C Pv", "A B C"]);
    assert_eq!(puzzle.for_answers().read_line("Pv"), puzzle.read_line("A B C A B A"));
    assert_eq!(counts(&puzzle.for_answers(), 6), [3, 5, 6, 5, 3, 1]);

    // Piece 1 can never pass the second slot, so it stays at home.
    let barred = Puzzle::defined_by(&format!("{text}Illegal P 2 1")).unwrap().for_answers();
    assert_eq!(counts(&barred, 4), [2, 2, 1, 0]);
    assert!(!barred.scramble(&mut ChaCha8Rng::seed_from_u64(3)).contains('A'));
}

#[test]
fn a_pattern_asks_only_for_the_stickers_that_it_gives() {
    let aimed = |pattern: &str| named("3x3x3").aimed_at(pattern, FaceOrder::default());
    let oriented = aimed("UUUUUUUUU???RRRRRR???FFFFFFDDDDDDDDD???LLLLLL???BBBBBB").unwrap();
    let is_done = |moves| oriented.is_solved(&oriented.read_line(moves).unwrap());
    assert!(is_done("U") && is_done("R2 U R U R' U' R' U' R' U R'"));
    assert!(!is_done("R U R' U R U2 R'") && !is_done("D"));
    let refusal = |pattern: String| aimed(&format!("{pattern:?<54}")).err().unwrap().to_string();
    assert!(refusal("U".into()).contains("leaves a choice of corner"));
    assert!(refusal("U?U???U?UU".into()).contains("no corner is left"));
    assert!(aimed("R").unwrap().is_solved(&named("3x3x3").read_line(TURNED).unwrap()));
}

#[test]
fn every_way_to_write_a_3x3x3_gives_the_same_state() {
    let cube = named("3x3x3");
    let spaced = |length| TURNED.as_bytes().chunks(length).map(String::from_utf8_lossy).join(" ");
    let net = format!(
        "{}{}{}",
        "   WWG\n".repeat(3),
        "OOO GGY RRR WBB\n".repeat(3),
        "   YYB\n".repeat(3)
    );
    for text in [spaced(1), spaced(3), spaced(9), TURNED.to_lowercase(), net, "[u] F [d]".into()] {
        let state = cube.read_line(&text).unwrap();
        assert_eq!(cube.stickers(&state).unwrap(), TURNED, "{text}");
    }
    let reordered = [0, 4, 2, 1, 5, 3].map(|face| &TURNED[9 * face..][..9]).concat();
    let remedy = cube.read_line(&reordered).unwrap_err().message().remedy.unwrap();
    assert_eq!((remedy.setting, &*remedy.value), ("order", "ULFRBD"));
    assert_eq!(cube.read_line_in(&reordered, remedy.value.parse().unwrap()), cube.read_line("R"));
    for text in [spaced(9), spaced(54)] {
        let refusal = text.parse::<crate::cube2::Cube>().unwrap_err().to_string();
        assert!(refusal.contains("`permafrost solve 3x3x3`"), "{refusal}");
    }
}

#[test]
fn cubies_are_numbered_as_in_kociembas_solver() {
    let cube = named("3x3x3");
    let state = cube.read_line("F").unwrap();
    let cubies = cube.cubies(&state).unwrap();
    assert_eq!(cubies.corners, [1, 5, 2, 3, 0, 4, 6, 7]);
    assert_eq!(cubies.twists, [1, 2, 0, 0, 2, 1, 0, 0]);
    assert_eq!(
        [1, 5, 8, 9].map(|slot| (cubies.edges[slot], cubies.flips[slot])),
        [(9, 1), (8, 1), (1, 1), (5, 1)]
    );
    assert_eq!(cube.with_cubies(&cubies), state);
}

#[test]
fn an_impossible_3x3x3_gets_its_cause() {
    let cube = named("3x3x3");
    let cases: [(&[(usize, u8)], _, _); 6] = [
        (&[(7, b'F'), (19, b'U')], "an edge is flipped", true),
        (
            &[(8, b'F'), (9, b'U'), (20, b'R')],
            "a corner is twisted (twist any one anticlockwise)",
            true,
        ),
        (&[(10, b'F'), (19, b'R')], "two pieces are swapped", true),
        (&[(2, b'L')], "sticker U3 should be U", false),
        (&[(30, b'X')], "sticker D4 should be D", false),
        (&[(0, b'D'), (28, b'U')], "stickers U1 and D2 are swapped", false),
    ];
    for (changes, words, is_unsolvable) in cases {
        let mut stickers = SOLVED.as_bytes().to_vec();
        changes.iter().for_each(|&(index, label)| stickers[index] = label);
        let state = cube.read_line(str::from_utf8(&stickers).unwrap());
        let error = state.and_then(|state| cube.cubies(&state)).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
        assert_eq!(error.is_unsolvable(), is_unsolvable, "{error}");
    }
}

#[test]
fn asides_and_old_rotations_are_read_as_cubers_mean_them() {
    for name in ["2x2x2", "3x3x3"] {
        let same = [
            ("F [u] R", "F y R"),
            ("[f] U [r'] F [d2] R [b] U [l] R", "z U x' F y2 R z' U x' R"),
            ("R U2 R (3 htm)", "R U2 R"),
            ("RU2R'D' (4)", "R U2 R' D'"),
            ("R U2 R (3f)", "R U2 R"),
            ("R U2 R [3 HTM, 4 QTM]", "R U2 R"),
            ("(R U) x2' F (R) x' U", "R U x2 F R x' U"),
        ];
        for (written, meant) in same {
            assert_eq!(named(name).perm(written).unwrap(), named(name).perm(meant).unwrap());
            assert_eq!(written.parse::<crate::cube2::Cube>().unwrap(), meant.parse().unwrap());
        }
    }
    for text in ["(R U R' U') x3", "[R, U]  x3", "(R U)x3"] {
        let refusal = named("3x3x3").read_line(text).unwrap_err().to_string();
        assert!(refusal.contains("`(R U)3`") && refusal.contains("`x'`"), "{refusal}");
    }
}

#[test]
fn extras_in_files_are_skipped_and_names_are_tamed() {
    let kpuzzle = r#"{"name": "a\nb", "author": "me",
        "orbits": [{"orbitName": "A", "numPieces": 3, "numOrientations": 1}], "defaultPattern": {},
        "moves": {"X": {"A": {"permutation": [1, 2, 0], "orientationDelta": [0, 0, 0]}, "B": {}}}}"#;
    let puzzle = Puzzle::defined_by(kpuzzle).unwrap();
    assert_eq!((puzzle.name(), counts(&puzzle, 2)), (r"a\nb", vec![2, 0]));
    let misspelt = kpuzzle.replace(r#"{"A":"#, &format!(r#"{{"{}":"#, "a".repeat(9999)));
    let refusal = Puzzle::defined_by(&misspelt).err().unwrap().to_string();
    assert!(refusal.contains("no orbit called aaa") && refusal.len() < 200, "{refusal}");

    let file = "Slack 1\nQTM\nScrambleAlg one\nX\nEnd";
    let read = puzzle.read_states(file, FaceOrder::default()).unwrap().remove(0);
    assert_eq!(read.state, puzzle.read_line("X"));
    assert!(read.notice.unwrap().text.ends_with("Slack, QTM"));
}

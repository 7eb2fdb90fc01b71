//! `.tws` and KPuzzle files.

use crate::watch::Watch;
use itertools::Itertools;

use super::{solve, study, why_unsolvable};
use crate::group::{Method, StepKind};
use crate::model::{Error, Puzzle, State};

/// Two rings of corners that share two. `A` twists two of its own.
const RINGS: &str = "
Name Rings   # a comment
Set C 5 3
Solved
End
Move A
C
3 1 2 4 5
1 2 0 0 0
End
Move B
C
1 5 2 3 4
End
";

fn state(puzzle: &Puzzle, text: &str) -> Result<State, Error> {
    puzzle.read_states(text, Default::default())?.remove(0).state
}

fn scramble(pieces: &str, twists: &str) -> String {
    format!("Scramble test\nC\n{pieces}\n{twists}\nEnd")
}

fn fault(text: &str) -> String {
    Puzzle::defined_by(text).err().expect("a refusal").to_string()
}

#[test]
fn a_moves_twists_are_listed_by_source_and_a_states_by_destination() {
    let puzzle = Puzzle::defined_by(RINGS).unwrap();
    let turned = puzzle.read_line("A").unwrap();
    assert_eq!(state(&puzzle, &scramble("3 1 2 4 5", "0 1 2 0 0")).unwrap(), turned);
    assert_eq!(state(&puzzle, "ScrambleAlg one\n A2\n A'\nEnd").unwrap(), turned);
    assert_eq!(state(&puzzle, "StartState one\nC\n2 0 1 3 4\n0 1 2 0 0\nEnd").unwrap(), turned);

    let newer =
        RINGS.replace("Move A\nC\n3 1 2 4 5\n1 2 0", "MoveTransformation A\nC\n2 0 1 3 4\n0 1 2");
    assert_eq!(Puzzle::defined_by(&newer).unwrap().read_line("A").unwrap(), turned);
}

#[test]
fn an_unknown_twist_absorbs_a_twisted_corner() {
    let group = study(Puzzle::defined_by(RINGS).unwrap());
    let [twisted, unknown] = ["1 0 0 0 0", "1 0 0 0 ?"]
        .map(|twists| state(group.puzzle(), &scramble("1 2 3 4 5", twists)).unwrap());
    let error = why_unsolvable(&group, &twisted);
    assert!(error.contains("the total twist of C is a multiple of 3"), "{error}");
    assert!(solve(&group, &unknown, Method::Auto).length > 0);
    let steps = solve(&group, &unknown, Method::Pure).steps;
    assert_eq!(steps.iter().map(|step| step.kind).collect_vec(), [StepKind::Twist]);
}

#[test]
fn derived_moves_may_use_each_other_in_any_order() {
    let kpuzzle = |derived: &str| {
        format!(
            r#"{{"name": "ring", "orbits": [{{"orbitName": "P", "numPieces": 4, "numOrientations": 1}}],
            "defaultPattern": {{}}, "derivedMoves": {{{derived}}}, "moves": {{
            "U": {{"P": {{"permutation": [1, 0, 2, 3], "orientationDelta": [0, 0, 0, 0]}}}},
            "y": {{"P": {{"permutation": [3, 0, 1, 2], "orientationDelta": [0, 0, 0, 0]}}}}}}}}"#
        )
    };
    let puzzle = Puzzle::defined_by(&kpuzzle(r#""D": "[z: U]", "z": "y2""#)).unwrap();
    assert_eq!(puzzle.analyze("D").unwrap().1[0].slots, ["P[2]", "P[3]"]);
    assert!(fault(&kpuzzle(r#""D": "z", "z": "D""#)).contains("circular"));
    assert!(fault(&kpuzzle(r#""D": "Q""#)).contains("move D: column 1: `Q` is not a move"));
}

#[test]
fn a_power_is_never_spelt_as_another_moves_name() {
    let text = "Set P 5 1\nSolved\nEnd\nMove R\nP\n2 3 4 5 1\nEnd\nMove R2\nP\n2 1 3 4 5\nEnd";
    let group = study(Puzzle::defined_by(text).unwrap());
    let state = group.puzzle().read_line("R' R'").unwrap();
    assert_eq!(solve(&group, &state, Method::Auto).moves, "R R");
}

/// The Mathieu group, on the projective line over GF(23): t + 1, -1/t, and Conway's t^3/9 or 9t^3.
#[test]
fn m24_is_solved_without_three_cycles() {
    let times = |t: usize, u: usize| (1..23).find(|x| x * t % 23 == u);
    let is_square = |t: usize| (1..23).any(|x| x * x % 23 == t);
    let maps: [&dyn Fn(usize) -> usize; 3] = [
        &|t| if t == 23 { t } else { (t + 1) % 23 },
        &|t| {
            if t == 23 { 0 } else { times(t, 22).unwrap_or(23) }
        },
        &|t| {
            if t == 23 { t } else { t.pow(3) * if is_square(t) { 18 } else { 9 } % 23 }
        },
    ];
    let define = |(name, map): (char, &dyn Fn(usize) -> usize)| {
        format!("MoveTransformation {name}\nP\n{}\nEnd\n", (0..24).map(map).join(" "))
    };
    let text = format!("Set P 24 1\nSolved\nEnd\n{}", ('a'..).zip(maps).map(define).join(""));
    let group = study(Puzzle::defined_by(&text).unwrap());
    assert_eq!(group.states(&Watch::default()).unwrap(), 244_823_040_u32.into());
    assert!(group.commutators(1).is_empty());

    let scrambled = group.puzzle().read_line("(a3 b c a7 c2 b a)5 c b a9").unwrap();
    let steps = solve(&group, &scrambled, Method::Commutator).steps;
    assert!(!steps.is_empty() && steps.iter().all(|step| step.kind == StepKind::Chain));
    let cycled =
        state(group.puzzle(), &format!("Scramble\nP\n2 3 1 {}\nEnd", (4..=24).join(" "))).unwrap();
    why_unsolvable(&group, &cycled);
}

#[test]
fn faults_and_unsupported_features_are_named() {
    let cases = [
        ("Move B", "Illegal C 6 2\nMove B", "line 11: C has no slot 6"),
        ("Move B", "Ignore\nC\n1 0 0 0 0\nEnd\nMove B", "`Ignore` is not supported"),
        ("Move B", "Move A", "move A is defined twice"),
        ("Move B", "Move B,", "cannot be a move's name"),
        ("Move B", "Move A'", "must undo move A"),
        ("1 5 2 3 4\nEnd", "1 5 2 3 4", "line 11: this `Move` has no `End`"),
        ("1 5 2 3 4", "1 5 2 3", "line 13: C has 5 pieces, but 4 are listed"),
        ("1 5 2 3 4", "1 5 2 3 3", "each slot of C exactly once"),
        ("1 5 2 3 4", "0 1 4 2 3", "numbered from 1"),
        ("1 2 0 0 0", "1 3 0 0 0", "3 is too large"),
        ("1 2 0 0 0", "1 ? 0 0 0", "a move cannot have `?`"),
        ("Solved\n", "Solved\nC\n1 1 2 3 4\n? 0 0 0 0\n", "only some identical pieces"),
        ("Set C 5 3", "Set C 5 0", "at least one piece"),
        ("Set C 5 3", "Set C 99999999999 99999999999", "the limit is 4096"),
    ];
    for (from, to, words) in cases {
        let fault = fault(&RINGS.replace(from, to));
        assert!(fault.contains(words), "{to}: {fault}");
    }
    let ring = format!("Set P 300 1\nSolved\nEnd\nMove R\nP\n{} 1\nEnd", (2..=300).join(" "));
    assert!(fault(&ring).contains("pieces in one orbit: 300, and the limit is 256"));

    let puzzle = Puzzle::defined_by(RINGS).unwrap();
    let fault = |text: &str| state(&puzzle, text).unwrap_err().to_string();
    assert!(fault("RandomScramble").contains("`RandomScramble` is not supported"));
    assert!(fault(&scramble("1 2 3 ? ?", "")).contains("`?` for a piece is not supported"));
    assert!(fault(&scramble("1 2 3 4 4", "")).contains("not those of the solved puzzle"));
}

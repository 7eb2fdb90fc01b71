use std::collections::HashMap;

use super::*;
use crate::model::{Mechanism, Piece, Puzzle};
use crate::watch::Watch;

/// Five pieces, two alike and one whose twist is ignored, and a tip on an axle.
const TOY: &str = "Name toy
Set RIM 5 3
Set AXLE 1 3
Set TIP 1 3
Solved
RIM
1 1 2 3 4
0 0 0 ? 0
AXLE
1
0
TIP
1
0
End
Move A
RIM
2 3 1 4 5
1 2 0 0 0
AXLE
1
1
TIP
1
1
End
Move B
RIM
1 2 4 5 3
0 0 0 0 0
End
Move a
TIP
1
1
End
";

fn toy() -> (Mechanism, SearchSpace) {
    let mechanism = Puzzle::defined_by(TOY).unwrap().mechanism();
    let space = SearchSpace::new(Packing::new(&mechanism).unwrap()).unwrap();
    (mechanism, space)
}

/// Every state with its distance, by the plainest breadth-first search.
fn distances(mechanism: &Mechanism) -> Vec<(Vec<Piece>, usize)> {
    let mut found = vec![(mechanism.goal.clone(), 0)];
    let mut seen: HashMap<_, _> = found.iter().cloned().collect();
    let mut next = 0;
    while let Some((pieces, distance)) = found.get(next).cloned() {
        for index in 0..mechanism.moves.len() {
            seen.entry(mechanism.turned(&pieces, index)).or_insert_with_key(|turned| {
                found.push((turned.clone(), distance + 1));
                distance + 1
            });
        }
        next += 1;
    }
    found
}

#[test]
fn words_shift_across_their_limbs() {
    for places in [0, 1, 127, 128, 129, 300, 504] {
        let word = Word::from(0xa5) << places;
        assert_eq!((word.field(places, 8), word >> places), (0xa5, Word::from(0xa5)));
        assert_eq!(Word::from_bytes(&word.bytes(64)), word);
        assert!(!(word & Word::ones(places)).any());
    }
}

#[test]
fn packed_moves_are_the_mechanisms() {
    for mechanism in [toy().0, Puzzle::named("4x4x4").unwrap().unwrap().mechanism()] {
        let packing = Packing::new(&mechanism).unwrap();
        let (mut pieces, mut state) = (mechanism.goal.clone(), packing.goals()[0]);
        for index in (0..100).map(|step| step * step / 3 % mechanism.moves.len()) {
            (pieces, state) = (mechanism.turned(&pieces, index), packing.turned(state, index + 1));
            assert_eq!(packing.unpack(state).as_ref(), Some(&pieces));
        }
    }
}

#[test]
fn answers_are_shortest_with_crowded_tables_and_with_roomy_ones() {
    let (mechanism, space) = toy();
    let (packing, states) = (space.packing(), distances(&mechanism));
    let cost = |words| {
        let plan = Plan::choose(&space, words, &Watch::default()).unwrap();
        let reference = ReferenceModel::new(&space, plan.banks.each_ref(), plan.deepest);
        for (pieces, distance) in states.iter().rev().step_by(states.len() / 100) {
            let state = packing.pack(pieces);
            let Outcome::Solved(mut codes) = reference.solve(state.low(), Limits::NONE).outcome
            else {
                panic!("{pieces:?} was not solved");
            };
            let after = |codes: &[usize]| codes.iter().fold(state, |s, &c| packing.turned(s, c));
            codes.extend(space.finish(after(&codes)));
            assert_eq!((codes.len(), after(&codes)), (*distance, packing.goals()[0]));
        }
        plan.expected.nodes
    };
    assert!(cost(16) > cost(1024));
}

#[test]
fn limits_end_a_search() {
    let (mechanism, space) = toy();
    let plan = Plan::choose(&space, 256, &Watch::default()).unwrap();
    let furthest = space.packing().pack(&distances(&mechanism).pop().unwrap().0).low();
    let outcome = |deepest, longest, nodes| {
        let reference = ReferenceModel::new(&space, plan.banks.each_ref(), deepest);
        reference.solve(furthest, Limits { longest, nodes }).outcome
    };
    assert_eq!(outcome(plan.deepest, 3, u32::MAX), Outcome::NoneSoShort);
    assert_eq!(outcome(plan.deepest, 99, 10), Outcome::OutOfNodes);
    assert_eq!(outcome(3, 99, u32::MAX), Outcome::OutOfRoom);
}

#[test]
fn a_stored_plan_is_read_only_while_it_is_intact() {
    let plan = Plan::choose(&toy().1, 16, &Watch::default()).unwrap();
    let text = String::from_utf8(plan.encode()).unwrap();
    assert_eq!(Plan::decode(text.as_bytes()), Some(plan));
    for damaged in [text.replace("\"deepest\":", "\"deepest\":1"), text.replacen('[', "[9", 1)] {
        assert_eq!(Plan::decode(damaged.as_bytes()), None);
    }
}

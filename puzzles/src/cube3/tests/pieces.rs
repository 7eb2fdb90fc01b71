use itertools::{Itertools, iproduct};

use super::{SUPERFLIP, random_cubes, scrambled};
use crate::cube2::Face;
use crate::cube3::{Cubie, FaceTurn, Flaw, Symmetry};
use crate::model::Puzzle;

#[test]
fn turns_have_their_published_effects() {
    assert_eq!(scrambled("U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"), SUPERFLIP);
    let order = |text| {
        let step = scrambled(text);
        let powers = std::iter::successors(Some(step), |cube| Some(cube.then(&step)));
        powers.take_while(|cube| *cube != Cubie::SOLVED).count() + 1
    };
    assert_eq!(["R U", "R U'", "R U2 D' B D'"].map(order), [105, 63, 1260]);
    // U carries the corner at UBR to URF.
    assert_eq!(scrambled("U").corners, [3, 0, 1, 2, 4, 5, 6, 7]);
}

#[test]
fn turns_agree_with_the_stickers_of_the_model() {
    let model = Puzzle::named("3x3x3").unwrap().unwrap();
    for (cube, turn) in random_cubes(18).zip(FaceTurn::ALL) {
        let turned = model.after(&model.with_cubies(&cube), &turn.to_string()).unwrap();
        assert_eq!(model.cubies(&turned).unwrap(), cube.turned(turn));
    }
}

#[test]
fn a_cube_and_its_inverse_cancel() {
    for cube in random_cubes(20) {
        assert_eq!(cube.then(&cube.inverse()), Cubie::SOLVED);
    }
}

#[test]
fn each_flaw_is_named() {
    let flaw = |spoil: fn(&mut Cubie)| {
        let mut cube = scrambled("R U F");
        spoil(&mut cube);
        cube.flaw()
    };
    assert_eq!(flaw(|_| ()), None);
    assert_eq!(flaw(|cube| cube.edges[0] = cube.edges[1]), Some(Flaw::Pieces));
    assert_eq!(flaw(|cube| cube.twists[2] = (cube.twists[2] + 1) % 3), Some(Flaw::Twist));
    assert_eq!(flaw(|cube| cube.flips[5] ^= 1), Some(Flaw::Flip));
    assert_eq!(flaw(|cube| cube.corners.swap(0, 7)), Some(Flaw::Swap));
}

#[test]
fn random_cubes_are_solvable_and_spread_evenly() {
    let cubes = random_cubes(24_000).collect_vec();
    assert!(cubes.iter().all(|cube| cube.flaw().is_none()));
    let corners = (0..8).map(|k| cubes.iter().counts_by(|c| (c.corners[k], c.twists[k])));
    let edges = (0..12).map(|k| cubes.iter().counts_by(|c| (c.edges[k], c.flips[k])));
    for counts in corners.chain(edges) {
        // Each of 24 cases is expected 1,000 times, with a deviation of 31.
        assert_eq!(counts.values().filter(|count| count.abs_diff(1000) < 140).count(), 24);
    }
}

#[test]
fn coordinates_give_back_what_a_cube_was_made_with() {
    let check = |size, with: fn(usize) -> Cubie, of: fn(&Cubie) -> usize| {
        assert_eq!(with(0), Cubie::SOLVED);
        assert!((0..size).all(|value| of(&with(value)) == value));
    };
    check(Cubie::TWISTS, Cubie::with_twist, Cubie::twist);
    check(Cubie::FLIPS, Cubie::with_flip, Cubie::flip);
    check(Cubie::SLICES, Cubie::with_slice, Cubie::slice);
    check(Cubie::ORDERS, Cubie::with_corner_order, Cubie::corner_order);
    check(Cubie::ORDERS, Cubie::with_edge_order, Cubie::edge_order);
    check(Cubie::SLICE_ORDERS, Cubie::with_slice_order, Cubie::slice_order);
}

#[test]
fn symmetries_commute_with_turns() {
    let all = iproduct!(Symmetry::upright(), Symmetry::diagonal()).map(|(a, b)| a.then(b));
    for (symmetry, cube) in all.zip(random_cubes(48)) {
        let seen = symmetry.cube(&cube);
        assert_eq!(symmetry.inverse().cube(&seen), cube);
        for turn in FaceTurn::ALL {
            assert_eq!(symmetry.cube(&cube.turned(turn)), seen.turned(symmetry.turn(turn)));
        }
    }
    let diagonal = Symmetry::diagonal().map(|symmetry| symmetry.face(Face::U));
    assert_eq!(diagonal, [Face::U, Face::R, Face::F]);
}

#[test]
fn upright_symmetries_leave_the_published_number_of_classes() {
    let classes = |size, with: fn(usize) -> Cubie, of: fn(&Cubie) -> usize| {
        let least = |value| Symmetry::upright().iter().map(|s| of(&s.cube(&with(value)))).min();
        (0..size).filter(|&value| least(value) == Some(value)).count()
    };
    assert_eq!(classes(Cubie::TWISTS, Cubie::with_twist, Cubie::twist), 168);
    assert_eq!(classes(Cubie::SLICES, Cubie::with_slice, Cubie::slice), 45);
}

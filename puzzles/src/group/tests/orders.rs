//! Counts that others have published or computed.

use crate::watch::Watch;
use itertools::Itertools;
use num_bigint::BigUint;

use super::{named, study};
use crate::group::ThreeCycles;
use crate::group::three_cycles::factorial;

fn states(name: &str) -> BigUint {
    study(named(name)).states(&Watch::default()).unwrap()
}

/// OEIS A075152.
#[test]
fn cubes_have_their_known_numbers_of_states() {
    assert_eq!(states("2x2x2").to_string(), "3674160");
    assert_eq!(states("3x3x3").to_string(), "43252003274489856000");
    assert_eq!(states("4x4x4").to_string(), "7401196841564901869874093974498574336000000000");
}

/// The orders are GAP's.
#[test]
fn twiddles_have_their_known_orders() {
    let half = |a, b| factorial(a) * factorial(b) / 2_u8;
    let known = [
        ("3x2n2", factorial(5)),
        ("4x2n2", factorial(8)),
        ("3x3n2", factorial(9)),
        ("3x3n2r", 1680_u32.into()),
        ("4x3n3", factorial(6)),
        ("4x4n3", half(8, 8)),
        ("5x5n3", half(13, 12)),
        ("5x5n4", half(25, 1)),
        ("6x6n5", half(18, 18)),
    ];
    for (name, order) in known {
        assert_eq!(states(name), order, "{name}");
    }
}

#[test]
fn three_cycles_are_counted_exactly() {
    let count = |pieces| {
        ThreeCycles::of(pieces).map(|counts| (counts.max, counts.mean.to_string())).unwrap()
    };
    assert_eq!(count(2), (0, "0".into()));
    assert_eq!(count(3), (1, "2/3".into()));
    assert_eq!(count(8), (4, "649/210".into()));
    assert_eq!(count(12), (6, "34757/6930".into()));
    assert_eq!(count(24), (12, "7272437897/669278610".into()));
}

#[test]
fn a_supercube_needs_at_most_the_formulas_three_cycles() {
    for n in [2, 3, 6_usize] {
        let group = study(named(&[n; 3].iter().join("x")));
        let cosine_term = if n % 2 == 0 { 4 } else { 1 };
        assert_eq!(group.three_cycles().max, 3 * n * n - 6 * n + cosine_term);
    }
}

#[test]
fn sequences_have_their_known_orders() {
    let cube = named("3x3x3");
    for (moves, order) in
        [("", 1_u32), ("[R, U]", 6), ("R U", 105), ("R U2 D' B D'", 1260), ("R y", 1260)]
    {
        assert_eq!(cube.analyze(moves).unwrap().0, order.into(), "{moves}");
    }
}

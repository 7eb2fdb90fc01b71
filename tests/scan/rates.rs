//! Simulated scans are right or doubtful, and not wrong.

use permafrost::Error;
use permafrost::scan::Scanner;
use permafrost_puzzles::colours::simulate::{KNOWN_SCANS, tally};

use crate::*;

const MIXED: &str = "F2 D' L B U2 R' F D2 B' L2 U R2 D F'";

#[test]
fn no_conditions_give_a_wrong_cube() {
    const SCANS: usize = 20;
    let least_right = [20, 20, 14, 8, 6, 0];
    for (conditions, least) in CONDITIONS.into_iter().zip(least_right) {
        for (name, known) in itertools::iproduct!(["3x3x3", "2x2x2"], [0, KNOWN_SCANS]) {
            let found = tally(&cube(name), conditions, known, SCANS, &mut rng());
            assert!(
                found.wrong == 0 && found.right >= least,
                "{name} {known} {conditions:?} {found:?}"
            );
        }
    }
}

fn doubt(rgb: &[[u8; 3]]) -> (String, Vec<String>) {
    match Scanner::default().resolve(rgb) {
        Err(Error::NoSolution(message)) => (message.text.clone(), message.doubtful().to_vec()),
        other => panic!("{other:?}"),
    }
}

#[test]
fn pieces_overrule_one_bad_reading() {
    for sticker in [4, 17, 30] {
        let (stickers, mut rgb) = scan_of("3x3x3", MIXED);
        rgb[sticker] = [120, 0, 140];
        assert_eq!(Scanner::default().resolve(&rgb).unwrap().facelets, stickers);
    }
}

#[test]
fn the_law_of_flips_settles_an_edge_that_cannot_be_seen() {
    let (stickers, mut rgb) = scan_of("3x3x3", MIXED);
    let blend = |a: [u8; 3], b: [u8; 3]| [0, 1, 2].map(|k| a[k].midpoint(b[k]));
    let hide = |rgb: &mut [[u8; 3]], a: usize, b: usize| {
        (rgb[a], rgb[b]) = (blend(rgb[a], rgb[b]), blend(rgb[a], rgb[b]))
    };
    hide(&mut rgb, 7, 19);
    assert_eq!(Scanner::default().resolve(&rgb).unwrap().facelets, stickers);
    hide(&mut rgb, 5, 10);
    let (_, doubtful) = doubt(&rgb);
    let is_named = |name: &&str| doubtful.iter().any(|it| it == name);
    assert!(["U6", "U8", "R2", "F2"].iter().any(is_named) && doubtful.len() <= 12, "{doubtful:?}");
}

#[test]
fn an_impossible_cube_is_not_mended_into_a_possible_one() {
    let (_, rgb) = scan_of("3x3x3", MIXED);
    for swaps in [&[(8, 9), (9, 20)][..], &[(7, 19)], &[(7, 5), (19, 10)]] {
        let mut rgb = rgb.clone();
        swaps.iter().for_each(|&(a, b)| rgb.swap(a, b));
        assert!(doubt(&rgb).0.starts_with("no solvable cube"), "{swaps:?}");
    }
    let mut turned = rgb;
    turned[9..18].reverse();
    for rgb in [&turned[..], &[[0; 3]; 54], &[[255; 3]; 24]] {
        assert!(!doubt(rgb).1.is_empty());
    }
}

#[test]
fn known_scans_may_be_held_any_way() {
    let (mut scanner, (stickers, rgb)) = (Scanner::default(), scan_of("3x3x3", MIXED));
    // The same cube with its faces' colours moved round, as after the rotation y.
    let turned = |stickers: &str| -> String {
        stickers
            .chars()
            .map(|c| "URFDLB".find(c).map(|at| b"UBRDFL"[at] as char).unwrap())
            .collect()
    };
    let (mut rng, cube) = (rng(), cube("3x3x3"));
    let rig = Rig::new(CONDITIONS[0], &mut rng);
    for turns in 0..4 {
        let (known, _) = rig.random_scan(&cube, &mut rng);
        let painted = (0..turns).fold(known.clone(), |stickers, _| turned(&stickers));
        scanner.learn(&rig.read(&painted, &mut rng), &known).unwrap();
    }
    let resolved = scanner.resolve(&rgb).unwrap();
    assert_eq!((resolved.facelets, resolved.confidence), (stickers, 0.9999));
}

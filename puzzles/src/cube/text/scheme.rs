//! Working out the colour scheme from the stickers alone, or what is wrong with them.

use itertools::Itertools;

use super::{Fault, StickerLabels};
use crate::cube::facelets::Facelets;
use crate::cube::geometry::{CORNERS, Face, STICKERS, corner_faces, corner_stickers};
use crate::cube::hold::{Held, Labels};
use crate::cube::pieces::{Corner, Cube, MOVABLE};

const FAULTS_SHOWN: usize = 3;

/// The cube with these stickers, if there is one that can be solved.
///
/// The DBL corner gives three colours. Each one's opposite is the colour that it never meets.
pub fn identify(stickers: &StickerLabels) -> Option<Held> {
    let corners = corners_of(stickers);
    let bit = |label: u8| 1u128 << (label % 128);
    let sets = corners.map(|labels| labels.iter().fold(0, |set, &label| set | bit(label)));
    let all = sets.iter().fold(0, |all, set| all | set);
    let mut labels = Labels([0; 6]);
    for (face, label) in corner_faces(MOVABLE).into_iter().zip(corners[MOVABLE]) {
        let touching = sets.iter().filter(|&set| set & bit(label) != 0);
        let never_met = touching.fold(all, |left, set| left & !set);
        labels.0[face as usize] = label;
        labels.0[face.opposite() as usize] = never_met.trailing_zeros() as u8;
    }
    let mut facelets = Facelets::solved();
    for (face, &label) in facelets.0.iter_mut().zip(stickers) {
        *face = labels.face_of(label)?;
    }
    let cube = Cube::from_home_facelets(&facelets)?;
    Some(Held { cube, labels })
}

fn corners_of(stickers: &StickerLabels) -> [[u8; 3]; CORNERS] {
    corner_stickers().map(|corner| corner.map(|sticker| stickers[sticker]))
}

/// Says which colours do not have four stickers, if any.
pub fn miscount(stickers: &StickerLabels) -> Option<String> {
    let counts = stickers.iter().counts();
    let wrong = (stickers.iter().unique())
        .filter(|label| counts[label] != STICKERS / 6)
        .map(|label| format!("{} of {}", counts[label], char::from(*label)))
        .collect_vec();
    let list = match wrong.split_last()? {
        (only, []) => only.clone(),
        (last, others) => format!("{} and {last}", others.join(", ")),
    };
    let colours = match counts.len() {
        6 => String::new(),
        1 => ", and no other colour".to_owned(),
        other => format!(", and {other} colours in place of 6"),
    };
    Some(format!("each colour needs 4 stickers, but there are {list}{colours}"))
}

/// Why [`identify`] found no cube. It blames as few corners as any colour scheme allows.
pub(super) fn diagnose(stickers: &StickerLabels) -> Fault {
    if let Some(reason) = miscount(stickers) {
        return Fault::Stickers(reason);
    }
    let corners = corners_of(stickers);
    let labels = (stickers.iter().copied().unique().permutations(6))
        .filter_map(|labels| labels.try_into().ok().map(Labels))
        .min_by_key(|&labels| corners.iter().filter(|c| piece(labels, c).is_none()).count())
        .expect("there are six colours");

    let faults = (0..CORNERS).filter_map(|position| corner_fault(labels, &corners, position));
    let faults = faults.collect_vec();
    if !faults.is_empty() {
        let shown = faults.iter().take(FAULTS_SHOWN).join("; ");
        return Fault::Stickers(match faults.len().saturating_sub(FAULTS_SHOWN) {
            0 => shown,
            more => format!("{shown}; and {more} more"),
        });
    }
    let pieces = corners.iter().filter_map(|shown| piece(labels, shown));
    let remedy = match pieces.map(|corner| corner.twist).sum::<u8>() % 3 {
        1 => "anticlockwise",
        _ => "clockwise",
    };
    Fault::Twist(format!(
        "a corner is twisted, so no turns can solve this cube; twist any one corner {remedy}"
    ))
}

fn piece(labels: Labels, shown: &[u8; 3]) -> Option<Corner> {
    let [a, b, c] = shown.map(|label| labels.face_of(label));
    Corner::from_colours([a?, b?, c?])
}

fn corner_fault(labels: Labels, corners: &[[u8; 3]; CORNERS], position: usize) -> Option<String> {
    let name = |position| corner_faces(position).iter().join("");
    let shown = corners[position];
    let colours = shown.iter().map(|&label| char::from(label)).join("");
    if let Some(own) = piece(labels, &shown) {
        let same = |other: &[u8; 3]| piece(labels, other).is_some_and(|c| c.piece == own.piece);
        let twin = corners[..position].iter().position(same)?;
        let (first, second) = (name(twin), name(position));
        return Some(format!(
            "the corner {colours} is doubled: it is at both {first} and {second}"
        ));
    }
    let opposed = |a, b| labels.face_of(a).map(Face::opposite) == labels.face_of(b);
    let clash = (shown.into_iter().tuple_combinations()).find(|&(a, b)| a == b || opposed(a, b));
    let problem = match clash.map(|(a, b)| (char::from(a), char::from(b))) {
        Some((a, b)) if a == b => format!("cannot exist: it has {a} twice"),
        Some((a, b)) => format!("cannot exist: {a} and {b} are opposite colours"),
        None => "is mirrored: two of its stickers are swapped".to_owned(),
    };
    Some(format!("the {} corner ({colours}) {problem}", name(position)))
}

//! Working out the colour scheme from the stickers alone, or what is wrong with them.

use itertools::Itertools;

use super::face::Face;
use super::geometry::{Geometry, Piece};

const FAULTS_SHOWN: usize = 3;
const COUNTS_SHOWN: usize = 8;

/// The label of each face in URFDLB order, if the corner that shows `anchor` is DBL.
///
/// A corner with two of the anchor's colours shows the opposite of the third.
pub fn from_corners<T: Copy + Eq>(corners: &[[T; 3]; 8], anchor: [T; 3]) -> Option<[T; 6]> {
    let opposite = |of: usize| {
        let others = [anchor[(of + 1) % 3], anchor[(of + 2) % 3]];
        let beside = |corner: &&[T; 3]| others.iter().all(|label| corner.contains(label));
        corners.iter().filter(beside).flatten().find(|label| !anchor.contains(label)).copied()
    };
    let [down, back, left] = anchor;
    Some([opposite(0)?, opposite(2)?, opposite(1)?, down, left, back])
}

/// Says which colours have the wrong number of stickers, if any.
pub fn miscount(labels: &[char]) -> Option<String> {
    let (counts, area) = (labels.iter().counts(), labels.len() / Face::ALL.len());
    let wrong = labels.iter().unique().filter(|label| counts[label] != area).take(COUNTS_SHOWN);
    let wrong = wrong.map(|label| format!("{} of {label}", counts[label])).collect_vec();
    let list = match wrong.split_last()? {
        (only, []) => only.clone(),
        (last, others) => format!("{} and {last}", others.join(", ")),
    };
    let colours = match counts.len() {
        6 => String::new(),
        1 => ", and no other colour".to_owned(),
        other => format!(", and {other} colours in place of 6"),
    };
    Some(format!("each colour needs {area} stickers, but there are {list}{colours}"))
}

/// The pieces that cannot be, among stickers of six colours. The centres give the colour scheme,
/// unless another has no flaw; without centres, it is the one with the fewest flaws.
pub fn blame(cube: &Geometry, labels: &[char]) -> Option<String> {
    let shown = |slot| cube.of(slot).iter().map(|sticker| labels[sticker.index]).collect_vec();
    let unique = cube.slots_of(Piece::Corner).chain(cube.slots_of(Piece::Edge)).collect_vec();
    let flawed = |names: &Vec<char>| {
        unique.iter().filter(|&&slot| flaw(names, &shown(slot)).is_some()).count()
    };
    let best = labels.iter().copied().unique().permutations(6).min_by_key(flawed)?;
    let centres = cube.slots_of(Piece::FixedCentre).flat_map(shown).unique().collect_vec();
    let names = if centres.len() == best.len() && flawed(&best) > 0 { centres } else { best };

    let fault = |slot: usize| {
        let (own, noun) = (shown(slot), cube.piece(slot).noun());
        let (colours, place) = (own.iter().join(""), cube.place(slot));
        if let Some(flaw) = flaw(&names, &own) {
            return Some(format!("the {place} {noun} ({colours}) {flaw}"));
        }
        let is_twin = |&&other: &&usize| {
            let theirs = shown(other);
            other < slot
                && flaw(&names, &theirs).is_none()
                && theirs.iter().sorted().eq(own.iter().sorted())
        };
        let twin = cube.place(*unique.iter().find(is_twin).filter(|_| unique.contains(&slot))?);
        Some(format!("the {noun} {colours} is doubled: it is at both {twin} and {place}"))
    };
    let slots = unique.iter().copied().chain(cube.slots_of(Piece::Wing));
    let faults = slots.filter_map(fault).collect_vec();
    let listed = faults.iter().take(FAULTS_SHOWN).join("; ");
    match faults.len() {
        0 => None,
        1..=FAULTS_SHOWN => Some(listed),
        count => Some(format!("{listed}; and {} more", count - FAULTS_SHOWN)),
    }
}

/// Why no piece shows these labels, clockwise, if the faces have `names`.
fn flaw(names: &[char], shown: &[char]) -> Option<String> {
    let face = |label| Face::ALL[names.iter().position(|&name| name == label).unwrap_or(0)];
    for (&a, &b) in shown.iter().tuple_combinations() {
        if a == b {
            return Some(format!("cannot exist: it has {a} twice"));
        } else if face(a).opposite() == face(b) {
            return Some(format!("cannot exist: {a} and {b} are opposite colours"));
        }
    }
    matches!(*shown, [a, b, c] if face(a).third(face(b)) != Some(face(c)))
        .then(|| "is mirrored: two of its stickers are swapped".to_owned())
}

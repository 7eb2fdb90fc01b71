//! Patterns with `?`, as goals in which some pieces count as identical.

use itertools::Itertools;

use super::face::Face;
use super::geometry::{Geometry, Piece};
use super::stickers::COLOURS;
use super::text::WILDCARD;
use crate::model::algebra::Colour;
use crate::model::error::{ErrorKind, Result, malformed};

/// Each face's own letter, and the initials of the usual colours with white up and green in front.
const SCHEMES: [[char; 6]; 2] = [['U', 'R', 'F', 'D', 'L', 'B'], ['W', 'R', 'G', 'Y', 'O', 'B']];

/// The goal's colours, and for each colour the one that it counts as.
pub fn read(cube: &Geometry, labels: &[char]) -> Result<(Vec<Colour>, Vec<Colour>)> {
    if cube.size > 3 {
        return Err(malformed("`?` may stand only in the pattern of a 2x2x2 or a 3x3x3"));
    }
    let names = scheme(cube, labels)?;
    let paint =
        |point: usize| names.iter().position(|&name| name == labels[cube.stickers[point].index]);
    let (layout, solved) = (&cube.layout, cube.painted(Face::ALL));
    let (mut goal, mut mask) = (solved.clone(), (0..COLOURS as Colour).collect_vec());
    for kind in [Piece::Corner, Piece::Edge] {
        let (mut open, mut spare) =
            (cube.slots_of(kind).collect_vec(), cube.slots_of(kind).collect_vec());
        // The point of a piece's home that must lie at `point`, if the piece may be there at all.
        let fit = |point: usize, piece: usize| {
            layout.points_of(piece).find(|&home| {
                let mut pairs = layout.around(point).zip(layout.around(home));
                pairs.all(|(p, h)| {
                    paint(p).is_none_or(|want| want == cube.stickers[h].face as usize)
                })
            })
        };
        let drawn = |point: usize| layout.around(point).map(paint).collect_vec();
        while !open.is_empty() {
            // Slots that are drawn alike must take up all the pieces that fit them.
            let class = |&slot: &usize| {
                let first = layout.first(slot);
                let like =
                    |&other: &usize| layout.points_of(other).find(|&p| drawn(p) == drawn(first));
                let places = open.iter().filter_map(like).collect_vec();
                (places, spare.iter().filter_map(|&piece| fit(first, piece)).collect_vec())
            };
            let slack =
                |(places, homes): &(Vec<_>, Vec<_>)| homes.len() as isize - places.len() as isize;
            let (places, homes) = open.iter().map(class).min_by_key(slack).expect("a slot is open");
            let (place, noun) = (cube.place(layout.slot_of(places[0])), kind.noun());
            if homes.len() < places.len() {
                let reason =
                    format_args!("no {noun} is left to show the pattern's colours at {place}");
                return Err(ErrorKind::Stickers.because(reason));
            } else if homes.len() > places.len() {
                return Err(malformed(format_args!(
                    "the pattern leaves a choice of {noun} for {place}; give all its stickers or none"
                )));
            }
            let is_blank = drawn(places[0]).iter().all(Option::is_none);
            let shown = |point| solved[if is_blank { homes[0] } else { point }];
            for (&place, &home) in places.iter().zip(&homes) {
                let sides = layout.around(homes[0]).map(shown);
                for (place, home, side) in
                    itertools::izip!(layout.around(place), layout.around(home), sides)
                {
                    (goal[place], mask[usize::from(solved[home])]) = (side, side);
                }
                open.retain(|&slot| slot != layout.slot_of(place));
                spare.retain(|&piece| piece != layout.slot_of(home));
            }
        }
    }
    Ok((goal, mask))
}

/// The label of each face: what its centre shows, or else what the usual schemes call it.
fn scheme(cube: &Geometry, labels: &[char]) -> Result<[char; 6]> {
    let centres = cube.slots_of(Piece::FixedCentre).map(|slot| labels[cube.of(slot)[0].index]);
    let centres: [char; 6] = centres.collect_array().unwrap_or([WILDCARD; 6]);
    let held =
        |names: [char; 6]| Face::holds().map(move |hold| hold.map(|face| names[face as usize]));
    let fits = |names: &[char; 6]| {
        names.iter().all_unique()
            && !names.contains(&WILDCARD)
            && labels.iter().all(|label| *label == WILDCARD || names.contains(label))
            && centres.iter().zip(names).all(|(centre, name)| *centre == WILDCARD || centre == name)
    };
    let mut candidates = [centres].into_iter().chain(SCHEMES.into_iter().flat_map(held));
    candidates.find(fits).ok_or_else(|| {
        malformed("a pattern needs six different centres, or its colours named URFDLB or WRGYOB")
    })
}

//! Patterns with `?`, as goals in which some pieces count as identical.

use itertools::Itertools;

use super::face::Face;
use super::geometry::{Geometry, Piece};
use super::stickers::COLOURS;
use crate::model::algebra::Colour;
use crate::model::error::{ErrorKind, Result, malformed};

/// The goal's colours, and for each colour the one that it counts as. The centres end up at home,
/// unless they can move.
pub fn goal(
    cube: &Geometry,
    stickers: &[Option<Face>],
    centres_move: bool,
) -> Result<(Vec<Colour>, Vec<Colour>)> {
    if cube.size > 3 {
        return Err(malformed("`?` may stand only in the pattern of a 2x2x2 or a 3x3x3"));
    }
    let paint = |point: usize| stickers[cube.stickers[point].index];
    let (layout, solved) = (&cube.layout, cube.painted(Face::ALL));
    let (mut goal, mut mask) = (solved.clone(), (0..COLOURS as Colour).collect_vec());
    for kind in
        [Piece::Corner, Piece::Edge].into_iter().chain(centres_move.then_some(Piece::FixedCentre))
    {
        let (mut open, mut spare) =
            (cube.slots_of(kind).collect_vec(), cube.slots_of(kind).collect_vec());
        // The point of a piece's home that must lie at `point`, if the piece may be there at all.
        let fit = |point: usize, piece: usize| {
            layout.points_of(piece).find(|&home| {
                let mut pairs = layout.around(point).zip(layout.around(home));
                pairs.all(|(p, h)| paint(p).is_none_or(|want| want == cube.stickers[h].face))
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

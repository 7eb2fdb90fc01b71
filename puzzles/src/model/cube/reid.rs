//! A 3x3x3 as a list of its pieces, in Michael Reid's notation.

use itertools::Itertools;

use super::face::Face;
use super::geometry::Geometry;
use super::lookalikes::{is_piece_list, words};
use crate::model::error::{Result, malformed};
use crate::notation::uncommented;

/// The places in order. A piece is written as the colours that it shows on these faces.
const PLACES: &str = "UF UR UB UL DF DR DB DL FR FL BR BL UFR URB UBL ULF DRF DFL DLB DBR";
/// Some programs list the centres too.
const CENTRES: &str = "U L F R B D";

impl Geometry {
    /// The stickers of a text that lists a 3x3x3's pieces. `None` if it is no such list.
    pub(crate) fn stickers_of_pieces(&self, text: &str) -> Option<Result<String>> {
        let is_short = |text: &&str| self.size == 3 && !text.contains(['\'', '2']);
        let text = uncommented(Some(text).filter(is_short)?);
        is_piece_list(&text).then(|| self.paint_pieces(&text.to_ascii_uppercase()))
    }

    fn paint_pieces(&self, text: &str) -> Result<String> {
        let places = words(PLACES).chain(words(CENTRES));
        let count = words(text).count();
        let is_whole = count == words(PLACES).count() || count == places.clone().count();
        if !is_whole || words(text).zip(places.clone()).any(|(a, b)| a.len() != b.len()) {
            return Err(malformed(format_args!(
                "as pieces, a cube lists what is at {PLACES}; for moves, put a space after each"
            )));
        }
        let mut labels = Face::ALL.map(|face| [face.letter(); 9]).concat();
        for (piece, place) in words(text).zip(places) {
            for sticker in self.of(self.slot_named(place).expect("a 3x3x3 has this place")) {
                let side = place.find(sticker.face.letter()).expect("the place has this face");
                labels[sticker.index] = piece.as_bytes()[side].into();
            }
        }
        Ok(labels.iter().join(""))
    }
}

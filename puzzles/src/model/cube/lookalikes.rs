//! Texts that parse as a cube's moves, but may mean something else.

use itertools::Itertools;

use super::face::Face;
use super::moves;
use crate::model::error::{Result, malformed};
use crate::notation::{self, Refusal, Vocabulary, uncommented};

/// A 2x2x2 has this many pieces.
const FEWEST_PIECES: usize = 8;

/// Refuses moves that have a second reading on a cube of this size.
pub(crate) fn refuse(size: usize, text: &str) -> Result<()> {
    if !has_touching_letters(text.as_bytes()) {
        return Ok(());
    }
    let bare = uncommented(text);
    if is_piece_list(&bare) {
        Err(malformed(
            "these may be pieces or moves: only a whole 3x3x3 is read as pieces, in Reid's order; \
             for moves, put a space after each",
        ))
    } else if has_cycle(&bare) {
        Err(malformed(
            "this may be cycles of pieces or moves: give the stickers in place of cycles; \
             for moves, put a space after each",
        ))
    } else if size > 3 && bare.contains('w') && mixes_wide_spellings(size, text) {
        Err(malformed(
            "beside `Rw`, a small letter such as `r` may be the inner slice or a wide turn; \
             write `2R` for the slice, or `Rw` for both layers",
        ))
    } else {
        Ok(())
    }
}

/// Few scrambles have any. Without a branch, the compiler looks at many bytes at once.
fn has_touching_letters(text: &[u8]) -> bool {
    let pairs = text.iter().zip(text.get(1..).unwrap_or_default());
    pairs.fold(false, |found, (&a, &b)| found | (a >= b'A') & (b >= b'A'))
}

/// Whether a word is the faces of an edge or a corner, such as `UF` or `urb`.
fn is_piece(word: &str) -> bool {
    let axes = word.chars().map(|c| Face::lettered(c).map(|face| face as usize % 3));
    matches!(word.len(), 2 | 3)
        && axes.clone().all(|axis| axis.is_some())
        && axes.into_iter().all_unique()
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c| c == ',' || notation::is_spacing(c)).filter(|word| !word.is_empty())
}

/// Whether a text is mostly the names of different pieces, and has no prime or amount.
pub(super) fn is_piece_list(text: &str) -> bool {
    if !words(text).all(|word| word.len() <= 4 && word.chars().all(|c| c.is_ascii_alphabetic())) {
        return false;
    }
    let pieces = words(text).filter(|word| is_piece(word)).unique().count();
    pieces + 1 >= FEWEST_PIECES && 2 * pieces > words(text).count()
}

/// Whether some brackets hold a cycle, `(UF UB)`, or a twist, `(URF+)` or `(uf)+`.
fn has_cycle(text: &str) -> bool {
    const SIGNS: [char; 2] = ['+', '-'];
    let mut groups = text.split('(').skip(1).filter_map(|rest| rest.split_once(')'));
    groups.any(|(inside, after)| {
        let mut pieces = words(inside).map(|word| word.trim_matches(SIGNS));
        let is_twisted = inside.contains(SIGNS) || after.starts_with(SIGNS);
        (is_twisted || pieces.clone().count() > 1)
            && !after.starts_with(|c: char| c.is_ascii_digit())
            && pieces.clone().all(is_piece)
            && pieces.clone().map(str::len).all_equal_value().is_ok()
            && pieces.all_unique()
    })
}

#[derive(Clone, PartialEq)]
enum Spelling {
    SmallLetter,
    WithW,
    Other,
}

/// The vocabulary of a cube of this size, which tells only how each move is spelt.
struct Spellings(usize);

impl Vocabulary for Spellings {
    type Move = Spelling;

    fn recognise(&self, text: &str) -> Result<(Spelling, usize), Refusal> {
        let (_, length) = moves::recognise(self.0, text)?;
        let spelling = match text.as_bytes()[..length] {
            [.., b'w'] => Spelling::WithW,
            [letter] if b"urfdlb".contains(&letter) => Spelling::SmallLetter,
            _ => Spelling::Other,
        };
        Ok((spelling, length))
    }
}

/// In the older notation `r` is the inner slice, and only `Rw` turns both layers.
fn mixes_wide_spellings(size: usize, text: &str) -> bool {
    let steps = notation::parse(&Spellings(size), text).unwrap_or_default();
    [Spelling::SmallLetter, Spelling::WithW].iter().all(|it| steps.iter().any(|s| s.base == *it))
}

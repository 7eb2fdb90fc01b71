//! How a cube's stickers are laid out in a text: in a row, face by face, or as a net.

use std::iter::repeat_n;
use std::{fmt, str::FromStr};

use itertools::{Itertools, izip};

use super::face::Face;
use super::lookalikes::is_piece_list;
use crate::model::error::{ErrorKind, Result, malformed};
use crate::notation::{NotationError, is_spacing, without_comment};

/// In a pattern, a sticker that does not matter.
pub const WILDCARD: char = '?';
/// The net has U on top, then L, F, R and B side by side, then D.
const NET_ORDER: FaceOrder =
    FaceOrder { faces: [Face::U, Face::L, Face::F, Face::R, Face::B, Face::D], is_net: true };
/// Fewer than 24, so that a few lost stickers are reported and not read as moves.
const FEWEST_STICKERS: usize = 20;

/// The order in which a text lists the faces, such as `ULFRBD`, or `net` for the rows of the net.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FaceOrder {
    faces: [Face; 6],
    /// Whether each row runs across all four side faces.
    is_net: bool,
}

impl Default for FaceOrder {
    fn default() -> FaceOrder {
        FaceOrder::of(Face::ALL)
    }
}

impl FaceOrder {
    fn of(faces: [Face; 6]) -> FaceOrder {
        FaceOrder { faces, is_net: false }
    }

    /// For each sticker as it is listed, its place in URFDLB order.
    pub(crate) fn places(self, size: usize) -> impl Iterator<Item = usize> {
        let area = size * size;
        (0..Face::ALL.len() * area).map(move |listed| match listed.checked_sub(area) {
            Some(across) if self.is_net && across < 4 * area => {
                let (row, side, column) = (across / (4 * size), across / size % 4, across % size);
                area * self.faces[1 + side] as usize + row * size + column
            }
            _ => area * self.faces[listed / area] as usize + listed % area,
        })
    }

    /// Labels that are in URFDLB order, written in this one.
    pub(crate) fn list(self, labels: &[char], size: usize) -> String {
        self.places(size).map(|place| labels[place]).collect()
    }

    /// The orders that other programs use.
    pub(super) fn usual() -> impl Iterator<Item = FaceOrder> {
        let names = ["URFDLB", "ULFRBD", "UFRDBL", "UFRBLD", "UDFBLR", "UDLRFB", "net"];
        names.into_iter().filter_map(|name| name.parse().ok())
    }

    /// Every order, the usual ones first.
    pub(super) fn all() -> impl Iterator<Item = FaceOrder> {
        let orders = Face::ALL.into_iter().permutations(6);
        FaceOrder::usual()
            .chain(orders.filter_map(|faces| faces.try_into().ok().map(FaceOrder::of)))
    }

    fn from_letters(letters: impl Iterator<Item = char>) -> Option<FaceOrder> {
        let faces: [Face; 6] =
            letters.map(Face::lettered).collect::<Option<Vec<_>>>()?.try_into().ok()?;
        faces.iter().all_unique().then_some(FaceOrder::of(faces))
    }
}

impl FromStr for FaceOrder {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<FaceOrder, &'static str> {
        FaceOrder::from_letters(text.chars().filter(|&c| !", ".contains(c)))
            .or(text.eq_ignore_ascii_case("net").then_some(NET_ORDER))
            .ok_or("name each of U, R, F, D, L and B once, as in ULFRBD, or give `net`")
    }
}

impl fmt::Display for FaceOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_net {
            true => f.write_str("net"),
            false => self.faces.iter().try_for_each(|face| face.fmt(f)),
        }
    }
}

/// Stickers face by face, as a text gave them.
pub(crate) struct Written {
    labels: Vec<char>,
    /// Set if the text itself says which face is which.
    order: Option<FaceOrder>,
}

impl Written {
    /// Reads the labels of a cube of this size, in capitals.
    pub fn read(text: &str, size: usize) -> Result<Written> {
        let count = Face::ALL.len() * size * size;
        let mut labels = Vec::with_capacity(count);
        let mut face_names = Vec::new();
        let mut start = 0;
        for whole_line in text.split_inclusive(['\n', '\r']) {
            let mut chars = without_comment(whole_line).char_indices().peekable();
            while let Some((offset, c)) = chars.next() {
                if is_label(c) && chars.next_if(|&(_, c)| c == '=' || c == ':').is_some() {
                    face_names.push(c);
                } else if is_label(c) || c.is_alphabetic() {
                    labels.push(c.to_ascii_uppercase());
                } else if !(is_separator(c) || is_border(c) || is_bracket(c) || c == '\'') {
                    let reason = format!("{c:?} is not a sticker; use letters or digits");
                    return Err(NotationError::at(text, start + offset, reason).into());
                }
            }
            start += whole_line.len();
        }
        let given = labels.len();
        if given != count {
            let other = side(given).filter(|&other| other >= 2).map(|n| format!("{n}x{n}x{n}"));
            let other =
                other.map(|name| format!(", as a {name} does: `permafrost solve {name}` takes it"));
            return Err(ErrorKind::StickerCount.because(format_args!(
                "a {size}x{size}x{size} has {count} stickers, but this has {given}{}",
                other.unwrap_or_default()
            )));
        } else if has_net_shape(text, size) {
            return Ok(Written { labels, order: Some(NET_ORDER) });
        }
        match FaceOrder::from_letters(face_names.iter().copied()) {
            None if !face_names.is_empty() => {
                Err(malformed("name each of the faces U, R, F, D, L and B once, as in U=WWGG"))
            }
            None if has_bars(text) => Err(malformed(format_args!(
                "a net has {size} rows of {size} stickers, then {size} of {}, then {size} of {size}",
                4 * size
            ))),
            order => Ok(Written { labels, order }),
        }
    }

    /// The labels in URFDLB order, if the text's faces are in `order` unless it says otherwise.
    pub fn arranged(&self, order: FaceOrder) -> Vec<char> {
        let (mut arranged, size) = (self.labels.clone(), side(self.labels.len()).unwrap_or(0));
        for (place, &label) in izip!(self.order.unwrap_or(order).places(size), &self.labels) {
            arranged[place] = label;
        }
        arranged
    }
}

fn is_label(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == WILDCARD
}

fn is_border(c: char) -> bool {
    matches!(c, '|' | '+' | '-' | '\u{2500}'..='\u{257f}')
}

fn is_bracket(c: char) -> bool {
    "[](){}".contains(c)
}

fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';' | '/' | '|' | '.' | '_' | '"' | '=' | ':') || is_spacing(c)
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).map(without_comment)
}

/// How many stickers a line holds, if it has only stickers, spaces and the lines of a net.
pub fn net_row_length(line: &str) -> Option<usize> {
    let line = without_comment(line);
    let fits = |c| is_label(c) || is_border(c) || is_spacing(c);
    // Some nets put each sticker in brackets of its own.
    let is_boxed = || {
        let marks = line.chars().filter(|&c| !is_border(c) && !is_spacing(c)).collect_vec();
        marks
            .chunks(3)
            .all(|it| matches!(*it, [a, b, c] if is_bracket(a) && is_label(b) && is_bracket(c)))
    };
    (line.chars().all(fits) || is_boxed()).then(|| line.matches(is_label).count())
}

/// The stickers in each row of a net.
pub fn net_rows(size: usize) -> impl Iterator<Item = usize> + Clone {
    [size, 4 * size, size].into_iter().flat_map(move |length| repeat_n(length, size))
}

fn has_net_shape(text: &str, size: usize) -> bool {
    let rows = lines(text).map(net_row_length).filter(|&row| row != Some(0));
    text.contains(['\n', '\r']) && rows.eq(net_rows(size).map(Some))
}

/// Whether a text is meant as the stickers of a cube of this size, and not as moves.
pub fn looks_like_stickers_of(text: &str, size: usize) -> bool {
    if is_piece_list(text) {
        return false;
    }
    let symbols = || text.split_whitespace().flat_map(str::chars).filter(|&c| c != WILDCARD);
    let in_words = text.split_whitespace().all(|word| word.len() >= 3)
        && (symbols().all(char::is_alphabetic) || symbols().all(char::is_numeric))
        && text.split_whitespace().map(str::len).sum::<usize>() >= FEWEST_STICKERS;
    let names_a_face = |word: &str| {
        word.split_once('=')
            .is_some_and(|(name, rest)| name.len() == 1 && rest.len() >= size * size)
    };
    in_words
        || text.split_whitespace().next().is_some_and(names_a_face)
        || looks_like_stickers(text)
        || has_net_shape(text, size)
        || has_counts_of_a_cube(text, size)
}

/// Whether a text has six labels equally often, as a cube's stickers have however they are spaced.
/// A slip or two is allowed for. So few as 24 count only if the cube that is wanted is a 2x2x2.
pub fn has_counts_of_a_cube(text: &str, wanted: usize) -> bool {
    // A short scramble may have six kinds of character, with `2` or a backward mark among them.
    let may_be_2x2x2 = wanted == 2
        && text.len() >= 24
        && text.chars().all(|c| c.is_ascii_uppercase() || is_separator(c));
    if !may_be_2x2x2 && (text.len() < 54 || text.contains('\'')) {
        return false;
    }
    let words = lines(text).flat_map(|line| line.split_inclusive(|c| !is_label(c)));
    let unnamed = words.filter(|word| !(word.len() == 2 && word.ends_with(['=', ':'])));
    let counts = unnamed.flat_map(str::chars).filter(|&c| is_label(c)).counts();
    let is_even = |size: usize, slips| {
        counts.values().filter(|count| count.abs_diff(size * size) <= slips).count()
            == Face::ALL.len()
    };
    match side(counts.values().sum()) {
        Some(2) => may_be_2x2x2 && is_even(2, 1) && !is_piece_list(text),
        Some(size @ 3..) => is_even(size, 2),
        _ => false,
    }
}

/// The size of the cube that has so many stickers.
fn side(stickers: usize) -> Option<usize> {
    Some((stickers / Face::ALL.len()).isqrt()).filter(|size| 6 * size * size == stickers)
}

/// Whether a text is a 2x2x2's net, or has 20 or more letters, or as many digits, in one word or
/// in groups of four.
pub fn looks_like_stickers(text: &str) -> bool {
    if has_only_short_words(text.as_bytes()) {
        return false;
    }
    let words = || {
        let parts = lines(text).flat_map(|line| line.split(is_separator));
        parts.flat_map(split_at_dashes).filter(|w| !w.is_empty())
    };
    let enough = |is_kind: fn(&u8) -> bool| {
        let fits = |byte: &u8| is_kind(byte) || char::from(*byte) == WILDCARD;
        let (mut in_fours, mut total, mut only_this_kind) = (0, 0, true);
        for word in words() {
            let mut runs = word.as_bytes().split(|byte| !fits(byte));
            if runs.any(|run| run.len() >= FEWEST_STICKERS) {
                return true;
            }
            let pure = word.as_bytes().iter().all(fits);
            in_fours += if pure && word.len() == 4 { 4 } else { 0 };
            total += word.len();
            only_this_kind &= pure;
        }
        let miscounted_groups = only_this_kind && total >= FEWEST_STICKERS && 2 * in_fours > total;
        in_fours >= FEWEST_STICKERS || miscounted_groups
    };
    enough(u8::is_ascii_alphabetic)
        || enough(u8::is_ascii_digit)
        || has_net_shape(text, 2)
        || has_bars(text)
}

/// One line of words shorter than four, as nearly every scramble is. No branch keeps the compiler
/// from looking at many bytes at once.
fn has_only_short_words(text: &[u8]) -> bool {
    let from = |start: usize| text.get(start..).unwrap_or_default();
    let fours = izip!(from(0), from(1), from(2), from(3));
    fours.fold(true, |short, (&a, &b, &c, &d)| {
        short & (a >= b' ') & ((a == b' ') | (b == b' ') | (c == b' ') | (d == b' '))
    })
}

/// Dashes part groups of four, but in `RU-F-` they are primes.
fn split_at_dashes(word: &str) -> impl Iterator<Item = &str> {
    let grouped = word.split('-').all(|group| group.len() == 4);
    word.split(move |c| grouped && c == '-')
}

/// Even a damaged net keeps its bars.
fn has_bars(text: &str) -> bool {
    lines(text).filter(|line| line.contains('|')).count() > 1
}

//! How 24 stickers are laid out in a text: in a row, face by face, or as a net.

use std::{array, fmt, str::FromStr};

use itertools::{Itertools, izip};

use super::{Fault, ParseCubeError, StickerLabels};
use crate::cube::geometry::{Face, STICKERS};
use crate::cube::hold::Labels;
use crate::notation::{NotationError, is_spacing};

/// In a pattern, a sticker that does not matter.
pub const WILDCARD: u8 = b'?';
/// The stickers in each row of the net.
pub const NET_ROWS: [usize; 6] = [2, 2, 8, 8, 2, 2];
/// Fewer than 24, so that a few lost stickers are reported and not read as moves.
const FEWEST_STICKERS: usize = 20;

/// The order in which a text lists the faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FaceOrder([Face; 6]);

impl Default for FaceOrder {
    fn default() -> FaceOrder {
        FaceOrder(Face::ALL)
    }
}

impl FaceOrder {
    /// The orders that other programs use.
    pub(super) fn usual() -> impl Iterator<Item = FaceOrder> {
        let names = ["URFDLB", "ULFRBD", "UFRDBL", "UFRBLD", "UDFBLR", "UDLRFB"];
        names.into_iter().filter_map(|name| name.parse().ok())
    }

    /// Every order, the usual ones first.
    pub(super) fn all() -> impl Iterator<Item = FaceOrder> {
        let orders = Face::ALL.into_iter().permutations(6);
        FaceOrder::usual().chain(orders.filter_map(|faces| faces.try_into().ok().map(FaceOrder)))
    }

    fn from_letters(letters: impl Iterator<Item = u8>) -> Option<FaceOrder> {
        let faces = letters.map(|letter| Labels::FACES.face_of(letter.to_ascii_uppercase()));
        let faces: [Face; 6] = faces.collect::<Option<Vec<_>>>()?.try_into().ok()?;
        faces.iter().all_unique().then_some(FaceOrder(faces))
    }
}

impl FromStr for FaceOrder {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<FaceOrder, &'static str> {
        FaceOrder::from_letters(text.bytes().filter(|byte| !b", ".contains(byte)))
            .ok_or("name each of U, R, F, D, L and B once, as in ULFRBD")
    }
}

impl fmt::Display for FaceOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|face| face.fmt(f))
    }
}

/// Stickers face by face, as a text gave them.
pub struct Written {
    labels: StickerLabels,
    /// Set if the text itself says which face is which.
    order: Option<FaceOrder>,
}

impl Written {
    /// The labels in URFDLB order, if the text's faces are in `order` unless it says otherwise.
    pub fn arranged(&self, order: FaceOrder) -> StickerLabels {
        let mut arranged = self.labels;
        for (face, group) in (self.order.unwrap_or(order).0.into_iter()).zip(self.labels.chunks(4))
        {
            arranged[4 * face as usize..][..4].copy_from_slice(group);
        }
        arranged
    }
}

fn is_label(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == char::from(WILDCARD)
}

fn is_border(c: char) -> bool {
    matches!(c, '|' | '+' | '-' | '\u{2500}'..='\u{257f}')
}

fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';' | '/' | '|' | '.' | '_' | '"' | '=' | ':') || is_spacing(c)
}

fn without_comment(line: &str) -> &str {
    let line = line.split_once('#').map_or(line, |(kept, _)| kept);
    line.split_once("//").map_or(line, |(kept, _)| kept)
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).map(without_comment)
}

/// How many stickers a line holds, if it has only stickers, spaces and the lines of a net.
pub fn net_row_length(line: &str) -> Option<usize> {
    let line = without_comment(line);
    let fits = |c| is_label(c) || is_border(c) || is_spacing(c);
    line.chars().all(fits).then(|| line.matches(is_label).count())
}

fn has_net_shape(text: &str) -> bool {
    let rows = lines(text).map(net_row_length);
    text.contains(['\n', '\r']) && rows.filter(|&row| row != Some(0)).eq(NET_ROWS.map(Some))
}

/// Whether a text is a net, or has 20 or more letters, or as many digits, in one word or in groups
/// of four.
pub fn looks_like_stickers(text: &str) -> bool {
    if has_only_short_words(text.as_bytes()) {
        return false;
    }
    let words = || {
        let parts = lines(text).flat_map(|line| line.split(is_separator));
        parts.flat_map(split_at_dashes).filter(|w| !w.is_empty())
    };
    let enough = |is_kind: fn(&u8) -> bool| {
        let fits = |byte: &u8| is_kind(byte) || *byte == WILDCARD;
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
    enough(u8::is_ascii_alphabetic) || enough(u8::is_ascii_digit) || is_drawn(text)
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

/// A whole net, or a damaged one that still has its bars.
fn is_drawn(text: &str) -> bool {
    has_net_shape(text) || lines(text).filter(|line| line.contains('|')).count() > 1
}

/// Reads the 24 labels of a text, in capitals.
pub fn read_labels(text: &str) -> Result<Written, ParseCubeError> {
    let mut labels = Vec::with_capacity(STICKERS);
    let mut face_names = Vec::new();
    let mut start = 0;
    for whole_line in text.split_inclusive(['\n', '\r']) {
        let mut chars = without_comment(whole_line).char_indices().peekable();
        while let Some((offset, c)) = chars.next() {
            if is_label(c) && chars.next_if(|&(_, c)| c == '=' || c == ':').is_some() {
                face_names.push(c as u8);
            } else if is_label(c) {
                labels.push(c.to_ascii_uppercase() as u8);
            } else if !(is_separator(c) || is_border(c) || "[]()'".contains(c)) {
                let reason = format!("{c:?} is not a sticker; use letters or digits");
                return Err(Fault::Text(NotationError::at(text, start + offset, reason)).into());
            }
        }
        start += whole_line.len();
    }
    let labels = StickerLabels::try_from(labels).map_err(|labels| Fault::Count(labels.len()))?;
    if has_net_shape(text) {
        return Ok(from_net(&labels));
    }
    let order = FaceOrder::from_letters(face_names.iter().copied());
    if order.is_none() && (!face_names.is_empty() || is_drawn(text)) {
        let reason = match face_names.is_empty() {
            true => "the rows of a net have 2, 2, 8, 8, 2 and 2 stickers",
            false => "name each of the faces U, R, F, D, L and B once, as in U=WWGG",
        };
        return Err(Fault::Stickers(reason.into()).into());
    }
    Ok(Written { labels, order })
}

/// The net has U on top, then L, F, R and B side by side, then D.
fn from_net(rows: &StickerLabels) -> Written {
    let labels = array::from_fn(|index| match (index / 4, index % 4) {
        (side @ 1..=4, within) => rows[4 + 8 * (within / 2) + 2 * (side - 1) + within % 2],
        _ => rows[index],
    });
    let order = [Face::U, Face::L, Face::F, Face::R, Face::B, Face::D];
    Written { labels, order: Some(FaceOrder(order)) }
}

//! What people write around moves: comments, counts, and brackets that are not what they seem.

use std::borrow::Cow;

use itertools::Itertools;

use super::{Vocabulary, is_spacing, leading_number, suffix};

/// The units of a move count: Kociemba's letters, the metrics' names, and plain words.
const UNITS: [&str; 17] = [
    "moves", "move", "turns", "turn", "obtm", "htm", "qtm", "stm", "etm", "ftm", "btm", "atm", "f",
    "h", "q", "s", "",
];

/// The first count in a note such as `(9f*)` or `(7 HTM, 8 QTM)`, and what follows the note.
pub fn length_note(text: &str) -> Option<(usize, &str)> {
    let inside = text[1..].trim_start_matches(' ');
    let (count, _) = leading_number(inside)?;
    let end = inside.find([')', ']', '(', '['])?;
    let is_count = |part: &str| {
        let unit = leading_number(part.trim()).map(|(_, unit)| unit.trim().trim_end_matches('*'));
        // A capital alone is a move, as in `(2F)`.
        let is_it = |unit: &str, known: &str| {
            unit == known || known.len() > 1 && unit.eq_ignore_ascii_case(known)
        };
        unit.is_some_and(|unit| UNITS.iter().any(|known| is_it(unit, known)))
    };
    let is_closed = inside[end..].starts_with(if text.starts_with('(') { ')' } else { ']' });
    (is_closed && inside[..end].split([',', '/']).all(is_count))
        .then(|| (count, &inside[end + 1..]))
}

/// Reads the WCA's old spelling of a rotation, such as `[u]` or `[r']`: its move, its amount and
/// what follows it.
pub fn old_rotation<'t, V: Vocabulary>(
    vocabulary: &V,
    text: &'t str,
) -> Option<(V::Move, i32, &'t str)> {
    let inside = text.strip_prefix('[')?.trim_start_matches(is_spacing);
    let face = "rufldb".find(inside.chars().next()?)?;
    let (rotation, _) = vocabulary.recognise(["x", "y", "z"][face % 3]).ok()?;
    let (amount, length) = suffix::read(vocabulary, &inside[1..]).ok()?;
    let rest = inside[1 + length..].trim_start_matches(is_spacing).strip_prefix(']')?;
    Some((rotation, if face < 3 { amount } else { -amount }, rest))
}

/// The count in `x3`, `*3` or the like at the start of `text`, unless a prime makes it a rotation.
pub fn repeat_count(text: &str) -> Option<usize> {
    let (count, rest) = leading_number(text.strip_prefix(['x', 'X', '*', '×', '^'])?)?;
    (!rest.starts_with(suffix::PRIMES)).then_some(count)
}

/// A line, up to its comment.
pub fn without_comment(line: &str) -> &str {
    let line = line.split_once('#').map_or(line, |(kept, _)| kept);
    line.split_once("//").map_or(line, |(kept, _)| kept)
}

/// A text on one line, without its comments.
pub fn uncommented(text: &str) -> Cow<'_, str> {
    match text.contains(['\n', '\r']) {
        true => text.split(['\n', '\r']).map(without_comment).join(" ").into(),
        false => without_comment(text).into(),
    }
}

//! What may follow a move or a bracket: a direction and an amount, in either order.

use super::{MAX_MOVES, Vocabulary};

/// Everything that people and their word processors write for "backwards".
pub const PRIMES: [char; 11] = ['\'', '’', '‘', '´', '`', 'ʼ', '′', 'ʹ', '＇', '-', '−'];

/// The amount and the length in bytes of the usual endings: nothing, `'` or `2`, and then a space.
/// Which one comes is unpredictable, so no branch asks.
#[inline]
pub fn read_usual(text: &[u8]) -> Option<(i32, usize)> {
    let &[first, second] = text.first_chunk()?;
    let (bare, prime, double) = (first == b' ', first == b'\'', first == b'2');
    let amount = 1 + i32::from(double) - 2 * i32::from(prime);
    let length = 2 - usize::from(bare);
    let last = std::hint::select_unpredictable(bare, first, second);
    ((last == b' ') & (u8::from(bare) + u8::from(prime) + u8::from(double) == 1))
        .then_some((amount, length))
}

/// The signed amount at the start of `text` and its length in bytes; `(1, 0)` if there is none.
pub fn read(vocabulary: &impl Vocabulary, text: &str) -> Result<(i32, usize), String> {
    match text {
        "" => return Ok((1, 0)),
        "'" => return Ok((-1, 1)),
        "2" => return Ok((2, 1)),
        _ => {}
    }
    let before = direction(vocabulary, text);
    let rest = before.map_or(text, |(_, rest)| rest);
    let (size, rest) = size(vocabulary, rest)?;
    let (sign, rest) = match before {
        Some((sign, _)) => (sign, rest),
        None => direction(vocabulary, rest).unwrap_or((1, rest)),
    };
    Ok((sign * size, text.len() - rest.len()))
}

fn direction<'t>(vocabulary: &impl Vocabulary, text: &'t str) -> Option<(i32, &'t str)> {
    let mut chars = text.chars();
    let sign = match chars.next()? {
        '+' => 1,
        'i' if vocabulary.recognise(text).is_err() => -1,
        c if PRIMES.contains(&c) => -1,
        _ => return None,
    };
    Some((sign, chars.as_str()))
}

fn size<'t>(vocabulary: &impl Vocabulary, text: &'t str) -> Result<(i32, &'t str), String> {
    if let Some(rest) = text.strip_prefix('²') {
        return Ok((2, rest));
    }
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    if digits.is_empty() {
        return Ok((1, text));
    }
    let size = digits.parse::<usize>().ok().filter(|&n| n <= MAX_MOVES);
    let size = size.ok_or_else(|| format!("an amount may be at most {MAX_MOVES}"))?;

    let touches_a_name = rest.starts_with(|c: char| c.is_alphabetic() || c == '-');
    if touches_a_name && (0..digits.len()).any(|k| vocabulary.claims_digits(&text[k..])) {
        if vocabulary.recognise(rest).is_err() && vocabulary.claims_digits(text) {
            return Ok((1, text));
        }
        return Err(format!(
            "`{size}` may belong to the move before it or to the one after; add a space"
        ));
    }
    Ok((size as i32, rest))
}

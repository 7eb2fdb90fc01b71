//! Where the rows of a written grid begin and end.

use itertools::Itertools;

use super::ParseError;

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];

/// What spreadsheets put between cells.
pub fn is_delimiter(c: char) -> bool {
    matches!(c, ',' | ';' | '|')
}

pub fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '"' | '\'' | '\u{feff}' | '\u{200b}')
}

/// Whether a line holds no cell, like an empty line or a spreadsheet's `,,,`.
pub fn is_blank_row(line: &str) -> bool {
    line.chars().all(|c| is_padding(c) || is_delimiter(c))
}

/// How many cells a text has, if it has nothing but cells and what may stand between them.
pub fn count_cells(text: &str) -> usize {
    text.chars().filter(|&c| !is_padding(c) && !is_delimiter(c)).count()
}

/// Whether a line holds all the rows of a board, and is not one row of a larger one.
pub fn has_several_rows(line: &str) -> bool {
    let is_even = |rows: Vec<&str>| rows.len() > 1 && rows.into_iter().map(count_cells).all_equal();
    line.contains('/') || split(line).is_ok_and(is_even)
}

/// The text of each row.
pub fn split(text: &str) -> Result<Vec<&str>, ParseError> {
    if !text.contains(OPENING) {
        return Ok(split_plain(text));
    }
    match innermost(text).ok_or(ParseError::Brackets)?[..] {
        [only] => Ok(split_plain(only)),
        // Those would be boards, and not rows.
        ref rows if rows.iter().any(|row| row.contains('/') || split_line(row).is_some()) => {
            Err(ParseError::Brackets)
        }
        ref rows => Ok(rows.to_vec()),
    }
}

fn split_plain(text: &str) -> Vec<&str> {
    let lines = text.split(['\n', '\r']);
    let rows = lines.flat_map(|line| line.trim_end().trim_end_matches('/').split_inclusive('/'));
    let rows = rows.filter(|row| !is_blank_row(row)).map(|row| row.trim_end_matches('/'));
    match rows.collect_vec() {
        rows if rows.len() == 1 && !text.contains('/') => split_line(rows[0]).unwrap_or(rows),
        rows => rows,
    }
}

/// The rows of `110|100|000` or `1 1 0; 1 0 0`. In `1;1;0` the same marks part cells.
fn split_line(line: &str) -> Option<Vec<&str>> {
    let parts = |is_mark: fn(char) -> bool| {
        let parts = line.split(is_mark).filter(|part| !is_blank_row(part)).collect_vec();
        Some(parts).filter(|parts| parts.len() > 1)
    };
    let is_row = |part: &&str| count_cells(part) > 1;
    // A short row between bars or semicolons is a slip, which must not make the board one row.
    let firm = [parts(|c| c == '|'), parts(|c| c == ';')].into_iter().flatten();
    let loose = [parts(char::is_whitespace), parts(|c| c == ',')].into_iter().flatten();
    (firm.filter(|parts| parts.iter().any(is_row)))
        .chain(loose.filter(|parts| parts.iter().all(is_row)))
        .next()
}

/// What the innermost brackets hold, if they are one list or a list of lists.
fn innermost(text: &str) -> Option<Vec<&str>> {
    let (mut lists, mut depth, mut from, mut after_opening) = (Vec::new(), 0_usize, 0, false);
    let mut is_closed = false;
    for (at, bracket) in text.match_indices(|c| OPENING.contains(&c) || CLOSING.contains(&c)) {
        let (between, opens) = (&text[from..at], bracket.starts_with(OPENING));
        depth = if opens { depth + 1 } else { depth.checked_sub(1)? };
        if after_opening && !opens {
            lists.push(between);
        } else if !is_blank_row(between) || depth > 2 || is_closed {
            return None;
        } else {
            is_closed = !opens;
        }
        (from, after_opening) = (at + 1, opens);
    }
    (depth == 0 && is_blank_row(&text[from..])).then_some(lists)
}

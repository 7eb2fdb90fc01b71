//! What one line of a list is, judged by itself.

use std::sync::LazyLock;

use anyhow::Error;
use permafrost_puzzles::cube::text::looks_like_stickers;
use permafrost_puzzles::cube::{CubeParser, Held, Scramble};
use permafrost_puzzles::notation::is_spacing;
use regex::Regex;
use serde::Deserialize;

use crate::cli::commands::cube::reading::refused;
use crate::cli::failure::bad_input;

pub enum Kind {
    /// Nothing, a comment or a ruled line.
    Blank,
    Cube(Held),
    Faulty(Error),
    /// Words: a title if it stands where titles do, and otherwise this fault.
    Prose(Error),
}

pub struct Reading {
    pub kind: Kind,
    pub numbered: bool,
}

/// `1.`, `#2)`, `E1:` or `Extra 1`, and the time that csTimer puts after it. Digits may be
/// stickers, so a number must be set off by more than a space or a comma from other digits.
static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    let number = r#"^\s*"?(?:\#|E|Extra ?)?[0-9]+"?(?:[.):\t]|[,; \xa0]\s*(?<cube>[^0-9,;\s]))"#;
    let time = r"(?:\s+\(?(?:DNF\()?[0-9:]+\.[0-9]+\+?\)*(?:\[[^\]]*\])?\s)?";
    Regex::new(&format!("{number}{time}")).expect("the pattern is valid")
});

/// A line of our own JSON output.
#[derive(Deserialize)]
struct Record {
    #[serde(alias = "facelets")]
    scramble: String,
}

pub fn is_record(line: &str) -> bool {
    serde_json::from_str::<Record>(line).is_ok()
}

pub fn read(line: &str, parser: &mut CubeParser) -> Reading {
    if line.starts_with(|c: char| c.is_ascii_uppercase())
        && let Ok(held) = parser.parse(line)
    {
        let (kind, numbered) = (Kind::Cube(held), false);
        return Reading { kind, numbered };
    }
    let number = NUMBER.captures(line);
    let after_bare_number = number.as_ref().and_then(|found| found.name("cube"));
    let start = match after_bare_number {
        Some(cube) => cube.start(),
        None => number.map_or(0, |found| found.get_match().end()),
    };
    let kind = read_from(line, start, parser);
    // `100 scrambles` is no numbered entry.
    let is_count = after_bare_number.is_some() && matches!(kind, Kind::Prose(_));
    let numbered = start > 0 && !is_count;
    Reading { kind, numbered }
}

fn read_from(line: &str, after_number: usize, parser: &mut CubeParser) -> Kind {
    let text = line[after_number..].trim_start_matches(is_spacing);
    if is_comment(text) || text.chars().all(is_ruling) {
        return Kind::Blank;
    }
    if text.starts_with('{') {
        return match serde_json::from_str::<Record>(text) {
            Ok(record) => parser
                .parse(&record.scramble)
                .map_or_else(|error| Kind::Faulty(refused(error)), Kind::Cube),
            Err(error) => Kind::Faulty(bad_input(error)),
        };
    }
    let bullets = ["- ", "* ", "• "];
    let text = bullets.iter().find_map(|b| text.strip_prefix(b)).unwrap_or(text);
    let text = without_caption(text).trim_start_matches(|c| c == '"' || is_spacing(c));
    let start = line.len() - text.len();
    let dated = text.split_once(" @").filter(|(_, date)| date.starts_with(char::is_numeric));
    let dateless = dated.map_or(text, |(moves, _)| moves);
    let cube = dateless.trim_end_matches(|c| matches!(c, '"' | ',' | ';') || is_spacing(c));
    match parser.parse_part(line, start..start + cube.len()) {
        Ok(_) if cube.is_empty() => Kind::Blank,
        Ok(held) => Kind::Cube(held),
        Err(error) => {
            let error = refused(error);
            match is_prose(line) {
                true => Kind::Prose(error),
                false => Kind::Faulty(error),
            }
        }
    }
}

/// A comment, or the fence around text that was copied from Markdown.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start_matches(is_spacing);
    ["#", "//", "```"].iter().any(|mark| line.starts_with(mark))
}

fn is_ruling(c: char) -> bool {
    "-=_*+|~,;\"".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c) || is_spacing(c)
}

/// The moves of `Scramble 3: R U F`, but not the letter of `Group: B`.
fn without_caption(text: &str) -> &str {
    match text.split_once(':') {
        Some((caption, rest))
            if !caption.contains(['[', '/', '#']) && is_prose(caption) && rest.trim().len() > 1 =>
        {
            rest
        }
        _ => text,
    }
}

/// Whether a line is words, and not a scramble or stickers with a slip in them.
fn is_prose(text: &str) -> bool {
    const MOVES_AND_COLOURS: &str = "URFDLBMEXYZWIGOurfdlbxyzwigo";
    const FIRST_GREEK: char = '\u{370}';
    let is_word = |run: &str| {
        let foreign = |c| !MOVES_AND_COLOURS.contains(c);
        run.contains(|c| c >= FIRST_GREEK) || run.len() >= 3 && run.contains(foreign)
    };
    let is_moves = |word: &&str| Scramble::parse(word).is_ok_and(|s| s.turns().next().is_some());
    let text = text.split_once(" //").map_or(text, |(kept, _)| kept);
    let has_word = text.contains("2x2") || text.split(|c: char| !c.is_alphabetic()).any(is_word);
    let words = || text.split_whitespace();
    has_word
        && !looks_like_stickers(text)
        && words().filter(is_moves).count() <= (words().count() / 4).max(1)
}

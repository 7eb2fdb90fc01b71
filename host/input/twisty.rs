//! Puzzles that are written as moves or as stickers.

use std::sync::LazyLock;

use itertools::Itertools;
use permafrost_puzzles::cube2::Form;
use permafrost_puzzles::message::Message;
use permafrost_puzzles::model::cube::text::{looks_like_stickers, net_row_length, net_rows};
use permafrost_puzzles::notation::{self, is_spacing};
use regex::Regex;

use super::events::cube_size;
use super::parser::{Fit, Parser, Reading, is_filler};
use crate::Error;

/// A 2x2x2 scramble from csTimer is shorter than this, or turns only U, R and F.
const LONGER_THAN_2X2X2: usize = 13;
/// A skewb's or a pyraminx's has at least this many moves.
const SHORTEST_SKEWB: usize = 7;

/// `1.`, `#2)`, `E1:` or `Extra 1`, and the time that csTimer puts after it. Digits may be
/// stickers, so a number must be set off by more than a space or a comma from other digits.
static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    let number = r#"^\s*"?(?:\#|E|Extra ?)?[0-9]+"?(?:[.):\t]|[,; \xa0]\s*(?<rest>[^0-9,;\s]))"#;
    let time = r"(?:\s+\(?(?:DNF\()?[0-9:]+\.[0-9]+\+?\)*(?:\[[^\]]*\])?\s)?";
    Regex::new(&format!("{number}{time}")).expect("the pattern is valid")
});

/// A cube's name, which makes a title of a line that has no other word.
static CUBE_NAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\b[0-9]+(?:x[0-9]+)+\b").expect("the pattern is valid"));

#[derive(Clone)]
pub struct Twisty<F> {
    name: String,
    /// The stickers along an edge, or 0 if it is no cube.
    size: usize,
    /// `None` if the user has no way to choose.
    form: Option<Form>,
    parse: F,
}

impl<T, F> Parser for Twisty<F>
where
    T: Send + 'static,
    F: FnMut(&str) -> Result<T, Error> + Clone + Send + Sync + 'static,
{
    type Puzzle = T;
    const IN_CELLS: bool = false;

    fn columns(&self) -> &'static [&'static str] {
        match self.form.unwrap_or_default() {
            Form::Either => &["scramble", "facelets", "stickers", "input"],
            Form::Scramble => &["scramble", "input"],
            Form::Stickers => &["facelets", "stickers", "input"],
        }
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn parse(&mut self, text: &str) -> Result<T, Error> {
        (self.parse)(text)
    }

    /// Nearly every line starts with a move. `E1.` is a label, though E is a move too.
    fn plain(&mut self, line: &str) -> Option<T> {
        let is_plain = line.starts_with(|c: char| c.is_ascii_uppercase() && c != 'E');
        is_plain.then(|| self.parse(line).ok())?
    }

    fn read_line<'a>(&mut self, line: &'a str) -> Reading<'a, T> {
        if self.starts_net(line) {
            return Reading::Row { text: line, whole: false };
        }
        let number = NUMBER.captures(line);
        let after_bare_number = number.as_ref().and_then(|found| found.name("rest"));
        if after_bare_number.is_some()
            && let puzzle @ Ok(_) = self.parse(line)
        {
            return Reading::Puzzle { text: line, puzzle, numbered: false };
        }
        let start = match after_bare_number {
            Some(rest) => rest.start(),
            None => number.map_or(0, |found| found.get_match().end()),
        };
        let text = self.undressed(&line[start..]);
        if is_filler(&line[start..]) || text.is_empty() {
            return Reading::Blank;
        }
        match self.parse_part(line, text) {
            // `100 scrambles` is no numbered entry.
            Err(fault) if self.is_prose(line) => {
                Reading::Prose { fault, numbered: start > 0 && after_bare_number.is_none() }
            }
            puzzle => Reading::Puzzle { text, puzzle, numbered: start > 0 },
        }
    }

    fn fit(&self, rows: usize, _: &str, line: &str, _: &Reading<T>) -> Fit {
        match net_row_length(line) {
            Some(0) => Fit::Between,
            length if length != net_rows(self.size).nth(rows) => Fit::Apart,
            _ if rows + 1 == 3 * self.size => Fit::LastRow,
            _ => Fit::Row,
        }
    }

    /// The short rows of one face were scrambles after all. Anything more was a net.
    fn join(&mut self, rows: &str) -> Option<Result<T, Error>> {
        match rows.lines().count() {
            count if count == 3 * self.size => Some(self.parse(rows)),
            count if count <= self.size && !rows.contains(['|', '│']) => None,
            _ => Some(Err(Error::bad_input(format_args!(
                "this net is incomplete: it needs {0} rows of {0} stickers, {0} of {1} and {0} of {0}",
                self.size,
                4 * self.size
            )))),
        }
    }

    fn foreign(&self, scramble: &str) -> Option<Message> {
        let moves = scramble.split_whitespace().count();
        let is_larger = moves >= LONGER_THAN_2X2X2 && scramble.contains(['D', 'L', 'B']);
        let turns_corners = moves >= SHORTEST_SKEWB
            && scramble.contains(['L', 'B'])
            && !scramble.contains(['F', 'D', '2']);
        let is_free = self.form.unwrap_or_default() == Form::Either;
        (is_free && (self.size == 2 && is_larger || self.size > 0 && turns_corners)).then(|| {
            let why = Message::from("that seem meant for another puzzle");
            if self.form.is_some() { why.remedy("scramble", "") } else { why }
        })
    }

    fn remark(&self, text: &str, _: &T) -> Option<Message> {
        let is_face = text.len() == self.size * self.size
            && self.form != Some(Form::Scramble)
            && text.bytes().all(|b| b.is_ascii_uppercase())
            && text.bytes().tuple_windows().any(|(a, b)| a == b);
        let remark = if is_face {
            "read as moves; if this is one face's stickers, put all six faces on one line"
        } else if text.starts_with("E1 ") {
            "read E1 as a move; if it numbers an extra scramble, write `E1.`"
        } else {
            return memchr::memchr(b'x', text.as_bytes()).and_then(|_| notation::remark(text));
        };
        Some(remark.into())
    }
}

impl<T, F: FnMut(&str) -> Result<T, Error>> Twisty<F> {
    pub fn new(name: &str, form: Option<Form>, parse: F) -> Self {
        Twisty { name: name.into(), size: cube_size(name).unwrap_or(0), form, parse }
    }

    /// `R U` is a scramble, and gets its answer at once. Only an indent or a bar makes it wait.
    fn starts_net(&self, line: &str) -> bool {
        let set_off = match self.form.unwrap_or_default() {
            Form::Scramble => false,
            Form::Stickers => true,
            Form::Either => {
                !line.starts_with(|c: char| c.is_ascii_alphanumeric())
                    && (line.starts_with("  ") || line.contains(['\t', '\u{a0}', '|', '│']))
            }
        };
        set_off && self.size > 0 && net_row_length(line) == Some(self.size)
    }

    /// A puzzle without its bullet, its caption, its quotes and the date that csTimer adds.
    fn undressed<'a>(&mut self, text: &'a str) -> &'a str {
        let text = text.trim_start_matches(is_spacing);
        let text = ["- ", "* ", "• "].iter().find_map(|b| text.strip_prefix(b)).unwrap_or(text);
        // The moves of `Scramble 3: R U F`, but not the letter of `Group: B`.
        let captioned = text.split_once(':').filter(|(caption, rest)| {
            !caption.contains(['[', '/', '#']) && rest.trim().len() > 1 && self.is_prose(caption)
        });
        let text = captioned.map_or(text, |(_, rest)| rest);
        let dated = text.split_once(" @").filter(|(_, date)| date.starts_with(char::is_numeric));
        (dated.map_or(text, |(moves, _)| moves))
            .trim_start_matches(|c| c == '"' || is_spacing(c))
            .trim_end_matches(|c| matches!(c, '"' | ',' | ';') || is_spacing(c))
    }

    /// Whether a line is words, and not a scramble or stickers with a slip in them.
    fn is_prose(&mut self, text: &str) -> bool {
        const MOVES_AND_COLOURS: &str = "URFDLBMEXYZWIGOurfdlbxyzwigo";
        const FIRST_GREEK: char = '\u{370}';
        let is_word = |run: &str| {
            let foreign = |c| !MOVES_AND_COLOURS.contains(c);
            run.contains(|c| c >= FIRST_GREEK) || run.len() >= 3 && run.contains(foreign)
        };
        let text = text.split_once(" //").map_or(text, |(kept, _)| kept);
        let is_moves =
            |word: &&str| word.contains(char::is_uppercase) && (self.parse)(word).is_ok();
        let words = || text.split_whitespace();
        (text.split(|c: char| !c.is_alphabetic()).any(is_word) || CUBE_NAME.is_match(text))
            && !looks_like_stickers(text)
            && words().filter(is_moves).count() <= (words().count() / 4).max(1)
    }
}

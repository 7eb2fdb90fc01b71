//! Puzzles that are written as moves or as stickers.

use std::sync::LazyLock;

use itertools::Itertools;
use permafrost_puzzles::cube2::Form;
use permafrost_puzzles::message::quote;
use permafrost_puzzles::model::cube::text::{
    looks_like_stickers, looks_like_stickers_of, net_row_length, net_rows,
};
use permafrost_puzzles::notation::{is_spacing, uncommented, without_comment};
use regex::Regex;

use super::events::cube_size;
use super::parser::{Fit, LONGEST_MOVE, Parser, Reading, is_comment, is_filler};
use super::record::plain_name;
use super::scans::{is_scan, with_named_faces};
use crate::Error;
use crate::scan::Scanner;

const MOVES_AND_COLOURS: &str = "URFDLBMEXYZWIGOurfdlbxyzwigo";
/// Stickers that are short by no more than this still look like stickers.
const FEW_STICKERS: usize = 4;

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
    scanner: Scanner,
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
            _ if self.scanner.is_calibrated() => {
                &["rgb", "scramble", "facelets", "stickers", "input"]
            }
            Form::Either => &["scramble", "facelets", "stickers", "input", "rgb"],
            Form::Scramble => &["scramble", "input"],
            Form::Stickers => &["facelets", "stickers", "input", "rgb"],
        }
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn parse(&mut self, text: &str) -> Result<T, Error> {
        if is_scan(text) {
            return (self.parse)(&with_named_faces(&self.scanner.resolve_json(text)?.facelets));
        } else if !text.starts_with(char::is_alphanumeric)
            && !uncommented(text).contains(char::is_alphanumeric)
        {
            // As moves, `#N/A` is a comment, and so the solved puzzle.
            return Err(Error::bad_input(format_args!("`{}` is no puzzle", quote(text.trim()))));
        }
        let puzzle = (self.parse)(text)?;
        match self.is_one_face(text) {
            true => Err(Error::bad_input(
                "this may be moves, or one face's stickers; put a space after each move, \
                 or all six faces on one line",
            )),
            false => Ok(puzzle),
        }
    }

    fn resembles(&mut self, text: &str) -> bool {
        // Words such as `url` and `Mix` parse as moves, and so do `.` and `#1`.
        let is_word = text.len() <= LONGEST_MOVE
            && text.chars().all(char::is_alphabetic)
            && text.contains(|c: char| c.is_lowercase() && c != 'w');
        if is_scan(text) {
            return true;
        } else if is_comment(text) || is_word {
            return false;
        }
        let is_stickers = self.size > 0 && !text.contains(' ') && looks_like_stickers(text);
        let (all, moves) =
            (words(text).count(), words(text).filter(|it| self.is_moves(it)).count());
        is_stickers && text.len() + FEW_STICKERS >= 6 * self.size * self.size
            || text.contains(char::is_alphanumeric) && self.reads(text)
            || all > 1 && 2 * moves >= all && !self.is_prose(text)
    }

    fn stickers_per_face(&self) -> Option<usize> {
        (self.size > 0 && self.form != Some(Form::Scramble)).then_some(self.size * self.size)
    }

    fn set_scanner(&mut self, scanner: Scanner) {
        self.scanner = scanner;
    }

    /// Nearly every line starts with a move. `E1.` is a label, though E is a move too.
    fn plain(&mut self, line: &str) -> Option<T> {
        let is_plain = line.starts_with(|c: char| c.is_ascii_uppercase() && c != 'E')
            && memchr::memchr(b'\t', line.as_bytes()).is_none();
        is_plain.then(|| self.parse(line).ok())?
    }

    fn read_line<'a>(&mut self, line: &'a str) -> Reading<'a, T> {
        if self.starts_net(line) {
            return Reading::Row { text: line, whole: false };
        }
        let number = NUMBER.captures(line);
        let after_bare_number = number.as_ref().and_then(|found| found.name("rest"));
        if after_bare_number.is_some()
            && !is_comment(line)
            && let Ok(puzzle) = self.parse(line)
        {
            let extra = "`E1` may number an extra scramble, or be a move; write `E1.` or `E`";
            let is_extra = line.trim_start().starts_with("E1 ");
            let puzzle = if is_extra { Err(Error::bad_input(extra)) } else { Ok(puzzle) };
            return Reading::Puzzle { text: line, puzzle, numbered: false };
        }
        let start = match after_bare_number {
            Some(rest) => rest.start(),
            None => number.map_or(0, |found| found.get_match().end()),
        };
        let text = self.undressed(&line[start..]);
        if start == 0 && (is_filler(line) || line.trim().chars().all(|c| c == '.')) {
            return Reading::Blank;
        } else if is_filler(text) {
            return Reading::Empty;
        }
        if let Some(fault) = self.second_reading(line[..start].trim_start(), text) {
            let puzzle = Err(Error::bad_input(fault));
            return Reading::Puzzle { text, puzzle, numbered: start > 0 };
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
            count if count <= self.size && !rows.contains(['|', '│']) && !rows.contains("][") => {
                None
            }
            _ => Some(Err(Error::bad_input(format_args!(
                "this net is incomplete: it needs {0} rows of {0} stickers, {0} of {1} and {0} of {0}",
                self.size,
                4 * self.size
            )))),
        }
    }
}

impl<T, F: FnMut(&str) -> Result<T, Error>> Twisty<F> {
    pub fn new(name: &str, form: Option<Form>, parse: F) -> Self {
        Twisty {
            name: name.into(),
            size: cube_size(name).unwrap_or(0),
            form,
            scanner: Scanner::default(),
            parse,
        }
    }

    /// `R U` is a scramble, and gets its answer at once. Only an indent or a bar makes it wait.
    fn starts_net(&self, line: &str) -> bool {
        let set_off = match self.form.unwrap_or_default() {
            Form::Scramble => false,
            Form::Stickers => true,
            Form::Either => {
                !line.starts_with(|c: char| c.is_ascii_alphanumeric())
                    && (line.starts_with("  ")
                        || line.contains(['\t', '\u{a0}', '|', '│'])
                        || line.contains("]["))
            }
        };
        set_off && self.size > 0 && net_row_length(line) == Some(self.size)
    }

    /// A puzzle without its bullet, its caption, its quotes and the date that csTimer adds.
    fn undressed<'a>(&mut self, text: &'a str) -> &'a str {
        let text = text.trim_start_matches(is_spacing);
        let text = ["- ", "* ", "• "].iter().find_map(|b| text.strip_prefix(b)).unwrap_or(text);
        // The moves of `Scramble 3: R U F`, but not the letter of `Group: B`.
        let is_scramble =
            |caption: &str| plain_name(caption).trim_end_matches(char::is_numeric) == "scramble";
        let captioned = text.split_once(':').filter(|(caption, rest)| {
            !caption.contains(['[', '/', '#'])
                && (rest.trim().len() > 1 || is_scramble(caption))
                && !rest.starts_with("//")
                && self.is_prose(caption)
        });
        let text = captioned.map_or(text, |(_, rest)| rest);
        let dated = text.split_once(" @").filter(|(_, date)| date.starts_with(char::is_numeric));
        (dated.map_or(text, |(moves, _)| moves))
            .trim_start_matches(|c| c == '"' || is_spacing(c))
            .trim_end_matches(|c| matches!(c, '"' | ',' | ';') || is_spacing(c))
    }

    /// Whether a line is words, and not a scramble or stickers with a slip in them.
    fn is_prose(&mut self, text: &str) -> bool {
        let text = text.split_once(" //").map_or(text, |(kept, _)| kept);
        let has_word = text.split(|c: char| !c.is_alphabetic()).any(is_word);
        // A link may carry moves in its query.
        let is_link = text.contains("://") && text.contains('=');
        if !(has_word || CUBE_NAME.is_match(text)) || is_link || looks_like_stickers(text) {
            return false;
        }
        let moves = words(text).map(|word| self.is_moves(word)).collect_vec();
        // A file in the wrong encoding has foreign letters in place of its primes and spaces.
        let is_garbled = text.starts_with(|c: char| c.is_ascii_uppercase())
            && !text.is_ascii()
            && text.chars().all(|c| !c.is_ascii_alphabetic() || MOVES_AND_COLOURS.contains(c));
        moves.iter().filter(|&&is_move| is_move).count() <= (moves.len() / 4).max(1)
            && !moves.windows(2).any(|pair| pair == [true, true])
            && !is_garbled
    }

    fn is_moves(&mut self, word: &str) -> bool {
        word.contains(char::is_uppercase) && !is_comment(word) && (self.parse)(word).is_ok()
    }

    /// Why a line of a list, though it parses, may mean something else.
    fn second_reading(&mut self, label: &str, text: &str) -> Option<&'static str> {
        if label == "E2:" && text.starts_with('[') {
            Some(
                "`E2:` may number an extra scramble, or be a set-up move; write `E2.` or `[E2: A]`",
            )
        } else if self.has_scrambles_in_cells(text) {
            Some(
                "tabs may part moves or scrambles; write spaces between moves, and one scramble a line",
            )
        } else {
            None
        }
    }

    fn has_scrambles_in_cells(&mut self, text: &str) -> bool {
        if !text.contains('\t') || looks_like_stickers_of(text, self.size) {
            return false;
        }
        let cells = without_comment(text).split('\t').map(str::trim).filter(|it| !it.is_empty());
        cells.clone().any(|cell| cell.contains(' ') || cell.len() > LONGEST_MOVE)
            && cells.filter(|cell| self.is_moves(cell)).count() > 1
    }

    /// Whether a text may be one face's stickers, as `UUFF` may. Nobody repeats a move.
    fn is_one_face(&self, text: &str) -> bool {
        text.len() == self.size * self.size
            && self.form != Some(Form::Scramble)
            && text.bytes().all(|b| b.is_ascii_alphabetic())
            && text.bytes().tuple_windows().any(|(a, b)| a == b)
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| is_spacing(c) || ",;\"|[]():".contains(c)).filter(|word| !word.is_empty())
}

/// Whether a run of letters is a word. Capitals with one slip among them are not.
fn is_word(run: &str) -> bool {
    const FIRST_GREEK: char = '\u{370}';
    let slips = usize::from(
        run.len() > 4
            && !run.contains(char::is_lowercase)
            && !run.contains(['A', 'E', 'I', 'O', 'N']),
    );
    let foreign = run.matches(|c| !MOVES_AND_COLOURS.contains(c)).count();
    run.contains(|c| c >= FIRST_GREEK) || run.len() >= 3 && foreign > slips
}

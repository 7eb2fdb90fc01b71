//! The quick way through JSON lines whose keys leave no doubt about where the puzzle is.

use itertools::Itertools;

use super::events::Label;
use super::json::{members, parsed};
use super::parser::Parser;
use super::record::rank;

/// Lines nearly always have the keys of the line before, which are then not judged again.
#[derive(Default)]
pub struct RowShape {
    keys: Vec<String>,
    puzzle: Option<usize>,
}

impl RowShape {
    /// The puzzle of a flat object that names no event, with its text. `None` leaves the line, and
    /// any fault in it, to the reader of whole documents.
    pub fn read<'a, P: Parser>(
        &mut self,
        line: &'a str,
        parser: &mut P,
    ) -> Option<(&'a str, P::Puzzle)> {
        let members = members(parsed(line)?);
        let keys = || members.iter().map(|(key, _)| key);
        if !keys().eq(&self.keys) {
            self.keys = keys().cloned().collect();
            self.puzzle = self.best_field(parser.columns());
        }
        let text: &str = parsed(members[self.puzzle?].1.get())?;
        let is_nested = members.iter().any(|(_, value)| value.get().starts_with(['{', '[']));
        if is_nested || text.trim().is_empty() {
            return None;
        }
        Some((text, parser.parse(text).ok()?))
    }

    fn best_field(&self, known: &[&str]) -> Option<usize> {
        let may_name_event =
            |key: &String| Label::of(key) != Label::Other || Label::Other.names_a_puzzle(key);
        let ranked = (0..).zip(&self.keys).filter_map(|(at, key)| Some((at, rank(key, known)?)));
        let best = ranked.min_set_by_key(|&(_, rank)| rank).into_iter().exactly_one().ok()?;
        (!self.keys.iter().any(may_name_event)).then_some(best.0)
    }
}

//! Which columns of a table, or fields of a JSON document, hold the puzzles.

use std::borrow::Cow;

use indexmap::IndexMap;
use itertools::Itertools;
use permafrost_puzzles::message::{Message, quote};

use super::events::{is_for, is_known};
use super::parser::Parser;
use super::record::{Field, Record, Records, plain_name, rank};
use crate::Error;

const COLUMNS_NAMED: usize = 12;

/// A column that the user has named.
#[derive(Clone)]
pub enum Choice {
    Name(String),
    /// Counted from 1.
    Number(usize),
}

impl Choice {
    pub fn new(text: &str) -> Choice {
        text.parse().map_or_else(|_| Choice::Name(text.into()), Choice::Number)
    }

    pub fn is(&self, name: &str, number: usize) -> bool {
        match self {
            Choice::Name(own) if plain_name(own).is_empty() => own == name.trim(),
            Choice::Name(own) => plain_name(own) == plain_name(name),
            Choice::Number(own) => *own == number,
        }
    }
}

#[derive(Default)]
struct Column {
    /// Among the names that are known; 0 for the user's choice.
    rank: Option<usize>,
    is_listed: bool,
    has_text: bool,
    /// How many of its values look like this puzzle, and how many do not.
    puzzles: usize,
    others: usize,
    is_taken: bool,
}

/// The columns of records that have the same shape.
#[derive(Default)]
struct Group {
    is_rows: bool,
    is_named_list: bool,
    columns: IndexMap<String, Column>,
}

/// The columns of a file, of which some are taken.
#[derive(Default)]
pub struct Columns {
    groups: IndexMap<String, Group>,
    /// Whether the file names puzzles, so that an unknown event is a puzzle too.
    has_events: bool,
    is_by_name: bool,
}

/// What a record has for the reader.
pub enum Taken<'r, 'a> {
    Fields(Vec<&'r Field<'a>>),
    /// Each field is a puzzle, under its own name.
    Named(Vec<&'r Field<'a>>),
    /// Records like it have a puzzle in this column.
    Missing(&'r str),
}

fn label<'a>(field: &Field<'a>, record: &Record) -> Cow<'a, str> {
    match field.name {
        "" if !record.is_listed => field.number.to_string().into(),
        name => name.into(),
    }
}

fn entry<'m, T: Default>(map: &'m mut IndexMap<String, T>, key: &str) -> &'m mut T {
    let index =
        map.get_index_of(key).unwrap_or_else(|| map.insert_full(key.into(), T::default()).0);
    &mut map[index]
}

impl Columns {
    /// The user's choice; else those with a known name; else the one whose values are puzzles.
    pub fn find<R: Records>(
        records: &mut R,
        choice: Option<&Choice>,
        parser: &mut impl Parser,
    ) -> Result<Columns, Error> {
        let mut found = Columns { has_events: R::HAS_EXACT_EVENTS, ..Columns::default() };
        records.survey(&mut |record| found.list(record, choice, parser.columns()));
        let bare = parser.columns().len();
        let is_by_name = found.all().any(|(_, column)| column.rank.is_some_and(|it| it < bare));
        found.is_by_name = is_by_name;
        if found.is_by_name {
            found.take_by_name();
        } else if choice.is_some() && found.all().next().is_some() {
            return Err(found.refusal(
                "the column or field that was asked for has no text, or is not among",
                |_| true,
            ));
        } else {
            records.each(&mut |record| found.count(record, parser));
            found.take_by_content(parser.columns()[0])?;
        }
        Ok(found)
    }

    /// Whether the file leaves this event's scrambles to `puzzle`.
    pub fn admits(&self, puzzle: &str, event: &str) -> bool {
        is_for(puzzle, event).unwrap_or(!self.has_events)
    }

    pub fn taken<'r, 'a>(&'r self, record: &'r Record<'a>) -> Taken<'r, 'a> {
        let Some(group) = self.groups.get(record.group) else { return Taken::Fields(Vec::new()) };
        let column = |field: &Field| &group.columns[&*label(field, record)];
        let taken = record.fields.iter().filter(|it| it.text.is_some() && column(it).is_taken);
        let is_empty = |field: &Field| field.text.as_deref().is_some_and(str::is_empty);
        let fields = match self.is_by_name {
            true => taken.min_set_by_key(|field| (is_empty(field), column(field).rank)),
            false => taken.collect(),
        };
        let expected = group.columns.iter().find(|(_, it)| it.is_taken && !it.is_listed);
        match expected {
            _ if group.is_named_list => Taken::Named(fields),
            Some((name, _)) if fields.is_empty() && record.is_row && !record.is_listed => {
                Taken::Missing(name)
            }
            _ => Taken::Fields(fields),
        }
    }

    fn all(&self) -> impl Iterator<Item = (&String, &Column)> {
        self.groups.values().flat_map(|group| &group.columns)
    }

    fn list(&mut self, record: &Record, choice: Option<&Choice>, known: &[&str]) {
        self.has_events = self.has_events || record.event.is_some_and(is_known);
        let group = entry(&mut self.groups, record.group);
        group.is_rows |= record.is_row;
        for field in record.fields {
            let column = entry(&mut group.columns, &label(field, record));
            if field.text.is_some() && !column.has_text {
                column.has_text = true;
                column.is_listed = record.is_listed;
                column.rank = match choice {
                    Some(choice) => choice.is(field.name, field.number).then_some(0),
                    // The strings of a bare list need no name.
                    None if record.is_listed && field.name.is_empty() => Some(known.len()),
                    None => rank(field.name, known),
                };
            }
        }
    }

    /// Each row gives its best field. Of an object's lists, only the best count.
    fn take_by_name(&mut self) {
        for group in self.groups.values_mut() {
            let best = group.columns.values().filter_map(|column| column.rank).min();
            for column in group.columns.values_mut() {
                column.is_taken =
                    column.rank.is_some() && (!column.is_listed || column.rank == best);
            }
        }
    }

    fn count(&mut self, record: &Record, parser: &mut impl Parser) {
        let is_admitted = record.event.is_none_or(|event| self.admits(parser.name(), event));
        let group = entry(&mut self.groups, record.group);
        for field in record.fields {
            let Some(text) = field.text.as_deref().filter(|text| !text.is_empty()) else {
                continue;
            };
            let column = entry(&mut group.columns, &label(field, record));
            if parser.resembles(text) {
                column.puzzles += 1;
            } else if is_admitted {
                column.others += 1;
            }
        }
    }

    fn take_by_content(&mut self, usual_name: &str) -> Result<(), Error> {
        let is_mostly_puzzles = |column: &Column| column.puzzles >= column.others.max(1);
        let is_any_mostly = self.all().any(|(_, column)| is_mostly_puzzles(column));
        for group in self.groups.values_mut() {
            for column in group.columns.values_mut() {
                column.is_taken = column.rank.is_some()
                    || is_mostly_puzzles(column)
                    || !is_any_mostly && column.puzzles > 0;
            }
            group.is_named_list = !group.is_rows
                && group.columns.len() > 1
                && group.columns.values().all(|column| column.is_taken);
        }
        let rivals = self.groups.values().filter(|group| !group.is_named_list);
        let rivals = rivals.flat_map(|group| &group.columns).filter(|(_, it)| it.is_taken);
        if rivals.map(|(name, _)| name).unique().count() > 1 {
            Err(self.refusal("several columns or fields hold puzzles:", |column| column.is_taken))
        } else if self.all().any(|(_, column)| column.is_taken) || self.all().next().is_none() {
            Ok(())
        } else {
            let why = format!(
                "no text is under `{usual_name}`, and this puzzle is in none of these columns or fields:"
            );
            Err(self.refusal(&why, |_| true))
        }
    }

    /// `why`, followed by the names of some columns.
    fn refusal(&self, why: &str, is_named: impl Fn(&Column) -> bool) -> Error {
        let names = self.all().filter(|(name, column)| is_named(column) && !name.is_empty());
        let mut names = names.map(|(name, _)| format!("`{}`", quote(name))).unique();
        let named = names.by_ref().take(COLUMNS_NAMED).join(", ");
        let rest = names.next().map_or(if named.is_empty() { "none" } else { "" }, |_| ", ...");
        Error::BadInput(Message::from(format!("{why} {named}{rest}")).remedy("column", "NAME"))
    }
}

//! A JSON document of any shape, as records.

use std::borrow::Cow;

use itertools::Itertools;
use permafrost_puzzles::message::quote;
use serde_json::value::RawValue;

use super::events::{Label, is_number};
use super::faces::cube_by_faces;
use super::json::{Document, items, members, parsed};
use super::parser::{LONGEST_MOVE, Parser};
use super::record::{Field, Record, Records, mode_among, plain_name, rank};
use super::scans::is_scan;

/// Values that lie deeper are an error.
const MAX_DEPTH: usize = 32;

pub struct Tree<'a, P> {
    document: &'a Document<'a>,
    is_row: bool,
    parser: P,
}

/// What a value's surroundings say of it.
#[derive(Clone, Copy, Default)]
struct Context<'a> {
    /// The field that holds it, or the list that does, and that field's number.
    name: &'a str,
    number: usize,
    /// The path to the object with that field, in which all items of a list count as one.
    group: &'a str,
    place: &'a str,
    event: Option<&'a str>,
    mode: Option<&'a str>,
    /// Whether it lies within an array's object, and whether it is an array's own item.
    in_row: bool,
    is_item: bool,
    depth: usize,
}

type Visit<'v> = &'v mut dyn FnMut(&Record);

impl<'a, P: Parser> Tree<'a, P> {
    pub fn new(document: &'a Document<'a>, is_row: bool, parser: P) -> Self {
        Tree { document, is_row, parser }
    }

    /// Visits a value that is no field of a record: the whole document, or an item of a list.
    fn listed(&mut self, value: &RawValue, at: Context, visit: Visit) {
        let Some(text) = self.text(value, at.name) else {
            return self.descend(value, at, visit);
        };
        let line = self.document.line(value);
        let is_bare_moves = at.depth == 0 && value.get().starts_with('[') && !text.starts_with('[');
        let fault = "these may be the moves of one scramble, or a scramble each; \
                     write one string, or put each on a line of its own";
        let fields = &[Field { name: at.name, number: at.number, text: Some(text), line }];
        let record = Record { fields, line, fault: is_bare_moves.then_some(fault), ..at.record() };
        visit(&Record { is_listed: true, ..record });
    }

    fn descend(&mut self, value: &RawValue, at: Context, visit: Visit) {
        let at = Context { depth: at.depth + 1, ..at };
        let line = self.document.line(value);
        match value.get().as_bytes()[0] {
            b'{' | b'[' if at.depth > MAX_DEPTH => {
                let fields = &[Field { name: "", number: 0, text: Some("...".into()), line }];
                let fault = Some("this JSON is nested more than 32 deep");
                visit(&Record { fields, line, fault, is_listed: true, ..Record::default() });
            }
            b'{' => self.object(value, at, visit),
            b'[' => self.array(value, at, visit),
            _ => {}
        }
    }

    fn object(&mut self, object: &RawValue, at: Context, visit: Visit) {
        let members = members(object);
        let own_event = self.event(&members, at.name);
        let event = own_event.as_deref().or(at.event);
        let is_by_event = Label::Other.names_puzzles(members.iter().map(|(key, _)| key));
        // The keys of a map of objects are names, and its objects are all of one kind.
        let is_map = members.iter().all(|(_, value)| value.get().starts_with('{'));
        let group = format!("{}/{}", at.group, at.name);
        let at = Context { event, in_row: at.in_row || at.is_item, is_item: false, ..at };
        let (mut fields, mut nested) = (Vec::new(), Vec::new());
        for (number, (key, value)) in (1..).zip(&members) {
            // Among other keys, `222` may be an index, and `clock` a time.
            let is_list = value.get().starts_with(['{', '[']) && !is_number(key);
            let is_event =
                !P::IN_CELLS && (is_by_event || is_list) && Label::Other.names_a_puzzle(key);
            match self.text(value, key) {
                None if value.get().starts_with(['{', '[']) => {
                    nested.push((number, key, value, is_event))
                }
                _ if is_event => nested.push((number, key, value, is_event)),
                text => {
                    fields.push(Field { name: key, number, text, line: self.document.line(value) })
                }
            }
        }
        let line = self.document.line(object);
        visit(&Record { fields: &fields, line, group: &group, ..at.record() });
        let mode = (P::IN_CELLS && !nested.is_empty()).then(|| mode_among(&fields)).flatten();
        let at = Context { mode: mode.or(at.mode), ..at };
        for (number, key, value, is_event) in nested {
            let place = &at.inside(&quote(key));
            let inner = match () {
                _ if is_event => Context { event: Some(key), place, ..at },
                _ if is_map
                    && Label::of(key) == Label::Other
                    && rank(key, self.parser.columns()).is_none() =>
                {
                    Context { name: "*", group: &group, place, ..at }
                }
                _ => Context { name: key, number, group: &group, place, ..at },
            };
            self.listed(value, inner, visit);
        }
    }

    fn array(&mut self, array: &RawValue, at: Context, visit: Visit) {
        let all = items(array);
        let has_rows = rank(at.name, self.parser.columns()).is_none();
        let rows =
            || all.iter().filter(|it| has_rows && it.get().starts_with('[')).map(|it| items(it));
        let width = rows().next().map_or(0, |row| row.len());
        let cell = |row: &[&RawValue], column: usize| scalar(row.get(column).copied()?);
        let event_column = (0..width).filter(|_| !P::IN_CELLS).find(|&column| {
            Label::Other.names_puzzles(rows().map(|row| cell(&row, column).unwrap_or_default()))
        });
        for (number, &item) in (1..).zip(&all) {
            let place =
                &format!("{} {number}", if at.place.is_empty() { "item" } else { at.place });
            let at = Context { place, is_item: true, ..at };
            if has_rows && item.get().starts_with('[') && self.text(item, "").is_none() {
                let event = event_column.and_then(|column| cell(&items(item), column));
                self.row(item, Context { event: event.as_deref().or(at.event), ..at }, visit);
            } else {
                self.listed(item, at, visit);
            }
        }
    }

    /// An array within an array is a record whose fields have numbers.
    fn row<'v>(&mut self, row: &'v RawValue, at: Context, visit: Visit) {
        let (cells, group) = (items(row), format!("{}/{}[]", at.group, at.name));
        let at = Context { name: "", group: &group, in_row: true, ..at };
        let field = |(number, cell): (usize, &'v RawValue)| Field {
            name: "",
            number,
            text: self.text(cell, ""),
            line: self.document.line(cell),
        };
        let fields = (1..).zip(cells.iter().copied()).map(field).collect_vec();
        visit(&Record { fields: &fields, line: self.document.line(row), ..at.record() });
        for (cell, _) in cells.iter().zip(&fields).filter(|(_, field)| field.text.is_none()) {
            self.descend(cell, Context { name: "*", ..at }, visit);
        }
    }

    /// The text of a value that may be one puzzle.
    fn text<'v>(&mut self, value: &'v RawValue, name: &str) -> Option<Cow<'v, str>> {
        let json = value.get();
        match json.as_bytes()[0] {
            b'"' => parsed::<&str>(json)
                .map(Cow::from)
                .or_else(|| parsed::<String>(json).map(Cow::from)),
            b'n' => Some("".into()),
            b'0'..=b'9' => (P::IN_CELLS && self.parser.resembles(json)).then_some(json.into()),
            b'{' if !P::IN_CELLS && is_scan(json) => Some(json.into()),
            b'{' => cube_by_faces(value, &mut self.parser).map(Cow::from),
            b'[' if !json.contains('{') => self.array_text(value, name),
            _ => None,
        }
    }

    /// An array is one puzzle if its items are cells, stickers or moves.
    fn array_text<'v>(&mut self, array: &'v RawValue, name: &str) -> Option<Cow<'v, str>> {
        let (json, all) = (array.get(), items(array));
        let is_whole = match P::IN_CELLS {
            _ if all.is_empty() => false,
            true => self.parser.reads(json) || !self.holds_puzzle(array, 0),
            // A list of scans is no scan.
            false => {
                (name == "rgb" || !json.contains('"')) && !is_scan(all[0].get())
                    || all.len() > 1 && self.parser.reads(json)
            }
        };
        if is_whole || P::IN_CELLS {
            return is_whole.then_some(json.into());
        }
        let name = plain_name(name);
        let is_plural =
            name.ends_with('s') && !["moves", "turns", "facelets", "stickers"].contains(&&*name);
        let as_move = |item: &&RawValue| {
            parsed::<String>(item.get())
                .filter(|it| it.len() <= LONGEST_MOVE && !it.trim().contains(' '))
        };
        let moves = all.iter().map(as_move).collect::<Option<Vec<_>>>()?.join(" ");
        let is_known = rank(&name, self.parser.columns()).is_some();
        (all.len() > 1 && !is_plural && (is_known || self.parser.reads(&moves)))
            .then_some(moves.into())
    }

    fn holds_puzzle(&mut self, array: &RawValue, depth: usize) -> bool {
        items(array).iter().any(|item| {
            let text = scalar(item).unwrap_or_else(|| item.get().to_owned());
            self.parser.resembles(&text) || depth < 2 && self.holds_puzzle(item, depth + 1)
        })
    }

    /// The event that an object's fields state. Under a name such as `events`, its `id` does.
    fn event(&self, own: &[(String, &RawValue)], own_name: &str) -> Option<String> {
        let is_identity = |key: &str| ["id", "name"].contains(&&*plain_name(key));
        let stated = |(key, value): &(String, &RawValue)| {
            let label = Label::of(if is_identity(key) { own_name } else { key });
            let inner = || members(value).into_iter().filter(|(key, _)| is_identity(key));
            let values = match label {
                Label::Other => Vec::new(),
                _ => scalar(value)
                    .into_iter()
                    .chain(inner().filter_map(|(_, it)| scalar(it)))
                    .collect(),
            };
            let ranked = values.into_iter().map(move |it| (!label.names_a_puzzle(&it), label, it));
            ranked.filter(move |(is_unknown, _, it)| {
                !is_unknown || label.event(it).is_some() && !is_number(it)
            })
        };
        let events = own.iter().filter(|_| !P::IN_CELLS).flat_map(stated);
        events.min_by_key(|&(is_unknown, label, _)| (is_unknown, label)).map(|(.., event)| event)
    }
}

impl<P: Parser> Records for Tree<'_, P> {
    fn each(&mut self, visit: Visit) {
        self.listed(
            self.document.root,
            Context { in_row: self.is_row, ..Context::default() },
            visit,
        );
    }
}

impl<'a> Context<'a> {
    fn record(self) -> Record<'a> {
        let Context { group, event, mode, place, in_row: is_row, .. } = self;
        Record { group, event, mode, place, is_row, ..Record::default() }
    }

    fn inside(self, key: &str) -> String {
        if self.place.is_empty() { key.into() } else { format!("{}, {key}", self.place) }
    }
}

/// A string, or a number as it is written.
fn scalar(value: &RawValue) -> Option<String> {
    parsed(value.get()).or_else(|| is_number(value.get()).then(|| value.get().to_owned()))
}

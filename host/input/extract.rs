//! Takes the puzzles out of records. Each is handed on, or is an error, or is counted as skipped.

use permafrost_puzzles::message::quote;

use super::columns::{Choice, Columns, Taken};
use super::dialects;
use super::entry::Origin;
use super::parser::Parser;
use super::pending::Pending;
use super::record::{Field, Record, Records, mode_among};
use super::skips::Skips;
use crate::Error;

/// The puzzles of these records, in the order of their lines.
pub fn extract<P: Parser>(
    records: &mut impl Records,
    choice: Option<&Choice>,
    parser: &mut P,
    skips: &mut Skips,
) -> Result<Vec<Pending>, Error> {
    let columns = Columns::find(records, choice, parser)?;
    let mut extractor = Extractor { columns: &columns, parser, skips, found: Vec::new() };
    records.each(&mut |record| extractor.take(record));
    if !extractor.found.is_sorted_by_key(|pending| pending.origin.line) {
        extractor.found.sort_by_key(|pending| pending.origin.line);
    }
    Ok(extractor.found)
}

struct Extractor<'a, P> {
    columns: &'a Columns,
    parser: &'a mut P,
    skips: &'a mut Skips,
    found: Vec<Pending>,
}

impl<P: Parser> Extractor<'_, P> {
    fn take(&mut self, record: &Record) {
        match self.columns.taken(record) {
            Taken::Fields(fields) => fields.iter().for_each(|it| self.take_field(record, it, None)),
            Taken::Named(fields) => {
                fields.iter().for_each(|field| self.take_field(record, field, Some(field.name)))
            }
            Taken::Missing(_) if !self.admits(record.event, record.line) => {}
            Taken::Missing(name) => {
                let name = quote(name);
                let fault = format!("the puzzle is missing: there is no text under `{name}`");
                self.add(record, Origin::at(record.line, ""), Some(&fault));
            }
        }
    }

    fn take_field(&mut self, record: &Record, field: &Field, name: Option<&str>) {
        let text = field.text.as_deref().unwrap_or_default();
        let origin =
            |text: &str| Origin { name: name.map(Into::into), ..Origin::at(field.line, text) };
        if text.trim().is_empty() {
            return self.take_empty(record, field.line);
        }
        let Some(event) = record.event else {
            let mode = P::IN_CELLS.then(|| mode_among(record.fields).or(record.mode));
            let mode = mode.flatten().unwrap_or_default();
            return self.add(record, origin(&self.parser.in_mode(text.into(), mode)), record.fault);
        };
        for (event, text) in dialects::puzzles(event, text) {
            if record.fault.is_some() || self.admits(Some(&event), field.line) {
                self.add(record, origin(&text), record.fault);
            }
        }
    }

    /// A row whose cells have slipped sideways has its puzzle in another column.
    fn take_empty(&mut self, record: &Record, line: usize) {
        let texts = record.fields.iter().filter_map(|field| field.text.as_deref());
        let is_elsewhere = texts.filter(|text| text.len() > 2).any(|it| self.parser.resembles(it));
        let fault = "the puzzle's own column is empty, but another holds one";
        match record.fault.or(is_elsewhere.then_some(fault)) {
            None => self.skips.empty.add(line),
            fault => self.add(record, Origin::at(line, ""), fault),
        }
    }

    /// Whether the event is this puzzle's. If not, it is counted.
    fn admits(&mut self, event: Option<&str>, line: usize) -> bool {
        let other = event.filter(|event| !self.columns.admits(self.parser.name(), event));
        other.inspect(|event| self.skips.other_event(event, line)).is_none()
    }

    fn add(&mut self, record: &Record, origin: Origin, fault: Option<&str>) {
        let origin = Origin { session: record.session, solve: record.solve, ..origin };
        self.found.push(Pending {
            origin,
            place: record.place.into(),
            fault: fault.map(Into::into),
        });
    }
}

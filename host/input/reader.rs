//! Tells the kind of a file from its contents, and hands out its entries in order.

use std::vec;

use itertools::Itertools;
use permafrost_puzzles::message::Message;
use permafrost_puzzles::watch::Watch;
use rayon::prelude::*;

use super::document::{Record, about};
use super::entry::Entry;
use super::list::{List, SHARE};
use super::parser::Parser;
use super::text::Text;
use super::{json, table};
use crate::Error;

/// The records of a document that are parsed at a time.
const BATCH: usize = 16 * SHARE;

/// A [`Reader`], whatever its parser.
pub trait Batches<T>: Send {
    /// The next entries, of which there is at least one. `None` at the end.
    fn next(&mut self) -> Result<Option<Vec<Entry<T>>>, Error>;

    fn progress(&self) -> Option<(u64, u64)>;

    fn choose(&mut self, column: Option<&str>);
}

pub struct Reader<P: Parser> {
    text: Text,
    list: List<P>,
    /// What is left of a file that was read whole, and how many records it had.
    document: Option<(vec::IntoIter<Record>, usize)>,
    found: bool,
    column: Option<String>,
    /// A remark is made of the first entry that earns it, and of no other.
    remarks: Vec<Message>,
}

impl<P: Parser> Reader<P> {
    pub fn new(text: Text, parser: P, watch: &Watch) -> Self {
        let list = List::new(parser, watch.clone());
        Reader { text, list, document: None, found: false, column: None, remarks: Vec::new() }
    }

    fn remark(&mut self, Entry { origin, puzzle }: &Entry<P::Puzzle>) {
        if let (Ok(puzzle), Some(line)) = (puzzle, origin.line)
            && let Some(remark) = self.list.parser.remark(&origin.input, puzzle)
            && !self.remarks.contains(&remark)
        {
            self.list.watch.notice(remark.clone().about(format_args!("line {line}")));
            self.remarks.push(remark);
        }
    }

    /// The entries that the next lines complete. `None` at the end.
    fn step(&mut self) -> Result<Option<Vec<Entry<P::Puzzle>>>, Error> {
        let List { parser, watch, lines: above, .. } = &mut self.list;
        watch.check()?;
        if let Some((records, _)) = &mut self.document {
            let shares = records.take(BATCH).collect_vec().into_par_iter().with_min_len(SHARE);
            let entries = shares.map_init(|| parser.clone(), |own, record| record.parse(own));
            return Ok(Some(entries.collect::<Vec<_>>()).filter(|batch| !batch.is_empty()));
        }
        let Some(lines) = self.text.lines()? else {
            return Ok(Some(self.list.finish()).filter(|batch| !batch.is_empty()));
        };
        let records = if self.found {
            return Ok(Some(self.list.read(&lines)));
        } else if lines.starts_with("{\\rtf") {
            return Err(self.text.not_text());
        } else if json::begins(&lines, parser) {
            let records = json::read(self.text.rest(lines)?, *above, parser, watch);
            records.map_err(|error| about(error, &self.text.name))?
        } else if let Some(header) = table::find_header(&lines, parser, self.column.as_deref()) {
            table::read(&self.text.rest(lines)?, *above, &header, parser, watch)
        } else {
            return Ok(Some(self.list.read(&lines)));
        };
        let count = records.len();
        self.document = Some((records.into_iter(), count));
        Ok(Some(Vec::new()))
    }
}

impl<P: Parser> Batches<P::Puzzle> for Reader<P> {
    fn next(&mut self) -> Result<Option<Vec<Entry<P::Puzzle>>>, Error> {
        while let Some(batch) = self.step()? {
            if !batch.is_empty() {
                self.found = true;
                batch.iter().for_each(|entry| self.remark(entry));
                return Ok(Some(batch));
            }
        }
        match self.found {
            true => Ok(None),
            false => Err(Error::bad_input(format_args!("{} has no puzzle", self.text.name))),
        }
    }

    fn choose(&mut self, column: Option<&str>) {
        self.column = column.map(Into::into);
    }

    fn progress(&self) -> Option<(u64, u64)> {
        match &self.document {
            Some((left, all)) => Some(((all - left.len()) as u64, *all as u64)),
            None => Some((self.text.position, self.text.size?)),
        }
    }
}

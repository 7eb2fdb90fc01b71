//! Tells the kind of a file from its contents, and hands out its entries in order.

use std::vec;

use itertools::Itertools;
use permafrost_puzzles::watch::Watch;
use rayon::prelude::*;

use super::columns::Choice;
use super::entry::Entry;
use super::extract::extract;
use super::json::{self, Document};
use super::list::{List, SHARE};
use super::parser::Parser;
use super::pending::{Pending, about};
use super::table::{Layout, Table};
use super::text::Text;
use crate::Error;
use crate::scan::Scanner;

/// The puzzles of a document that are parsed at a time.
const BATCH: usize = 16 * SHARE;

/// A [`Reader`], whatever its parser.
pub trait Batches<T>: Send {
    /// The next entries, of which there is at least one. `None` at the end.
    fn next(&mut self) -> Result<Option<Vec<Entry<T>>>, Error>;

    fn progress(&self) -> Option<(u64, u64)>;

    fn choose(&mut self, column: Option<Choice>);

    fn set_scanner(&mut self, scanner: Scanner);
}

pub struct Reader<P: Parser> {
    text: Text,
    list: List<P>,
    /// What is left of a file that was read whole, and how many puzzles it had.
    document: Option<(vec::IntoIter<Pending>, usize)>,
    found: bool,
}

impl<P: Parser> Reader<P> {
    pub fn new(text: Text, parser: P, watch: &Watch) -> Self {
        Reader { text, list: List::new(parser, watch.clone()), document: None, found: false }
    }

    /// The entries that the next lines complete. `None` at the end.
    fn step(&mut self) -> Result<Option<Vec<Entry<P::Puzzle>>>, Error> {
        self.list.watch.check()?;
        if let Some((pending, _)) = self.document.as_mut().filter(|(left, _)| left.len() > 0) {
            let shares = pending.take(BATCH).collect_vec().into_par_iter().with_min_len(SHARE);
            let parser = &self.list.parser;
            return Ok(Some(shares.map_init(|| parser.clone(), |own, it| it.parse(own)).collect()));
        }
        match self.text.lines()? {
            None => Ok(Some(self.list.finish()).filter(|batch| !batch.is_empty())),
            Some(lines) if self.found => Ok(Some(self.list.read(&lines))),
            Some(lines) => self.begin(lines).map(Some),
        }
    }

    /// Reads lines before which no puzzle was found, so that they may begin any kind of file.
    fn begin(&mut self, mut lines: String) -> Result<Vec<Entry<P::Puzzle>>, Error> {
        let List { parser, choice, skips, lines: above, .. } = &mut self.list;
        let name = self.text.name.clone();
        if lines.contains('\0') || lines.starts_with("{\\rtf") {
            return Err(Error::bad_input(format!(
                "{name} is not plain text; save it as UTF-8 text"
            )));
        }
        if json::begins(&lines, parser) {
            let text = json::without_comments(self.text.rest(lines)?);
            let found = Document::new(&text, *above)
                .and_then(|document| document.puzzles(false, choice.as_ref(), parser, skips));
            self.hold(found.map_err(|error| about(error, &name))?);
            return Ok(Vec::new());
        }
        let needs_table = choice.is_some() && !lines.lines().any(json::is_object);
        if needs_table {
            lines = self.text.rest(lines)?;
        }
        match Layout::find(&lines, choice.as_ref(), parser) {
            // A table is read to its end, and whoever writes to a pipe may be waiting for an answer.
            Some(layout)
                if self.text.size.is_none() && !needs_table && layout.is_slip(&lines, parser) =>
            {
                Ok(self.list.read(&lines))
            }
            Some(layout) => self.table(lines, &layout).map_err(|error| about(error, &name)),
            None if needs_table && !matches!(choice, Some(Choice::Number(1))) => {
                Err(Error::bad_input(format!("{name} has no such column")))
            }
            None => Ok(self.list.read(&lines)),
        }
    }

    /// Holds a table's puzzles, and returns those above it.
    fn table(&mut self, start: String, layout: &Layout) -> Result<Vec<Entry<P::Puzzle>>, Error> {
        let text = self.text.rest(start)?;
        let entries = self.list.read_titles(&text[..layout.start]);
        let List { parser, choice, skips, lines: above, .. } = &mut self.list;
        let mut table = Table::new(&text, layout, *above, parser.clone());
        let found = extract(&mut table, choice.as_ref(), parser, skips)?;
        table.count_skips(skips);
        self.hold(found);
        Ok(entries)
    }

    fn hold(&mut self, puzzles: Vec<Pending>) {
        let count = puzzles.len();
        self.document = Some((puzzles.into_iter(), count));
    }
}

impl<P: Parser> Batches<P::Puzzle> for Reader<P> {
    fn next(&mut self) -> Result<Option<Vec<Entry<P::Puzzle>>>, Error> {
        while let Some(batch) = self.step()? {
            if !batch.is_empty() {
                self.found = true;
                return Ok(Some(batch));
            }
        }
        match self.found {
            true => Ok(None),
            false => Err(Error::bad_input(format_args!("{} has no puzzle", self.text.name))),
        }
    }

    fn progress(&self) -> Option<(u64, u64)> {
        match &self.document {
            Some((left, all)) => Some(((all - left.len()) as u64, *all as u64)),
            None => Some((self.text.position, self.text.size?)),
        }
    }

    fn choose(&mut self, column: Option<Choice>) {
        self.list.choice = column;
    }

    fn set_scanner(&mut self, scanner: Scanner) {
        self.list.parser.set_scanner(scanner);
    }
}

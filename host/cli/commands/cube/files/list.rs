//! Plain lists: a cube a line, or a net over several, perhaps numbered and under titles.

use anyhow::Result;
use itertools::Itertools;
use permafrost_puzzles::cube::text::{NET_ROWS, net_row_length};
use permafrost_puzzles::cube::{CubeParser, Form, Held};
use rayon::prelude::*;

use super::line::{self, Kind, Reading};
use crate::cli::batch::{Entry, Reader};
use crate::cli::commands::cube::{counted, reading::refused};
use crate::cli::failure::bad_input;
use crate::cli::input::{Chunk, Line};
use crate::cli::output::notice;

const TITLES_NAMED: usize = 10;
const TITLE_WIDTH: usize = 60;
/// The lines that one thread takes at a time.
const SHARE: usize = 512;

pub struct List<F, P> {
    parser: CubeParser,
    prepare: F,
    entries: Vec<Entry<P>>,
    /// The rows so far of what may be a net, with their line numbers.
    net: Vec<(usize, String)>,
    previous: Previous,
    titles: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Previous {
    /// The start of the file, a blank line or a title.
    Break,
    Numbered,
    Unnumbered,
}

impl<P, F: FnMut(Held) -> Result<P>> Reader for List<F, P> {
    type Puzzle = P;

    fn read(&mut self, chunk: &Chunk) -> Vec<Entry<P>> {
        let lines = chunk.lines().collect_vec();
        let read = |parser: &mut CubeParser, line: &Line| match line.text() {
            Ok(text) => line::read(text, parser),
            Err(error) => Reading { kind: Kind::Faulty(error), numbered: false },
        };
        let shares = lines.par_iter().with_min_len(SHARE);
        let readings: Vec<_> = shares.map_init(|| self.parser.clone(), read).collect();
        self.entries.reserve(lines.len());
        for (line, reading) in lines.iter().zip(readings) {
            let text = line.text().unwrap_or("?");
            if !self.take_net_row(line.number, text) {
                self.take(line.number, text, reading);
            }
        }
        std::mem::take(&mut self.entries)
    }

    fn finish(&mut self) -> Vec<Entry<P>> {
        if let Some(more @ 1..) = self.titles.checked_sub(TITLES_NAMED) {
            notice(format_args!("note: skipped {}", counted(more, "more title")));
        }
        self.abandon_net();
        std::mem::take(&mut self.entries)
    }
}

impl<P, F: FnMut(Held) -> Result<P>> List<F, P> {
    pub fn new(parser: CubeParser, prepare: F) -> Self {
        List {
            parser,
            prepare,
            entries: Vec::new(),
            net: Vec::new(),
            previous: Previous::Break,
            titles: 0,
        }
    }

    fn take(&mut self, number: usize, text: &str, Reading { kind, numbered }: Reading) {
        // Words in the midst of cubes are more likely a fault than a title, and must not vanish.
        let is_title =
            || !numbered && self.previous != Previous::Unnumbered || text.trim_end().ends_with(':');
        match kind {
            Kind::Blank => return self.previous = Previous::Break,
            Kind::Prose(_) if is_title() => return self.skip_title(number, text),
            Kind::Cube(held) => self.push(number, Ok(held)),
            Kind::Faulty(error) | Kind::Prose(error) => self.push(number, Err(error)),
        }
        self.previous = match numbered {
            true => Previous::Numbered,
            false => Previous::Unnumbered,
        };
    }

    fn push(&mut self, number: usize, held: Result<Held>) {
        self.entries.push(Entry { line: Some(number), puzzle: held.and_then(&mut self.prepare) });
    }

    fn skip_title(&mut self, number: usize, text: &str) {
        self.previous = Previous::Break;
        self.titles += 1;
        if self.titles <= TITLES_NAMED {
            let title = text.trim().replace('\t', " ");
            notice(format_args!(
                "note: line {number}: skipped the title \"{title:.TITLE_WIDTH$}\""
            ));
        }
    }

    /// Whether the line belongs to a net.
    fn take_net_row(&mut self, number: usize, text: &str) -> bool {
        if self.net.is_empty() && !self.starts_net(text) {
            return false;
        }
        match net_row_length(text) {
            Some(0) => {}
            Some(length) if length == NET_ROWS[self.net.len()] => {
                self.net.push((number, text.to_owned()));
            }
            _ => {
                self.abandon_net();
                return self.take_net_row(number, text);
            }
        }
        if self.net.len() == NET_ROWS.len() {
            let first = self.net[0].0;
            let rows = self.net.drain(..).map(|(_, row)| row).join("\n");
            let held = self.parser.parse(&rows).map_err(refused);
            self.push(first, held);
        }
        true
    }

    /// `R U` is a scramble, and gets its answer at once. Only an indent or a bar makes it wait.
    fn starts_net(&self, text: &str) -> bool {
        let set_off = match self.parser.form() {
            Form::Scramble => false,
            Form::Stickers => true,
            Form::Either => {
                !text.starts_with(|c: char| c.is_ascii_alphanumeric())
                    && (text.starts_with("  ") || text.contains(['\t', '\u{a0}', '|', '│']))
            }
        };
        set_off && net_row_length(text) == Some(NET_ROWS[0])
    }

    /// One or two short rows were scrambles after all. Anything more was a net, now broken.
    fn abandon_net(&mut self) {
        let rows = std::mem::take(&mut self.net);
        match rows.first() {
            Some((first, row)) if rows.len() > 2 || row.contains(['|', '│']) => {
                let fault = "this net is incomplete: its rows need 2, 2, 8, 8, 2 and 2 stickers";
                self.push(*first, Err(bad_input(fault)));
            }
            _ => {
                for (number, text) in rows {
                    let reading = line::read(&text, &mut self.parser);
                    self.take(number, &text, reading);
                }
            }
        }
    }
}

//! What was left out of a file, why, and where.

use std::collections::BTreeMap;

use itertools::Itertools;
use permafrost_puzzles::message::quote;
use permafrost_puzzles::watch::Watch;

use super::events::is_known;

const LINES_NAMED: usize = 3;
const EVENTS_NAMED: usize = 12;

#[derive(Default)]
pub struct Skips {
    pub empty: Count,
    pub commented: Count,
    pub headers: Count,
    others: Count,
    by_event: BTreeMap<String, usize>,
}

/// How many were skipped for one reason, and the first few of their lines.
#[derive(Default)]
pub struct Count {
    count: usize,
    lines: Vec<usize>,
}

impl Count {
    pub fn add(&mut self, line: usize) {
        self.count += 1;
        if self.lines.len() <= LINES_NAMED && self.lines.last() != Some(&line) {
            self.lines.push(line);
        }
    }

    fn tell(&self, noun: &str, why: &str, watch: &Watch) {
        let named = self.lines.iter().take(LINES_NAMED).join(", ");
        let lines = match self.lines.len() {
            0 => return,
            1 => format!("line {named}"),
            2..=LINES_NAMED => format!("lines {named}"),
            _ => format!("lines {named}, ..."),
        };
        watch.notice(format!("skipped {} {why}; see {lines}", counted(self.count, noun)));
    }
}

impl Skips {
    /// Counts a scramble that the file gives to another puzzle.
    pub fn other_event(&mut self, event: &str, line: usize) {
        self.others.add(line);
        *self.by_event.entry(event.into()).or_default() += 1;
    }

    pub fn tell(self, puzzle: &str, watch: &Watch) {
        self.empty.tell("row", "with no puzzle", watch);
        self.commented.tell("puzzle", "in comments", watch);
        self.headers.tell("line", "of column names", watch);
        let mut each = self.by_event.iter().map(|(it, count)| format!("{} ({count})", quote(it)));
        let named = each.by_ref().take(EVENTS_NAMED).join(", ");
        let more = each.next().map_or("", |_| ", ...");
        let hint = match is_known(puzzle) {
            false => "; a definition takes the event of its own name, so name it 3x3x3, say",
            true => "",
        };
        let why = format!("not for the {}: {named}{more}{hint}", quote(puzzle));
        self.others.tell("scramble", &why, watch);
    }
}

/// `1 row`, `2 rows`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

//! Reading files, notation and stickers, end to end.

mod columns;
mod losses;
mod notation;
mod stickers;
#[path = "../support/mod.rs"]
mod support;

use permafrost::Puzzle;
use permafrost::input::Entries;
use permafrost::{Event, Watch};
use std::sync::{Arc, Mutex};

/// What the reader made of a file.
#[derive(Debug)]
struct Read {
    /// Each puzzle's text, or its error after `!` and its line.
    entries: Vec<String>,
    notices: String,
}

fn read_column(puzzle: &str, file: impl AsRef<[u8]>, column: Option<&str>) -> Read {
    let saved = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&saved, file).unwrap();
    let notices = Arc::new(Mutex::new(String::new()));
    let heard = notices.clone();
    let watch = Watch::new(move |event| {
        if let Event::Notice(message) = event {
            heard.lock().unwrap().push_str(&format!("{message}\n"));
        }
    });
    let puzzle = Some(puzzle.parse::<Puzzle>().unwrap());
    let batches =
        Entries::puzzles(saved.path(), puzzle, Default::default(), Default::default(), &watch)
            .unwrap();
    let mut entries = Vec::new();
    for batch in batches.column(column) {
        match batch {
            Err(error) => entries.push(format!("!{error}")),
            Ok(batch) => entries.extend(batch.into_iter().map(|entry| match entry.puzzle {
                Ok(_) => entry.origin.input.to_string(),
                Err(error) => format!("!{}: {error}", entry.origin.line.unwrap()),
            })),
        }
    }
    let notices = notices.lock().unwrap().clone();
    Read { entries, notices }
}

fn read(file: impl AsRef<[u8]>) -> Read {
    read_column("3x3x3", file, None)
}

impl Read {
    /// Asserts the entries. An expected `!words` is an error that has those words.
    #[track_caller]
    fn gives(self, expected: &[&str]) -> Read {
        let fits = |(entry, expected): (&String, &&str)| match expected.strip_prefix('!') {
            Some(words) => entry.starts_with('!') && entry.contains(words),
            None => entry == expected,
        };
        let is_same =
            self.entries.len() == expected.len() && self.entries.iter().zip(expected).all(fits);
        assert!(is_same, "expected {expected:?} of {self:?}");
        self
    }

    #[track_caller]
    fn notes(self, words: &str) {
        assert!(self.notices.contains(words), "no {words:?} in {self:?}");
    }
}

/// The stickers of the 3x3x3 after some moves.
fn stickers(moves: &str) -> String {
    let cube = permafrost_puzzles::model::Puzzle::named("3x3x3").unwrap().unwrap();
    cube.stickers(&cube.read_line(moves).unwrap()).unwrap()
}

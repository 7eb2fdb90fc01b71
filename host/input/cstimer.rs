//! csTimer's export, which names each session's puzzle far from its solves, in JSON within a string.

use itertools::Itertools;
use serde_json::{Value, value::RawValue};

use super::json::{Document, items, members, parsed};
use super::record::{Field, Record, Records};

pub struct Export<'a> {
    document: &'a Document<'a>,
    sessions: Vec<(u32, &'a RawValue)>,
    settings: Value,
}

impl<'a> Export<'a> {
    /// `None` if the document is no such export.
    pub fn new(document: &'a Document<'a>) -> Option<Export<'a>> {
        let top = members(document.root);
        let number = |key: &str| key.strip_prefix("session")?.parse().ok();
        let sessions = top.iter().filter_map(|(key, raw)| Some((number(key)?, *raw))).collect_vec();
        // Each solve is an array that begins with an array: its penalty and its time.
        let has_solves = |(_, raw): &(u32, &RawValue)| {
            raw.get().chars().filter(|&c| c != '"' && !c.is_whitespace()).take(3).eq("[[[".chars())
        };
        let unquoted = |value: Value| value.as_str().and_then(parsed).unwrap_or(value);
        sessions.iter().any(has_solves).then(|| {
            let properties = top
                .iter()
                .find(|(key, _)| key == "properties")
                .and_then(|(_, raw)| parsed(raw.get()));
            let settings = unquoted(properties.unwrap_or_default())["sessionData"].clone();
            Export { document, sessions, settings: unquoted(settings) }
        })
    }
}

impl Records for Export<'_> {
    const HAS_EXACT_EVENTS: bool = true;

    fn each(&mut self, visit: &mut dyn FnMut(&Record)) {
        for &(session, stored) in &self.sessions {
            let about = &self.settings[session.to_string()];
            // csTimer leaves its default out.
            let kind = about["opt"]["scrType"].as_str().or(about["scr"].as_str()).unwrap_or("333");
            // These scrambles came from elsewhere, and may be any puzzle's.
            let event = Some(kind).filter(|&kind| kind != "input" && !kind.starts_with("remote"));
            let inner = parsed::<String>(stored.get());
            let solves = inner.as_deref().and_then(parsed).unwrap_or(stored);
            for (number, solve) in (1..).zip(items(solves)) {
                let scramble = items(solve).get(1).copied().unwrap_or(solve);
                let line = self.document.line(if inner.is_some() { stored } else { scramble });
                let text = parsed::<String>(scramble.get()).map(Into::into);
                visit(&Record {
                    fields: &[Field { name: "scramble", number: 1, text, line }],
                    is_row: true,
                    event,
                    line,
                    place: &format!("session {session}, solve {number}"),
                    session: Some(session),
                    solve: Some(number),
                    ..Record::default()
                });
            }
        }
    }
}

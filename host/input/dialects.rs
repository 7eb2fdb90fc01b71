//! Events whose scrambles hold several puzzles, or have a notation of their own.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

/// csTimer gives `cubennn` ten moves for each layer.
const MOVES_PER_LAYER: usize = 10;

/// A wide turn of csTimer's `666p` and `777p`, `2R`, or of its `666s` and `777s`, `R²`.
static WIDE_TURN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\b([23])([URFDLB])(w?)|([URFDLB])(²|³|&sup[23];)").expect("the pattern is valid")
});

/// Each puzzle of a scramble, with its own event and in the usual notation.
pub fn puzzles<'a>(event: &'a str, text: &'a str) -> Vec<(Cow<'a, str>, Cow<'a, str>)> {
    let lines = || text.split(['\n', '|']).map(str::trim).filter(|line| !line.is_empty());
    let labelled = |line: &'a str| line.split_once(") ").unwrap_or(("", line));
    let name = event.to_lowercase();
    if ["333mb", "r3", "mbld"].iter().any(|it| name.starts_with(it)) || name.contains("multi") {
        lines().map(|line| (event.into(), labelled(line).1.into())).collect()
    } else if name.starts_with("r234") || name == "rmngf" {
        // A relay labels each line by its puzzle, and a cube by its size.
        let event_of = |label: &str| match label.as_bytes() {
            [b'6' | b'7'] if !name.ends_with('w') => label.repeat(3) + "p",
            [b'2'..=b'7', ..] => label[..1].repeat(3),
            _ => label.to_owned(),
        };
        let each = lines().map(labelled).map(|(label, moves)| (event_of(label), moves));
        each.map(|(event, moves)| (event.clone().into(), in_usual_notation(&event, moves)))
            .collect()
    } else if name == "cubennn" {
        let size = text.split_whitespace().count() / MOVES_PER_LAYER;
        vec![(format!("{size}x{size}x{size}").into(), text.into())]
    } else {
        vec![(event.into(), in_usual_notation(event, text))]
    }
}

fn in_usual_notation<'a>(event: &str, moves: &'a str) -> Cow<'a, str> {
    if !["666p", "777p", "666s", "777s"].contains(&event) {
        return moves.into();
    }
    WIDE_TURN.replace_all(moves, |turn: &Captures| match turn.get(5) {
        Some(mark) if mark.as_str().contains(['²', '2']) => format!("2{}w", &turn[4]),
        Some(_) => format!("3{}w", &turn[4]),
        None => format!("{}{}w", &turn[1], &turn[2]),
    })
}

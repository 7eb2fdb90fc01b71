//! A single cube's answer as a drawing, and as a link that plays it.

use std::path::Path;

use anyhow::Result;
use permafrost::solve::{Answer, Search};

use crate::cli::commands::cube::svg;
use crate::cli::{failure::bad_input, options::Options, output::Output};

/// The stickers of a larger cube would be specks.
const MOST_STICKERS: usize = 6 * 7 * 7;

/// Refuses to draw what cannot be drawn, before any search.
pub fn check(search: &Search) -> Result<()> {
    match search.pictures("", "") {
        Ok(solved) if solved[0].len() <= MOST_STICKERS => Ok(()),
        _ => Err(bad_input("--svg draws only a cube, up to the 7x7x7")),
    }
}

/// `text` is the state as it was given.
pub fn show(
    search: &Search,
    (text, answer): (&str, &Answer),
    svg: Option<&Path>,
    options: &Options,
    output: &mut Output,
) -> Result<()> {
    let moves = answer.best.moves();
    if let Some(path) = svg {
        svg::write_steps(path, &search.pictures(text, moves)?, moves)?;
    }
    let is_wanted = !options.json && !moves.is_empty();
    match is_wanted.then(|| search.twizzle(text, moves, &options.watch())).flatten() {
        // As a comment, it leaves the output a sequence that any command reads.
        Some(link) => output.result(&(), format!("// {link}")),
        None => Ok(()),
    }
}

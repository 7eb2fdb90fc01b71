//! A single cube's answer as a drawing, and as a link that plays it.

use std::path::Path;

use anyhow::Result;
use permafrost::solve::{Answer, Search, Sequence, Start};

use crate::cli::commands::cube::svg;
use crate::cli::{failure::bad_input, options::Options, output::Output};

/// The stickers of a larger cube would be specks.
const MOST_LAYERS: usize = 7;

/// Refuses to draw what cannot be drawn, before any search.
pub fn check(search: &Search) -> Result<()> {
    match search.puzzle().cube_size() {
        Some(..=MOST_LAYERS) => Ok(()),
        _ => Err(bad_input("--svg draws only a cube, up to the 7x7x7")),
    }
}

pub fn draw_state(search: &Search, scramble: &str, path: &Path) -> Result<()> {
    svg::write_state(path, &search.pictures(&search.state(scramble)?, "")?[0])
}

pub fn draw_steps(search: &Search, start: &Start, answer: &Answer, path: &Path) -> Result<()> {
    if let Some(plan) = &answer.plan {
        let pictures = search.pictures(start, &plan.moves())?;
        let (mut states, mut made) = (vec![pictures[0].clone()], 0);
        for action in &plan.actions {
            made += action.moves.split_whitespace().count();
            states.push(pictures[made].clone());
        }
        let steps = plan.actions.iter().map(|action| (&*action.name, &*action.moves));
        return svg::write_panels(path, &states, &Vec::from_iter(steps));
    }
    let solution = &answer.best;
    let moves = format!("{} {}", solution.moves(), solution.rotation());
    svg::write_steps(path, &search.pictures(start, &moves)?, moves.trim())
}

/// `text` is the state as it was given.
pub fn print_link(
    search: &Search,
    text: &str,
    solution: &Sequence,
    options: &Options,
    output: &mut Output,
) -> Result<()> {
    let is_wanted = !options.json && !solution.moves().is_empty();
    match is_wanted.then(|| search.twizzle(text, solution, &options.watch())).flatten() {
        // As a comment, it leaves the output a sequence that any command reads.
        Some(link) => output.result(&(), format!("// {link}")),
        None => Ok(()),
    }
}

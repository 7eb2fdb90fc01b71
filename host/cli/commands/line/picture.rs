//! Pictures of a line, for the terminal and as SVG.

use std::path::Path;

use anyhow::Result;
use crossterm::style::Stylize;
use itertools::Itertools;
use permafrost::line::{Line, Puzzle};
use svg::node::element::{Group, Text};

use crate::cli::svg::{self as paper, INK, tile};

/// From one tile to the next, and from one row to the next.
const PITCH: (usize, usize) = (48, 60);
const TILE: usize = 42;
const MARGIN: usize = 14;
const CAPTION_WIDTH: usize = 84;

/// The numbers in boxes, green where they are home, above a bar for each move's window.
pub fn text(puzzle: Puzzle, line: Line, colour: bool) -> String {
    let rule = vec!["────"; puzzle.length()];
    let mut cells = line.numbers().iter().zip(1..).map(|(&number, place)| {
        let cell = format!("{number:>3} ");
        match colour && number == place {
            true => cell.green().bold().to_string(),
            false => cell,
        }
    });
    let mut rows = vec![
        format!("┌{}┐", rule.join("┬")),
        format!("│{}│", cells.join("│")),
        format!("└{}┘", rule.join("┴")),
    ];
    rows.extend(puzzle.moves().map(|start| {
        let (indent, width) = (5 * usize::from(start) + 1, 5 * puzzle.window() - 3);
        format!("{:indent$}╰{start:─^width$}╯", "")
    }));
    rows.join("\n")
}

/// Draws a row for `line` and one after each move, with the window about to be reversed framed.
pub fn save(path: &Path, puzzle: Puzzle, mut line: Line, moves: &[u8]) -> Result<()> {
    let captions = if moves.is_empty() { 0 } else { CAPTION_WIDTH };
    let right = MARGIN + PITCH.0 * (puzzle.length() - 1) + TILE + MARGIN;
    let size = (right + captions, 2 * MARGIN + PITCH.1 * moves.len() + TILE);
    let (title, mut drawing) = (format!("The line {line}"), Group::new().set("font-size", 20));
    for row in 0..=moves.len() {
        let y = MARGIN + PITCH.1 * row;
        for (place, &number) in line.numbers().iter().enumerate() {
            let x = MARGIN + PITCH.0 * place;
            let home = usize::from(number) == place + 1;
            let fill = if home { "#a8e0b4" } else { "#e3e9f0" };
            drawing = drawing
                .add(tile((x, y), (TILE, TILE), fill))
                .add(label(number.to_string(), x + TILE / 2, y).set("text-anchor", "middle"));
        }
        if let Some(&start) = moves.get(row) {
            let corner = (MARGIN + PITCH.0 * usize::from(start) - 3, y - 3);
            let frame = tile(corner, (PITCH.0 * puzzle.window(), TILE + 6), "none");
            drawing = drawing.add(frame.set("stroke", INK).set("stroke-width", 2)).add(label(
                format!("move {start}"),
                right,
                y,
            ));
            line = puzzle.apply(line, &[start]);
        }
    }
    paper::save(path, &title, size, drawing)
}

/// Text that is centred on a row of tiles whose top is at `y`.
fn label(text: String, x: usize, y: usize) -> Text {
    Text::new(text).set("x", x).set("y", y + TILE * 2 / 3)
}

//! Any puzzle's state, as text and as JSON.

use crossterm::style::{Color, Stylize};
use itertools::Itertools;
use permafrost::View;
use permafrost::cube::Face;
use serde_json::{Map, Value, json};

use super::commands::cube::net::grid;
use super::output::printable;

/// The columns that a sticker takes.
pub const CELL: usize = 3;
/// Stands for a sticker or a twist that does not count.
const IGNORED: char = '?';
/// A set's slots are broken into rows of about this many columns.
const ROW_WIDTH: usize = 72;

/// Draws stickers as their faces' letters, on their colours if `coloured`.
pub struct Painter {
    coloured: bool,
    /// For each face in URFDLB order, the paper and the ink.
    palette: [(u8, u8); 6],
}

// From the fixed part of the 256-colour palette, which themes leave alone.
const BLACK: u8 = 16;
const WHITE: (u8, u8) = (231, BLACK);
const RED: (u8, u8) = (160, WHITE.0);
const GREEN: (u8, u8) = (34, BLACK);
const YELLOW: (u8, u8) = (226, BLACK);
const ORANGE: (u8, u8) = (208, BLACK);
const BLUE: (u8, u8) = (27, WHITE.0);

impl Painter {
    pub fn cube(coloured: bool) -> Painter {
        Painter { coloured, palette: [WHITE, RED, GREEN, YELLOW, ORANGE, BLUE] }
    }

    /// Green in front and yellow below, as for a scramble. It has no U or B face.
    fn pyraminx(coloured: bool) -> Painter {
        Painter { coloured, palette: [WHITE, BLUE, GREEN, YELLOW, RED, WHITE] }
    }

    pub fn sticker(&self, face: Option<Face>) -> String {
        self.cell(face, face.map_or(IGNORED, Face::letter))
    }

    fn cell(&self, face: Option<Face>, letter: char) -> String {
        let text = format!("{letter:^CELL$}");
        match face.filter(|_| self.coloured).map(|face| self.palette[face as usize]) {
            Some((paper, ink)) => {
                text.on(Color::AnsiValue(paper)).with(Color::AnsiValue(ink)).to_string()
            }
            None => text,
        }
    }
}

pub fn draw(view: &View, coloured: bool) -> String {
    let painter = Painter::cube(coloured);
    match view {
        View::Cube(stickers) => {
            let size = (stickers.len() / Face::ALL.len()).isqrt();
            grid(size, |face, row, at| {
                painter.sticker(stickers[(face as usize * size + row) * size + at])
            })
        }
        // The centre is a diamond, whose points fill the cells between the corners.
        View::Skewb(stickers) => grid(3, |face, row, column| {
            let (cell, stickers) = (3 * row + column, &stickers[5 * face as usize..]);
            match cell % 2 {
                0 => painter.sticker(stickers[cell / 2]),
                _ => painter.cell(stickers[2], ' '),
            }
        }),
        View::Pyraminx(stickers) => triangles(stickers, &Painter::pyraminx(coloured)),
        View::Pieces(sets) => sets.iter().map(|(name, slots)| set(name, slots)).join("\n"),
        _ => String::new(),
    }
}

/// `"stickers"` in the order of the view, or `"sets"` with the pieces and twists of each.
pub fn record(view: &View) -> Value {
    match view {
        View::Cube(stickers) | View::Skewb(stickers) | View::Pyraminx(stickers) => {
            let letters = stickers.iter().map(|face| face.map_or(IGNORED, Face::letter));
            json!({"stickers": String::from_iter(letters)})
        }
        View::Pieces(sets) => {
            let sets = sets.iter().map(|(name, slots)| {
                let (pieces, twists): (Vec<_>, Vec<_>) = slots.iter().copied().unzip();
                (name.clone(), json!({"pieces": pieces, "twists": twists}))
            });
            json!({"sets": Map::from_iter(sets)})
        }
        _ => json!({}),
    }
}

/// L, F and R side by side, and D below F.
fn triangles(stickers: &[Option<Face>], painter: &Painter) -> String {
    let row = |face: usize, row: usize| {
        let cells = if face == 1 { [0..1, 1..4, 4..9] } else { [0..5, 5..8, 8..9] };
        stickers[9 * face..][cells[row].clone()].iter().map(|&it| painter.sticker(it)).join("")
    };
    let gap = |cells: usize| " ".repeat(CELL * cells);
    let sides = (0..3).map(|at| gap(at) + &(0..3).map(|face| row(face, at)).join(&gap(1)));
    let base = (0..3).map(|at| gap(4 + at) + &row(3, at));
    sides.chain([String::new()]).chain(base).map(|line| line.trim_end().to_owned()).join("\n")
}

/// The pieces in the order of their slots, above their twists.
fn set(name: &str, slots: &[(usize, Option<usize>)]) -> String {
    let numbers = slots.iter().flat_map(|&(piece, twist)| [piece, twist.unwrap_or(0)]);
    let width = 1 + numbers.max().unwrap_or(0).to_string().len();
    let has_twists = slots.iter().any(|(_, twist)| twist.is_some());
    let mut lines = vec![printable(name)];
    for row in slots.chunks(ROW_WIDTH / width) {
        let pieces = row.iter().map(|(piece, _)| format!("{piece:>width$}"));
        lines.push(format!("  piece{}", String::from_iter(pieces)));
        if has_twists {
            let twists =
                row.iter().map(|(_, twist)| twist.map_or(IGNORED.into(), |t| t.to_string()));
            lines.push(format!("  twist{}", twists.map(|it| format!("{it:>width$}")).join("")));
        }
    }
    lines.join("\n")
}

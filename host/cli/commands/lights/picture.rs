//! Pictures of a board, for the terminal and as SVG.

use std::path::Path;

use anyhow::Result;
use crossterm::style::{Color, Stylize};
use itertools::Itertools;
use permafrost::lights::{Grid, Puzzle, Size};
use svg::node::element::{Circle, Group, Text};

use crate::cli::failure::bad_input;
use crate::cli::output::counted;
use crate::cli::svg::{self as paper, INK, tile};

/// The longest side that is drawn as text: 25 cells and the row numbers fill 80 columns.
pub const TERMINAL_SIDE: usize = 25;
const SVG_SIDE: usize = 256;

/// A solution of more presses is drawn in one panel.
const MOST_STEPS: usize = 23;
const PANELS_ACROSS: usize = 6;
const PITCH: usize = 24;
const MARGIN: usize = 16;
const CAPTION_HEIGHT: usize = 26;
const CAPTION_WIDTH: usize = 110;

pub fn fits_terminal(size: Size) -> bool {
    size.longer_side() <= TERMINAL_SIDE
}

/// The board with its rows and columns numbered, and the cells of `marks` in brackets.
pub fn text(lights: &Grid, marks: &Grid, colour: bool) -> String {
    let columns = 0..lights.size().columns();
    let cell = |row, column| {
        let lit = lights.get(row, column);
        let light = if lit { '#' } else { '.' };
        let cell = match marks.get(row, column) {
            true => format!("[{light}]"),
            false => format!(" {light} "),
        };
        // From the fixed part of the 256-colour palette, which themes leave alone.
        let [ink, paper] = if lit { [16, 220] } else { [252, 237] }.map(Color::AnsiValue);
        match colour {
            true => cell.with(ink).on(paper).to_string(),
            false => cell,
        }
    };
    let numbers = columns.clone().map(|column| format!("{:>2}", column + 1));
    let rows = (0..lights.size().rows()).map(|row| {
        let cells: String = columns.clone().map(|column| cell(row, column)).collect();
        format!("{:>2} {}", row + 1, cells.trim_end())
    });
    format!("   {}\n{}", numbers.format(" "), rows.format("\n"))
}

/// A board, the cells to ring on it, and the words above it.
struct Panel {
    lights: Grid,
    rings: Grid,
    caption: String,
}

pub fn save_board(path: &Path, lights: &Grid) -> Result<()> {
    let panel = Panel {
        lights: lights.clone(),
        rings: Grid::empty(lights.size()),
        caption: format!("{} lit", lights.count()),
    };
    save(path, &[panel])
}

/// Draws the board before each press and after the last, or once with every press ringed.
pub fn save_solution(path: &Path, puzzle: &Puzzle, presses: &Grid) -> Result<()> {
    let size = presses.size();
    if presses.count() > MOST_STEPS || !fits_terminal(size) {
        let panel = Panel {
            lights: puzzle.lights().clone(),
            rings: presses.clone(),
            caption: counted(presses.count(), "press"),
        };
        return save(path, &[panel]);
    }
    let mut made = Grid::empty(size);
    let mut panels = Vec::new();
    for (step, (row, column)) in (1..).zip(presses.cells()) {
        panels.push(Panel {
            lights: puzzle.after(&made),
            rings: Grid::from_fn(size, |r, c| (r, c) == (row, column)),
            caption: format!("{step}. press {},{}", row + 1, column + 1),
        });
        made.toggle(row, column);
    }
    panels.push(Panel {
        lights: puzzle.after(&made),
        rings: Grid::empty(size),
        caption: "solved".into(),
    });
    save(path, &panels)
}

fn save(path: &Path, panels: &[Panel]) -> Result<()> {
    let size = panels[0].lights.size();
    if size.longer_side() > SVG_SIDE {
        return Err(bad_input(format_args!("--svg draws boards up to {SVG_SIDE}x{SVG_SIDE}")));
    }
    let down = panels.len().div_ceil(PANELS_ACROSS);
    let across = panels.len().div_ceil(down);
    let step_x = (PITCH * size.columns()).max(CAPTION_WIDTH) + MARGIN;
    let step_y = PITCH * size.rows() + CAPTION_HEIGHT + MARGIN;
    let mut drawing = Group::new().set("font-size", 14);
    for (index, panel) in panels.iter().enumerate() {
        let (x, y) = (index % across * step_x, index / across * step_y);
        let place = format!("translate({} {})", MARGIN + x, MARGIN + CAPTION_HEIGHT + y);
        drawing = drawing.add(draw(panel).set("transform", place));
    }
    let title = format!("Lights Out, {size}");
    paper::save(path, &title, (MARGIN + across * step_x, MARGIN + down * step_y), drawing)
}

fn draw(panel: &Panel) -> Group {
    let size = panel.lights.size();
    let mut group = Group::new().add(Text::new(&panel.caption).set("y", -9));
    for (row, column) in (0..size.rows()).cartesian_product(0..size.columns()) {
        let (x, y) = (PITCH * column, PITCH * row);
        let lit = panel.lights.get(row, column);
        let (fill, contrast) = if lit { ("#ffc933", INK) } else { ("#3b4452", "#ffffff") };
        group = group.add(tile((x, y), (PITCH - 2, PITCH - 2), fill));
        if panel.rings.get(row, column) {
            let centre = PITCH / 2 - 1;
            let ring = Circle::new().set("cx", x + centre).set("cy", y + centre);
            let ring = ring.set("r", PITCH / 4).set("fill", "none");
            group = group.add(ring.set("stroke", contrast).set("stroke-width", 3));
        }
    }
    group
}

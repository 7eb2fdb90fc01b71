//! The cube unfolded, as text. With or without colour, it can be read back as stickers.

use itertools::Itertools;
use permafrost::cube::{Face, Facelets};

use crate::cli::view::{CELL, Painter};

/// The faces in each band of the net, and the column of the first.
pub const BANDS: [(usize, &[Face]); 3] =
    [(1, &[Face::U]), (0, &[Face::L, Face::F, Face::R, Face::B]), (1, &[Face::D])];

pub fn draw(facelets: &Facelets, coloured: bool) -> String {
    let painter = Painter::cube(coloured);
    grid(2, |face, row, column| {
        painter.sticker(Some(facelets.0[4 * face as usize + 2 * row + column]))
    })
}

/// A net with `size` rows and columns on each face, whose cells `cell` draws.
pub fn grid(size: usize, cell: impl Fn(Face, usize, usize) -> String) -> String {
    let face_border = format!("+{}", "-".repeat(CELL * size));
    let indent = |column: usize| " ".repeat(column * face_border.len());
    let border = |band: usize| {
        let (column, faces) = BANDS[band];
        format!("{}{}+", indent(column), face_border.repeat(faces.len()))
    };
    let [top, middle, bottom] = BANDS.map(|(column, faces)| {
        let row = |row: usize| {
            let mut parts =
                faces.iter().map(|&face| (0..size).map(|at| cell(face, row, at)).join(""));
            format!("{}|{}|", indent(column), parts.join("|"))
        };
        (0..size).map(row).join("\n")
    });
    [border(0), top, border(1), middle, border(1), bottom, border(2)].join("\n")
}

//! The cube unfolded, as text. With or without colour, it can be read back as stickers.

use crossterm::style::{Color, Stylize};
use itertools::Itertools;
use permafrost::cube::{Face, Facelets};

/// The faces in each band of the net, and the column of the first.
pub const BANDS: [(usize, &[Face]); 3] =
    [(1, &[Face::U]), (0, &[Face::L, Face::F, Face::R, Face::B]), (1, &[Face::D])];

const FACE_BORDER: &str = "+------";

pub fn draw(facelets: &Facelets, coloured: bool) -> String {
    let indent = |column: usize| " ".repeat(column * FACE_BORDER.len());
    let border = |band: usize| {
        let (column, faces) = BANDS[band];
        format!("{}{}+", indent(column), FACE_BORDER.repeat(faces.len()))
    };
    let rows = |band: usize| {
        let (column, faces) = BANDS[band];
        [0, 2].map(|start| {
            let mut pairs = faces.iter().map(|&face| {
                let stickers = &facelets.0[4 * face as usize + start..][..2];
                stickers.iter().map(|&c| sticker(c, coloured)).join("")
            });
            format!("{}|{}|", indent(column), pairs.join("|"))
        })
    };
    let bands = [0, 1, 2].map(|band| rows(band).join("\n"));
    let [top, middle, bottom] = bands;
    [border(0), top, border(1), middle, border(1), bottom, border(2)].join("\n")
}

fn sticker(colour: Face, coloured: bool) -> String {
    const BLACK: u8 = 16;
    const WHITE: u8 = 231;
    let text = format!(" {colour} ");
    if !coloured {
        return text;
    }
    // From the fixed part of the 256-colour palette, which themes leave alone.
    let (paper, ink) = match colour {
        Face::U => (WHITE, BLACK),
        Face::R => (160, WHITE),
        Face::F => (34, BLACK),
        Face::D => (226, BLACK),
        Face::L => (208, BLACK),
        Face::B => (27, WHITE),
    };
    let styled = text.on(Color::AnsiValue(paper)).with(Color::AnsiValue(ink));
    styled.to_string()
}

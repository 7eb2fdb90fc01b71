//! What every SVG picture has: paper, ink and a title.

use std::{fs, path::Path};

use ::svg::Document;
use ::svg::node::element::{Group, Rectangle, Title};
use anyhow::Result;

use super::overwrite::{MARK, unwritable};

pub const INK: &str = "#1f2328";
const PAPER: &str = "#f6f8fa";

/// A rectangle with rounded corners.
pub fn tile((x, y): (usize, usize), (width, height): (usize, usize), fill: &str) -> Rectangle {
    let corner = Rectangle::new().set("x", x).set("y", y).set("rx", 5);
    corner.set("width", width).set("height", height).set("fill", fill)
}

pub fn save(path: &Path, title: &str, size: (usize, usize), picture: Group) -> Result<()> {
    let document = Document::new()
        .set("viewBox", (0, 0, size.0, size.1))
        .set("width", size.0)
        .set("height", size.1)
        .set("font-family", "sans-serif")
        .set("fill", INK)
        .add(Title::new(title))
        .add(tile((0, 0), size, PAPER))
        .add(picture);
    fs::write(path, format!("<!-- {MARK} -->\n{document}\n")).map_err(|e| unwritable(path, e))
}

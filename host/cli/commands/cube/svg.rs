//! Pictures of a state and of a solution.

use std::path::Path;

use ::svg::node::element::{self as shape, Group};
use anyhow::Result;
use itertools::Itertools;
use permafrost::cube::Face;

use super::net::BANDS;
use crate::cli::svg::{INK, save};

const PANEL: (usize, usize) = (140, 260);
const MARGIN: usize = 10;
/// The font size times the characters that fit across a panel.
const CAPTION_ROOM: usize = 220;
const MOST_COLUMNS: usize = 6;

/// A turn of one face, which is drawn as an arrow.
#[derive(Clone, Copy)]
struct FaceTurn {
    face: Face,
    quarters: usize,
}

impl FaceTurn {
    fn named(name: &str) -> Option<FaceTurn> {
        let face = Face::ALL.into_iter().find(|face| name.starts_with(face.letter()))?;
        let amount = ["", "2", "'"].into_iter().position(|suffix| suffix == &name[1..])?;
        Some(FaceTurn { face, quarters: amount + 1 })
    }
}

pub fn write_state(path: &Path, stickers: &[Face]) -> Result<()> {
    let picture = Group::new()
        .add(placed(corner_view(stickers, None), 95.0, 100.0, 42.0))
        .add(placed(net(stickers, None), 305.0, 100.0, 26.0));
    save(path, &format!("The cube {}", stickers.iter().join("")), (430, 200), picture)
}

/// One panel for each move, showing the stickers before it, and one for the end.
pub fn write_steps(path: &Path, states: &[Vec<Face>], moves: &str) -> Result<()> {
    write_panels(path, states, &moves.split_whitespace().map(|name| (name, name)).collect_vec())
}

/// The same for steps that each have a caption and any moves.
pub fn write_panels(path: &Path, states: &[Vec<Face>], steps: &[(&str, &str)]) -> Result<()> {
    let rows = states.len().div_ceil(MOST_COLUMNS);
    let columns = states.len().div_ceil(rows);
    let mut picture = Group::new();
    for (index, stickers) in states.iter().enumerate() {
        let x = MARGIN + index % columns * PANEL.0 + PANEL.0 / 2;
        let y = MARGIN + index / columns * PANEL.1;
        picture = picture.add(placed(
            panel(stickers, index, steps.get(index).copied()),
            x as f64,
            y as f64,
            1.0,
        ));
    }
    let size = (2 * MARGIN + columns * PANEL.0, 2 * MARGIN + rows * PANEL.1);
    save(
        path,
        &format!("Step by step: {}", steps.iter().map(|(name, _)| name).join(" ")),
        size,
        picture,
    )
}

fn panel(stickers: &[Face], index: usize, step: Option<(&str, &str)>) -> Group {
    let is_solved = || stickers.chunks(stickers.len() / 6).all(|face| face.iter().all_equal());
    let caption = match step {
        Some((name, _)) => format!("{}. {name}", index + 1),
        None if is_solved() => "solved".to_owned(),
        None => "done".to_owned(),
    };
    // A long name is set smaller, to stay within its panel.
    let size = (CAPTION_ROOM / caption.chars().count()).clamp(3, 20);
    let caption = shape::Text::new(caption)
        .set("y", 26)
        .set("font-size", size)
        .set("font-weight", "bold")
        .set("text-anchor", "middle");
    let turn = step.and_then(|(_, moves)| FaceTurn::named(moves));
    // The corner view hides D, L and B, so their arrows go on the net.
    let hidden = turn.filter(|turn| turn.face > Face::F);
    let cube = placed(corner_view(stickers, turn), 0.0, 98.0, 29.0);
    Group::new().add(caption).add(cube).add(placed(net(stickers, hidden), 0.0, 207.0, 14.0))
}

/// The cube seen from its URF corner.
fn corner_view(stickers: &[Face], turn: Option<FaceTurn>) -> Group {
    // Each matrix gives the face's right, its down and its centre, in isometric projection.
    let views = [
        (Face::U, "matrix(.866 .5 -.866 .5 0 -1)"),
        (Face::F, "matrix(.866 .5 0 1 -.866 .5)"),
        (Face::R, "matrix(.866 -.5 0 1 .866 .5)"),
    ];
    views.into_iter().fold(Group::new(), |cube, (face, view)| {
        cube.add(side(stickers, face, turn).set("transform", view))
    })
}

fn net(stickers: &[Face], turn: Option<FaceTurn>) -> Group {
    const PITCH: f64 = 2.1;
    let mut net = Group::new();
    for (row, (first_column, faces)) in BANDS.into_iter().enumerate() {
        for (column, &face) in (first_column..).zip(faces) {
            let (x, y) = (column as f64 - 1.5, row as f64 - 1.0);
            net = net.add(placed(side(stickers, face, turn), x * PITCH, y * PITCH, 1.0));
        }
    }
    net
}

/// One face, from -1 to 1 both ways, with an arrow if it is the one to turn.
fn side(stickers: &[Face], face: Face, turn: Option<FaceTurn>) -> Group {
    let square = |x: f64, y: f64, size: f64, fill: &str| {
        let corner = shape::Rectangle::new().set("x", x).set("y", y);
        corner.set("width", size).set("height", size).set("fill", fill)
    };
    let body = Group::new().add(square(-1.01, -1.01, 2.02, INK));
    let area = stickers.len() / 6;
    let (layers, own) = (area.isqrt(), &stickers[area * face as usize..][..area]);
    let pitch = 1.96 / layers as f64;
    let rounded = |length: f64| (100.0 * length).round() / 100.0;
    let side = own.iter().enumerate().fold(body, |side, (index, &colour)| {
        let [x, y] =
            [index % layers, index / layers].map(|k| rounded((k as f64 + 0.05) * pitch - 0.98));
        side.add(square(x, y, rounded(0.9 * pitch), paint(colour)).set("rx", rounded(pitch / 8.0)))
    });
    turn.filter(|turn| turn.face == face).map(arrow).into_iter().fold(side, Group::add)
}

fn paint(colour: Face) -> &'static str {
    match colour {
        Face::U => "#ffffff",
        Face::R => "#dc2f2f",
        Face::F => "#1fa64a",
        Face::D => "#ffd91a",
        Face::L => "#ff8a14",
        Face::B => "#1f66e0",
    }
}

/// An arc around the middle of a face, longer for a half turn, haloed to show on any colour.
fn arrow(turn: FaceTurn) -> Group {
    const RADIUS: f64 = 0.56;
    let half_angle: f64 = if turn.quarters == 2 { 125.0 } else { 60.0 };
    let point = |degrees: f64, radius: f64| {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        format!("{:.3} {:.3}", radius * sine, -radius * cosine)
    };
    let (tail, neck) = (-half_angle - 15.0, half_angle - 15.0);
    let large = u8::from(half_angle > 90.0);
    let arc = |radius: f64, clockwise: u8, to: f64| {
        format!("A{radius:.2} {radius:.2} 0 {large} {clockwise} {}", point(to, radius))
    };
    let outline = format!(
        "M{} {} L{} L{} L{} L{} {} Z",
        point(tail, RADIUS + 0.1),
        arc(RADIUS + 0.1, 1, neck),
        point(neck, RADIUS + 0.3),
        point(neck + 45.0, RADIUS + 0.08),
        point(neck, RADIUS - 0.3),
        point(neck, RADIUS - 0.1),
        arc(RADIUS - 0.1, 0, tail),
    );
    let path = shape::Path::new()
        .set("d", outline)
        .set("fill", INK)
        .set("stroke", "#ffffff")
        .set("stroke-width", 0.06)
        .set("stroke-linejoin", "round");
    let mirror = if turn.quarters == 3 { -1 } else { 1 };
    Group::new().add(path).set("transform", format!("scale({mirror} 1)"))
}

fn placed(group: Group, x: f64, y: f64, scale: f64) -> Group {
    group.set("transform", format!("translate({x:.2} {y:.2}) scale({scale})"))
}

//! Pictures of a state and of a solution.

use std::path::Path;

use ::svg::node::element::{self as shape, Group};
use anyhow::Result;
use permafrost::cube::{Face, Facelets, Held, Turn};

use super::net::BANDS;
use crate::cli::svg::{INK, save};

const PANEL: (usize, usize) = (140, 250);
const MARGIN: usize = 10;
const MOST_COLUMNS: usize = 6;

pub fn write_state(path: &Path, facelets: &Facelets) -> Result<()> {
    let picture = Group::new()
        .add(placed(corner_view(facelets, None), 95.0, 100.0, 42.0))
        .add(placed(net(facelets), 305.0, 100.0, 26.0));
    save(path, &format!("The cube {facelets}"), (430, 200), picture)
}

/// One panel for each turn, showing the cube before it, and one for the end. The cube keeps its
/// owner's colours.
pub fn write_solution(path: &Path, start: &Held, turns: &[Turn]) -> Result<()> {
    let colours = start.labels.standard_colours();
    let mut facelets = Facelets(start.cube.facelets().0.map(|face| colours[face as usize]));
    let panels = turns.len() + 1;
    let rows = panels.div_ceil(MOST_COLUMNS);
    let columns = panels.div_ceil(rows);
    let mut picture = Group::new();
    for index in 0..panels {
        let turn = turns.get(index).copied();
        let x = MARGIN + index % columns * PANEL.0 + PANEL.0 / 2;
        let y = MARGIN + index / columns * PANEL.1;
        picture = picture.add(placed(panel(&facelets, index, turn), x as f64, y as f64, 1.0));
        facelets = turn.map_or(facelets, |t| facelets.turned(t.face(), t.quarters()));
    }
    let size = (2 * MARGIN + columns * PANEL.0, 2 * MARGIN + rows * PANEL.1);
    let title = format!("Step by step: {}", itertools::join(turns, " "));
    save(path, &title, size, picture)
}

fn panel(facelets: &Facelets, index: usize, turn: Option<Turn>) -> Group {
    let caption = match turn {
        Some(turn) => format!("{}. {turn}", index + 1),
        None if facelets.is_solved() => "solved".to_owned(),
        None => "done".to_owned(),
    };
    let caption = shape::Text::new(caption)
        .set("y", 26)
        .set("font-size", 20)
        .set("font-weight", "bold")
        .set("text-anchor", "middle");
    Group::new().add(caption).add(placed(corner_view(facelets, turn), 0.0, 98.0, 29.0)).add(placed(
        net(facelets),
        0.0,
        201.0,
        11.0,
    ))
}

/// The cube seen from its URF corner, with an arrow on the face to turn.
fn corner_view(facelets: &Facelets, turn: Option<Turn>) -> Group {
    // Each matrix gives the face's right, its down and its centre, in isometric projection.
    let views = [
        (Face::U, "matrix(.866 .5 -.866 .5 0 -1)"),
        (Face::F, "matrix(.866 .5 0 1 -.866 .5)"),
        (Face::R, "matrix(.866 -.5 0 1 .866 .5)"),
    ];
    views.into_iter().fold(Group::new(), |cube, (face, view)| {
        let arrows = turn.filter(|turn| turn.face() == face).map(arrow);
        let drawn = arrows.into_iter().fold(side(facelets, face), Group::add);
        cube.add(drawn.set("transform", view))
    })
}

fn net(facelets: &Facelets) -> Group {
    const PITCH: f64 = 2.1;
    let mut net = Group::new();
    for (row, (first_column, faces)) in BANDS.into_iter().enumerate() {
        for (column, &face) in (first_column..).zip(faces) {
            let (x, y) = (column as f64 - 1.5, row as f64 - 1.0);
            net = net.add(placed(side(facelets, face), x * PITCH, y * PITCH, 1.0));
        }
    }
    net
}

/// One face, from -1 to 1 both ways.
fn side(facelets: &Facelets, face: Face) -> Group {
    let square = |x: f64, y: f64, size: f64, fill: &str| {
        let corner = shape::Rectangle::new().set("x", x).set("y", y);
        corner.set("width", size).set("height", size).set("fill", fill)
    };
    let body = Group::new().add(square(-1.01, -1.01, 2.02, INK));
    let stickers = facelets.0[4 * face as usize..][..4].iter().enumerate();
    stickers.fold(body, |side, (index, &colour)| {
        let [x, y] = [index % 2, index / 2].map(|half| [-0.93, 0.05][half]);
        side.add(square(x, y, 0.88, paint(colour)).set("rx", 0.12))
    })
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
fn arrow(turn: Turn) -> Group {
    const RADIUS: f64 = 0.56;
    let half_angle: f64 = if turn.quarters() == 2 { 125.0 } else { 60.0 };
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
    let mirror = if turn.quarters() == 3 { -1 } else { 1 };
    Group::new().add(path).set("transform", format!("scale({mirror} 1)"))
}

fn placed(group: Group, x: f64, y: f64, scale: f64) -> Group {
    group.set("transform", format!("translate({x:.2} {y:.2}) scale({scale})"))
}

//! The names of a cube's moves: WCA and SiGN notation.

use std::ops::Range;

use super::face::Face;
use crate::cube2;
use crate::message::quote;
use crate::model::algebra::{Generator, Spelling, Turn};
use crate::notation::{Refusal, leading_number};

/// Each axis by its near face, with its rotation, its slice, and the face that the slice follows.
const AXES: [(Face, char, char, Face); 3] =
    [(Face::U, 'y', 'E', Face::D), (Face::R, 'x', 'M', Face::L), (Face::F, 'z', 'S', Face::F)];

/// One layer, turning as the face that it is named after.
#[derive(Clone, Copy)]
pub struct Layer {
    pub face: Face,
    pub depth: usize,
}

/// Generators are numbered axis by axis, from the near face.
pub fn layer(size: usize, generator: usize) -> Layer {
    let ((near, _, _, followed), depth) = (AXES[generator / size], generator % size);
    match depth.cmp(&(size - 1 - depth)) {
        std::cmp::Ordering::Greater => Layer { face: near.opposite(), depth: size - 1 - depth },
        std::cmp::Ordering::Equal if size == 3 => Layer { face: followed, depth },
        _ => Layer { face: near, depth },
    }
}

fn axis(face: Face) -> usize {
    face as usize % AXES.len()
}

impl Layer {
    pub fn is_near(self) -> bool {
        AXES[axis(self.face)].0 == self.face
    }

    pub fn generator(self, size: usize) -> Generator {
        let name = match self.depth {
            0 => self.face.to_string(),
            _ if size == 3 => AXES[axis(self.face)].2.to_string(),
            depth => format!("{}{}", depth + 1, self.face),
        };
        Generator::new(name, 4, Spelling::Powers)
    }
}

/// The layers at `depths` from `face`, all turning as that face does.
fn block(size: usize, face: Face, depths: Range<usize>) -> Vec<Turn> {
    let turn = |depth| {
        let from_near = if (Layer { face, depth }).is_near() { depth } else { size - 1 - depth };
        let generator = axis(face) * size + from_near;
        Turn::new(generator, if layer(size, generator).face == face { 1 } else { -1 })
    };
    depths.map(turn).collect()
}

/// Reads `R`, `2R`, `Rw`, `r`, `3Rw`, `3r`, `2-3Rw`, `M`, `E`, `S`, `x`, `y` or `z`.
pub fn recognise(size: usize, text: &str) -> Result<(Vec<Turn>, usize), Refusal> {
    if size == 2 {
        let (face, layers) = cube2::face_and_layers(text)?;
        return Ok((block(size, face, 0..layers), 1));
    }
    for (near, rotation, slice, followed) in AXES {
        if text.starts_with(rotation) {
            return Ok((block(size, near, 0..size), 1));
        } else if text.starts_with(slice) && size % 2 == 1 {
            return Ok((block(size, followed, size / 2..size / 2 + 1), 1));
        } else if text.starts_with(slice) && size == 4 {
            return Ok((block(size, followed, 1..3), 1));
        } else if text.starts_with(slice) {
            let (middle, inner) = (size / 2, size - 1);
            return Err(Refusal::Because(format!(
                "`{slice}` may be the two middle layers, `{middle}-{}{followed}w`, or all the inner \
                 ones, `2-{inner}{followed}w`; write one of those",
                middle + 1
            )));
        }
    }
    let number = |text| leading_number(text).map_or((None, text), |(n, rest)| (Some(n), rest));
    let (first, rest) = number(text);
    let (last, rest) = match rest.strip_prefix('-').map(number) {
        Some((Some(last), rest)) if first.is_some() => (Some(last), rest),
        _ => (None, rest),
    };
    let letter = rest.chars().next().ok_or(Refusal::Unknown)?;
    let face = Face::lettered(letter).ok_or(Refusal::Unknown)?;
    let marked_wide = letter.is_uppercase() && rest[1..].starts_with('w');
    let length = text.len() - rest.len() + 1 + usize::from(marked_wide);
    let (outer, inner) = match (first, last) {
        (Some(first), Some(last)) => (first, last),
        _ if marked_wide || letter.is_lowercase() => (1, first.unwrap_or(2)),
        _ => (first.unwrap_or(1), first.unwrap_or(1)),
    };
    if outer == 0 || outer > inner || inner > size {
        return Err(Refusal::Because(format!(
            "`{}` names no layers: they run from 1 to {size}",
            quote(&text[..length])
        )));
    }
    Ok((block(size, face, outer - 1..inner), length))
}

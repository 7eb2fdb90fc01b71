//! Building a goal on a chosen colour, by turning the whole cube until that colour is at the bottom.

use itertools::Itertools;

use super::Sequence;
use crate::model::Goal;
use crate::model::cube::face::Face;
use crate::model::cube::hold::{COLOUR_INITIALS, FACE_LETTERS, Scheme, standard_colours};
use crate::model::error::{Result, malformed};

/// The colour that a goal is built on. A scramble starts with white up and green in front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum GoalColour {
    White,
    Red,
    Green,
    Yellow,
    Orange,
    Blue,
    /// Whichever gives the shortest answer.
    Any,
}

impl GoalColour {
    /// The colours in URFDLB order, and then [`GoalColour::Any`].
    pub const ALL: [GoalColour; 7] = {
        use GoalColour::*;
        [White, Red, Green, Yellow, Orange, Blue, Any]
    };

    /// Its name, such as `white`.
    pub fn name(self) -> &'static str {
        ["white", "red", "green", "yellow", "orange", "blue", "any"][self as usize]
    }
}

/// For each face, the rotation that takes it to the bottom, and where U, R and F then come from.
/// The front stays in front wherever it can. D comes first, and so wins ties.
const TO_THE_BOTTOM: [(&str, [Face; 3]); 6] = {
    use Face::*;
    [
        ("", [U, R, F]),
        ("z2", [D, L, F]),
        ("x'", [B, R, U]),
        ("x", [F, R, D]),
        ("z", [L, U, F]),
        ("z'", [R, D, F]),
    ]
};

/// The rotations that bring each side to the front, a quarter turn apart.
const TO_THE_FRONT: [&str; 4] = ["", "y", "y2", "y'"];

/// Slices and rotations, each with the face that it turns with.
const FOLLOWERS: [[(char, Face); 3]; 2] = [
    [('E', Face::D), ('M', Face::L), ('S', Face::F)],
    [('y', Face::U), ('x', Face::R), ('z', Face::F)],
];

/// A way to hold the cube, in which a goal is built on the D face.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grip {
    colour: GoalColour,
    rotation: String,
    /// For each face in this grip, what it was called before the rotation.
    faces: [Face; 6],
}

impl Grip {
    /// The grips in which `goal` is built on `colour`, for a cube whose colours have these labels.
    pub fn all(goal: Goal, colour: GoalColour, scheme: Scheme) -> Result<Vec<Grip>> {
        let is_written_in = |names: Scheme| scheme.iter().all(|label| names.contains(label));
        if !is_written_in(FACE_LETTERS) && !is_written_in(COLOUR_INITIALS) {
            return Err(malformed(
                "these stickers do not say which colour is which; write them as WRGYOB or URFDLB",
            ));
        }
        let (colours, mut grips) = (standard_colours(scheme), Vec::new());
        for (first, [up, mut right, mut front]) in TO_THE_BOTTOM {
            let own = GoalColour::ALL[colours[up.opposite() as usize] as usize];
            let sides = if goal.is_in_any_slot() { TO_THE_FRONT.len() } else { 1 };
            for second in TO_THE_FRONT.into_iter().take(sides) {
                let rotation = format!("{first} {second}").trim().to_owned();
                let faces = [up, right, front, up.opposite(), right.opposite(), front.opposite()];
                grips.push(Grip { colour: own, rotation, faces });
                (right, front) = (front.opposite(), right);
            }
        }
        grips.retain(|grip| colour == GoalColour::Any || grip.colour == colour);
        Ok(grips)
    }

    /// The rotation that leads to it.
    pub fn rotation(&self) -> &str {
        &self.rotation
    }

    /// A solution in this grip, as one for the cube before the rotation.
    pub(super) fn released(&self, held: Sequence) -> Sequence {
        let moves = held.moves().split_whitespace().map(|name| self.renamed(name)).join(" ");
        held.regripped(self.colour, &self.rotation, moves)
    }

    /// What a move in this grip is called before the rotation.
    fn renamed(&self, name: &str) -> String {
        let (layers, rest) = name.split_at(name.find(char::is_alphabetic).unwrap_or(0));
        let (letter, suffix) =
            (rest.chars().next().unwrap_or_default(), rest.get(1..).unwrap_or(""));
        for followers in FOLLOWERS {
            if let Some(&(_, face)) = followers.iter().find(|(own, _)| *own == letter) {
                let face = self.faces[face as usize];
                let is_on_axis = |(_, own): &&(char, Face)| [face, face.opposite()].contains(own);
                let &(letter, own) = followers.iter().find(is_on_axis).expect("each axis has one");
                return match suffix {
                    "" if own != face => format!("{letter}'"),
                    "'" if own != face => letter.into(),
                    _ => format!("{letter}{suffix}"),
                };
            }
        }
        let face = Face::lettered(letter).map_or(letter, |face| self.faces[face as usize].letter());
        let face = if letter.is_lowercase() { face.to_ascii_lowercase() } else { face };
        format!("{layers}{face}{suffix}")
    }
}

//! Sequences of all 18 face turns and of x, y and z.

use std::{array, sync::LazyLock};

use super::geometry::{CORNERS, Face, STICKERS, corner_stickers, sticker_sources};
use super::hold::{Held, Labels, rotation_sources, rotations};
use super::pieces::{Corner, Cube, MOVABLE};
use super::turn::Turn;
use crate::notation::{self, NotationError, Refusal, Step, Vocabulary};

/// The faces in URFDLB order, then the rotations that follow U, R and F.
const NAMES: &[u8; 9] = b"URFDLByxz";
const FIRST_ROTATION: usize = 6;

/// One layer or the whole cube, as an index into [`NAMES`].
type Move = u8;

struct Names;

impl Vocabulary for Names {
    type Move = Move;

    #[inline]
    fn recognise(&self, text: &str) -> Result<(Move, usize), Refusal> {
        const MOVES: [Option<Move>; 256] = {
            let mut moves = [None; 256];
            let mut index = 0;
            while index < NAMES.len() {
                moves[NAMES[index] as usize] = Some(index as Move);
                moves[NAMES[index].to_ascii_uppercase() as usize] = Some(index as Move);
                index += 1;
            }
            moves
        };
        let bytes = text.as_bytes();
        match MOVES[usize::from(bytes[0])] {
            Some(found) if bytes.get(1) != Some(&b'w') => Ok((found, 1)),
            _ => Err(explain(text)),
        }
    }

    fn claims_digits(&self, _: &str) -> bool {
        false
    }
}

/// The face of the one-letter move that `text` starts with, and how many layers turn with it.
pub(crate) fn face_and_layers(text: &str) -> Result<(Face, usize), Refusal> {
    if text.is_empty() {
        return Err(Refusal::Unknown);
    }
    let index = usize::from(Names.recognise(text)?.0);
    Ok((Face::ALL[index % FIRST_ROTATION], 1 + index / FIRST_ROTATION))
}

/// Tells the moves of larger cubes from words that mean nothing.
#[cold]
fn explain(text: &str) -> Refusal {
    let letters = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = letters.trim_start_matches(char::is_alphabetic);
    let name = &text[..text.len() - rest.len()];
    let numbered = letters.len() < text.len();
    let is_face = |letter: &u8| Labels::FACES.face_of(letter.to_ascii_uppercase()).is_some();
    let reason = match &letters.as_bytes()[..letters.len() - rest.len()] {
        _ if name.len() > 5 => return Refusal::Unknown,
        [b'M' | b'E' | b'S'] => "turns a middle layer, and a 2x2x2 has none",
        [face] if is_face(face) && numbered => "turns an inner layer, and a 2x2x2 has none",
        [face] | [face, b'w'] if is_face(face) => {
            "turns two layers, which is all of a 2x2x2; \
             write a capital letter for one layer, or x, y or z for the whole cube"
        }
        _ => return Refusal::Unknown,
    };
    Refusal::Because(format!("`{name}` {reason}"))
}

/// A map from stickers to stickers, padded so that a masked index needs no bounds check.
type StickerMap = [u8; STICKERS.next_power_of_two()];

struct Tables {
    /// By move and quarter turns.
    sources: [[StickerMap; 4]; NAMES.len()],
    /// By the sticker that shows on the D side of DBL: the corner that each sticker stands for
    /// when it faces up or down, once the colours are renamed; and the old names.
    renamings: [([Corner; STICKERS], Labels); STICKERS],
    /// The U or D sticker of each position.
    poles: [usize; CORNERS],
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let poles = corner_stickers().map(|[pole, ..]| pole);
    let sources = array::from_fn(|index| {
        array::from_fn(|quarters| {
            let sources = match index.checked_sub(FIRST_ROTATION) {
                None => *sticker_sources(Face::ALL[index], quarters),
                Some(axis) => rotation_sources(Face::ALL[axis], quarters),
            };
            array::from_fn(|sticker| sources[sticker % STICKERS] as u8)
        })
    });
    let mut renamings = [([Cube::SOLVED.corners()[0]; STICKERS], Labels::FACES); STICKERS];
    for rotation in rotations() {
        let (corners, labels) = &mut renamings[rotation.sources[poles[MOVABLE]]];
        *labels = Labels(array::from_fn(|face| Labels::FACES.0[rotation.sources[4 * face] / 4]));
        for (piece, stickers) in (0..).zip(corner_stickers()) {
            for (twist, &sticker) in [0, 2, 1].into_iter().zip(stickers) {
                corners[rotation.sources[sticker]] = Corner { piece, twist };
            }
        }
    }
    Tables { sources, renamings, poles }
});

/// Traces one sticker of each position back through the moves, which tells the piece and its twist.
fn trace(last_first: impl Iterator<Item = (usize, usize)>) -> Held {
    let tables = &*TABLES;
    let mut origins = tables.poles;
    for (index, quarters) in last_first {
        let sources = &tables.sources[index][quarters % 4];
        for sticker in &mut origins {
            *sticker = sources[*sticker % sources.len()].into();
        }
    }
    let (corners, labels) = &tables.renamings[origins[MOVABLE]];
    let corners = array::from_fn(|position| corners[origins[position]]);
    Held { cube: Cube::from_reachable(corners), labels: *labels }
}

/// Whether `turns` solve `cube`. It moves stickers, so it shares no table with any solver.
pub fn solves(turns: &[Turn], cube: &Cube) -> bool {
    let undo = |turn: &Turn| (turn.face() as usize, 4 - turn.quarters());
    trace(turns.iter().map(undo)).cube == *cube
}

/// Moves as a user wrote them.
#[derive(Clone, Debug, Default)]
pub struct Scramble(Vec<Step<Move>>);

impl Scramble {
    /// Reads move notation.
    pub fn parse(text: &str) -> Result<Scramble, NotationError> {
        notation::parse(&Names, text).map(Scramble)
    }

    /// As [`Scramble::parse`], reusing this scramble's memory.
    pub(super) fn reparse(&mut self, text: &str) -> Result<(), NotationError> {
        notation::parse_into(&Names, text, &mut self.0)
    }

    /// Each move as a turn of U, R or F, or `None` if it is another move or no move at all.
    pub fn turns(&self) -> impl Iterator<Item = Option<Turn>> {
        self.0.iter().map(as_turn)
    }

    /// The cube that these moves make of a solved one.
    pub fn held(&self) -> Held {
        trace(self.0.iter().rev().map(index_and_quarters))
    }
}

fn index_and_quarters(step: &Step<Move>) -> (usize, usize) {
    (step.base.into(), step.amount.rem_euclid(4) as usize)
}

fn as_turn(step: &Step<Move>) -> Option<Turn> {
    let (index, quarters) = index_and_quarters(step);
    Turn::new(*Face::ALL.get(index)?, quarters)
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::cube2::Facelets;

    #[test]
    fn tracing_agrees_with_moving_every_sticker() {
        let mut rng = ChaCha8Rng::seed_from_u64(2);
        let (mut text, mut facelets) = (String::new(), Facelets::solved());
        for _ in 0..300 {
            let (index, quarters) = (rng.random_range(0..9), rng.random_range(0..4));
            text += &format!("{}{quarters} ", char::from(NAMES[index]));
            facelets = match index.checked_sub(FIRST_ROTATION) {
                None => facelets.turned(Face::ALL[index], quarters),
                Some(axis) => facelets.rotated(Face::ALL[axis], quarters),
            };
            let Held { cube, labels } = Scramble::parse(&text).unwrap().held();
            let colours = crate::model::cube::hold::standard_colours(labels.scheme());
            assert_eq!(cube.facelets().0.map(|f| colours[f as usize]), facelets.0);
        }
    }

    #[test]
    fn a_wrong_solution_is_noticed() {
        let [u, .., f_back] = Turn::ALL;
        let cube = Scramble::parse("F U'").unwrap().held().cube;
        assert!(solves(&[u, f_back], &cube));
        assert!(!solves(&[f_back, u], &cube));
    }

    #[test]
    fn moves_of_larger_cubes_are_refused_with_the_reason() {
        let refusal = |text| Scramble::parse(text).unwrap_err().to_string();
        assert!(refusal("U Rw2").starts_with("column 3: `Rw` turns two layers"));
        assert!(refusal("r'").contains("`r` turns two layers"));
        assert!(refusal("2R").contains("`2R` turns an inner layer"));
        assert!(refusal("M2").contains("`M` turns a middle layer"));
        assert!(refusal("done").contains("`done` is not a move"));
    }
}

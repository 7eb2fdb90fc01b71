//! The cube engine's messages.

use permafrost_puzzles::cube2::{Cube, Face, Facelets, MOVABLE, Solution, Turn, corner_stickers};

use super::{EngineKind, Opcode};

/// Cubes in, a word for each; answers out, a word for each.
pub const SOLVE: Opcode = Opcode::new(EngineKind::Cube, 0);
/// Nothing in; the answer for the cube in the register out.
pub const SOLVE_REGISTER: Opcode = Opcode::new(EngineKind::Cube, 1);
/// Any number of `cmd_i` codes in; the [`Readback`] out.
pub const TURN: Opcode = Opcode::new(EngineKind::Cube, 2);
/// The movable stickers in; the [`Readback`] out.
pub const LOAD: Opcode = Opcode::new(EngineKind::Cube, 3);
/// Nothing in; the solved [`Readback`] out.
pub const RESET: Opcode = Opcode::new(EngineKind::Cube, 4);

/// The size of a cube or an answer. Words are little-endian.
pub const WORD_BYTES: usize = 4;
/// Stickers that can move, and so are sent.
pub const MOVABLE_STICKERS: usize = 3 * MOVABLE;

/// The faces in the order of their colour codes, which is also the register's order of faces.
pub const COLOURS: [Face; 6] = [Face::U, Face::F, Face::R, Face::D, Face::B, Face::L];

/// The answer to a state that no cube can have.
pub const IMPOSSIBLE: u32 = 1;
/// The answer when the search found nothing within 11 turns: the chip's table is damaged.
pub const NOT_FOUND: u32 = 2;
/// An answer starts as this plus the first turn's index.
pub const FIRST_TURN: u32 = 9;

/// A colour's 3-bit code.
pub fn colour_code(colour: Face) -> u8 {
    COLOURS.iter().take_while(|&&face| face != colour).count() as u8
}

/// The code on `cmd_i` for a turn: the face in the high two bits, quarter turns in the low two.
pub fn command(turn: Turn) -> u8 {
    ((3 - turn.face() as usize) << 2 | turn.quarters()) as u8
}

/// The first six corners, five bits each from the lowest: three of piece, then two of twist.
pub fn encode_cube(cube: &Cube) -> u32 {
    let corners = cube.corners()[..MOVABLE - 1].iter().rev();
    corners.fold(0, |word, c| word << 5 | u32::from(c.twist << 3 | c.piece))
}

/// The turn that a base-6 digit of an answer stands for, after a turn of `previous`.
///
/// The low bit picks the next face in the cycle U, R, F, or the one after. The rest is the amount.
pub fn later_turn(previous: Face, digit: u32) -> Turn {
    let face = (previous as usize + 1 + digit as usize % 2) % 3;
    Turn::ALL[3 * face + digit as usize / 2]
}

/// The turns in an answer, unless it is an error code or malformed.
pub fn decode_answer(word: u32) -> Option<Solution> {
    if word == 0 {
        Some(Solution::EMPTY)
    } else if word < 2 * FIRST_TURN {
        Solution::EMPTY.with(Turn::ALL[word.checked_sub(FIRST_TURN)? as usize])
    } else {
        let earlier = decode_answer(word / 6)?;
        earlier.with(later_turn(earlier.last()?.face(), word % 6))
    }
}

/// The movable stickers in the order they are sent: corner by corner, clockwise from U or D.
pub fn sticker_order() -> &'static [usize] {
    &corner_stickers().as_flattened()[..MOVABLE_STICKERS]
}

/// The payload of a [`LOAD`].
pub fn encode_stickers(facelets: &Facelets) -> Vec<u8> {
    let colours = sticker_order().iter().map(|&sticker| facelets.0[sticker]);
    colours.map(colour_code).collect()
}

/// The cube's register machine, as read back from the chip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Readback {
    /// Its stickers.
    pub facelets: Facelets,
    /// Its `done_o`.
    pub done: bool,
}

impl Readback {
    /// Reads a reply: the movable stickers, then `done_o`.
    pub fn decode(payload: &[u8]) -> Option<Readback> {
        let done = *payload.get(MOVABLE_STICKERS)? == 1;
        let mut facelets = Facelets::solved();
        for (&sticker, &code) in sticker_order().iter().zip(payload) {
            facelets.0[sticker] = *COLOURS.get(usize::from(code))?;
        }
        Some(Readback { facelets, done })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_are_the_documented_codes() {
        assert_eq!(Turn::ALL.map(command), [13, 14, 15, 9, 10, 11, 5, 6, 7]);
    }

    #[test]
    fn answers_decode_as_specified() {
        let text = |word| decode_answer(word).map(|solution| solution.to_string());
        assert_eq!(text(0).unwrap(), "");
        assert_eq!(text(14).unwrap(), "R'");
        assert_eq!(text((9 * 6 + 4) * 6 + 3).unwrap(), "U R' U2");
        for malformed in [IMPOSSIBLE, NOT_FOUND, 8, 18, 53, u32::MAX] {
            assert_eq!(text(malformed), None);
        }
    }
}

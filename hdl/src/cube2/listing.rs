//! The cube's register machine as Verilog for people to read. The proof `export-cube` holds it
//! equal to the Verilog that rust-hdl generates from [`CubeMachine`](super::CubeMachine).

use permafrost_puzzles::cube2::{Face, Turn, sticker_sources};

use super::machine::{highest_first, sticker_offset};
use crate::listing::{Command, Field, Listing, Shuffle, Source};
use crate::protocol::cube2::{colour_code, command, sticker_order};

fn shuffle() -> Shuffle {
    let mut stickers = highest_first();
    stickers.reverse();
    let field = |sticker: usize| {
        let (face, fixed) = (Face::ALL[sticker / 4], !sticker_order().contains(&sticker));
        let about = if fixed { "a sticker of the DBL corner, which never moves" } else { "" };
        let name = format!("{face}{}", sticker % 4).to_lowercase();
        Field { name, width: 3, about: about.into(), fixed }
    };
    let turn = |turn: Turn| {
        let sources = sticker_sources(turn.face(), turn.quarters());
        let source =
            |sticker: usize| Source { field: sticker_offset(sources[sticker]) / 3, change: None };
        let (code, name) = (command(turn).into(), turn.name().into());
        Command { code, name, sources: stickers.map(source).into() }
    };
    Shuffle {
        fields: stickers.map(field).into(),
        command_bits: 4,
        commands: Turn::ALL.map(turn).into(),
        goals: vec![stickers.map(|sticker| colour_code(Face::ALL[sticker / 4]).into()).into()],
        ..Shuffle::default()
    }
}

/// The machine as a module of this name, for people to read.
pub fn machine_verilog(module: &str) -> String {
    machine_listing().module(module)
}

/// That module, in parts.
pub fn machine_listing() -> Listing {
    const ABOUT: &str = "\
A 2x2x2 cube in flip-flops, turned once a clock.

        u0 u1                   Each sticker holds its colour, which is the number
        u2 u3                   of the face that it belongs on:
l0 l1 | f0 f1 | r0 r1 | b0 b1
l2 l3 | f2 f3 | r2 r3 | b2 b3   U=0 F=1 R=2 D=3 B=4 L=5
        d0 d1
        d2 d3";
    const RULES: &str = "\
What the turns do
  U turns the u face, and the stickers next to it, a quarter clockwise as seen from outside.
  U2 is a half turn, and U' a quarter anticlockwise. R and F turn the r and f faces likewise.
  For example, U moves the sticker at f0 to l0, and that at u0 to u1.

The solved state
  Every sticker has the colour of its face: 72'o5555_4444_3333_2222_1111_0000.";
    Listing { rules: RULES.into(), ..shuffle().listing(ABOUT.lines().map(String::from).collect()) }
}

//! The 1D Rubik's register machine as Verilog for people to read. The proof `export-line` holds it
//! equal to the Verilog that rust-hdl generates from [`LineMachine`](super::LineMachine).

use permafrost_puzzles::line::Puzzle;

use crate::listing::{Command, Field, Listing, Shuffle, Source};
use crate::protocol::line::NUMBER_BITS;

fn shuffle() -> Shuffle {
    let puzzle = Puzzle::CLASSIC;
    let field = |place| Field {
        name: format!("place_{place}"),
        width: NUMBER_BITS,
        about: format!("the number there: {} when solved", place + 1),
        fixed: false,
    };
    let reversal = |code: u8| {
        let span = puzzle.span(code);
        let (first, last) = (span.start, span.end - 1);
        let from = |place| if span.contains(&place) { first + last - place } else { place };
        let sources = (0..puzzle.length()).map(|place| Source { field: from(place), change: None });
        let name = format!("reverse places {first} to {last}");
        Command { code: code.into(), name, sources: sources.collect() }
    };
    Shuffle {
        fields: (0..puzzle.length()).map(field).collect(),
        command_bits: 2,
        commands: puzzle.moves().map(reversal).collect(),
        goals: vec![(1..=puzzle.length()).collect()],
        ..Shuffle::default()
    }
}

/// The machine as a module of this name, for people to read.
pub fn machine_verilog(module: &str) -> String {
    machine_listing().module(module)
}

/// That module, in parts.
pub fn machine_listing() -> Listing {
    let about = "The 1D Rubik: six numbers in a line, of which a move reverses four.";
    let rules = "For example, code 1 turns 1 2 3 4 5 6 into 1 5 4 3 2 6.";
    Listing { rules: rules.into(), ..shuffle().listing(vec![about.into()]) }
}

//! A puzzle in twsearch's format.

use itertools::Itertools;
use permafrost_puzzles::model::{Mechanism, OrbitShape};

/// The blocks named here count pieces from 0, and list a move's twists by the slot that gets them.
pub fn definition(mechanism: &Mechanism) -> String {
    let block = |heading: &str, cell: &dyn Fn(&OrbitShape, usize) -> (usize, String)| {
        let sets = mechanism.orbits.iter().enumerate().map(|(number, orbit)| {
            let (pieces, twists): (Vec<_>, Vec<_>) =
                orbit.slots.clone().map(|slot| cell(orbit, slot)).unzip();
            format!("SET{number}\n{}\n{}\n", pieces.iter().format(" "), twists.join(" "))
        });
        format!("{heading}\n{}End\n", sets.format(""))
    };
    let sets = mechanism.orbits.iter().enumerate();
    let sets =
        sets.map(|(number, set)| format!("Set SET{number} {} {}\n", set.slots.len(), set.twists));
    let solved = block("StartState", &|orbit, slot| {
        let piece = mechanism.goal[slot];
        let is_ignored = orbit.periods[usize::from(piece.kind)] < orbit.twists;
        (piece.kind.into(), if is_ignored { "?".into() } else { piece.twist.to_string() })
    });
    let moves = mechanism.moves.iter().filter(|turn| turn.amount == 1).map(|turn| {
        block(&format!("MoveTransformation {}", turn.name), &|orbit, slot| {
            let source = turn.sources[slot];
            (source.slot - orbit.slots.start, source.twist.to_string())
        })
    });
    format!("Name Puzzle\n{}{solved}{}", sets.format(""), moves.format(""))
}

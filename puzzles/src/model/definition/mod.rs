//! Puzzles from definition files. Each format's reader gives a [`Definition`]; the rest is shared.

mod kpuzzle;
mod moves;
mod pieces;
mod rotations;
mod tws;

use itertools::Itertools;

use super::algebra::Generator;
use super::error::{Result, at_most, malformed};
use super::kind::{Block, Entry, Kind};
use super::orbit::{Orbit, orbits};
use super::puzzle::Puzzle;
use crate::message::quote;
use crate::notation::{Refusal, Vocabulary, is_spacing};
use moves::{MoveNames, Moves};
use pieces::{Pattern, Pieces, Set, Transformation};

const MOST_STICKERS: usize = 4096;
const MOST_MOVES: usize = 256;
const MOST_ORBITS: usize = 256;
const MOST_IN_AN_ORBIT: usize = 256;

struct Definition {
    name: String,
    sets: Vec<Set>,
    /// The number that the format gives to a set's first slot.
    first_slot: usize,
    solved: Pattern,
    moves: Vec<(String, Transformation)>,
    /// Moves given as sequences of others.
    derived: Vec<(String, String)>,
    /// A set, a slot of it, and a piece that may not rest there, each counted from 0.
    illegal: Vec<[usize; 3]>,
    /// Whether a move's name lets it be a rotation.
    has_rotation_name: fn(&str) -> bool,
}

struct Defined {
    pieces: Pieces,
    moves: MoveNames,
}

fn is_json(text: &str) -> bool {
    text.trim_start_matches(is_spacing).starts_with('{')
}

/// Refuses sets that are empty, named twice or too large, before anything is built from them.
fn check_sets(sets: &[Set]) -> Result<()> {
    if let Some(set) = sets.iter().find(|set| quote(&set.name) != set.name) {
        let name = quote(&set.name);
        return Err(malformed(format_args!("`{name}` is too long or too odd to be a set's name")));
    }
    let stickers = sets.iter().map(|set| set.pieces.saturating_mul(set.orientations));
    at_most(
        MOST_STICKERS,
        stickers.fold(0, usize::saturating_add),
        "stickers (pieces times orientations)",
    )?;
    if let Some(Set { name, .. }) = sets.iter().find(|set| set.pieces == 0 || set.orientations == 0)
    {
        return Err(malformed(format_args!(
            "set {name} needs at least one piece and one orientation"
        )));
    }
    match sets.iter().map(|set| &set.name).duplicates().next() {
        Some(name) => Err(malformed(format_args!("set {name} is defined twice"))),
        None => Ok(()),
    }
}

impl Puzzle {
    /// Reads a `.tws` or KPuzzle definition.
    pub fn defined_by(text: &str) -> Result<Puzzle> {
        build(if is_json(text) { kpuzzle::definition(text)? } else { tws::definition(text)? })
    }
}

fn build(definition: Definition) -> Result<Puzzle> {
    let Definition { name, sets, first_slot, solved, moves, derived, illegal, has_rotation_name } =
        definition;
    if sets.is_empty() || moves.is_empty() {
        return Err(malformed("a definition needs at least one set of pieces and one move"));
    }
    at_most(MOST_MOVES, moves.len() + derived.len(), "moves")?;
    let pieces = Pieces::new(sets, solved)?;
    let moves = moves.iter().map(|(name, moved)| (name.clone(), pieces.perm(moved))).collect();
    let (action, generators, moves) =
        Moves::new(moves, &derived)?.generators(&pieces.layout, has_rotation_name)?;
    let (slots, start) = (pieces.slots(first_slot), pieces.state(&pieces.solved)?);
    let illegal = illegal.into_iter().filter_map(|rule| pieces.locate(rule)).collect();
    let kind = Defined { pieces, moves };
    let puzzle =
        Puzzle::new(quote(&name), slots, action, generators, start, kind).forbidding(illegal);
    let orbits = orbits(&puzzle).into_iter().filter(Orbit::moves);
    let sizes = orbits.map(|orbit| orbit.slots.len()).collect_vec();
    at_most(MOST_ORBITS, sizes.len(), "orbits")?;
    at_most(MOST_IN_AN_ORBIT, sizes.into_iter().max().unwrap_or(0), "pieces in one orbit")?;
    Ok(puzzle)
}

impl Kind for Defined {
    fn recognise(&self, text: &str) -> Result<(Block, usize), Refusal> {
        self.moves.names.recognise(text)
    }

    fn rotations(&self) -> &[String] {
        &self.moves.rotations
    }

    fn defined_move(&self, name: &str) -> Option<&Generator> {
        self.moves.defined.iter().find(|generator| generator.name == name)
    }

    fn read_states(&self, text: &str) -> Result<Vec<Entry>> {
        if is_json(text) {
            let state = self.pieces.state(&kpuzzle::pattern(&self.pieces, text)?);
            return Ok(Entry::only(state));
        }
        tws::states(&self.pieces, text)
    }
}

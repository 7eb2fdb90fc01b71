//! cubing.js's KPuzzle definitions and patterns, in JSON.

use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::pieces::{Pattern, Piece, Pieces, Set, Transformation};
use super::{Definition, MOST_MOVES, check_sets};
use crate::message::quote;
use crate::model::error::{Result, at_most, malformed};

/// Something for each orbit, by name.
type ByOrbit = IndexMap<String, Value>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct KPuzzle {
    #[serde(default)]
    name: String,
    orbits: Vec<Orbit>,
    default_pattern: ByOrbit,
    moves: IndexMap<String, ByOrbit>,
    derived_moves: Option<IndexMap<String, String>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Orbit {
    orbit_name: String,
    num_pieces: usize,
    num_orientations: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct OrbitPattern {
    pieces: Vec<usize>,
    orientation: Vec<usize>,
    orientation_mod: Option<Vec<usize>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct OrbitMove {
    permutation: Vec<usize>,
    orientation_delta: Vec<i64>,
}

pub fn definition(text: &str) -> Result<Definition> {
    let file: KPuzzle = serde_json::from_str(text)
        .map_err(|error| malformed(format_args!("not a supported KPuzzle definition: {error}")))?;
    let set = |orbit: Orbit| Set {
        name: orbit.orbit_name,
        pieces: orbit.num_pieces,
        orientations: orbit.num_orientations,
    };
    let sets: Vec<Set> = file.orbits.into_iter().map(set).collect();
    check_sets(&sets)?;
    at_most(MOST_MOVES, file.moves.len(), "moves")?;
    let solved = read_orbits(
        &sets,
        file.default_pattern,
        sets.iter().map(Set::in_order).collect(),
        read_pattern,
    );
    let solved = solved.map_err(|reason| malformed(format_args!("defaultPattern: {reason}")))?;
    let mut moves = Vec::new();
    for (name, orbits) in file.moves {
        let moved: Transformation =
            read_orbits(&sets, orbits, sets.iter().map(Set::unmoved).collect(), read_move)
                .map_err(|reason| malformed(format_args!("move {}: {reason}", quote(&name))))?;
        moves.push((name, moved));
    }
    let derived = file.derived_moves.into_iter().flatten().collect();
    Ok(Definition {
        name: file.name,
        sets,
        first_slot: 0,
        solved,
        moves,
        derived,
        illegal: Vec::new(),
        has_rotation_name: |_| false,
    })
}

pub fn pattern(pieces: &Pieces, text: &str) -> Result<Pattern> {
    let refuse = |error| malformed(format_args!("not a supported KPuzzle pattern: {error}"));
    let mut orbits: ByOrbit = serde_json::from_str(text).map_err(refuse)?;
    orbits.shift_remove("$schema");
    read_orbits(&pieces.sets, orbits, pieces.solved.clone(), read_pattern).map_err(malformed)
}

/// Reads each orbit that is given. The others stay as in `default`.
///
/// As in cubing.js a spare orbit is ignored, but not where it may be a missing one misspelt.
fn read_orbits<T: DeserializeOwned, U>(
    sets: &[Set],
    given: ByOrbit,
    mut default: Vec<U>,
    read: fn(&Set, T) -> Result<U, String>,
) -> Result<Vec<U>, String> {
    let is_complete = sets.iter().all(|set| given.contains_key(&set.name));
    for (name, data) in given {
        match sets.iter().position(|set| set.name == name) {
            Some(index) => {
                let data = T::deserialize(data).map_err(|error| format!("{name}: {error}"))?;
                default[index] = read(&sets[index], data)?;
            }
            None if is_complete => {}
            None => return Err(format!("the puzzle has no orbit called {}", quote(&name))),
        }
    }
    Ok(default)
}

fn read_pattern(set: &Set, given: OrbitPattern) -> Result<Vec<Piece>, String> {
    let moduli = given.orientation_mod.unwrap_or_else(|| vec![0; set.pieces]);
    for list in [&given.pieces, &given.orientation, &moduli] {
        set.check_length(list.len())?;
    }
    let piece = |(number, twist, modulus)| {
        let modulus = if modulus == 0 { set.orientations } else { modulus };
        if !set.orientations.is_multiple_of(modulus) {
            return Err(format!(
                "an orientationMod in {} must divide {}",
                set.name, set.orientations
            ));
        }
        Ok(Piece { number, twist: set.check_twist(twist)?, modulus })
    };
    itertools::izip!(given.pieces, given.orientation, moduli).map(piece).collect()
}

fn read_move(set: &Set, given: OrbitMove) -> Result<Vec<(usize, usize)>, String> {
    set.check_permutation(&given.permutation)?;
    set.check_length(given.orientation_delta.len())?;
    let moved = given.permutation.into_iter().zip(given.orientation_delta);
    // cubing.js's clock turns its dials back with negative numbers.
    let twist = |delta: i64| delta.rem_euclid(set.orientations as i64) as usize;
    Ok(moved.map(|(source, delta)| (source, twist(delta))).collect())
}

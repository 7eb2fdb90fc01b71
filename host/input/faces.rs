//! A cube in JSON with a key for each face.

use itertools::Itertools;
use serde_json::value::RawValue;

use super::json::members;
use super::parser::Parser;
use super::record::{plain_name, rank};

const NAMES: [(char, &[&str]); 6] = [
    ('U', &["u", "up", "top"]),
    ('R', &["r", "right"]),
    ('F', &["f", "front"]),
    ('D', &["d", "down", "bottom"]),
    ('L', &["l", "left"]),
    ('B', &["b", "back", "rear"]),
];
/// With so many whole faces it is meant as a cube, and the others are reported as a fault.
const FEWEST_FACES: usize = 4;

/// Its stickers as `U=WWGG R=...`, unless another of its fields is the puzzle.
pub fn cube_by_faces(object: &RawValue, parser: &mut impl Parser) -> Option<String> {
    let area = parser.stickers_per_face()?;
    // An object with fewer keys is not worth parsing a second time.
    memchr::memchr_iter(b':', object.get().as_bytes()).nth(FEWEST_FACES - 1)?;
    let (mut faces, mut others) = (Vec::new(), Vec::new());
    for (key, value) in members(object) {
        let name = plain_name(&key).replace("face", "");
        match NAMES.iter().position(|(_, names)| names.contains(&&*name)) {
            Some(face) => faces.push((face, value.get().replace(is_punctuation, ""))),
            None => others.push((key, value)),
        }
    }
    let is_whole = |stickers: &str| stickers.len() == area && !stickers.contains('\'');
    let mut is_puzzle = |(key, value): &(String, &RawValue)| {
        rank(key, parser.columns()).is_some()
            || value.get().contains(' ') && parser.resembles(value.get().trim_matches('"'))
    };
    let is_cube = faces.iter().filter(|(_, stickers)| is_whole(stickers)).count() >= FEWEST_FACES
        && !others.iter().any(&mut is_puzzle);
    let named = |(face, stickers): (usize, String)| format!("{}={stickers}", NAMES[face].0);
    is_cube.then(|| faces.into_iter().sorted().map(named).join(" "))
}

fn is_punctuation(c: char) -> bool {
    c.is_whitespace() || "[]\",".contains(c)
}

//! NxNxN cubes as puzzles.

use itertools::Itertools;

use super::algebra::Action;
use super::cube::cubies;
use super::cube::face::Face;
use super::cube::geometry::Geometry;
use super::cube::moves;
use super::error::{Result, at_most, malformed};
use super::kind::{Block, Kind};
use super::names::dimensions;
use super::puzzle::{Puzzle, Slot};
use super::state::State;
use crate::cube3::Cubie;
use crate::notation::Refusal;

/// Points are numbered in 16 bits, and this cube has 60,000.
const MOST_LAYERS: usize = 100;

/// The cube called `NxNxN`.
pub fn named(name: &str) -> Option<Result<Puzzle>> {
    let (sides, "") = dimensions(name, ['x', 'x'])? else {
        return None;
    };
    Some(build(sides))
}

fn build(sides: [usize; 3]) -> Result<Puzzle> {
    let [size, ..] = sides;
    if size < 2 || !sides.iter().all_equal() {
        return Err(malformed(
            "a cube is NxNxN, with N at least 2; give any other shape as a .tws or KPuzzle file",
        ));
    }
    at_most(MOST_LAYERS, size, "layers")?;
    let cube = Geometry::new(size);
    let mut action = Action::new(cube.layout.clone(), 3 * size);
    let mut generators = Vec::new();
    for index in 0..3 * size {
        let layer = moves::layer(size, index);
        action.add(index, &cube.turn(layer.face, layer.depth), 0);
        generators.push(layer.generator(size));
    }
    let slot = |slot| Slot { set: format!("{}s", cube.piece(slot).noun()), name: cube.name(slot) };
    let slots = (0..cube.layout.slots()).map(slot).collect();
    let start = State::new(cube.painted(Face::ALL), cube.painted(Face::ALL));
    Ok(Puzzle::new(format!("{size}x{size}x{size}"), slots, action, generators, start, cube))
}

impl Puzzle {
    /// A cube's stickers, in URFDLB order and named by those faces.
    pub fn stickers(&self, state: &State) -> Option<String> {
        self.owns(state).ok().and(self.cube()).map(|cube| cube.letters(&state.colours))
    }

    /// A 3x3x3's pieces as it is held, or why no turns can solve it.
    pub fn cubies(&self, state: &State) -> Result<Cubie> {
        self.owns(state)?;
        let cube = self.cube().filter(|cube| cube.size == 3);
        let mut colours = state.colours.clone();
        cube.ok_or_else(|| malformed("the puzzle is no 3x3x3"))?.regrip(&mut colours);
        cubies::read(&colours)
    }

    /// The state of this 3x3x3 that has these pieces.
    pub fn with_cubies(&self, cube: &Cubie) -> State {
        State::new(cubies::paint(cube), self.start.goal.clone())
    }
}

impl Kind for Geometry {
    fn recognise(&self, text: &str) -> Result<(Block, usize), Refusal> {
        moves::recognise(self.size, text).map(|(turns, length)| (turns.into(), length))
    }

    /// Nobody numbers a 3x3x3's layers but in `3Rw`, so `U2R` and `U3R` are two turns each.
    fn claims_digits(&self, text: &str) -> bool {
        self.recognise(text).is_ok_and(|(turns, _)| self.size > 3 || turns.len() == 3)
    }

    fn cube(&self) -> Option<&Geometry> {
        Some(self)
    }
}

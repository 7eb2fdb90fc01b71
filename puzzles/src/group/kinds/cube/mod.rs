//! NxNxN cubes.

mod geometry;
mod moves;
mod stickers;

use itertools::Itertools;

use super::{Block, Kind, dimensions};
use crate::group::algebra::{Action, Colour};
use crate::group::error::{Result, at_most, malformed};
use crate::group::puzzle::{NamedState, Puzzle, State};
use crate::notation::Refusal;
use geometry::Cube;

/// Points are numbered in 16 bits, and this cube has 60,000.
const MOST_LAYERS: usize = 100;

/// Bottom edges, three bottom corners, three side edges, then the other five edges.
/// The fourth corner and its edge stay open, which keeps the words for the others short.
const PLACING_ORDER: [&str; 15] =
    ["DB", "DL", "DF", "DR", "DBL", "DFL", "DBR", "BL", "FL", "BR", "FR", "UB", "UL", "UF", "UR"];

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
    let cube = Cube::new(size);
    let mut action = Action::new(cube.layout.clone(), 3 * size);
    let mut generators = Vec::new();
    for index in 0..3 * size {
        let layer = moves::layer(size, index);
        action.add(index, &cube.turn(layer.face, layer.depth), 0);
        generators.push(layer.generator(size));
    }
    let name = format!("{size}x{size}x{size}");
    let (slots, start) = (cube.slots(), cube.solved());
    Ok(Puzzle::new(name, slots, action, generators, start, cube))
}

impl Kind for Cube {
    fn recognise(&self, text: &str) -> Result<(Block, usize), Refusal> {
        moves::recognise(self.size, text)
    }

    fn read_states(&self, _: &Puzzle, text: &str) -> Result<Vec<NamedState>> {
        Ok(vec![NamedState { name: None, line: 1, state: self.read_stickers(text) }])
    }

    fn looks_like_stickers(&self, text: &str) -> bool {
        let symbols = || text.split_whitespace().flat_map(str::chars);
        let one_sort = symbols().all(char::is_alphabetic) || symbols().all(char::is_numeric);
        one_sort && symbols().count() >= 20 && text.split_whitespace().all(|word| word.len() >= 3)
    }

    fn read_stickers(&self, text: &str) -> Result<State> {
        self.read(text)
    }

    fn ways_to_hold(&self) -> usize {
        24
    }

    /// A 2x2x2 keeps its DBL corner still, since L is just R with the cube held another way.
    fn search_needs(&self, generator: usize) -> bool {
        self.size > 2 || moves::layer(self.size, generator).is_near()
    }

    fn search_goals(&self, state: &State) -> Vec<Vec<Colour>> {
        match self.size {
            2 => vec![state.goal.clone()],
            _ => self.every_way_up(&state.goal),
        }
    }

    fn regrip(&self, state: State) -> State {
        self.aim(state.colours)
    }

    fn placing_order(&self) -> Option<Vec<usize>> {
        let slots = self.slots();
        let find = |name| slots.iter().position(|slot| slot.name == name);
        // An even cube has no such edges.
        (self.size % 2 == 1).then(|| PLACING_ORDER.into_iter().filter_map(find).collect())
    }
}

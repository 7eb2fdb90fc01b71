//! Twiddle, from Simon Tatham's collection: a grid of tiles in which any square block can turn.

use std::fmt;

use itertools::Itertools;

use super::algebra::{Action, Colour, Generator, Layout, Perm, Spelling, Turn};
use super::error::{Result, at_most, malformed};
use super::kind::{Block, Entry, Kind};
use super::names::{Names, dimensions};
use super::puzzle::{Puzzle, Slot};
use super::state::State;
use crate::notation::{Refusal, Vocabulary, leading_number};

const MOST_TILES: usize = 256;
const MOST_ORIENTABLE_TILES: usize = 100;
/// The ways that a tile can point, anticlockwise.
const DIRECTIONS: [char; 4] = ['u', 'l', 'd', 'r'];

#[derive(Clone, Copy)]
struct Board {
    width: usize,
    height: usize,
    block: usize,
    rows_only: bool,
    orientable: bool,
}

struct Twiddle(Names);

/// The puzzle of a game ID, `WxHnN[r][o][mK][:tiles]`.
pub fn named(id: &str) -> Option<Result<Puzzle>> {
    let (size, rest) = dimensions(id, ['x', 'n'])?;
    Some(read(size, rest))
}

fn read([width, height, block]: [usize; 3], text: &str) -> Result<Puzzle> {
    if text.contains('#') {
        return Err(malformed(
            "a random seed needs the game's own generator; copy the ID from Game > Specific",
        ));
    }
    let (mut flags, tiles) =
        text.split_once(':').map_or((text, None), |(flags, tiles)| (flags, Some(tiles)));
    let mut board = Board { width, height, block, rows_only: false, orientable: false };
    while let Some(flag) = flags.chars().next() {
        flags = &flags[flag.len_utf8()..];
        match (flag, leading_number(flags)) {
            ('r', _) => board.rows_only = true,
            ('o', _) => board.orientable = true,
            // How far the game shuffled makes no difference to the puzzle.
            ('m', Some((_, rest))) => flags = rest,
            _ => {
                return Err(malformed(format_args!(
                    "unexpected {flag:?}: a Twiddle ID is WxHnN[r][o][mK]:tiles"
                )));
            }
        }
    }
    if block < 2 || block > width.min(height) {
        return Err(malformed("a Twiddle's block must be at least 2 wide and fit on the board"));
    }
    match board.orientable {
        true => at_most(MOST_ORIENTABLE_TILES, width.saturating_mul(height), "orientable tiles")?,
        false => at_most(MOST_TILES, width.saturating_mul(height), "tiles")?,
    }
    let solved = board.solved();
    let tiles = tiles.map_or(Ok(solved.clone()), |tiles| board.read_tiles(tiles))?;
    Ok(board.puzzle(State::new(board.colours(&tiles), board.colours(&solved))))
}

/// A tile's number, and its quarter turns anticlockwise.
type Tile = (usize, usize);

impl Board {
    fn tiles(self) -> usize {
        self.width * self.height
    }

    fn orientations(self) -> usize {
        if self.orientable { DIRECTIONS.len() } else { 1 }
    }

    fn solved(self) -> Vec<Tile> {
        let per_number = if self.rows_only { self.width } else { 1 };
        (0..self.tiles()).map(|slot| (slot / per_number + 1, 0)).collect()
    }

    fn colours(self, tiles: &[Tile]) -> Vec<Colour> {
        let ways = self.orientations();
        let sides = |&(number, turns): &Tile| {
            (0..ways).map(move |side| (number * ways + (side + ways - turns) % ways) as Colour)
        };
        tiles.iter().flat_map(sides).collect()
    }

    fn read_tiles(self, text: &str) -> Result<Vec<Tile>> {
        let mut tiles = Vec::new();
        let mut rest = text.trim_end();
        while !rest.is_empty() {
            let (tile, after) = self.read_tile(rest).ok_or_else(|| {
                let form = if self.orientable {
                    "a number and one of u, l, d, r"
                } else {
                    "a number, with commas between"
                };
                malformed(format_args!("cannot read tile {}: each is {form}", tiles.len() + 1))
            })?;
            tiles.push(tile);
            rest = after;
        }
        if tiles.len() != self.tiles() {
            return Err(malformed(format_args!(
                "the ID has {} tiles, and the board holds {}",
                tiles.len(),
                self.tiles()
            )));
        }
        let count = |tiles: &[Tile], number| tiles.iter().filter(|tile| tile.0 == number).count();
        let solved = self.solved();
        match solved.iter().find(|&&(number, _)| count(&tiles, number) != count(&solved, number)) {
            Some(&(number, _)) => Err(malformed(format_args!(
                "the ID has {} of tile {number}, and should have {}",
                count(&tiles, number),
                count(&solved, number)
            ))),
            None => Ok(tiles),
        }
    }

    fn read_tile(self, text: &str) -> Option<(Tile, &str)> {
        let (number, rest) = leading_number(text)?;
        if self.orientable {
            let turns = DIRECTIONS.iter().position(|&letter| rest.starts_with(letter))?;
            return Some(((number, turns), &rest[1..]));
        }
        Some(((number, 0), if rest.is_empty() { rest } else { rest.strip_prefix(',')? }))
    }

    /// Turns the block whose top left tile is at `left`, `top` a quarter anticlockwise.
    fn turn(self, left: usize, top: usize) -> Perm {
        let ways = self.orientations();
        let point = |x, y, side| ((top + y) * self.width + left + x) * ways + side % ways;
        let mut sources = (0..self.tiles() * ways).collect_vec();
        for (x, y, side) in itertools::iproduct!(0..self.block, 0..self.block, 0..ways) {
            sources[point(y, self.block - 1 - x, side + 1)] = point(x, y, side);
        }
        Perm::from_sources(sources)
    }

    fn puzzle(self, start: State) -> Puzzle {
        let blocks = (0..=self.height - self.block)
            .cartesian_product(0..=self.width - self.block)
            .collect_vec();
        let mut action =
            Action::new(Layout::new(vec![self.orientations(); self.tiles()]), blocks.len());
        let (mut generators, mut names) = (Vec::new(), Vec::new());
        for (index, (y, x)) in blocks.into_iter().enumerate() {
            action.add(index, &self.turn(x, y), 0);
            let [name, back] = [1, -1].map(|amount| format!("M{x},{y},{amount}"));
            names.push((name.clone(), vec![Turn::new(index, 1)]));
            names.push((back.clone(), vec![Turn::new(index, -1)]));
            generators.push(Generator::new(name, 4, Spelling::Steps(back)));
        }
        let slot = |slot: usize| Slot {
            set: "tiles".into(),
            name: format!("({},{})", slot % self.width, slot / self.width),
        };
        let slots = (0..self.tiles()).map(slot).collect();
        let kind = Twiddle(Names::new(names));
        Puzzle::new(self.to_string(), slots, action, generators, start, kind)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = if self.rows_only { "r" } else { "" };
        let orientable = if self.orientable { "o" } else { "" };
        write!(f, "{}x{}n{}{rows}{orientable}", self.width, self.height, self.block)
    }
}

impl Kind for Twiddle {
    fn recognise(&self, text: &str) -> Result<(Block, usize), Refusal> {
        self.0.recognise(text).map_err(|refusal| match text.starts_with('M') {
            true => {
                Refusal::Because("a move is Mx,y,1 or Mx,y,-1, with the block on the board".into())
            }
            false => refusal,
        })
    }

    fn read_states(&self, _: &str) -> Result<Vec<Entry>> {
        Err(malformed(
            "a Twiddle has no state file; its ID carries the state, as in 3x2n2:2,6,5,3,4,1",
        ))
    }
}

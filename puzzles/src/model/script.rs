//! Playing a scramble: any notation through the parser, and plain lists of moves through tables.

use std::array;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use itertools::Itertools;

use super::algebra::{Action, Alphabet, Colour, Turn};
use super::cube::lookalikes;
use super::error::{Result, at_most};
use super::kind::Kind;
use crate::notation::{self, MAX_MOVES};

/// Powers above this are left to the parser.
const HIGHEST_POWER: i32 = 32;
/// Slots that are traced side by side, each in a register.
const LANES: usize = 8;

/// Every move that a scramble may hold.
pub struct Script {
    pub kind: Arc<dyn Kind>,
    pub action: Action,
    pub alphabet: Alphabet,
    tables: OnceLock<Tables>,
}

/// The usual tokens of a puzzle whose points can be numbered in a byte.
#[derive(Default)]
struct Tables {
    numbers: HashMap<u64, u16>,
    /// For each token, the point that each point's contents come from.
    sources: Vec<[u8; 256]>,
    generators: Vec<usize>,
}

impl Script {
    pub fn new(kind: Arc<dyn Kind>, action: Action, alphabet: Alphabet) -> Script {
        Script { kind, action, alphabet, tables: OnceLock::new() }
    }

    /// A sequence, as turns of the generators.
    pub fn parse(&self, text: &str) -> Result<Vec<Turn>> {
        let steps = notation::parse(&self.kind, text)?;
        self.kind.cube().map_or(Ok(()), |cube| lookalikes::refuse(cube.size, text))?;
        let layers = steps.iter().map(|step| step.base.len()).sum();
        at_most(MAX_MOVES, layers, "layers turned")?;
        let turns = steps.iter().flat_map(|step| {
            step.base.iter().map(|turn| Turn::new(turn.generator, turn.amount * step.amount))
        });
        Ok(turns.collect_vec())
    }

    /// `colours` after a sequence, and whether it turned only generators that are `allowed`.
    pub fn play(
        &self,
        text: &str,
        colours: &[Colour],
        allowed: &[bool],
    ) -> Result<(Vec<Colour>, bool)> {
        let tables = self.tables.get_or_init(|| self.tabulate());
        if let Some(tokens) = tables.read(text.as_bytes()) {
            let is_allowed = |&token: &u16| allowed[tables.generators[usize::from(token)]];
            return Ok((self.trace(tables, &tokens, colours), tokens.iter().all(is_allowed)));
        }
        let (turns, mut colours) = (self.parse(text)?, colours.to_vec());
        self.action.apply(&turns, &mut colours);
        Ok((colours, turns.iter().all(|turn| allowed[turn.generator])))
    }

    /// The parser says what each token means, so the two ways of reading cannot disagree.
    fn tabulate(&self) -> Tables {
        let mut tables = Tables::default();
        let is_small = self.action.layout.points() <= usize::from(u8::MAX) + 1;
        for generator in self.alphabet.generators.iter().filter(|_| is_small) {
            let powers = 1..generator.order.min(HIGHEST_POWER);
            let spelt = powers.clone().map(|power| generator.spell(power));
            let counted = powers.map(|power| format!("{}{power}", generator.name));
            for token in spelt.chain(counted).chain([generator.spell(-1)]) {
                if let (key, length @ ..8) = first_word(token.as_bytes())
                    && length == token.len()
                    && !tables.numbers.contains_key(&key)
                    && let Ok(&[turn]) = self.parse(&token).as_deref()
                {
                    let perm = self.action.perm(&[turn]);
                    tables.numbers.insert(key, tables.sources.len() as u16);
                    tables.sources.push(array::from_fn(|p| perm.0.get(p).map_or(0, |&s| s as u8)));
                    tables.generators.push(turn.generator);
                }
            }
        }
        tables
    }

    /// Follows one point of each slot back through the moves, which tells its piece and twist.
    fn trace(&self, tables: &Tables, tokens: &[u16], colours: &[Colour]) -> Vec<Colour> {
        let layout = &self.action.layout;
        let mut after = Vec::with_capacity(colours.len());
        for first in (0..layout.slots()).step_by(LANES) {
            let count = LANES.min(layout.slots() - first);
            let mut origins: [u8; LANES] =
                array::from_fn(|k| layout.first(first + k % count) as u8);
            for &token in tokens.iter().rev() {
                let sources = &tables.sources[usize::from(token)];
                for origin in &mut origins {
                    *origin = sources[usize::from(*origin)];
                }
            }
            for &origin in &origins[..count] {
                layout.around(origin.into()).for_each(|point| after.push(colours[point]));
            }
        }
        after
    }
}

impl Tables {
    /// The tokens' numbers, if the text is nothing but known tokens and spaces.
    fn read(&self, mut text: &[u8]) -> Option<Vec<u16>> {
        if self.sources.is_empty() || text.len() > MAX_MOVES || text.contains(&0) {
            return None;
        }
        let mut tokens = Vec::with_capacity(text.len().div_ceil(2));
        while !text.is_empty() {
            let (key, length) = first_word(text);
            if length > 0 {
                tokens.push(*self.numbers.get(&key)?);
            }
            text = text.get(length + 1..).unwrap_or_default();
        }
        Some(tokens)
    }
}

/// The bytes before the first space, up to eight of them, as one number, and how many they are.
#[inline]
fn first_word(text: &[u8]) -> (u64, usize) {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let padded = || array::from_fn(|index| *text.get(index).unwrap_or(&b' '));
    let bytes = u64::from_le_bytes(text.first_chunk().copied().unwrap_or_else(padded));
    // A space becomes a zero byte, and the lowest of those is the first to borrow.
    let zeroed = bytes ^ (ONES * u64::from(b' '));
    let length = (zeroed.wrapping_sub(ONES) & !zeroed & (ONES << 7)).trailing_zeros() / 8;
    (bytes & !u64::MAX.unbounded_shl(8 * length), length as usize)
}

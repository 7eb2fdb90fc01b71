//! Choosing the moves that answers may use.

use itertools::Itertools;
use num_integer::gcd;

use super::algebra::{Action, Generator, Spelling, Turn};
use super::cube::face::Face;
use super::error::{Result, at_most, malformed};
use super::kind::{Block, Kind};
use super::powers::independent;
use super::puzzle::Puzzle;
use crate::message::Message;
use crate::notation::{self, Refusal, Vocabulary};

/// On a larger cube no search gets far enough for outer blocks to matter.
const MOST_LAYERS_WITH_BLOCKS: usize = 20;
const MOST_CHOSEN: usize = 600;

/// A puzzle's moves, each with the name that it was given.
struct Spelt<'a>(&'a dyn Kind);

impl Vocabulary for Spelt<'_> {
    type Move = (String, Block);

    fn recognise(&self, text: &str) -> Result<(Self::Move, usize), Refusal> {
        let (block, length) = self.0.recognise(text)?;
        Ok(((text[..length].to_owned(), block), length))
    }

    fn claims_digits(&self, text: &str) -> bool {
        self.0.claims_digits(text)
    }
}

impl Puzzle {
    /// The puzzle with the moves that a short answer counts: no rotations, a 2x2x2's U, R and F,
    /// a 3x3x3's six faces, and a larger cube's single layers and outer blocks.
    pub fn for_answers(&self) -> Puzzle {
        let chosen = |names: &str| self.restricted(names).expect("the cube has these moves");
        let (generators, rotations) =
            (&self.script.alphabet.generators, self.script.kind.rotations());
        match self.cube_size() {
            Some(2) => chosen("U R F"),
            Some(3) => chosen("U D R L F B"),
            Some(size @ ..=MOST_LAYERS_WITH_BLOCKS) => {
                let block = |(depth, face)| match depth {
                    2 => format!("{face}w"),
                    _ => format!("{depth}{face}w"),
                };
                let blocks = (2..=size / 2).cartesian_product(Face::ALL).map(block);
                let layers = generators.iter().map(|generator| generator.name.clone());
                let mut puzzle = chosen(&layers.chain(blocks).join(" "));
                puzzle.is_restricted = false;
                puzzle
            }
            _ if !generators.iter().any(|g| rotations.contains(&g.name)) => self.clone(),
            _ => {
                let kept = |&g: &usize| !rotations.contains(&generators[g].name);
                let moves = (0..generators.len()).filter(kept);
                self.choose(moves.map(|g| (generators[g].clone(), vec![Turn::new(g, 1)])).collect())
            }
        }
    }

    /// Says which of a definition's moves are taken for rotations, if any are.
    pub fn rotation_notice(&self) -> Option<Message> {
        let (names, it) = match self.script.kind.rotations() {
            [] => return None,
            [name] => (format!("{name} is a rotation: it maps"), "it"),
            names => (format!("{} are rotations: they map", names.join(", ")), "them"),
        };
        let usage = format!("A scramble may hold {it}, and an answer does not");
        Some(format!("{names} the other moves onto moves. {usage}").into())
    }

    /// The puzzle with just these moves and their powers, as in `R,U`, `RU` or `U R2`.
    /// Its scrambles may still hold any move.
    pub fn restricted(&self, names: &str) -> Result<Puzzle> {
        let parse = |text: String| notation::parse(&Spelt(&*self.script.kind), &text);
        // A Twiddle's names have commas of their own.
        let steps = parse(names.replace(',', " "))
            .or_else(|error| parse(names.replace(",M", " M")).map_err(|_| error))
            .map_err(|error| malformed(format_args!("in the list of moves, {error}")))?;
        at_most(MOST_CHOSEN, steps.len(), "moves in the list")?;
        let named = |step: notation::Step<(String, Block)>| match self.cube() {
            Some(_) => Some(self.cube_move(step.base.0, &step.base.1, step.amount.abs())),
            None => Some(self.other_move(&step.base.0, *step.base.1.first()?, step.amount.abs())),
        };
        let chosen = steps.into_iter().filter_map(named);
        let chosen = chosen.sorted_by_key(|(_, word)| (word.len(), word[0].generator));
        let (mut moves, words): (Vec<_>, Vec<_>) = chosen
            .map(|(generator, word)| ((generator, self.script.action.perm(&word)), word))
            .unzip();
        let (kept, _) = independent(&mut moves, usize::MAX);
        if kept.is_empty() {
            return Err(malformed("name at least one move that does something, as in R,U"));
        }
        Ok(self.choose(kept.into_iter().map(|i| (moves[i].0.clone(), words[i].clone())).collect()))
    }

    /// The generator for a cube's block, turned `amount` times at a go, and its word in the script.
    fn cube_move(&self, name: String, block: &[Turn], amount: i32) -> (Generator, Vec<Turn>) {
        let times = gcd(amount, 4);
        let generator = match times {
            1 => Generator::new(name, 4, Spelling::Powers),
            _ => Generator {
                is_power: true,
                ..Generator::new(format!("{name}2"), 4 / times, Spelling::Powers)
            },
        };
        (generator, block.iter().map(|t| Turn::new(t.generator, t.amount * times)).collect())
    }

    /// The same for any other puzzle, where `name` stands for `turn`.
    fn other_move(&self, name: &str, turn: Turn, amount: i32) -> (Generator, Vec<Turn>) {
        let whole = &self.script.alphabet.generators[turn.generator];
        let product =
            |a: i32, b: i32| (i64::from(a) * i64::from(b) % i64::from(whole.order)) as i32;
        let (base, unit, amount) = match self.script.kind.defined_move(name) {
            Some(own) => (own, turn.amount, amount),
            None => (whole, 1, product(turn.amount, amount)),
        };
        let word = |times| vec![Turn::new(turn.generator, product(unit, times))];
        match base.order / gcd(amount, base.order) {
            order if order == base.order => {
                (Generator { aliases: Vec::new(), ..base.clone() }, word(1))
            }
            order => {
                // A move that turns a step at a time is still `A2` here, if that reads back.
                let counted = Generator { spelling: Spelling::Powers, ..base.clone() };
                let reads_back = self.perm(&counted.spell(amount)).ok()
                    == Some(self.script.action.perm(&word(amount)));
                let base = if reads_back { &counted } else { base };
                let spelling = Spelling::Steps(base.spell(-amount));
                let power = Generator::new(base.spell(amount), order, spelling);
                (Generator { is_power: true, ..power }, word(amount))
            }
        }
    }

    fn choose(&self, moves: Vec<(Generator, Vec<Turn>)>) -> Puzzle {
        let whole = &self.script.action;
        let (generators, words): (Vec<_>, Vec<_>) = moves.into_iter().unzip();
        let mut action = Action::new(whole.layout.clone(), words.len());
        for (index, word) in words.iter().enumerate() {
            action.add(index, &whole.perm(word), 0);
        }
        self.with_moves(action, generators, words)
    }
}

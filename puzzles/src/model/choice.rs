//! Choosing the moves that answers may use.

use itertools::Itertools;

use super::algebra::{Action, Generator, Perm, Spelling, Turn};
use super::cube::face::Face;
use super::error::{Result, at_most, malformed};
use super::kind::{Block, Kind};
use super::puzzle::Puzzle;
use crate::notation::{self, MAX_MOVES, Refusal, Vocabulary};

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
        let generators = &self.script.alphabet.generators;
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
            _ if !generators.iter().any(|g| self.script.kind.is_rotation(&g.name)) => self.clone(),
            _ => {
                let kept = |&g: &usize| !self.script.kind.is_rotation(&generators[g].name);
                let moves = (0..generators.len()).filter(kept);
                self.choose(moves.map(|g| (generators[g].clone(), vec![Turn::new(g, 1)])).collect())
            }
        }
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
        let mut moves: Vec<(Generator, Vec<Turn>, Perm)> = Vec::new();
        for notation::Step { base: (name, block), amount } in steps {
            let times = |turn: &Turn| Turn::new(turn.generator, turn.amount * amount.abs());
            let word = block.iter().map(times).collect_vec();
            let (generator, word) = self.generator(name, amount.abs(), word);
            let perm = self.script.action.perm(&word);
            let is_known = |(.., known): &(_, _, Perm)| *known == perm || known.inverse() == perm;
            if generator.order > 1 && !moves.iter().any(is_known) {
                moves.push((generator, word, perm));
            }
        }
        if moves.is_empty() {
            return Err(malformed("name at least one move that does something, as in R,U"));
        }
        moves.sort_by_key(|(_, word, _)| (word.len(), word[0].generator));
        Ok(self.choose(moves.into_iter().map(|(generator, word, _)| (generator, word)).collect()))
    }

    /// The generator for `name`, taken `amount` times at a go, and the word that it stands for.
    fn generator(&self, name: String, amount: i32, word: Vec<Turn>) -> (Generator, Vec<Turn>) {
        if let ([turn], None) = (&word[..], self.cube())
            && let own = &self.script.alphabet.generators[turn.generator]
            && num_integer::gcd(turn.amount, own.order) == 1
        {
            return (own.clone(), vec![Turn::new(turn.generator, 1)]);
        }
        let order = self.script.action.perm(&word).order_up_to(MAX_MOVES).unwrap_or(1) as i32;
        let generator = match word[..] {
            _ if self.cube().is_some() && order == 4 => {
                let turn = |turn: &Turn| Turn::new(turn.generator, turn.amount / amount);
                let word = word.iter().map(turn).collect();
                return (Generator { name, order, spelling: Spelling::Powers }, word);
            }
            [turn] if self.cube().is_none() => {
                let own = &self.script.alphabet.generators[turn.generator];
                let spelling = Spelling::Steps(own.spell(-turn.amount));
                Generator { name: own.spell(turn.amount), order, spelling }
            }
            _ => Generator { name: format!("{name}2"), order, spelling: Spelling::Powers },
        };
        (generator, word)
    }

    fn choose(&self, moves: Vec<(Generator, Vec<Turn>)>) -> Puzzle {
        let whole = &self.script;
        let mut action = Action::new(whole.action.layout.clone(), moves.len());
        let mut allowed = vec![false; whole.action.generators()];
        for (index, (_, word)) in moves.iter().enumerate() {
            action.add(index, &whole.action.perm(word), 0);
            if let [Turn { generator, amount: 1 | -1 }] = word[..] {
                allowed[generator] = true;
            }
        }
        self.with_moves(
            action,
            moves.into_iter().map(|(generator, _)| generator).collect(),
            allowed,
        )
    }
}

//! A puzzle as plain data: a piece and a twist in each slot, and moves as tables.

use std::ops::Range;

use itertools::Itertools;

use super::algebra::{Colour, Generator, Layout, Turn};
use super::orbit::{Orbit, orbits};
use super::puzzle::Puzzle;
use super::state::State;

/// The slots that moves change and that the goal cares about, numbered orbit by orbit.
#[derive(Clone, Debug)]
pub struct Mechanism {
    /// The sets of slots among which pieces travel.
    pub orbits: Vec<OrbitShape>,
    /// The moves whose powers are all the others.
    pub generators: Vec<Generator>,
    /// Whether two generators commute.
    pub commute: Vec<Vec<bool>>,
    /// Every power of a generator that counts as one move. Each one's inverse is among them.
    pub moves: Vec<Move>,
    /// What each slot holds in the end.
    pub goal: Vec<Piece>,
    /// What no move may lead to.
    pub illegal: Vec<Illegal>,
    /// Whether the definition forbids any state. `illegal` leaves out rules that can never apply.
    pub has_illegal_states: bool,
    goal_colours: Vec<Colour>,
    /// Each slot's points, from the one at which twists are read.
    points: Vec<Vec<usize>>,
    /// For each orbit and kind, what an untwisted piece shows at those points.
    sides: Vec<Vec<Vec<Colour>>>,
    /// A point of each slot that is left out.
    idle: Vec<usize>,
    /// For each orbit, the piece that shows a colour where twists are read.
    by_colour: Vec<Vec<Option<Piece>>>,
    /// For each colour, the one that it counts as under the goal.
    mask: Vec<Colour>,
    solved: Vec<Colour>,
}

/// The slots of one orbit, and its kinds of piece.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OrbitShape {
    /// Such as `corners`.
    pub name: String,
    /// Its slots' numbers.
    pub slots: Range<usize>,
    /// The ways in which a piece can lie in one slot.
    pub twists: usize,
    /// For each kind, the divisor of `twists` modulo which its twist counts. 1 ignores it.
    pub periods: Vec<usize>,
}

/// What a slot holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Piece {
    /// Counted from 0 in each orbit, in the goal's order. Pieces of one kind are identical.
    pub kind: u16,
    /// Less than its kind's period.
    pub twist: u16,
}

/// One move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// As an answer spells it.
    pub name: String,
    /// The generator that it is a power of.
    pub generator: usize,
    /// Which power: the one nearest to zero.
    pub amount: i32,
    /// What it brings to each slot.
    pub sources: Vec<Source>,
}

impl Move {
    pub(crate) fn turn(&self) -> Turn {
        Turn::new(self.generator, self.amount)
    }
}

/// Where a slot's next piece comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Source {
    /// The slot that it leaves.
    pub slot: usize,
    /// The twist that it gains.
    pub twist: usize,
}

/// A kind of piece that may not rest in a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Illegal {
    /// The slot.
    pub slot: usize,
    /// The kind, of that slot's orbit.
    pub kind: u16,
}

impl Puzzle {
    /// The puzzle as plain data. Its size is that of the moves times the slots.
    pub fn mechanism(&self) -> Mechanism {
        let (layout, goal) = (&self.action.layout, &self.goal.colours);
        let new_move = |Turn { generator, amount }| {
            let name = self.alphabet.generators[generator].spell(amount);
            Move { name, generator, amount, sources: Vec::new() }
        };
        let mut mechanism = Mechanism {
            orbits: Vec::new(),
            generators: self.alphabet.generators.clone(),
            commute: self.alphabet.commute.clone(),
            moves: self.alphabet.moves().into_iter().map(new_move).collect(),
            goal: Vec::new(),
            illegal: Vec::new(),
            has_illegal_states: self.has_illegal_states(),
            goal_colours: goal.clone(),
            points: Vec::new(),
            sides: Vec::new(),
            idle: Vec::new(),
            by_colour: Vec::new(),
            mask: self.mask.clone().unwrap_or_else(|| (0..self.colours() as Colour).collect()),
            solved: self.start.goal.clone(),
        };
        for orbit in orbits(self) {
            let firsts = orbit.points.iter().copied().step_by(orbit.motion.twists);
            if orbit.shows(goal) {
                mechanism.add(&orbit, firsts.map(|first| layout.around(first).collect()).collect());
            } else {
                mechanism.idle.extend(firsts);
            }
        }
        mechanism.illegal =
            self.illegal.iter().filter_map(|&rule| mechanism.forbid(rule, layout)).collect();
        mechanism.goal = mechanism.read(goal).expect("the kinds are those of the goal");
        mechanism
    }

    /// Each slot of `mechanism` by name, with the faces of its stickers if the puzzle has a net.
    /// A piece's twist is read at the first of them.
    pub fn places(&self, mechanism: &Mechanism) -> Vec<(&str, String)> {
        let net = self.net();
        let face = |&point: &usize| net.as_ref().map(|net| net.places[point].0);
        let name = |points: &[usize]| &*self.slots[self.action.layout.slot_of(points[0])].name;
        let slots = mechanism.points.iter();
        slots.map(|points| (name(points), points.iter().filter_map(face).join(""))).collect()
    }
}

impl Mechanism {
    fn add(&mut self, orbit: &Orbit, points: Vec<Vec<usize>>) {
        let (start, twists) = (self.points.len(), orbit.motion.twists);
        let goal = orbit.view(&self.goal_colours);
        let (kinds, periods) = (orbit.kinds(&goal), orbit.periods(&goal));
        let homes = (0..points.len()).unique_by(|&slot| kinds[slot]).collect_vec();
        let sides = |&home: &usize| points[home].iter().map(|&p| self.goal_colours[p]).collect();
        let sides: Vec<Vec<Colour>> = homes.iter().map(sides).collect();
        let mut by_colour = vec![None; self.mask.len()];
        for (kind, sides) in (0..).zip(&sides) {
            for (twist, &side) in (0..).zip(sides.iter().step_by(sides.len() / twists)) {
                by_colour[usize::from(side)].get_or_insert(Piece { kind, twist });
            }
        }
        self.by_colour.push(self.mask.iter().map(|&seen| by_colour[usize::from(seen)]).collect());
        self.sides.push(sides);
        self.orbits.push(OrbitShape {
            name: orbit.name.clone(),
            slots: start..start + points.len(),
            twists,
            periods: homes.iter().map(|&home| periods[home]).collect(),
        });
        for Move { generator, amount, sources, .. } in &mut self.moves {
            let perm = orbit.motion.perm(Turn::new(*generator, *amount));
            let from = (0..points.len()).map(|slot| perm.source(slot * twists));
            sources.extend(from.map(|p| Source { slot: start + p / twists, twist: p % twists }));
        }
        self.points.extend(points);
    }

    /// `None` if the piece never comes to that slot.
    fn forbid(&self, (slot, piece): (usize, Colour), layout: &Layout) -> Option<Illegal> {
        let slot = self.points.iter().position(|points| layout.slot_of(points[0]) == slot)?;
        let sides =
            &self.sides[self.orbits.iter().position(|orbit| orbit.slots.contains(&slot))?];
        let kind = sides.iter().position(|sides| sides.contains(&piece))?;
        Some(Illegal { slot, kind: kind as u16 })
    }

    /// What each slot holds; `None` if some piece is where no moves could have put it.
    pub fn pieces(&self, state: &State) -> Option<Vec<Piece>> {
        let colours = Some(&state.colours).filter(|all| all.len() == self.goal_colours.len())?;
        let seen = |point: usize| self.mask.get(usize::from(colours[point]));
        let is_home = |&point: &usize| seen(point) == Some(&self.goal_colours[point]);
        let pieces = self.read(colours).filter(|_| self.idle.iter().all(is_home))?;
        let mut surplus = vec![0_i32; pieces.len()];
        for OrbitShape { slots, .. } in &self.orbits {
            for slot in slots.clone() {
                surplus[slots.start + usize::from(pieces[slot].kind)] += 1;
                surplus[slots.start + usize::from(self.goal[slot].kind)] -= 1;
            }
        }
        surplus.iter().all(|&count| count == 0).then_some(pieces)
    }

    fn read(&self, colours: &[Colour]) -> Option<Vec<Piece>> {
        let mut pieces = Vec::with_capacity(self.points.len());
        for (orbit, by_colour) in self.orbits.iter().zip(&self.by_colour) {
            for points in &self.points[orbit.slots.clone()] {
                pieces.push((*by_colour.get(usize::from(colours[points[0]]))?)?);
            }
        }
        Some(pieces)
    }

    /// The state with these pieces, one for each slot and each of a kind that its orbit has.
    pub fn state(&self, pieces: &[Piece]) -> State {
        let mut colours = self.goal_colours.clone();
        for (orbit, sides) in self.orbits.iter().zip(&self.sides) {
            for slot in orbit.slots.clone() {
                let (points, Piece { kind, twist }) = (&self.points[slot], pieces[slot]);
                let skipped = usize::from(twist) * points.len() / orbit.twists;
                let shown = sides[usize::from(kind)].iter().cycle().skip(skipped);
                points.iter().zip(shown).for_each(|(&point, &side)| colours[point] = side);
            }
        }
        State::new(colours, self.solved.clone())
    }

    /// `pieces` after the move with this index.
    pub fn turned(&self, pieces: &[Piece], index: usize) -> Vec<Piece> {
        let arrive = |orbit: &OrbitShape, source: Source| {
            let Piece { kind, twist } = pieces[source.slot];
            let twist = (usize::from(twist) + source.twist) % orbit.periods[usize::from(kind)];
            Piece { kind, twist: twist as u16 }
        };
        let slots = self.orbits.iter().flat_map(|orbit| orbit.slots.clone().map(move |_| orbit));
        slots.zip(&self.moves[index].sources).map(|(orbit, &from)| arrive(orbit, from)).collect()
    }

    /// Whether a move may lead to these pieces.
    pub fn is_legal(&self, pieces: &[Piece]) -> bool {
        self.illegal.iter().all(|illegal| pieces[illegal.slot].kind != illegal.kind)
    }

    /// The logarithm to base 2 of the ways to put the pieces in their orbits. Moves reach no more.
    pub fn arrangement_bits(&self) -> f64 {
        let orders = |count: usize| (1..=count).map(|n| (n as f64).log2()).sum::<f64>();
        let of_orbit = |orbit: &OrbitShape| {
            let pieces = self.goal[orbit.slots.clone()].iter().map(|piece| usize::from(piece.kind));
            let twists: f64 = pieces.clone().map(|kind| (orbit.periods[kind] as f64).log2()).sum();
            let alike: f64 = pieces.sorted().dedup_with_count().map(|(n, _)| orders(n)).sum();
            orders(orbit.slots.len()) - alike + twists
        };
        self.orbits.iter().map(of_orbit).sum()
    }

    /// The names of the moves with these indices, with spaces between.
    pub fn spell(&self, indices: &[usize]) -> String {
        indices.iter().map(|&index| &self.moves[index].name).join(" ")
    }
}

//! The opening of a solution: markers, rigid orbits, then pieces placed directly.
//!
//! While most pieces are unsolved, a word may disturb them all, and so is far shorter than a
//! commutator. One stabiliser chain serves for all three jobs. A beam search goes down it, and
//! stops wherever commutators look cheaper.

use std::ops::Range;

use itertools::Itertools;

use super::chain::{Word, WordTable};
use super::invariants::Marker;
use super::quotient::{Part, Quotient};
use super::structure::Structure;
use super::{Budget, Error};
use crate::group::ball::Ball;
use crate::model::State;
use crate::model::algebra::{Alphabet, Colour, Layout, Perm, Tally, Turn};
use crate::watch::{Stopped, Watch};

/// The short words that the table is built from: at most so many, and so many points in all.
const BALL: usize = 60_000;
const BALL_POINTS: usize = 6_000_000;
/// What one of those words takes, beside its two permutations.
const WORD_BYTES: usize = 250;
/// Larger puzzles have no pieces placed directly, but for odd cubes.
const MOST_POINTS: usize = 400;
/// Pieces that are always left to commutators.
const LEFT_OVER: usize = 5;
const WIDTH: usize = 200;
/// What one piece costs, as a share of the mean 3-cycle's length. It is under a half because a
/// 3-cycle solves two pieces, and the shorter ones are preferred.
const SHARE: f64 = 0.43;

/// Bottom edges, three bottom corners, three side edges, then the other five edges.
/// The fourth corner and its edge stay open, which keeps the words for the others short.
const ODD_CUBES_ORDER: [&str; 15] =
    ["DB", "DL", "DF", "DR", "DBL", "DFL", "DBR", "BL", "FL", "BR", "FR", "UB", "UL", "UF", "UR"];

/// What one level of the chain solves.
#[derive(Clone, Copy)]
pub enum Target {
    Marker(Marker),
    /// A slot of a rigid orbit.
    Rigid(usize),
    /// A slot that commutators could have solved.
    Slot(usize),
}

/// Words to play, each with what it solves.
pub type Opening<'a> = Vec<(Target, &'a [Turn])>;

pub struct Placer {
    part: Part,
    table: WordTable,
    targets: Vec<Target>,
    /// The levels that every opening must go through.
    required: usize,
    /// Each slot's first point, and the moves that commutators would spend on it.
    prices: Vec<(usize, f64)>,
}

#[derive(Clone)]
struct Path<'a> {
    colours: Vec<Colour>,
    opening: Opening<'a>,
    tally: Tally,
    /// The moves that commutators would need from here.
    remaining: f64,
}

impl Placer {
    pub fn new(group: &Structure, quotient: &Quotient, budget: Budget) -> Result<Placer, Error> {
        let advised = group.puzzle.cube().filter(|cube| cube.size % 2 == 1).map(|cube| {
            ODD_CUBES_ORDER.iter().filter_map(|name| cube.slot_named(name)).collect_vec()
        });
        let is_placed = |&orbit: &usize| match &advised {
            _ if group.toolkits[orbit].is_none() => false,
            Some(slots) => group.orbits[orbit].slots.iter().any(|slot| slots.contains(slot)),
            None => group.puzzle.action.layout.points() <= MOST_POINTS,
        };
        let mut part = quotient.part.clone();
        part.orbits.extend((0..group.orbits.len()).filter(is_placed));
        let action = part.action(group);
        let layout = &action.layout;

        let mut targets = part.markers.iter().copied().map(Target::Marker).collect_vec();
        let mut prices = Vec::new();
        for &orbit in &part.orbits {
            for &slot in &group.orbits[orbit].slots {
                let toolkit = group.toolkits[orbit].as_ref();
                prices.extend(
                    toolkit.map(|kit| {
                        (layout.first(targets.len()), SHARE * kit.catalogue.mean_length)
                    }),
                );
                targets.push(if toolkit.is_some() {
                    Target::Slot(slot)
                } else {
                    Target::Rigid(slot)
                });
            }
        }
        let required = targets.len() - prices.len();

        let alphabet = &group.puzzle.alphabet;
        // Fewer short words only make the answers longer, but every move must be among them.
        let (moves, word_bytes) = (alphabet.moves(), 2 * Perm::bytes(layout.points()) + WORD_BYTES);
        budget.check(group.bytes + (moves.len() + 1) * word_bytes)?;
        let room = budget.share().saturating_sub(group.bytes) / word_bytes;
        let count = BALL.min(BALL_POINTS / layout.points().max(1)).min(room).max(moves.len() + 1);
        let ball = Ball::of_perms(&action, moves, count, budget.watch)?;
        let (dials, rigid) = (0..part.markers.len(), part.markers.len()..required);
        // A cube's centres come first, so that every later step ends with them at home.
        let sections = match advised {
            Some(_) => [rigid, dials, required..targets.len()],
            None => [dials, rigid, required..targets.len()],
        };
        let mut order = calmest_first(&ball, layout, sections, budget.watch)?;
        match advised {
            Some(slots) => {
                let find = |slot| {
                    targets
                        .iter()
                        .position(|target| matches!(target, Target::Slot(s) if *s == slot))
                };
                order.splice(required.., slots.into_iter().filter_map(find));
            }
            None => order.truncate(required.max(targets.len().saturating_sub(LEFT_OVER))),
        }
        let base = order.iter().map(|&slot| layout.first(slot)).collect();
        let table =
            WordTable::new(&ball, alphabet, base, required, &quotient.chain.order(), budget)?;
        let targets = order.into_iter().map(|slot| targets[slot]).collect();
        Ok(Placer { part, table, targets, required, prices })
    }

    /// The opening that only makes the permutation `needed` of the quotient, and then the `count`
    /// most promising that may also place pieces.
    pub fn openings(
        &self,
        group: &Structure,
        state: &State,
        needed: &Perm,
        count: usize,
        watch: &Watch,
    ) -> Result<Vec<Opening<'_>>, Stopped> {
        // Numbering the quotient's points leaves one way to solve them, which is known to work.
        let [mut colours, mut goal] =
            [&state.colours, &state.goal].map(|all| self.part.view(group, all));
        let points = needed.0.len();
        colours.splice(..points, needed.inverse().0);
        goal.splice(..points, Perm::identity(points).0);

        let alphabet = &group.puzzle.alphabet;
        let remaining = self.remaining(&colours, &goal);
        let mut beam =
            vec![Path { colours, opening: Vec::new(), tally: Tally::default(), remaining }];
        for level in 0..self.required {
            watch.check()?;
            beam = self.descend(beam, level, &goal, alphabet);
        }
        let bare =
            beam.iter().min_by_key(|path| path.tally.length).expect("these levels are complete");
        let mut openings = vec![bare.opening.clone()];
        let mut stops = best(beam.clone(), 1.0, count);
        for level in self.required..self.targets.len() {
            watch.check()?;
            beam = self.descend(beam, level, &goal, alphabet);
            stops = best([&stops[..], &beam].concat(), 1.0, count);
        }
        openings.extend(stops.into_iter().map(|path| path.opening));
        Ok(openings)
    }

    /// The best ways to solve one more level.
    fn descend<'a>(
        &'a self,
        beam: Vec<Path<'a>>,
        level: usize,
        goal: &[Colour],
        alphabet: &Alphabet,
    ) -> Vec<Path<'a>> {
        let base = self.table.base[level];
        let mut next = Vec::new();
        for path in beam {
            if path.colours[base] == goal[base] {
                next.push(path);
                continue;
            }
            let fitting = path.colours.iter().positions(|&colour| colour == goal[base]);
            for Word { turns, perm, .. } in fitting.flat_map(|point| self.table.words(level, point))
            {
                let colours = perm.apply(&path.colours);
                next.push(Path {
                    remaining: self.remaining(&colours, goal),
                    colours,
                    opening: [&path.opening[..], &[(self.targets[level], turns)]].concat(),
                    tally: path.tally.extended(turns, alphabet),
                });
            }
        }
        // A piece that is solved by luck may yet be disturbed, so it counts for less.
        best(next, 0.5, WIDTH)
    }

    fn remaining(&self, colours: &[Colour], goal: &[Colour]) -> f64 {
        let unsolved = self.prices.iter().filter(|&&(point, _)| colours[point] != goal[point]);
        unsolved.map(|(_, price)| price).sum()
    }
}

/// An opening's words, with neighbours that would cancel made one. A word keeps the targets before
/// it, so each target is reached where its word ends, even after cancelling.
pub fn joined(opening: &Opening, alphabet: &Alphabet) -> Vec<(Vec<Target>, Vec<Turn>)> {
    let mut steps: Vec<(Vec<Target>, Vec<Turn>)> = Vec::new();
    let mut moves = Vec::new();
    for &(target, word) in opening {
        alphabet.extend(&mut moves, word.iter().copied());
        let mut targets = vec![target];
        let mut kept: usize = steps.iter().map(|(_, word)| word.len()).sum();
        let is_intact = |word: &[Turn], end| end < moves.len() && moves[..end].ends_with(word);
        let intact = steps.iter().scan(0, |end, (_, word)| {
            *end += word.len();
            is_intact(word, *end).then_some(())
        });
        for (earlier, word) in steps.split_off(intact.count()).into_iter().rev() {
            targets.splice(..0, earlier);
            kept -= word.len();
        }
        steps.push((targets, moves[kept..].to_vec()));
    }
    steps.retain(|(_, word)| !word.is_empty());
    steps
}

/// The `count` distinct paths that are shortest, with what remains counted at `weight`.
fn best(mut paths: Vec<Path>, weight: f64, count: usize) -> Vec<Path> {
    let score = |path: &Path| path.tally.length as f64 + weight * path.remaining;
    paths.sort_by(|a, b| score(a).total_cmp(&score(b)));
    paths.into_iter().unique_by(|path| path.colours.clone()).take(count).collect()
}

/// Orders each section's slots so that as many short words as possible keep those solved so far.
fn calmest_first(
    ball: &Ball,
    layout: &Layout,
    sections: [Range<usize>; 3],
    watch: &Watch,
) -> Result<Vec<usize>, Stopped> {
    let keeps =
        |state: &[Colour], slot| usize::from(state[layout.first(slot)]) == layout.first(slot);
    let mut usable = (0..ball.size()).map(|index| ball.state(index)).collect_vec();
    let mut order = Vec::new();
    for section in sections {
        let mut slots = section.collect_vec();
        while let Some(calmest) = slots
            .iter()
            .position_min_by_key(|&&slot| usable.iter().filter(|state| !keeps(state, slot)).count())
        {
            watch.check()?;
            let slot = slots.remove(calmest);
            usable.retain(|state| keeps(state, slot));
            order.push(slot);
        }
    }
    Ok(order)
}

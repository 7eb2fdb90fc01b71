//! Orbits: the sets of slots among which pieces can travel.

use itertools::Itertools;
use num_integer::gcd;

use super::algebra::{Action, Colour, Layout, Motion, Perm, Point};
use super::puzzle::Puzzle;
use super::state::State;

/// Slots that one piece can reach, and the points that its first point can reach.
///
/// That may be fewer than all their points: a big cube's wing has two stickers, yet lies only one
/// way in each slot. It is then an orbit without twists, and the other stickers just follow.
#[derive(Debug)]
pub struct Orbit {
    pub name: String,
    pub slots: Vec<usize>,
    pub points: Vec<usize>,
    pub motion: Motion,
}

/// Numbers the connected sets of points, each by its lowest point.
pub fn components(points: usize, links: impl Iterator<Item = (usize, usize)>) -> Vec<usize> {
    fn root(parents: &mut [usize], mut point: usize) -> usize {
        while parents[point] != point {
            parents[point] = parents[parents[point]];
            point = parents[point];
        }
        point
    }
    let mut parents = (0..points).collect_vec();
    for (a, b) in links {
        let (a, b) = (root(&mut parents, a), root(&mut parents, b));
        parents[a.max(b)] = a.min(b);
    }
    (0..points).map(|point| root(&mut parents, point)).collect()
}

/// Splits a puzzle into orbits. A slot that never moves is an orbit of its own.
pub fn orbits(puzzle: &Puzzle) -> Vec<Orbit> {
    let (action, layout) = (&puzzle.action, &puzzle.action.layout);
    let links = (0..action.generators()).flat_map(|generator| action.links(generator));
    let roots = components(layout.points(), links);
    let mut members = (0..layout.points()).into_group_map_by(|&point| roots[point]);
    let mut taken = vec![false; layout.slots()];
    let mut orbits = Vec::new();
    for first in 0..layout.slots() {
        if taken[first] {
            continue;
        }
        let points = members.remove(&layout.first(first)).expect("it is the lowest point");
        let slots = points.iter().map(|&point| layout.slot_of(point)).dedup().collect_vec();
        slots.iter().for_each(|&slot| taken[slot] = true);
        let motion =
            Motion { slots: slots.len(), twists: points.len() / slots.len(), moves: Vec::new() };
        let name = puzzle.slots[first].set.clone();
        orbits.push(Orbit { name, slots, points, motion });
    }
    record_moves(action, &mut orbits);
    number_namesakes(puzzle, &mut orbits);
    orbits
}

fn record_moves(action: &Action, orbits: &mut [Orbit]) {
    let mut place = vec![None; action.layout.points()];
    for (index, orbit) in orbits.iter().enumerate() {
        for (local, &point) in orbit.points.iter().enumerate() {
            place[point] = Some((index, local));
        }
    }
    for generator in 0..action.generators() {
        for (from, to) in action.links(generator) {
            let Some(((index, from), (_, to))) = place[from].zip(place[to]) else {
                continue;
            };
            let motion = &mut orbits[index].motion;
            if motion.moves.last().is_none_or(|(last, _)| *last != generator) {
                motion.moves.push((generator, Perm::identity(motion.points())));
            }
            let (_, perm) = motion.moves.last_mut().expect("one was just pushed");
            perm.0[to] = from as Point;
        }
    }
}

/// Gives numbers to orbits of one set, and names a slot that never moves after itself.
fn number_namesakes(puzzle: &Puzzle, orbits: &mut [Orbit]) {
    for orbit in orbits.iter_mut().filter(|orbit| !orbit.moves()) {
        orbit.name = puzzle.slots[orbit.slots[0]].name.clone();
    }
    let namesakes = orbits.iter_mut().into_group_map_by(|orbit| orbit.name.clone());
    for group in namesakes.into_values().filter(|group| group.len() > 1) {
        for (index, orbit) in group.into_iter().enumerate() {
            orbit.name = format!("{} {}", orbit.name, index + 1);
        }
    }
}

impl Orbit {
    pub fn moves(&self) -> bool {
        !self.motion.moves.is_empty()
    }

    /// Whether moves can make it look any different from `goal`.
    pub fn shows(&self, goal: &[Colour]) -> bool {
        self.moves() && !self.view(goal).iter().all_equal()
    }

    /// This orbit's part of a colouring of the whole puzzle.
    pub fn view(&self, colours: &[Colour]) -> Vec<Colour> {
        self.points.iter().map(|&point| colours[point]).collect()
    }

    /// Moves this orbit's pieces within a colouring of the whole puzzle.
    pub fn rearrange(&self, perm: &Perm, layout: &Layout, colours: &mut [Colour]) {
        let firsts = || (0..self.points.len()).step_by(self.motion.twists);
        let sources = firsts().flat_map(|first| layout.around(self.points[perm.source(first)]));
        let moved = sources.map(|point| colours[point]).collect_vec();
        for (point, colour) in
            firsts().flat_map(|first| layout.around(self.points[first])).zip(moved)
        {
            colours[point] = colour;
        }
    }

    /// Each slot's kind of piece. Pieces of one kind cannot be told apart.
    pub fn kinds(&self, colours: &[Colour]) -> Vec<Colour> {
        let lowest = |piece: &[Colour]| *piece.iter().min().expect("a slot has points");
        colours.chunks(self.motion.twists).map(lowest).collect()
    }

    /// For each slot, how many orientations of its piece can be told apart.
    pub fn periods(&self, colours: &[Colour]) -> Vec<usize> {
        let period = |piece: &[Colour]| piece.iter().unique().count();
        colours.chunks(self.motion.twists).map(period).collect()
    }

    /// A permutation of the orbit that solves it and leaves solved pieces alone, whether or not
    /// any moves give it. If there is none, the slot whose piece has no home.
    pub fn matching(&self, state: &State) -> Result<Perm, usize> {
        self.match_colours(&self.view(&state.colours), &self.view(&state.goal))
    }

    fn match_colours(&self, colours: &[Colour], goal: &[Colour]) -> Result<Perm, usize> {
        let motion = &self.motion;
        let firsts = (0..motion.points()).step_by(motion.twists);
        let wrong = firsts.filter(|&first| colours[first] != goal[first]).collect_vec();
        let mut vacant = wrong.iter().flat_map(|&first| first..first + motion.twists).collect_vec();
        let mut perm = Perm::identity(motion.points());
        for from in wrong {
            let home = vacant.iter().find(|&&point| goal[point] == colours[from]);
            let home = *home.ok_or(self.slots[from / motion.twists])?;
            vacant.retain(|point| point / motion.twists != home / motion.twists);
            for by in 0..motion.twists {
                perm.0[motion.twisted(home, by)] = (from + by) as Point;
            }
        }
        Ok(perm)
    }

    /// A matching that is even and has no total twist, given that one exists.
    /// It swaps identical pieces, and twists those whose twist does not show, to get there.
    pub fn even_matching(&self, colours: &[Colour], goal: &[Colour]) -> Perm {
        let motion = &self.motion;
        let mut perm = self.match_colours(colours, goal).expect("the state is solvable");
        if motion.on_slots(&perm).is_odd() {
            let (a, b) = (0..motion.points())
                .tuple_combinations()
                .find(|&(a, b)| goal[a] == goal[b] && a / motion.twists != b / motion.twists)
                .expect("only identical pieces leave the parity open");
            for by in 0..motion.twists {
                perm.0.swap(motion.twisted(a, by), motion.twisted(b, by));
            }
        }
        let periods = self.periods(goal);
        for (slot, &period) in periods.iter().enumerate() {
            // Leave only what the later pieces can absorb.
            let later = periods[slot + 1..].iter().copied().fold(motion.twists, gcd);
            for _ in 0..motion.twists {
                if !motion.total_twist(&perm).is_multiple_of(later) {
                    perm.0[slot * motion.twists..][..motion.twists].rotate_left(period);
                }
            }
        }
        perm
    }
}

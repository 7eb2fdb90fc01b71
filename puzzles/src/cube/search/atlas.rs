//! The cheapest way to a target from every state, by Dijkstra's algorithm without a queue.

use super::coordinates::{Point, TRANSITIONS};
use super::{Cost, Rules, Target};
use crate::cube::{Cube, PERMUTATIONS, STATES, TWISTS, Turn};

/// An entry is a cost above a turn's index, so the smaller entry is the better one, and of two
/// turns that are as good the earlier wins.
const TURN_BITS: u32 = 4;
const TURN_MASK: u32 = (1 << TURN_BITS) - 1;
const ARRIVED: u32 = TURN_MASK;
const UNREACHED: u32 = u32::MAX;

/// For every state, the cost of reaching a target and the turn to start with. It takes 15 MB.
pub struct Atlas {
    /// One row of twists for each permutation.
    entries: Vec<u32>,
}

impl Atlas {
    /// Searches backward from the target through all states.
    pub fn new(rules: &Rules, target: &Target) -> Atlas {
        let mut entries = vec![UNREACHED; STATES];
        let mut reached_rows = vec![false; PERMUTATIONS];
        target.for_each_state(&mut |cube| {
            entries[Point::of(&cube).index()] = ARRIVED;
            reached_rows[cube.permutation_rank()] = true;
        });
        let mut atlas = Atlas { entries };

        // States within one cheapest turn of the lowest open cost cannot improve each other.
        let width = rules.cheapest().0 << TURN_BITS;
        let mut lowest = Some(0);
        while let Some(start) = lowest {
            lowest = match atlas.expand(rules, start, width, &mut reached_rows) {
                true => Some(start + width),
                false => atlas.lowest_cost_from(start),
            };
        }
        atlas
    }

    /// Steps back from each state whose entry is in the window, and says whether there was one.
    /// A turn maps a row onto one other row, so the work stays in the cache.
    fn expand(&mut self, rules: &Rules, start: u32, width: u32, reached: &mut [bool]) -> bool {
        let transitions = &*TRANSITIONS;
        let mut found = [(0, 0); TWISTS];
        let mut any = false;
        for permutation in 0..PERMUTATIONS {
            let row = &self.entries[permutation * TWISTS..][..TWISTS];
            let in_window = |entry: u32| entry.wrapping_sub(start) < width;
            if !reached[permutation] || !row.iter().fold(false, |any, &e| any | in_window(e)) {
                continue;
            }
            any = true;
            let mut count = 0;
            for (twist, &entry) in row.iter().enumerate() {
                found[count] = (twist, entry & !TURN_MASK);
                count += usize::from(in_window(entry));
            }
            for (turn, cost) in rules.turns() {
                let back = turn.inverse().index();
                let earlier = usize::from(transitions.permutation[permutation][back]);
                reached[earlier] = true;
                let row = &mut self.entries[earlier * TWISTS..][..TWISTS];
                let step = cost.0 << TURN_BITS | turn.index() as u32;
                for &(twist, base) in &found[..count] {
                    let entry = &mut row[usize::from(transitions.twist[twist][back])];
                    *entry = (*entry).min(base + step);
                }
            }
        }
        any
    }

    fn lowest_cost_from(&self, start: u32) -> Option<u32> {
        let open = |&entry: &u32| if entry < start { UNREACHED } else { entry };
        let lowest = self.entries.iter().map(open).fold(UNREACHED, u32::min);
        (lowest != UNREACHED).then_some(lowest & !TURN_MASK)
    }

    /// The least that it costs to reach the target, if the rules allow that at all.
    pub fn cost(&self, cube: &Cube) -> Option<Cost> {
        cost_of(self.entries[Point::of(cube).index()])
    }

    /// A cheapest way to the target. It never turns a face twice running.
    pub fn solve(&self, cube: &Cube) -> Option<Vec<Turn>> {
        self.cost(cube)?;
        let mut point = Point::of(cube);
        let mut turns: Vec<Turn> = Vec::new();
        while let Some(&turn) = Turn::ALL.get((self.entries[point.index()] & TURN_MASK) as usize) {
            point = TRANSITIONS.turned(point, turn);
            let same_face = turns.pop_if(|last| last.face() == turn.face());
            let quarters = turn.quarters() + same_face.map_or(0, Turn::quarters);
            turns.extend(Turn::new(turn.face(), quarters));
        }
        Some(turns)
    }

    /// How many states lie at each whole number of moves from the target.
    pub fn census(&self) -> Vec<usize> {
        let mut counts = Vec::new();
        for cost in self.entries.iter().filter_map(|&entry| cost_of(entry)) {
            let distance = (cost.0 / Cost::ONE_MOVE.0) as usize;
            counts.resize(counts.len().max(distance + 1), 0);
            counts[distance] += 1;
        }
        counts
    }

    /// The states that cost exactly this much.
    pub(super) fn states_at(&self, cost: Cost) -> Vec<Point> {
        let indices = (0..STATES).filter(|&index| cost_of(self.entries[index]) == Some(cost));
        let ranks = indices.map(|index| [index / TWISTS, index % TWISTS].map(|rank| rank as u16));
        ranks
            .map(|[permutation, twist]| Point { permutation, twist })
            .collect()
    }

    /// By state, the index of the turn to start with; out of range where there is none.
    pub(super) fn best_turns(&self) -> Vec<u8> {
        let turns = self.entries.iter().map(|entry| (entry & TURN_MASK) as u8);
        turns.collect()
    }
}

fn cost_of(entry: u32) -> Option<Cost> {
    (entry != UNREACHED).then_some(Cost(entry >> TURN_BITS))
}

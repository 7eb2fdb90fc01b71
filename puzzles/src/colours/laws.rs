//! The cheap placings of an orbit that obey the laws of twist and flip.

use itertools::Itertools;

use super::assignment::Excesses;
use super::pieces::Orbit;

/// A search gives up after this many placements. Only readings that say little need more.
const MOST_NODES: usize = 20_000;

pub struct Placing {
    /// The choice for each slot.
    pub choices: Vec<usize>,
    pub excess: i32,
    /// Corners and edges must agree in this. On a 2x2x2 it is always 0.
    pub parity: usize,
}

pub struct PlacingSearch<'a> {
    pub orbit: &'a Orbit,
    pub excesses: &'a Excesses,
    /// 2 if parity matters, and otherwise 1.
    pub parities: usize,
}

impl PlacingSearch<'_> {
    /// The placings whose excess is below the limit of their parity, and whether they are all.
    pub fn below(&self, limits: [i32; 2]) -> (Vec<Placing>, bool) {
        let (mut found, mut nodes) = (Vec::new(), 0);
        self.extend(&mut Vec::new(), (0, limits[0].max(limits[1])), &mut nodes, &mut found);
        found.retain(|placing| placing.excess < limits[placing.parity]);
        (found, nodes <= MOST_NODES)
    }

    fn extend(
        &self,
        choices: &mut Vec<usize>,
        (excess, limit): (i32, i32),
        nodes: &mut usize,
        found: &mut Vec<Placing>,
    ) {
        let sides = self.orbit.sides;
        let Some(row) = self.excesses.get(choices.len()) else {
            if choices.iter().sum::<usize>().is_multiple_of(sides) {
                let swaps = choices.iter().tuple_combinations().filter(|(a, b)| a > b).count();
                found.push(Placing {
                    choices: choices.clone(),
                    excess,
                    parity: swaps % self.parities,
                });
            }
            return;
        };
        let used = choices.iter().fold(0_u32, |used, choice| used | 1 << (choice / sides));
        for (choice, more) in row.iter().enumerate() {
            if excess + more < limit && used >> (choice / sides) & 1 == 0 {
                *nodes += 1;
                if *nodes > MOST_NODES {
                    return;
                }
                choices.push(choice);
                self.extend(choices, (excess + more, limit), nodes, found);
                choices.pop();
            }
        }
    }
}

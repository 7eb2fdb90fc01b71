//! The Schreier-Sims algorithm: a group's exact order, and whether it holds a solution.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use num_bigint::BigUint;
use rand::{Rng, seq::IteratorRandom};

use crate::group::{Budget, Error};
use crate::model::algebra::{Action, Colour, Perm, Turn};
use crate::model::error::too_large;
use crate::model::orbit::components;
use crate::watch::Watch;

type Result<T> = std::result::Result<T, Error>;

/// How many ways of assigning identical pieces are tried before giving up.
const MOST_GUESSES: usize = 3_000_000;

/// The subgroup that fixes the base points of all the levels before.
struct Level {
    base: usize,
    generators: Vec<Perm>,
    /// For each point that it can bring to the base, one element that does, and the inverse.
    cosets: BTreeMap<usize, (Perm, Perm)>,
    /// For each point, the number of its orbit under this subgroup.
    cells: Vec<usize>,
}

pub struct Chain {
    points: usize,
    levels: Vec<Level>,
    /// The memory that its cosets take.
    bytes: usize,
}

impl Chain {
    /// The chain of the group that `action` generates. Base points come early in `preferred`.
    pub fn new(action: &Action, preferred: &[usize], budget: Budget) -> Result<Chain> {
        let points = action.layout.points();
        let mut chain = Chain { points, levels: Vec::new(), bytes: 0 };
        for generator in 0..action.generators() {
            chain.add(0, action.perm(&[Turn::new(generator, 1)]), preferred, budget)?;
        }
        for level in &mut chain.levels {
            let links = |perm| (0..points).map(move |point| (point, Perm::source(perm, point)));
            level.cells = components(points, level.generators.iter().flat_map(links));
        }
        Ok(chain)
    }

    fn contains(&self, depth: usize, mut perm: Perm) -> bool {
        for level in &self.levels[depth..] {
            match level.cosets.get(&perm.source(level.base)) {
                _ if perm.source(level.base) == level.base => {}
                Some((_, undo)) => perm = undo.then(&perm),
                None => return false,
            }
        }
        perm.is_identity()
    }

    /// Widens the subgroup at `depth` to hold `generator`.
    fn add(
        &mut self,
        depth: usize,
        generator: Perm,
        preferred: &[usize],
        budget: Budget,
    ) -> Result<()> {
        budget.check(self.bytes)?;
        if self.contains(depth, generator.clone()) {
            return Ok(());
        }
        if depth == self.levels.len() {
            let moved = preferred.iter().find(|&&point| generator.source(point) != point);
            let base = *moved.expect("only the identity moves nothing");
            let identity = Perm::identity(self.points);
            let cosets = [(base, (identity.clone(), identity))].into();
            self.levels.push(Level { base, generators: Vec::new(), cosets, cells: Vec::new() });
        }
        let level = &mut self.levels[depth];
        let mut products: Vec<Perm> =
            level.cosets.values().map(|(u, _)| generator.then(u)).collect();
        level.generators.push(generator);
        while let Some(product) = products.pop() {
            let level = &mut self.levels[depth];
            let point = product.source(level.base);
            if let Some((_, undo)) = level.cosets.get(&point) {
                // By Schreier's lemma, these generate the next subgroup.
                let fixes_base = undo.then(&product);
                self.add(depth + 1, fixes_base, preferred, budget)?;
            } else {
                products.extend(level.generators.iter().map(|generator| generator.then(&product)));
                let undo = product.inverse();
                level.cosets.insert(point, (product, undo));
                self.bytes += 2 * Perm::bytes(self.points);
            }
        }
        Ok(())
    }

    pub fn order(&self) -> BigUint {
        self.levels.iter().map(|level| BigUint::from(level.cosets.len())).product()
    }

    /// An element, each as likely as any other.
    pub fn random(&self, rng: &mut impl Rng) -> Perm {
        let chosen = self.levels.iter().filter_map(|level| level.cosets.values().choose(rng));
        chosen.fold(Perm::identity(self.points), |product, (element, _)| product.then(element))
    }

    /// An element that turns `colours` into `goal`, if the group has one.
    pub fn solve(
        &self,
        colours: &[Colour],
        goal: &[Colour],
        watch: &Watch,
    ) -> Result<Option<Perm>> {
        self.backtrack(0, colours, goal, &mut 0, watch)
    }

    /// How many colourings the group reaches from `goal`.
    pub fn colourings(&self, goal: &[Colour], watch: &Watch) -> Result<BigUint> {
        let mut count = self.order();
        let mut guesses = 0;
        for (depth, level) in self.levels.iter().enumerate() {
            let mut look_alikes = 1_u32;
            for (&point, (element, _)) in &level.cosets {
                if point != level.base && goal[point] == goal[level.base] {
                    let way_back =
                        self.backtrack(depth + 1, &element.apply(goal), goal, &mut guesses, watch)?;
                    look_alikes += u32::from(way_back.is_some());
                }
            }
            count /= look_alikes;
        }
        Ok(count)
    }

    /// Only identical pieces give it more than one thing to try at each level.
    fn backtrack(
        &self,
        depth: usize,
        colours: &[Colour],
        goal: &[Colour],
        guesses: &mut usize,
        watch: &Watch,
    ) -> Result<Option<Perm>> {
        let Some(level) = self.levels.get(depth) else {
            return Ok((colours == goal).then(|| Perm::identity(self.points)));
        };
        watch.check()?;
        *guesses += 1;
        if *guesses > MOST_GUESSES {
            let reason =
                "too many identical pieces in an orbit that has no 3-cycles; number some of them";
            return Err(too_large(reason).into());
        }
        if level.census(colours) != level.census(goal) {
            return Ok(None);
        }
        let fitting = level.cosets.iter().filter(|&(&point, _)| colours[point] == goal[level.base]);
        for (_, (element, _)) in fitting {
            if let Some(rest) =
                self.backtrack(depth + 1, &element.apply(colours), goal, guesses, watch)?
            {
                return Ok(Some(element.then(&rest)));
            }
        }
        Ok(None)
    }
}

impl Level {
    /// A digest of how many of each colour each cell holds, which this subgroup cannot change.
    fn census(&self, colours: &[Colour]) -> u64 {
        let digests =
            self.cells.iter().zip(colours).map(|pair| FixedState::default().hash_one(pair));
        digests.fold(0, u64::wrapping_add)
    }
}

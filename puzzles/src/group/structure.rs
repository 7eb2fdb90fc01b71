//! The group that a puzzle's moves generate.

use itertools::Itertools;
use num_bigint::BigUint;
use num_integer::gcd;

use super::algebra::{Colour, Perm};
use super::commutators::{Effect, Toolkit, toolkits};
use super::error::Result;
use super::invariants::{invariants, markers};
use super::orbit::{Orbit, orbits};
use super::puzzle::Puzzle;
use super::quotient::Quotient;
use super::solve::{Plan, Step};
use super::three_cycles::{ThreeCycles, factorial};

/// A puzzle with its orbits and commutators worked out. Make one, and solve many states with it.
pub struct Group {
    pub(super) puzzle: Puzzle,
    pub(super) orbits: Vec<Orbit>,
    /// For each orbit; `None` if it is rigid.
    pub(super) toolkits: Vec<Option<Toolkit>>,
    /// What the last solve prepared.
    pub(super) plan: Option<Plan>,
}

/// The facts about a puzzle.
pub struct Info {
    /// The states that moves can reach and that can be told apart, however a cube is held.
    pub states: BigUint,
    /// The same if no two pieces were alike.
    pub labelled_states: BigUint,
    /// The orbits that move.
    pub orbits: Vec<OrbitInfo>,
    /// The laws of parity and twist that every reachable state obeys.
    pub invariants: Vec<String>,
    /// The 3-cycles that sort all the orbits that have them, if no two pieces are alike.
    pub three_cycles: ThreeCycles,
}

/// The facts about one orbit.
pub struct OrbitInfo {
    /// Its name.
    pub name: String,
    /// How many pieces it has.
    pub pieces: usize,
    /// How many of them can be told apart.
    pub distinct: usize,
    /// The ways in which a piece can lie in one slot.
    pub orientations: usize,
    /// The moves in its shortest pure 3-cycle; `None` if it is rigid.
    pub shortest_three_cycle: Option<usize>,
}

/// A pure 3-cycle or twist that was discovered.
pub struct Commutator {
    /// The orbit that it works on.
    pub orbit: String,
    /// Its alg and what that does.
    pub step: Step,
}

impl Group {
    /// Splits the puzzle into orbits, and discovers their commutators.
    pub fn new(puzzle: Puzzle) -> Group {
        let orbits = orbits(&puzzle);
        let toolkits = toolkits(&orbits, &puzzle.alphabet);
        Group { puzzle, orbits, toolkits, plan: None }
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Order, orbits and invariants.
    pub fn info(&self) -> Result<Info> {
        let goal = &self.puzzle.start.goal;
        let labelled = Perm::identity(goal.len()).0;
        let holds = self.puzzle.kind.ways_to_hold();
        let laws =
            invariants(&self.orbits, &markers(&self.orbits, goal), self.puzzle.action.generators());
        let describe = |(orbit, toolkit): (&Orbit, &Option<Toolkit>)| OrbitInfo {
            name: orbit.name.clone(),
            pieces: orbit.slots.len(),
            distinct: orbit.kinds(&orbit.view(goal)).iter().unique().count(),
            orientations: orbit.motion.twists,
            shortest_three_cycle: toolkit.as_ref().map(|toolkit| toolkit.catalogue.shortest),
        };
        let sizes = self.free_orbits().map(|(orbit, _)| orbit.slots.len()).counts();
        Ok(Info {
            states: self.states(&Quotient::new(self, goal)?, goal)? / holds,
            labelled_states: self.order_of(&Quotient::new(self, &labelled)?) / holds,
            orbits: self
                .orbits
                .iter()
                .zip(&self.toolkits)
                .filter(|(orbit, _)| orbit.moves())
                .map(describe)
                .collect(),
            invariants: laws.iter().map(ToString::to_string).collect(),
            three_cycles: ThreeCycles::total(sizes),
        })
    }

    /// For each orbit, its `count` shortest 3-cycles and as many twists, inverses left out.
    pub fn commutators(&self, count: usize) -> Vec<Commutator> {
        let mut found = Vec::new();
        for (orbit, toolkit) in self.free_orbits() {
            let basic = toolkit.catalogue.basic_effects().into_iter();
            let basic = basic.unique_by(|&effect| effect.min(effect.inverse(&orbit.motion)));
            let (cycles, twists): (Vec<_>, Vec<_>) =
                basic.partition(|effect| matches!(effect, Effect::Cycle(_)));
            for &effect in cycles.iter().take(count).chain(twists.iter().take(count)) {
                let (step, _) = self.commutator_step(orbit, toolkit, effect);
                found.push(Commutator { orbit: orbit.name.clone(), step });
            }
        }
        found
    }

    /// The orbits that commutators can solve.
    pub(super) fn free_orbits(&self) -> impl Iterator<Item = (&Orbit, &Toolkit)> {
        let orbits = self.orbits.iter().zip(&self.toolkits);
        orbits.filter_map(|(orbit, toolkit)| Some((orbit, toolkit.as_ref()?)))
    }

    /// The quotient's order times that of all the commutators.
    pub(super) fn order_of(&self, quotient: &Quotient) -> BigUint {
        let labelled =
            |(orbit, _): (&Orbit, _)| arrangements(orbit, &Perm::identity(orbit.motion.points()).0);
        quotient.chain.order() * self.free_orbits().map(labelled).product::<BigUint>()
    }

    /// How many colourings the moves reach from `goal`.
    pub(super) fn states(&self, quotient: &Quotient, goal: &[Colour]) -> Result<BigUint> {
        let free = self.free_orbits().map(|(orbit, _)| arrangements(orbit, &orbit.view(goal)));
        Ok(quotient.chain.colourings(&quotient.part.view(self, goal))? * free.product::<BigUint>())
    }
}

/// How many colourings of one orbit its commutators reach from `goal`.
fn arrangements(orbit: &Orbit, goal: &[Colour]) -> BigUint {
    let alike = orbit.kinds(goal).into_iter().counts().into_values();
    // Swaps of identical pieces do not show. If there are none, only half the orders are even.
    let unseen = alike.map(factorial).product::<BigUint>().max(2_u8.into());
    let periods = orbit.periods(goal);
    let twists = periods.iter().copied().map(BigUint::from).product::<BigUint>()
        / periods.into_iter().fold(0, gcd);
    factorial(orbit.slots.len()) / unseen * twists
}

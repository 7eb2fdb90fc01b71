//! The moves of a phase in one metric, and which may follow which.

use itertools::{Itertools, iproduct};

use super::{cubie::Cubie, permutation::Permutation, symmetry::Symmetry, turn::FaceTurn};
use crate::cube2::Face;
use crate::model::Metric;

/// A bit for each of a phase's [`Moves`].
pub type MoveSet = u64;

/// A face turn or, in the axial metric, turns of two opposite faces.
pub struct Move {
    pub turns: Vec<FaceTurn>,
    /// What it makes of the solved cube.
    pub cube: Cubie,
    pub cost: usize,
    /// The moves that may come next, so that a search meets each sequence in one spelling.
    pub following: MoveSet,
    /// The moves that differ from this one only by a move of phase 2. Phase 1 cannot tell them apart.
    pub variants: MoveSet,
    /// The move of phase 2 that, made before the first of the variants, makes this one of it.
    pub offset: Permutation,
    /// A bit for each side face that turns by a quarter. Phase 2's moves have none.
    side_quarters: u8,
}

impl Move {
    pub fn is_in_phase2(&self) -> bool {
        self.side_quarters == 0
    }

    pub fn axis(&self) -> Face {
        self.turns[0].axis()
    }
}

/// The moves of one phase.
pub struct Moves {
    pub metric: Metric,
    pub list: Vec<Move>,
    /// The first of each set of variants, but for phase 2's own moves.
    pub first_premoves: MoveSet,
    /// Those that cost 2.
    pub doubles: MoveSet,
    by_face: [MoveSet; 6],
}

impl Moves {
    /// The moves that the metric makes of these turns.
    pub fn new(turns: &[FaceTurn], metric: Metric) -> Moves {
        let pairs = iproduct!(turns, turns).filter(|(a, b)| {
            metric == Metric::Axial && a.axis() == b.axis() && a.face() < b.face()
        });
        let all = turns.iter().map(|&turn| vec![turn]).chain(pairs.map(|(&a, &b)| vec![a, b]));
        let all = all.collect_vec();
        let side_quarters = |turns: &[FaceTurn]| -> u8 {
            let quarters = turns.iter().filter(|turn| !FaceTurn::PHASE_2.contains(turn));
            quarters.map(|turn| 1 << turn.face() as u8).sum()
        };
        let those = |keep: &dyn Fn(&[FaceTurn]) -> bool| set(all.iter().positions(|m| keep(m)));
        let by_face = Face::ALL.map(|face| those(&|turns| turns.iter().any(|t| t.face() == face)));
        let describe = |turns: &Vec<FaceTurn>| {
            let face = turns[0].face();
            let opposite = by_face[face.opposite() as usize];
            let merging =
                by_face[face as usize] | if metric == Metric::Axial { opposite } else { 0 };
            // Opposite faces commute, so D comes after U and never before.
            let out_of_order = if face.opposite() < face { opposite } else { 0 };
            let variants = those(&|other| side_quarters(other) == side_quarters(turns));
            let first_variant = &all[variants.trailing_zeros() as usize];
            Move {
                turns: turns.clone(),
                cube: Cubie::SOLVED.after(turns),
                cost: FaceTurn::length(turns, metric),
                following: set(0..all.len()) & !merging & !out_of_order,
                variants,
                offset: Permutation::of(
                    &Cubie::SOLVED.after(turns).after(&FaceTurn::undoing(first_variant)),
                ),
                side_quarters: side_quarters(turns),
            }
        };
        let list = all.iter().map(describe).collect_vec();
        let doubles = set(list.iter().positions(|m| m.cost == 2));
        let leaving = list.iter().filter(|m| !m.is_in_phase2());
        let first_premoves = set(leaving.filter_map(|m| members(m.variants).next()));
        Moves { metric, list, first_premoves, doubles, by_face }
    }

    /// Every move that leaves the `unused` face alone.
    pub fn without(&self, unused: Option<Face>) -> MoveSet {
        let all = (1 << self.list.len()) - 1;
        unused.map_or(all, |face| all & !self.by_face[face as usize])
    }

    /// The move that a symmetry makes of another.
    pub fn image(&self, index: usize, symmetry: &Symmetry) -> usize {
        let turns = &self.list[index].turns;
        let is_image = |other: &Move| {
            other.turns.len() == turns.len()
                && turns.iter().all(|&turn| other.turns.contains(&symmetry.turn(turn)))
        };
        self.list.iter().position(is_image).expect("symmetries keep the set of moves")
    }

    /// The first move of each set that `symmetries` map onto each other. A search of a cube that
    /// has those symmetries loses nothing by starting with these alone.
    pub fn up_to_symmetry(&self, symmetries: &[Symmetry]) -> MoveSet {
        if symmetries.is_empty() {
            return self.without(None);
        }
        let is_first = |&index: &usize| symmetries.iter().all(|s| self.image(index, s) >= index);
        set((0..self.list.len()).filter(is_first))
    }

    /// The face turns of a path.
    pub fn turns(&self, path: &[usize]) -> impl Iterator<Item = FaceTurn> {
        path.iter().flat_map(|&index| self.list[index].turns.iter().copied())
    }
}

/// The set that has these members.
pub fn set(members: impl Iterator<Item = usize>) -> MoveSet {
    members.fold(0, |set, member| set | 1 << member)
}

/// The members of a set, from the lowest.
#[inline(always)]
pub fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        member
    })
}

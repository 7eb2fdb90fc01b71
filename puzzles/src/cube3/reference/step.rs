//! The steps of the chip's search, and the order in which it tries them.

use std::{array, sync::LazyLock};

use super::ChipMetric;
use crate::cube2::Face;
use crate::cube3::{Cubie, FaceTurn};

/// Turns of the two faces of an axis, in six bits. From the lowest: the quarters of U, R or F; the
/// quarters of the opposite face; and the axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Step(pub u8);

impl Step {
    /// Turns nothing. It stands for "no step is left to try".
    pub const NONE: Step = Step(0);
    /// U, the first in every order.
    pub const FIRST: Step = Step(1);

    /// The step that makes one turn.
    pub fn of(turn: FaceTurn) -> Step {
        let face = turn.face() as u8;
        Step((face % 3) << 4 | (turn.quarters() as u8) << (face / 3 * 2))
    }

    /// 0 for U and D, 1 for R and L, and 2 for F and B.
    pub fn axis(self) -> u8 {
        self.0 >> 4
    }

    /// The quarters of U, R or F, and those of the opposite face.
    pub fn quarters(self) -> [u8; 2] {
        [self.0 & 3, self.0 >> 2 & 3]
    }

    /// Its turns: none, one or two.
    pub fn turns(self) -> impl Iterator<Item = FaceTurn> {
        let faces = [0, 3].map(|side| Face::ALL[usize::from(self.axis()) % 3 + side]);
        faces.into_iter().zip(self.quarters()).filter_map(|(f, q)| FaceTurn::new(f, q.into()))
    }

    /// What it makes of the solved cube.
    pub fn cube(self) -> &'static Cubie {
        static CUBES: LazyLock<[Cubie; 64]> = LazyLock::new(|| {
            array::from_fn(|code| Cubie::SOLVED.after(&Vec::from_iter(Step(code as u8).turns())))
        });
        &CUBES[usize::from(self.0)]
    }

    /// This step and another of the same axis, as one.
    pub fn joined(self, other: Step) -> Step {
        let [near, far] = [0, 1].map(|k| (self.quarters()[k] + other.quarters()[k]) % 4);
        Step(self.axis() << 4 | far << 2 | near)
    }

    /// Whether phase 2 may use it.
    pub fn is_in_second_phase(self) -> bool {
        self.axis() == 0 || self.0 & 0b0101 == 0
    }

    /// Whether phase 1 is searched after this premove: R', F', L' or B'. Any other either changes
    /// nothing for phase 1, or has the same phase 1 as one of these.
    pub fn is_last_premove(self) -> bool {
        self.axis() != 0 && matches!(self.quarters(), [3, 0] | [0, 3])
    }
}

/// The steps of one face, or in the axial metric of one axis: twice the axis, plus 1 for D, L or B.
/// Any two steps of a group are one step apart.
pub type Group = u8;

/// In place of the last step's group: any step may follow.
pub const NO_GROUP: Group = 7;

/// Opposite faces commute, so D may follow U but U may not follow D.
pub fn follows(last: Group, group: Group) -> bool {
    last / 2 != group / 2 || last < group
}

/// The steps that a search tries at a node, in ascending order of their codes.
#[derive(Clone, Copy, Debug)]
pub struct Order {
    /// A step may turn both faces.
    pub axial: bool,
    /// Only the steps of phase 2 count.
    pub second_phase: bool,
}

impl Order {
    /// The order of a phase's steps.
    pub fn new(metric: ChipMetric, second_phase: bool) -> Order {
        Order { axial: metric == ChipMetric::Axial, second_phase }
    }

    /// All its steps.
    pub fn steps(self) -> Vec<Step> {
        (0..48).map(Step).filter(|&step| self.has(step)).collect()
    }

    fn has(self, step: Step) -> bool {
        let faces = step.quarters().iter().filter(|&&quarters| quarters != 0).count();
        (faces == 1 || faces == 2 && self.axial)
            && (step.is_in_second_phase() || !self.second_phase)
    }

    /// The group of a step.
    pub fn group(self, step: Step) -> Group {
        2 * step.axis() + u8::from(!self.axial && step.quarters()[0] == 0)
    }

    /// The next step of the same group.
    pub fn next_in_group(self, step: Step) -> Option<Step> {
        let mut later = (step.0 + 1..=step.0 | 15).map(Step);
        later.find(|&next| self.has(next) && self.group(next) == self.group(step))
    }

    /// The first step of the first group from `from` on that may follow `last`.
    pub fn first_from(self, from: Group, last: Group) -> Option<Step> {
        let is_group = |group: &Group| !self.axial || group.is_multiple_of(2);
        let group = (from..6).filter(is_group).find(|&group| follows(last, group))?;
        let quarters = if self.second_phase && group >= 2 { 2 } else { 1 };
        Some(Step((group / 2) << 4 | quarters << (group % 2 * 2)))
    }

    /// The first step of the next group that may follow `last`.
    pub fn next_group(self, step: Step, last: Group) -> Option<Step> {
        self.first_from(self.group(step) + 1, last)
    }

    /// Which of a view's two lanes tries this step at its root.
    pub fn half(self, step: Step) -> usize {
        usize::from(if self.axial { 1 - step.0 % 2 } else { self.group(step) % 2 })
    }
}

//! What an action does to a cube: turns of its faces, and a change of hold.

use std::sync::LazyLock;

use itertools::Itertools;

use crate::cube3::FaceTurn;
use crate::model::algebra::Turn;
use crate::model::cube::face::Face;
use crate::model::cube::moves::layer;

/// The cubes that a robot can be planned for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// The 2x2x2. It has no centres, so its faces are named from its DBL corner.
    Two,
    /// The 3x3x3. Its faces are named by their centres.
    Three,
}

/// One of the 24 ways in which a robot can hold a cube, or the rotation that leads there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hold(pub u8);

/// For each hold, the cube's faces that lie at the robot's U, R, F, D, L and B.
static HOLDS: LazyLock<Vec<[Face; 6]>> = LazyLock::new(|| Face::holds().collect());

impl Hold {
    pub const COUNT: usize = 24;
    /// As the stickers were given.
    pub const FIRST: Hold = Hold(0);

    pub fn all() -> impl Iterator<Item = Hold> {
        (0..Hold::COUNT as u8).map(Hold)
    }

    fn with(faces: [Face; 6]) -> Hold {
        Hold(HOLDS.iter().position(|&hold| hold == faces).expect("rotations make holds") as u8)
    }

    /// The whole cube, turned as `face` turns.
    fn rotation(face: Face, quarters: usize) -> Hold {
        let quarter = Hold::with(Face::ALL.map(|place| place.third(face).unwrap_or(place)));
        (0..quarters % 4).fold(Hold::FIRST, |hold, _| hold.then(quarter))
    }

    /// The cube's face that lies at this place of the robot.
    pub fn face_at(self, place: Face) -> Face {
        HOLDS[usize::from(self.0)][place as usize]
    }

    /// The hold after each rotation.
    pub fn rotated(self) -> &'static [Hold; Hold::COUNT] {
        static PRODUCTS: LazyLock<Vec<[Hold; Hold::COUNT]>> = LazyLock::new(|| {
            let product = |hold: Hold, by: &[Face; 6]| Hold::with(by.map(|at| hold.face_at(at)));
            let row = |hold| std::array::from_fn(|by| product(hold, &HOLDS[by]));
            Hold::all().map(row).collect()
        });
        &PRODUCTS[usize::from(self.0)]
    }

    pub fn then(self, rotation: Hold) -> Hold {
        self.rotated()[usize::from(rotation.0)]
    }

    /// What a robot's `step` is to a cube in this hold, and the hold that it leaves.
    pub fn apply(self, step: Step, size: Size) -> (Step, Hold) {
        step.turns().fold((Step::NONE, self), |(done, hold), turn| {
            let (face, quarters) = (self.face_at(turn.face()), turn.quarters());
            // A turn that takes a 2x2x2's DBL corner along is the opposite turn and a rotation.
            let (face, hold) = match (size, face) {
                (Size::Two, Face::D | Face::L | Face::B) => {
                    (face.opposite(), hold.then(Hold::rotation(turn.face(), quarters)))
                }
                _ => (face, hold),
            };
            (done.and(Step::of(face, quarters)).expect("opposite faces share an axis"), hold)
        })
    }
}

/// Turns of either or both faces of one axis. From the top, two bits each: the axis, the quarter
/// turns of U, R or F, and those of the opposite face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Step(pub u8);

impl Step {
    pub const CODES: usize = 48;
    pub const NONE: Step = Step(0);

    fn new(axis: u8, near: u8, far: u8) -> Step {
        match (near % 4) << 2 | (far % 4) {
            0 => Step::NONE,
            amounts => Step(axis << 4 | amounts),
        }
    }

    fn parts(self) -> (u8, u8, u8) {
        (self.0 >> 4, self.0 >> 2 & 3, self.0 & 3)
    }

    /// Every step that turns something.
    pub fn all() -> impl Iterator<Item = Step> {
        (0..Step::CODES as u8).filter(|code| code % 16 != 0).map(Step)
    }

    pub fn of(face: Face, quarters: usize) -> Step {
        match (face as u8, (quarters % 4) as u8) {
            (axis @ 0..3, quarters) => Step::new(axis, quarters, 0),
            (far, quarters) => Step::new(far - 3, 0, quarters),
        }
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    pub fn turns(self) -> impl Iterator<Item = FaceTurn> {
        let (axis, near, far) = self.parts();
        let face = Face::ALL[usize::from(axis)];
        FaceTurn::new(face, near.into())
            .into_iter()
            .chain(FaceTurn::new(face.opposite(), far.into()))
    }

    /// Both steps as one, unless they are on different axes.
    #[inline]
    pub fn and(self, next: Step) -> Option<Step> {
        let ((axis, near, far), (other, more_near, more_far)) = (self.parts(), next.parts());
        match () {
            _ if self == Step::NONE => Some(next),
            _ if next == Step::NONE => Some(self),
            _ => (axis == other).then(|| Step::new(axis, near + more_near, far + more_far)),
        }
    }

    /// Appends this step, joined to the last if they share an axis.
    pub fn push_onto(self, steps: &mut Vec<Step>) {
        let joined = steps.last().and_then(|last| last.and(self));
        let step = joined.inspect(|_| _ = steps.pop()).unwrap_or(self);
        if step != Step::NONE {
            steps.push(step);
        }
    }
}

/// Any notation, as turns of faces and then one rotation. `Rw` is `L` and then `x`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Effect {
    pub steps: Vec<Step>,
    pub rotation: Hold,
}

impl Effect {
    /// The effect of turning some layers of a 3x3x3.
    pub fn of_layers(turns: &[Turn]) -> Effect {
        let mut effect = Effect::default();
        for turn in turns {
            let (layer, quarters) = (layer(3, turn.generator), turn.amount.rem_euclid(4) as usize);
            let face = effect.rotation.face_at(layer.face);
            if layer.depth == 0 {
                Step::of(face, quarters).push_onto(&mut effect.steps);
            } else {
                // A middle layer is the whole cube, with both outer layers turned back.
                Step::of(face, 4 - quarters).push_onto(&mut effect.steps);
                Step::of(face.opposite(), quarters).push_onto(&mut effect.steps);
                effect.rotation = effect.rotation.then(Hold::rotation(layer.face, quarters));
            }
        }
        effect
    }

    /// The same motion, in the faces of a cube that starts in `hold`.
    pub fn in_hold(&self, mut hold: Hold, size: Size) -> Effect {
        let mut own = |&step| {
            let own;
            (own, hold) = hold.apply(step, size);
            own
        };
        let steps =
            self.steps.iter().map(&mut own).filter(|&step| step != Step::NONE).collect_vec();
        Effect { steps, rotation: hold.then(self.rotation) }
    }
}

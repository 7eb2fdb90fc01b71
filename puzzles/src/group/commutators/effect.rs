//! What a pure commutator does to its orbit.

use crate::model::algebra::{Colour, Motion, Perm};

/// Each effect has one form, which its constructor gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Effect {
    /// The piece at each point goes to the next. The first is the first point of the lowest slot.
    Cycle([usize; 3]),
    /// The piece in the lower slot is twisted `by` so much, and the other as far back.
    Twist { slots: [usize; 2], by: usize },
}

impl Effect {
    pub fn cycle(motion: &Motion, [a, b, c]: [usize; 3]) -> Effect {
        let points = match a.min(b).min(c) {
            lowest if lowest == a => [a, b, c],
            lowest if lowest == b => [b, c, a],
            _ => [c, a, b],
        };
        match motion.twists {
            1 => Effect::Cycle(points),
            twists => Effect::Cycle(points.map(|p| motion.twisted(p, twists - points[0] % twists))),
        }
    }

    pub fn twist(motion: &Motion, [a, b]: [usize; 2], by: usize) -> Effect {
        if a < b {
            Effect::Twist { slots: [a, b], by }
        } else {
            Effect::Twist { slots: [b, a], by: motion.twists - by }
        }
    }

    /// The effect of a permutation that moves only `slots`, if it is pure.
    pub fn of(motion: &Motion, perm: &Perm, slots: &[usize]) -> Option<Effect> {
        if *slots.last()? >= motion.slots {
            return None;
        }
        let twists = motion.twists;
        let a = slots[0] * twists;
        let c = perm.source(a);
        match *slots {
            [first, second] if c / twists == first => {
                let by = perm.source(second * twists) % twists;
                (motion.twisted(c, by) == a).then_some(Effect::Twist { slots: [first, second], by })
            }
            [first, _, _] if c / twists != first => {
                let b = perm.source(c);
                (perm.source(b) == a).then_some(Effect::Cycle([a, b, c]))
            }
            _ => None,
        }
    }

    pub fn inverse(self, motion: &Motion) -> Effect {
        match self {
            Effect::Cycle([a, b, c]) => Effect::Cycle([a, c, b]),
            Effect::Twist { slots, by } => Effect::Twist { slots, by: motion.twists - by },
        }
    }

    /// The effect of `setup`, then this, then `setup` undone.
    pub fn conjugated(self, motion: &Motion, setup: &Perm) -> Effect {
        match self {
            Effect::Cycle(points) => Effect::cycle(motion, points.map(|point| setup.source(point))),
            Effect::Twist { slots, by } => {
                let source = |slot| setup.source(slot * motion.twists) / motion.twists;
                Effect::twist(motion, slots.map(source), by)
            }
        }
    }

    /// For each piece that moves, one of its points and where that goes.
    pub fn links(self, motion: &Motion) -> impl Iterator<Item = (usize, usize)> + use<> {
        let twists = motion.twists;
        let links = match self {
            Effect::Cycle([a, b, c]) => [Some((a, b)), Some((b, c)), Some((c, a))],
            Effect::Twist { slots, by } => {
                let [a, b] = slots.map(|slot| slot * twists);
                [Some((a, a + by)), Some((b + by, b)), None]
            }
        };
        links.into_iter().flatten()
    }

    pub fn apply(self, motion: &Motion, colours: &[Colour]) -> Vec<Colour> {
        let mut after = colours.to_vec();
        for (from, to) in self.links(motion) {
            for by in 0..motion.twists {
                after[motion.twisted(to, by)] = colours[motion.twisted(from, by)];
            }
        }
        after
    }

    /// How many places a table needs to hold an orbit's effects.
    pub fn table_size(motion: &Motion) -> usize {
        motion.slots.saturating_mul(motion.points().pow(2))
    }

    /// This effect's place in such a table.
    pub fn index(self, motion: &Motion) -> usize {
        let (twists, points) = (motion.twists, motion.points());
        let [slot, b, c] = match self {
            Effect::Cycle([a, b, c]) => [a / twists, b, c],
            // No cycle has two points in one slot, so these places are free.
            Effect::Twist { slots: [a, b], by } => [a, a * twists + by, b],
        };
        (slot * points + b) * points + c
    }
}

//! Which points belong to which slot.

use std::ops::Range;

/// Points numbered slot by slot, and within a slot in the order that a twist moves them.
#[derive(Clone, Debug)]
pub struct Layout {
    starts: Vec<usize>,
    slot_of: Vec<usize>,
}

impl Layout {
    /// Slots with the given numbers of orientations.
    pub fn new(orientations: impl IntoIterator<Item = usize>) -> Layout {
        let mut starts = vec![0];
        let mut slot_of = Vec::new();
        for (slot, count) in orientations.into_iter().enumerate() {
            slot_of.resize(slot_of.len() + count, slot);
            starts.push(slot_of.len());
        }
        Layout { starts, slot_of }
    }

    pub fn slots(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn points(&self) -> usize {
        self.slot_of.len()
    }

    pub fn slot_of(&self, point: usize) -> usize {
        self.slot_of[point]
    }

    /// A slot's first point. Where a move takes it gives the piece's new slot and twist.
    pub fn first(&self, slot: usize) -> usize {
        self.starts[slot]
    }

    /// The points of a slot, once round from `point`.
    pub fn around(&self, point: usize) -> impl DoubleEndedIterator<Item = usize> {
        let Range { start, end } = self.points_of(self.slot_of(point));
        (point..end).chain(start..point)
    }

    pub fn points_of(&self, slot: usize) -> Range<usize> {
        self.starts[slot]..self.starts[slot + 1]
    }
}

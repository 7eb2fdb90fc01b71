//! Rules given cell by cell, as in the "random" games of Simon Tatham's Flip.

use fixedbitset::FixedBitSet;

use super::linear::Elimination;
use super::{Grid, Mode, Size, Solution, Unsolvable, search};

/// For each cell, the lights that pressing it toggles. It need not be symmetric.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ToggleMatrix {
    /// One row for each press, one column for each light; both count the cells row by row.
    pub(super) toggles: Grid,
}

impl ToggleMatrix {
    /// Whether these are the rules of `mode` on a board of `size`.
    pub(super) fn follows(&self, mode: Mode, size: Size) -> bool {
        self.toggles.rows.iter().enumerate().all(|(cell, toggled)| {
            let mut press = Grid::empty(size);
            press.toggle(cell / size.columns(), cell % size.columns());
            mode.effect(&press).flattened() == *toggled
        })
    }

    pub(super) fn effect(&self, presses: &Grid) -> Grid {
        let mut toggled = FixedBitSet::with_capacity(self.toggles.rows.len());
        for cell in presses.flattened().ones() {
            toggled ^= &self.toggles.rows[cell];
        }
        Grid::from_flat(presses.size(), &toggled)
    }

    pub(super) fn solve(&self, lights: &Grid) -> Result<Solution, Unsolvable> {
        let grid = |flat: &FixedBitSet| Grid::from_flat(lights.size(), flat);
        let elimination = Elimination::of(self.toggles.rows.clone());
        if let Some(presses) = elimination.preimage(lights.flattened()) {
            let quiet = elimination.null_space.iter().map(grid);
            return Ok(search::shorten(grid(&presses), quiet));
        }
        let transposed = self.toggles.transposed();
        let symmetric = transposed == self.toggles;
        let invariants = Elimination::of(transposed.rows).null_space;
        let invariants = invariants.iter().map(grid);
        Err(Unsolvable::among(invariants, lights, symmetric))
    }
}

//! What the search needs of a phase: three coordinates, their move tables, and their symmetries.

use super::{cubie::Cubie, filter::mix, moves::Moves, symmetry::Symmetry};
use crate::search::Coordinate;

/// A phase's coordinates.
pub type Values = [u16; 3];

/// The number of [`Symmetry::upright`].
pub const SYMMETRIES: usize = 16;

/// A phase's tables of moves and symmetries.
pub trait Phase {
    fn moves(&self) -> &Moves;

    /// The coordinates of a cube. The solved cube's are all 0.
    fn values(&self, cube: &Cubie) -> Values;

    /// What each move makes of `values`.
    fn after(&self, values: Values) -> impl Fn(usize) -> Values + Copy;

    fn is_goal(&self, values: Values) -> bool;

    /// A symmetric state whose first coordinate represents its class. It is as far from the goal.
    fn reduced(&self, values: Values) -> Values;

    /// All that [`Phase::reduced`] makes of the states that are symmetric to this one.
    fn every_reduction(&self, values: Values) -> impl Iterator<Item = Values>;

    /// The key under which a filter holds a state.
    #[inline(always)]
    fn hash(&self, values: Values) -> u64 {
        hash(self.reduced(values))
    }
}

/// The key under which a filter holds a reduced state.
#[inline(always)]
pub fn hash([first, second, third]: Values) -> u64 {
    mix(u64::from(first) << 32 | u64::from(second) << 16 | u64::from(third))
}

/// A phase whose states are not reduced by symmetry. Their keys are quicker to compute, which is
/// worth the room where states are few.
pub struct Unreduced<'a, P>(pub &'a P);

impl<P: Phase> Phase for Unreduced<'_, P> {
    fn moves(&self) -> &Moves {
        self.0.moves()
    }

    fn values(&self, cube: &Cubie) -> Values {
        self.0.values(cube)
    }

    #[inline(always)]
    fn after(&self, values: Values) -> impl Fn(usize) -> Values + Copy {
        self.0.after(values)
    }

    fn is_goal(&self, values: Values) -> bool {
        self.0.is_goal(values)
    }

    #[inline(always)]
    fn reduced(&self, values: Values) -> Values {
        values
    }

    fn every_reduction(&self, values: Values) -> impl Iterator<Item = Values> {
        std::iter::once(values)
    }
}

/// Fills in the row of a table that belongs to a value.
pub type Row<'a> = &'a dyn Fn(usize, &mut [usize]);

/// Gives the entries of the table of this height and width: computed by its rule, or read from the stored form.
pub type TableSource<'a, E> = &'a mut dyn FnMut(usize, usize, Row<'_>) -> Result<Vec<u16>, E>;

/// A table whose width is a constant, which makes its look-ups quicker.
pub fn fixed_width<const WIDTH: usize, E>(
    height: usize,
    table: TableSource<'_, E>,
    rule: Row<'_>,
) -> Result<Vec<[u16; WIDTH]>, E> {
    Ok(table(height, WIDTH, rule)?.as_chunks().0.to_vec())
}

/// A table with a column for each move.
pub fn move_table<E>(
    height: usize,
    moves: &Moves,
    table: TableSource<'_, E>,
    rule: Row<'_>,
) -> Result<Coordinate, E> {
    let width = moves.list.len();
    let entries = table(height, width, rule)?;
    Ok(Coordinate::new(height, width, |value| {
        entries[value * width..][..width].iter().map(|&entry| entry.into())
    }))
}

/// A coordinate's range, how to read it from a cube, and how to make a cube that has a value.
#[derive(Clone, Copy)]
pub struct CoordinateSpec {
    pub size: usize,
    pub of: fn(&Cubie) -> usize,
    pub with: fn(usize) -> Cubie,
}

impl CoordinateSpec {
    /// What each move makes of each value.
    pub fn move_table<E>(self, moves: &Moves, table: TableSource<'_, E>) -> Result<Coordinate, E> {
        move_table(self.size, moves, table, &|value, row| self.fill_moved(value, moves, row))
    }

    /// What each move makes of one value.
    pub fn fill_moved(self, value: usize, moves: &Moves, row: &mut [usize]) {
        let cube = (self.with)(value);
        for (entry, turned) in row.iter_mut().zip(&moves.list) {
            *entry = (self.of)(&cube.then(&turned.cube));
        }
    }

    /// The table of [`CoordinateSpec::images`].
    pub fn image_table<E>(
        self,
        asked: Self,
        table: TableSource<'_, E>,
    ) -> Result<Vec<[u16; SYMMETRIES]>, E> {
        fixed_width(self.size, table, &|value, row| row.copy_from_slice(&self.images(value, asked)))
    }

    /// The `asked` coordinate, under each symmetry, of the cube that has this value.
    pub fn images(self, value: usize, asked: Self) -> [usize; SYMMETRIES] {
        let cube = (self.with)(value);
        Symmetry::upright().each_ref().map(|symmetry| (asked.of)(&symmetry.cube(&cube)))
    }
}

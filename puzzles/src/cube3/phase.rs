//! Each phase's three coordinates, with their move tables and symmetry tables.

use super::filter::mix;
use super::moves::{Moves, members};
use super::{cubie::Cubie, symmetry::Symmetry, turn::FaceTurn};
use crate::model::Metric;
use crate::search::Coordinate;

/// A phase's coordinates. All are 0 at its goal.
pub type Values = [u16; 3];

const SYMMETRIES: usize = 16;

/// A coordinate's range, how to read it from a cube, and how to make a cube that has a value.
#[derive(Clone, Copy)]
struct CoordinateSpec {
    size: usize,
    of: fn(&Cubie) -> usize,
    with: fn(usize) -> Cubie,
}

/// What a phase may turn, and what it must solve.
pub struct PhaseSpec {
    turns: &'static [FaceTurn],
    coordinates: [CoordinateSpec; 3],
}

pub const PHASE_1: PhaseSpec = PhaseSpec {
    turns: &FaceTurn::ALL,
    coordinates: [
        CoordinateSpec { size: Cubie::TWISTS, of: Cubie::twist, with: Cubie::with_twist },
        CoordinateSpec { size: Cubie::FLIPS, of: Cubie::flip, with: Cubie::with_flip },
        CoordinateSpec { size: Cubie::SLICES, of: Cubie::slice, with: Cubie::with_slice },
    ],
};

pub const PHASE_2: PhaseSpec = PhaseSpec {
    turns: &FaceTurn::PHASE_2,
    coordinates: [
        CoordinateSpec {
            size: Cubie::ORDERS,
            of: Cubie::corner_order,
            with: Cubie::with_corner_order,
        },
        CoordinateSpec { size: Cubie::ORDERS, of: Cubie::edge_order, with: Cubie::with_edge_order },
        CoordinateSpec {
            size: Cubie::SLICE_ORDERS,
            of: Cubie::slice_order,
            with: Cubie::with_slice_order,
        },
    ],
};

impl PhaseSpec {
    #[inline]
    pub fn values(&self, cube: &Cubie) -> Values {
        let [first, second, third] = self.coordinates;
        [(first.of)(cube) as u16, (second.of)(cube) as u16, (third.of)(cube) as u16]
    }
}

/// A phase's tables of moves and symmetries.
pub struct Phase {
    pub moves: Moves,
    move_tables: [Coordinate; 3],
    /// The least value that a symmetry makes of the first coordinate, then a bit for each that does.
    classes: Coordinate,
    /// What each symmetry makes of the second and of the third.
    images: [Coordinate; 2],
    /// A quarter turn about U also flips some edges, by where the slice's are. Phase 2 has zeros.
    corrections: Coordinate,
}

/// Fills in the row of a table that belongs to a value.
pub type Row<'a> = &'a dyn Fn(usize, &mut [usize]);

impl Phase {
    /// `table` is given each table's height, its width and its rule, and may know it already.
    pub fn new<E>(
        spec: &PhaseSpec,
        metric: Metric,
        table: &mut impl FnMut(usize, usize, Row<'_>) -> Result<Coordinate, E>,
    ) -> Result<Phase, E> {
        let [first, second, third] = spec.coordinates;
        let moves = Moves::new(spec.turns, metric);
        let mut moved = |coordinate: CoordinateSpec| {
            table(coordinate.size, moves.list.len(), &|value, row| {
                let cube = (coordinate.with)(value);
                for (entry, turned) in row.iter_mut().zip(&moves.list) {
                    *entry = (coordinate.of)(&cube.then(&turned.cube));
                }
            })
        };
        let move_tables = [moved(first)?, moved(second)?, moved(third)?];
        let classes = table(first.size, 2, &|value, row| {
            let images = images(first, value, first);
            let least = images.into_iter().fold(value, usize::min);
            let reaching = (0..SYMMETRIES).filter(|&symmetry| images[symmetry] == least);
            row.copy_from_slice(&[least, reaching.map(|symmetry| 1 << symmetry).sum()]);
        })?;
        let mut seen = |given: CoordinateSpec, asked| {
            let row = |value, row: &mut [usize]| row.copy_from_slice(&images(given, value, asked));
            table(given.size, SYMMETRIES, &row)
        };
        let images = [seen(second, second)?, seen(third, third)?];
        Ok(Phase { moves, move_tables, classes, images, corrections: seen(third, second)? })
    }

    /// What each move makes of `values`.
    #[inline(always)]
    pub fn after(&self, values: Values) -> impl Fn(usize) -> Values + Copy {
        let row = |k: usize| self.move_tables[k].row(values[k]);
        let (first, second, third) = (row(0), row(1), row(2));
        move |index| [first[index], second[index], third[index]]
    }

    /// A symmetric state whose first coordinate is the least possible. It is as far from the goal.
    #[inline(always)]
    pub fn reduced(&self, values: Values) -> Values {
        let class = self.classes.row(values[0]);
        self.image(class[0], values, class[1].trailing_zeros() as usize)
    }

    /// The key under which a filter holds a state.
    #[inline(always)]
    pub fn hash(&self, values: Values) -> u64 {
        hash(self.reduced(values))
    }

    /// All that [`Phase::reduced`] makes of the states that are symmetric to this one.
    #[inline]
    pub fn every_reduction(&self, values: Values) -> impl Iterator<Item = Values> {
        let class = self.classes.row(values[0]);
        members(class[1].into()).map(move |symmetry| self.image(class[0], values, symmetry))
    }

    #[inline(always)]
    fn image(&self, least: u16, [_, second, third]: Values, symmetry: usize) -> Values {
        let correction = self.corrections.after(third, symmetry);
        let second = self.images[0].after(second, symmetry) ^ correction;
        [least, second, self.images[1].after(third, symmetry)]
    }
}

/// One coordinate, under each symmetry, of the cube that has a value of another.
fn images(given: CoordinateSpec, value: usize, asked: CoordinateSpec) -> [usize; SYMMETRIES] {
    let cube = (given.with)(value);
    Symmetry::upright().each_ref().map(|symmetry| (asked.of)(&symmetry.cube(&cube)))
}

/// The key under which a filter holds a reduced state.
#[inline(always)]
pub fn hash([first, second, third]: Values) -> u64 {
    mix(u64::from(first) << 32 | u64::from(second) << 16 | u64::from(third))
}

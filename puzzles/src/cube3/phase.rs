//! How each phase's three coordinates move, and what symmetry makes of them.

use super::{cubie::Cubie, symmetry::Symmetry, turn::FaceTurn};
use crate::search::Coordinate;

/// A phase's coordinates. All are 0 at its goal.
pub type Values = [u16; 3];

const SYMMETRIES: usize = 16;

#[derive(Clone, Copy)]
struct Aspect {
    size: usize,
    of: fn(&Cubie) -> usize,
    with: fn(usize) -> Cubie,
}

/// What a phase may turn, and what it must solve.
pub struct Plan {
    pub turns: &'static [FaceTurn],
    aspects: [Aspect; 3],
}

pub const FIRST: Plan = Plan {
    turns: &FaceTurn::ALL,
    aspects: [
        Aspect { size: Cubie::TWISTS, of: Cubie::twist, with: Cubie::with_twist },
        Aspect { size: Cubie::FLIPS, of: Cubie::flip, with: Cubie::with_flip },
        Aspect { size: Cubie::SLICES, of: Cubie::slice, with: Cubie::with_slice },
    ],
};

pub const SECOND: Plan = Plan {
    turns: &FaceTurn::PHASE_2,
    aspects: [
        Aspect { size: Cubie::ORDERS, of: Cubie::corner_order, with: Cubie::with_corner_order },
        Aspect { size: Cubie::ORDERS, of: Cubie::edge_order, with: Cubie::with_edge_order },
        Aspect { size: Cubie::SLICE_ORDERS, of: Cubie::slice_order, with: Cubie::with_slice_order },
    ],
};

impl Plan {
    #[inline]
    pub fn values(&self, cube: &Cubie) -> Values {
        let [first, second, third] = self.aspects;
        [(first.of)(cube) as u16, (second.of)(cube) as u16, (third.of)(cube) as u16]
    }
}

/// A phase's tables of moves and symmetries.
pub struct Phase {
    pub turns: &'static [FaceTurn],
    moves: [Coordinate; 3],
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
        plan: &Plan,
        table: &mut impl FnMut(usize, usize, Row<'_>) -> Result<Coordinate, E>,
    ) -> Result<Phase, E> {
        let [first, second, third] = plan.aspects;
        let mut moves = |aspect: Aspect| {
            table(aspect.size, plan.turns.len(), &|value, row| {
                let cube = (aspect.with)(value);
                for (entry, &turn) in row.iter_mut().zip(plan.turns) {
                    *entry = (aspect.of)(&cube.turned(turn));
                }
            })
        };
        let moves = [moves(first)?, moves(second)?, moves(third)?];
        let classes = table(first.size, 2, &|value, row| {
            let images = images(first, value, first);
            let least = images.into_iter().fold(value, usize::min);
            let reaching = (0..SYMMETRIES).filter(|&symmetry| images[symmetry] == least);
            row.copy_from_slice(&[least, reaching.map(|symmetry| 1 << symmetry).sum()]);
        })?;
        let mut seen = |given: Aspect, asked| {
            let row = |value, row: &mut [usize]| row.copy_from_slice(&images(given, value, asked));
            table(given.size, SYMMETRIES, &row)
        };
        let images = [seen(second, second)?, seen(third, third)?];
        Ok(Phase { turns: plan.turns, moves, classes, images, corrections: seen(third, second)? })
    }

    /// What each step makes of `values`.
    #[inline(always)]
    pub fn after(&self, values: Values) -> impl Fn(usize) -> Values + Copy {
        let row = |k: usize| self.moves[k].row(values[k]);
        let (first, second, third) = (row(0), row(1), row(2));
        move |step| [first[step], second[step], third[step]]
    }

    /// A symmetric state whose first coordinate is the least possible. It is as far from the goal.
    #[inline(always)]
    pub fn reduced(&self, values: Values) -> Values {
        let class = self.classes.row(values[0]);
        self.image(class[0], values, class[1].trailing_zeros() as usize)
    }

    /// All that [`Phase::reduced`] makes of the states that are symmetric to this one.
    #[inline]
    pub fn every_reduction(&self, values: Values) -> impl Iterator<Item = Values> {
        let class = self.classes.row(values[0]);
        bits(class[1].into()).map(move |symmetry| self.image(class[0], values, symmetry))
    }

    #[inline(always)]
    fn image(&self, least: u16, [_, second, third]: Values, symmetry: usize) -> Values {
        let correction = self.corrections.after(third, symmetry);
        let second = self.images[0].after(second, symmetry) ^ correction;
        [least, second, self.images[1].after(third, symmetry)]
    }
}

/// One aspect, under each symmetry, of the cube that has a value of another.
fn images(given: Aspect, value: usize, asked: Aspect) -> [usize; SYMMETRIES] {
    let cube = (given.with)(value);
    Symmetry::upright().each_ref().map(|symmetry| (asked.of)(&symmetry.cube(&cube)))
}

/// The places of a number's ones, from the lowest.
#[inline]
pub fn bits(mut ones: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (ones != 0).then_some(ones.trailing_zeros() as usize);
        ones &= ones.wrapping_sub(1);
        place
    })
}

//! Phase 1's coordinates: the corners' twist, the edges' flip, and where the slice's edges are.

use itertools::Itertools;

use super::moves::{Moves, members, set};
use super::phase::{CoordinateSpec, Phase, SYMMETRIES, TableSource, Values, fixed_width};
use super::{cubie::Cubie, turn::FaceTurn};
use crate::model::Metric;
use crate::search::Coordinate;

const TWIST: CoordinateSpec =
    CoordinateSpec { size: Cubie::TWISTS, of: Cubie::twist, with: Cubie::with_twist };
const FLIP: CoordinateSpec =
    CoordinateSpec { size: Cubie::FLIPS, of: Cubie::flip, with: Cubie::with_flip };
const SLICE: CoordinateSpec =
    CoordinateSpec { size: Cubie::SLICES, of: Cubie::slice, with: Cubie::with_slice };

pub struct Phase1Tables {
    moves: Moves,
    move_tables: [Coordinate; 3],
    /// The least value that a symmetry makes of a twist, then a bit for each symmetry that does.
    twist_classes: Vec<[u16; 2]>,
    /// What each symmetry makes of a flip, and of a slice.
    flip_images: Vec<[u16; SYMMETRIES]>,
    slice_images: Vec<[u16; SYMMETRIES]>,
    /// A quarter turn about U also flips some edges, by where the slice's are.
    flips_by_slice: Vec<[u16; SYMMETRIES]>,
}

impl Phase1Tables {
    pub fn new<E>(metric: Metric, table: TableSource<'_, E>) -> Result<Self, E> {
        let moves = Moves::new(&FaceTurn::ALL, metric);
        let mut moved = |spec: CoordinateSpec| spec.move_table(&moves, table);
        Ok(Phase1Tables {
            move_tables: [moved(TWIST)?, moved(FLIP)?, moved(SLICE)?],
            twist_classes: fixed_width(TWIST.size, table, &|twist, row| {
                let images = TWIST.images(twist, TWIST);
                let least = images.into_iter().fold(twist, usize::min);
                let reaching = set(images.iter().positions(|&image| image == least));
                row.copy_from_slice(&[least, reaching as usize]);
            })?,
            flip_images: FLIP.image_table(FLIP, table)?,
            slice_images: SLICE.image_table(SLICE, table)?,
            flips_by_slice: SLICE.image_table(FLIP, table)?,
            moves,
        })
    }

    #[inline(always)]
    fn image(&self, least_twist: u16, [_, flip, slice]: Values, symmetry: usize) -> Values {
        let (flip, slice, symmetry) =
            (usize::from(flip), usize::from(slice), symmetry % SYMMETRIES);
        let flip = self.flip_images[flip][symmetry] ^ self.flips_by_slice[slice][symmetry];
        [least_twist, flip, self.slice_images[slice][symmetry]]
    }
}

impl Phase for Phase1Tables {
    #[inline(always)]
    fn moves(&self) -> &Moves {
        &self.moves
    }

    #[inline(always)]
    fn values(&self, cube: &Cubie) -> Values {
        [cube.twist() as u16, cube.flip() as u16, cube.slice() as u16]
    }

    #[inline(always)]
    fn after(&self, values: Values) -> impl Fn(usize) -> Values + Copy {
        let row = |k: usize| self.move_tables[k].row(values[k]);
        let (twists, flips, slices) = (row(0), row(1), row(2));
        #[inline(always)]
        move |index| [twists[index], flips[index], slices[index]]
    }

    #[inline(always)]
    fn is_goal(&self, values: Values) -> bool {
        values == [0; 3]
    }

    #[inline(always)]
    fn reduced(&self, values: Values) -> Values {
        let class = self.twist_classes[usize::from(values[0])];
        self.image(class[0], values, class[1].trailing_zeros() as usize)
    }

    #[inline]
    fn every_reduction(&self, values: Values) -> impl Iterator<Item = Values> {
        let class = self.twist_classes[usize::from(values[0])];
        members(class[1].into()).map(move |symmetry| self.image(class[0], values, symmetry))
    }
}

//! Phase 1's coordinates: the corners' twist, the edges' flip, and where the slice's edges are.

use itertools::Itertools;

use super::moves::{Moves, members, set};
use super::phase::{
    CoordinateSpec, Phase, SYMMETRIES, TableSource, Values, fixed_width, move_table,
};
use super::{cubie::Cubie, turn::FaceTurn};
use crate::model::Metric;
use crate::search::Coordinate;

const TWIST: CoordinateSpec =
    CoordinateSpec { size: Cubie::TWISTS, of: Cubie::twist, with: Cubie::with_twist };
const FLIP: CoordinateSpec =
    CoordinateSpec { size: Cubie::FLIPS, of: Cubie::flip, with: Cubie::with_flip };
const SLICE: CoordinateSpec =
    CoordinateSpec { size: Cubie::SLICES, of: Cubie::slice, with: Cubie::with_slice };

/// Moves and symmetries only shuffle and invert a flip's bits. So its low bits and its high bits
/// can be looked up apart and joined by XOR, in tables that are a twentieth of the size.
const LOW_FLIPS: usize = 64;
const FLIP_ROWS: usize = LOW_FLIPS + Cubie::FLIPS / LOW_FLIPS;

/// The two rows of a flip.
#[inline(always)]
fn flip_rows(flip: u16) -> [usize; 2] {
    [usize::from(flip) % LOW_FLIPS, LOW_FLIPS + usize::from(flip) % Cubie::FLIPS / LOW_FLIPS]
}

/// The flip that a row stands for.
fn flip_of_row(row: usize) -> usize {
    row.checked_sub(LOW_FLIPS).map_or(row, |high| high * LOW_FLIPS)
}

pub struct Phase1Tables {
    moves: Moves,
    twist_moves: Coordinate,
    flip_moves: Coordinate,
    slice_moves: Coordinate,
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
        Ok(Phase1Tables {
            twist_moves: TWIST.move_table(&moves, table)?,
            flip_moves: move_table(FLIP_ROWS, &moves, table, &|number, row| {
                FLIP.fill_moved(flip_of_row(number), &moves, row);
                // The move's own flips must be counted only once, with the low bits.
                if number >= LOW_FLIPS {
                    row.iter_mut()
                        .zip(&moves.list)
                        .for_each(|(flip, own)| *flip ^= own.cube.flip());
                }
            })?,
            slice_moves: SLICE.move_table(&moves, table)?,
            twist_classes: fixed_width(TWIST.size, table, &|twist, row| {
                let images = TWIST.images(twist, TWIST);
                let least = images.into_iter().fold(twist, usize::min);
                let reaching = set(images.iter().positions(|&image| image == least));
                row.copy_from_slice(&[least, reaching as usize]);
            })?,
            flip_images: fixed_width(FLIP_ROWS, table, &|number, row| {
                row.copy_from_slice(&FLIP.images(flip_of_row(number), FLIP));
            })?,
            slice_images: SLICE.image_table(SLICE, table)?,
            flips_by_slice: SLICE.image_table(FLIP, table)?,
            moves,
        })
    }

    #[inline(always)]
    fn image(&self, least_twist: u16, [_, flip, slice]: Values, symmetry: usize) -> Values {
        let ([low, high], slice, symmetry) =
            (flip_rows(flip), usize::from(slice), symmetry % SYMMETRIES);
        let flip = self.flip_images[low][symmetry]
            ^ self.flip_images[high][symmetry]
            ^ self.flips_by_slice[slice][symmetry];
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
    fn after(&self, [twist, flip, slice]: Values) -> impl Fn(usize) -> Values + Copy {
        let (twists, [low, high]) = (self.twist_moves.row(twist), flip_rows(flip));
        // Rows that are known to be equally long need one bounds check between them.
        let slices = &self.slice_moves.row(slice)[..twists.len()];
        let low = &self.flip_moves.row(low as u16)[..twists.len()];
        let high = &self.flip_moves.row(high as u16)[..twists.len()];
        #[inline(always)]
        move |index| [twists[index], low[index] ^ high[index], slices[index]]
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

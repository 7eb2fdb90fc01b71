//! Phase 2's coordinates: the order of the corners, of the edges of U and D, and of the slice's.
//!
//! The first two are sym-coordinates: 16 times the number of a class, plus a symmetry that makes
//! the order from the class's representative. Only representatives need a row in a move table, so
//! the tables are small enough to stay in the processor's cache.

use std::{array, cell::LazyCell};

use itertools::Itertools;

use super::moves::{Moves, members, set};
use super::phase::{CoordinateSpec, Phase, SYMMETRIES, TableSource, Values, move_table};
use super::{cubie::Cubie, symmetry::Symmetry, turn::FaceTurn};
use crate::model::Metric;
use crate::search::Coordinate;

const CORNERS: CoordinateSpec =
    CoordinateSpec { size: Cubie::ORDERS, of: Cubie::corner_order, with: Cubie::with_corner_order };
const EDGES: CoordinateSpec =
    CoordinateSpec { size: Cubie::ORDERS, of: Cubie::edge_order, with: Cubie::with_edge_order };
const SLICE: CoordinateSpec = CoordinateSpec {
    size: Cubie::SLICE_ORDERS,
    of: Cubie::slice_order,
    with: Cubie::with_slice_order,
};

/// The classes into which the symmetries sort the orders of the corners, or of the edges.
const CLASSES: usize = 2768;

#[inline(always)]
fn split(value: u16) -> (u16, usize) {
    (value / SYMMETRIES as u16, usize::from(value) % SYMMETRIES)
}

#[inline(always)]
fn join(class: u16, symmetry: u8) -> u16 {
    class * SYMMETRIES as u16 + u16::from(symmetry)
}

/// The tables of one sym-coordinate.
struct SymCoordinate {
    /// The sym-coordinate of each order.
    of_order: Vec<u16>,
    /// What each move makes of each class's representative.
    moved: Coordinate,
    /// For each class, a bit for each symmetry that keeps its representative.
    stabilisers: Vec<u16>,
}

impl SymCoordinate {
    fn new<E>(spec: CoordinateSpec, moves: &Moves, table: TableSource<'_, E>) -> Result<Self, E> {
        let sorted = LazyCell::new(|| sort_into_classes(spec));
        Ok(SymCoordinate {
            of_order: table(spec.size, 1, &|order, row| row[0] = sorted.0[order])?,
            moved: move_table(CLASSES, moves, table, &|class, row| {
                spec.fill_moved(sorted.1[class], moves, row);
                row.iter_mut().for_each(|order| *order = sorted.0[*order]);
            })?,
            stabilisers: table(CLASSES, 1, &|class, row| {
                let images = spec.images(sorted.1[class], spec);
                row[0] = set(images.iter().positions(|&image| image == images[0])) as usize;
            })?,
        })
    }

    #[inline]
    fn stabiliser(&self, class: u16) -> impl Iterator<Item = usize> {
        members(self.stabilisers[usize::from(class)].into())
    }
}

/// The sym-coordinate of each order, and the representative of each class.
fn sort_into_classes(spec: CoordinateSpec) -> (Vec<usize>, Vec<usize>) {
    let (mut values, mut representatives) = (vec![None; spec.size], Vec::new());
    for order in 0..spec.size {
        if values[order].is_none() {
            for (symmetry, image) in spec.images(order, spec).into_iter().enumerate() {
                values[image].get_or_insert(representatives.len() * SYMMETRIES + symmetry);
            }
            representatives.push(order);
        }
    }
    (values.into_iter().flatten().collect(), representatives)
}

pub struct Phase2Tables {
    moves: Moves,
    corners: SymCoordinate,
    edges: SymCoordinate,
    slice_moves: Coordinate,
    slice_images: Vec<[u16; SYMMETRIES]>,
    /// `products[a][b]` is symmetry `a`, and then `b`.
    products: [[u8; SYMMETRIES]; SYMMETRIES],
    inverses: [u8; SYMMETRIES],
    /// For each symmetry, the move that it turns into each move.
    preimages: [Vec<u8>; SYMMETRIES],
}

impl Phase2Tables {
    pub fn new<E>(metric: Metric, table: TableSource<'_, E>) -> Result<Self, E> {
        let (moves, all) = (Moves::new(&FaceTurn::PHASE_2, metric), Symmetry::upright());
        let number = |symmetry| {
            all.iter().position(|&other| other == symmetry).expect("they form a group") as u8
        };
        let inverses = all.each_ref().map(Symmetry::inverse);
        let images = |symmetry| {
            (0..moves.list.len()).map(|index| moves.image(index, symmetry) as u8).collect()
        };
        Ok(Phase2Tables {
            corners: SymCoordinate::new(CORNERS, &moves, table)?,
            edges: SymCoordinate::new(EDGES, &moves, table)?,
            slice_moves: SLICE.move_table(&moves, table)?,
            slice_images: SLICE.image_table(SLICE, table)?,
            products: array::from_fn(|a| array::from_fn(|b| number(all[a].then(&all[b])))),
            inverses: inverses.map(number),
            preimages: inverses.each_ref().map(images),
            moves,
        })
    }

    /// What a symmetry makes of a sym-coordinate.
    #[inline(always)]
    fn image(&self, value: u16, symmetry: usize) -> u16 {
        let (class, own) = split(value);
        join(class, self.products[own][symmetry % SYMMETRIES])
    }

    /// What each move makes of a sym-coordinate.
    #[inline(always)]
    fn moved<'a>(
        &'a self,
        coordinate: &'a SymCoordinate,
        value: u16,
    ) -> impl Fn(usize) -> u16 + Copy {
        let (class, symmetry) = split(value);
        let (row, preimages) = (coordinate.moved.row(class), &self.preimages[symmetry][..]);
        #[inline(always)]
        move |index| self.image(row[usize::from(preimages[index])], symmetry)
    }
}

impl Phase for Phase2Tables {
    #[inline(always)]
    fn moves(&self) -> &Moves {
        &self.moves
    }

    #[inline(always)]
    fn values(&self, cube: &Cubie) -> Values {
        let corners = self.corners.of_order[cube.corner_order()];
        let edges = self.edges.of_order[cube.edge_order()];
        [corners, edges, cube.slice_order() as u16]
    }

    #[inline(always)]
    fn after(&self, [corners, edges, slice]: Values) -> impl Fn(usize) -> Values + Copy {
        let (corners, edges) = (self.moved(&self.corners, corners), self.moved(&self.edges, edges));
        let slices = self.slice_moves.row(slice);
        #[inline(always)]
        move |index| [corners(index), edges(index), slices[index]]
    }

    #[inline(always)]
    fn is_goal(&self, [corners, edges, slice]: Values) -> bool {
        (split(corners).0, split(edges).0, slice) == (0, 0, 0)
    }

    #[inline(always)]
    fn reduced(&self, [corners, edges, slice]: Values) -> Values {
        let (class, symmetry) = split(corners);
        let back = usize::from(self.inverses[symmetry]);
        [
            join(class, 0),
            self.image(edges, back),
            self.slice_images[usize::from(slice)][back % SYMMETRIES],
        ]
    }

    #[inline]
    fn every_reduction(&self, values: Values) -> impl Iterator<Item = Values> {
        let [corners, edges, slice] = self.reduced(values);
        self.corners.stabiliser(split(corners).0).flat_map(move |symmetry| {
            let (class, own) = split(self.image(edges, symmetry));
            let slice = self.slice_images[usize::from(slice)][symmetry];
            // A symmetric order of the edges has several sym-coordinates.
            (self.edges.stabiliser(class))
                .map(move |keeping| [corners, join(class, self.products[keeping][own]), slice])
        })
    }
}

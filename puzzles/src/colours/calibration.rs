//! What one robot's colours look like.

use std::array;

use super::FACES;
use super::model::{Scan, Sums};
use super::pieces::{HOLDS, held};
use crate::model::cube::face::Face;
use crate::model::error::{Result, malformed};

/// The colours of scans whose cubes are known. It starts empty.
#[derive(Clone, Debug, Default)]
pub struct Calibration(pub(super) Option<[Sums; FACES]>);

impl Calibration {
    /// Learns from a scan that has these stickers, in the order and the letters URFDLB.
    pub fn learn(&mut self, scan: &Scan, stickers: &str) -> Result<()> {
        let colour = |letter| Face::lettered(letter).map_or(FACES, |face| face as usize);
        let colours: Vec<usize> = stickers.chars().map(colour).collect();
        let share = |face| colours.iter().filter(|&&it| it == face).count() * FACES;
        let count = scan.pieces.stickers();
        if colours.len() != count || (0..FACES).any(|face| share(face) != count) {
            return Err(malformed(format_args!("the scan needs {count} stickers, in URFDLB")));
        }
        let seen: [Sums; FACES] = array::from_fn(|face| scan.sums(&colours, face, None));
        // Each scan may have been held in its own way. The nearest means tell which.
        let distance = |hold: usize| -> f32 {
            let pairs =
                self.0.iter().flat_map(|known| seen.iter().zip(held(hold).map(|it| &known[it])));
            let gap = |a: &Sums, b: &Sums, k: usize| a.sum[k] / a.count - b.sum[k] / b.count;
            pairs.map(|(a, b)| (0..3).map(|k| gap(a, b, k) * gap(a, b, k)).sum::<f32>()).sum()
        };
        let nearest = (0..HOLDS).min_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
        let known = self.0.get_or_insert_default();
        seen.iter().zip(held(nearest)).for_each(|(sums, colour)| known[colour].add(sums, 1.0));
        Ok(())
    }

    /// Whether it has learnt nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }
}

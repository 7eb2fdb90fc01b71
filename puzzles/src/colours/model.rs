//! What a colour looks like, and what it costs to give it to a sticker.
//!
//! A reading is its colour times some shade, plus some white glare, plus noise. So a colour is a
//! cloud that is long towards black and towards white: a Student's t distribution.

use std::array;

use super::pieces::Pieces;
use super::{Costs, FACES};
use crate::model::FaceOrder;
use crate::model::error::{ErrorKind, Result};

/// The variance that a colour is expected to have from shade.
const SHADE: f32 = 0.0225;
/// How many readings the expected variances are worth, and how many a calibration is. The light
/// changes between scans, so a scan's own stickers count for more.
const PRIOR_WEIGHT: f32 = 2.0;
const CALIBRATION_WEIGHT: f32 = 4.5;
/// The distribution's degrees of freedom.
const FREEDOM: f32 = 8.0;

/// Red, green and blue.
pub type Rgb = [u8; 3];
type Reading = [f32; 3];

/// The readings of all the stickers of a 3x3x3 or a 2x2x2.
pub struct Scan {
    readings: Vec<Reading>,
    pub(super) pieces: &'static Pieces,
}

/// Sums over the readings of one colour.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sums {
    pub count: f32,
    pub sum: [f32; 3],
    products: [[f32; 3]; 3],
}

/// A colour's mean, and its covariance as L D L'.
struct Spread {
    mean: Reading,
    factors: [[f32; 3]; 3],
    log_determinant: f32,
}

impl Sums {
    fn of(reading: Reading) -> Sums {
        Sums { count: 1.0, sum: reading, products: reading.map(|a| reading.map(|b| a * b)) }
    }

    pub fn add(&mut self, more: &Sums, weight: f32) {
        self.count += weight * more.count;
        for i in 0..3 {
            self.sum[i] += weight * more.sum[i];
            for j in 0..3 {
                self.products[i][j] += weight * more.products[i][j];
            }
        }
    }
}

impl Scan {
    /// 54 or 24 readings, whose faces come in `order`.
    pub fn new(rgb: &[Rgb], order: FaceOrder) -> Result<Scan> {
        let pieces = Pieces::with_stickers(rgb.len()).ok_or_else(|| {
            let count = rgb.len();
            ErrorKind::StickerCount.because(format_args!(
                "a scan has 54 readings for a 3x3x3, or 24 for a 2x2x2, but this has {count}"
            ))
        })?;
        // Every cube has the same mean colour, so this undoes the light's tint and strength.
        let total = |k: usize| rgb.iter().map(|it| u32::from(it[k]) + 1).sum::<u32>() as f32;
        let gain: Reading = array::from_fn(|k| rgb.len() as f32 / total(k));
        let mut readings = vec![[0.0; 3]; rgb.len()];
        for (place, rgb) in order.places(pieces.size).zip(rgb) {
            readings[place] = array::from_fn(|k| (f32::from(rgb[k]) + 1.0) * gain[k]);
        }
        Ok(Scan { readings, pieces })
    }

    /// 3 or 2.
    pub fn size(&self) -> usize {
        self.pieces.size
    }

    /// The sums of one colour's stickers, but for the one that is left out.
    pub(super) fn sums(&self, colours: &[usize], colour: usize, left_out: Option<usize>) -> Sums {
        let mut sums = Sums::default();
        for (sticker, &reading) in self.readings.iter().enumerate() {
            if colours[sticker] == colour && Some(sticker) != left_out {
                sums.add(&Sums::of(reading), 1.0);
            }
        }
        sums
    }

    /// Prices each sticker in each colour. Once all have colours, none may vouch for itself.
    pub(super) fn costs(&self, colours: &[usize], known: Option<&[Sums; FACES]>) -> Costs {
        let is_whole = colours.iter().all(|&colour| colour < FACES);
        // The variances expected from glare and noise. Without calibration, much room for glare
        // would merge red with orange, and a 2x2x2 has too few stickers to show its noise.
        let glare = if known.is_some() { 0.04 } else { 0.01 };
        let noise = if known.is_some() || self.size() == 3 { 0.0005 } else { 0.004 };
        let fit = |colour: usize, left_out| {
            let mut sums = self.sums(colours, colour, left_out);
            if let Some(known) = known {
                sums.add(&known[colour], CALIBRATION_WEIGHT / known[colour].count);
            }
            Spread::fit(&sums, glare, noise)
        };
        let all: [Spread; FACES] = array::from_fn(|colour| fit(colour, None));
        let row = |(sticker, &reading): (usize, &Reading)| {
            array::from_fn(|colour| match is_whole && colours[sticker] == colour {
                true => fit(colour, Some(sticker)).cost(reading),
                false => all[colour].cost(reading),
            })
        };
        self.readings.iter().enumerate().map(row).collect()
    }
}

impl Spread {
    fn fit(sums: &Sums, glare: f32, noise: f32) -> Spread {
        let mean = sums.sum.map(|sum| sum / sums.count);
        let scale = (1.0 + 1.0 / sums.count) / (sums.count + (PRIOR_WEIGHT - 1.0));
        let covariance = |i: usize, j: usize| {
            let expected = SHADE * mean[i] * mean[j] + if i == j { glare + noise } else { glare };
            let scatter = sums.products[i][j] - sums.sum[i] * mean[j];
            (scatter + PRIOR_WEIGHT * expected) * scale
        };
        let mut factors: [[f32; 3]; 3] = array::from_fn(|i| array::from_fn(|j| covariance(i, j)));
        let mut determinant = 1.0;
        for k in 0..3 {
            let pivot = factors[k];
            determinant *= pivot[k];
            for row in &mut factors[k + 1..] {
                row[k] /= pivot[k];
                (k + 1..3).for_each(|j| row[j] -= row[k] * pivot[j]);
            }
        }
        Spread { mean, factors, log_determinant: logarithm(determinant) }
    }

    /// The cost fits a byte, once 64 is added.
    fn cost(&self, mut offset: Reading) -> i32 {
        let mut distance = 0.0;
        for (i, row) in self.factors.iter().enumerate() {
            offset[i] -= self.mean[i];
            (0..i).for_each(|k| offset[i] -= row[k] * offset[k]);
            distance += offset[i] * offset[i] / row[i];
        }
        let tail = 2.0 * (FREEDOM + 3.0) * logarithm(1.0 + distance / FREEDOM);
        ((64.0 + 2.0 * self.log_determinant + tail) as u8).into()
    }
}

/// The natural logarithm, to within 0.01. Unlike `f32::ln`, it is the same on every machine.
fn logarithm(x: f32) -> f32 {
    let exponent = ((x.to_bits() >> 23) as i32 - 127) as f32;
    let fraction = f32::from_bits(x.to_bits() & 0x7f_ffff | 1.0_f32.to_bits()) - 1.0;
    (exponent + fraction * (1.3466 - 0.3466 * fraction)) * std::f32::consts::LN_2
}

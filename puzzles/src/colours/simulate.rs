//! Simulated scans, to measure how often a scan is right, doubtful or wrong.

use std::array;
use std::f32::consts::TAU;

use rand::Rng;
use rand::seq::SliceRandom;

use super::{Calibration, FACES, Rgb, Scan};
use crate::model::cube::face::Face;
use crate::model::{FaceOrder, Puzzle};

/// White, red, green, yellow, orange and blue, in full light.
const PAINTS: [Rgb; FACES] =
    [[215, 215, 210], [165, 30, 35], [25, 140, 70], [215, 200, 40], [225, 100, 25], [25, 60, 160]];
const ORANGE: usize = 4;
const REDDISH_ORANGE: Rgb = [185, 50, 32];
const SCRAMBLE_LENGTH: usize = 60;
/// The known scans that calibrate a rig.
pub const KNOWN_SCANS: usize = 4;

/// How hard a rig's readings are.
#[derive(Clone, Copy, Debug)]
pub struct Conditions {
    /// What to call them.
    pub name: &'static str,
    /// The least that the light leaves of a channel.
    tint: f32,
    /// The most white that glare adds, of 255. A sticker gets a quarter of that on average.
    glare: f32,
    /// The standard deviation of each channel, of 255.
    noise: f32,
    orange: Rgb,
}

const GOOD: Conditions =
    Conditions { name: "good light", tint: 0.95, glare: 20.0, noise: 4.0, orange: PAINTS[ORANGE] };

/// Good light, then each difficulty alone, then all at once.
pub const CONDITIONS: [Conditions; 6] = [
    GOOD,
    Conditions { name: "tinted light", tint: 0.4, ..GOOD },
    Conditions { name: "glare", glare: 160.0, ..GOOD },
    Conditions { name: "noise", noise: 16.0, ..GOOD },
    Conditions { name: "red close to orange", orange: REDDISH_ORANGE, ..GOOD },
    Conditions { name: "all four", tint: 0.6, glare: 130.0, noise: 10.0, orange: REDDISH_ORANGE },
];

/// A sensor, its light, and a cube with a random colour scheme.
pub struct Rig {
    conditions: Conditions,
    paints: [Rgb; FACES],
    light: [f32; 3],
}

/// How a number of scans came out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// The true cube was given.
    pub right: usize,
    /// No cube was given.
    pub doubtful: usize,
    /// Another cube was given.
    pub wrong: usize,
}

impl Rig {
    /// A random rig.
    pub fn new(conditions: Conditions, rng: &mut impl Rng) -> Rig {
        let mut paints = PAINTS;
        paints[ORANGE] = conditions.orange;
        paints.shuffle(rng);
        Rig {
            conditions,
            paints,
            light: array::from_fn(|_| rng.random_range(conditions.tint..1.1)),
        }
    }

    /// Readings of stickers that are given in the letters URFDLB. Each face has its own shade.
    pub fn read(&self, stickers: &str, rng: &mut impl Rng) -> Vec<Rgb> {
        let shades: [f32; FACES] = array::from_fn(|_| rng.random_range(0.75..1.0));
        let read = |(index, letter): (usize, char)| {
            let paint =
                self.paints[Face::lettered(letter).expect("it is a face's letter") as usize];
            let shade: f32 =
                shades[index * FACES / stickers.len()] * rng.random_range(0.85_f32..1.05);
            let glare = self.conditions.glare * rng.random::<f32>().powi(3);
            array::from_fn(|k| {
                let normal: f32 = (-2.0 * (1.0 - rng.random::<f32>()).ln()).sqrt()
                    * (TAU * rng.random::<f32>()).cos();
                let lit: f32 = (shade * f32::from(paint[k]) + glare) * self.light[k];
                (lit + self.conditions.noise * normal).round() as u8
            })
        };
        stickers.chars().enumerate().map(read).collect()
    }

    /// The stickers and the readings of a random state of `cube`.
    pub fn random_scan(&self, cube: &Puzzle, rng: &mut impl Rng) -> (String, Vec<Rgb>) {
        let turn =
            |_| format!("{}{} ", Face::ALL[rng.random_range(0..FACES)], rng.random_range(1..4));
        let scramble: String = (0..SCRAMBLE_LENGTH).map(turn).collect();
        let state = cube.after(cube.start(), &scramble).expect("a cube has these moves");
        let stickers = cube.stickers(&state).expect("it is a cube");
        let rgb = self.read(&stickers, rng);
        (stickers, rgb)
    }
}

/// Resolves `count` random cubes, each on a rig of its own that has had `known` scans to learn from.
pub fn tally(
    cube: &Puzzle,
    conditions: Conditions,
    known: usize,
    count: usize,
    rng: &mut impl Rng,
) -> Tally {
    let mut tally = Tally::default();
    for _ in 0..count {
        let (rig, mut calibration) = (Rig::new(conditions, rng), Calibration::default());
        let mut scan = || {
            let (stickers, rgb) = rig.random_scan(cube, rng);
            (stickers, Scan::new(&rgb, FaceOrder::default()).expect("it is a small cube"))
        };
        for (stickers, scan) in (0..known).map(|_| scan()) {
            calibration.learn(&scan, &stickers).expect("they are its stickers");
        }
        let (stickers, scan) = scan();
        match scan.resolve(&calibration) {
            Ok(resolved) if resolved.facelets == stickers => tally.right += 1,
            Ok(_) => tally.wrong += 1,
            Err(_) => tally.doubtful += 1,
        }
    }
    tally
}

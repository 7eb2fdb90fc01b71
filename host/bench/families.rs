//! The 3x3x3 cubes that people bring, which are seldom random.

use std::time::Instant;

use itertools::Itertools;
use permafrost_puzzles::cube3::Cubie;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Bench, Latency, Throughput};
use crate::solve::{Options, Search, Start};
use crate::{Device, Error, Puzzle, Settings, Solver, Watch};

const MOST_CUBES: usize = 500;

/// Each is timed as it is, and then with every edge flipped. The solved cube thus gives the superflip.
const SYMMETRIC_PATTERNS: [&str; 6] = [
    // The checkerboard, six spots and four spots.
    "U2 D2 F2 B2 L2 R2",
    "U D' R L' F B' U D'",
    "F2 B2 U D' R2 L2 U D'",
    // A cube in a cube, and a third inside those.
    "F L F U' R U F2 L2 U' L' B D' B' L2 U",
    "U' L' U' F' R2 B' R F U B2 U B' L U' F U R F'",
    "",
];

impl Bench {
    /// Times the CPU on each family of 3x3x3 cubes, one cube at a time, with no greatest length.
    /// They are `random`, `last-layer`, `pll`, `phase-2` and `symmetric`. Other puzzles have none.
    pub fn families(&self, watch: &Watch) -> Result<Vec<(&'static str, Throughput)>, Error> {
        if !self.search.is_two_phase() {
            return Ok(Vec::new());
        }
        let cube: Puzzle = "3x3x3".parse()?;
        let options = Options { max_length: None, ..self.search.options().clone() };
        let mut search = Search::new(&cube, options)?;
        let mut solver = Solver::new(Settings::new(Device::Cpu).watch(watch.clone()));
        let count = self.count.map_or(MOST_CUBES, |count| count.min(MOST_CUBES));
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        let mut draw =
            |one: fn(&mut ChaCha8Rng) -> Cubie| (0..count).map(|_| one(&mut rng)).collect_vec();
        let families = [
            ("random", draw(Cubie::random)),
            ("last-layer", draw(last_layer)),
            ("pll", draw(|rng| Cubie { twists: [0; 8], flips: [0; 12], ..last_layer(rng) })),
            ("phase-2", draw(in_phase2)),
            ("symmetric", symmetric(&cube)?.take(count).collect()),
        ];
        let start = |pieces: &Cubie| Start::from(cube.0.with_cubies(pieces));
        // An untimed batch loads the tables.
        solver.solve_all(&mut search, families[0].1.iter().map(start), |found| found.map(drop))?;

        let measure = |(name, cubes): (&'static str, Vec<Cubie>)| {
            let _task = watch.task(&format!("timing {name} cubes"));
            let (mut times, mut lengths) = (Vec::new(), Vec::new());
            for start in cubes.iter().map(start) {
                let began = Instant::now();
                solver.solve_all(&mut search, [start], |found| {
                    lengths.push(found?.solution.best.length());
                    Ok::<(), Error>(())
                })?;
                times.push(began.elapsed());
            }
            let whole = Throughput::of(cubes.len(), times.iter().sum());
            Ok((name, Throughput { latency: Latency::of(times, &lengths), ..whole }))
        };
        families.into_iter().map(measure).collect()
    }
}

/// A uniformly random cube whose two lower layers are solved.
fn last_layer(rng: &mut ChaCha8Rng) -> Cubie {
    loop {
        let mut cube = Cubie::SOLVED;
        cube.corners[..4].shuffle(rng);
        cube.edges[..4].shuffle(rng);
        cube.twists[..4].fill_with(|| rng.random_range(0..3));
        cube.flips[..4].fill_with(|| rng.random_range(0..2));
        if cube.flaw().is_none() {
            return cube;
        }
    }
}

/// A uniformly random cube that U, D and half turns solve.
fn in_phase2(rng: &mut ChaCha8Rng) -> Cubie {
    loop {
        let mut cube = Cubie::SOLVED;
        cube.corners.shuffle(rng);
        cube.edges[..8].shuffle(rng);
        cube.edges[8..].shuffle(rng);
        if cube.flaw().is_none() {
            return cube;
        }
    }
}

fn symmetric(cube: &Puzzle) -> Result<impl Iterator<Item = Cubie> + use<>, Error> {
    let pieces = |moves| Ok::<_, Error>(cube.0.cubies(&cube.after(cube.start(), moves)?)?);
    let patterns: Vec<Cubie> = SYMMETRIC_PATTERNS.into_iter().map(pieces).try_collect()?;
    let superflip = Cubie { flips: [1; 12], ..Cubie::SOLVED };
    let flipped = patterns.iter().map(|pattern| pattern.then(&superflip)).collect_vec();
    Ok(patterns.into_iter().chain(flipped).filter(|&pattern| pattern != Cubie::SOLVED))
}

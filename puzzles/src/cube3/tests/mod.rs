mod lists;
mod pieces;
mod searches;

use std::sync::LazyLock;

use itertools::Itertools;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{Cubie, FaceTurn, Request, Size, Solution, Tables};
use crate::cube2::Face;
use crate::model::Metric;
use crate::watch::Watch;

fn build(metric: Metric) -> (Tables, Vec<u8>) {
    Tables::build(metric, Size::Small, &Watch::default()).unwrap()
}

static HALF: LazyLock<(Tables, Vec<u8>)> = LazyLock::new(|| build(Metric::HalfTurns));
static QUARTER: LazyLock<(Tables, Vec<u8>)> = LazyLock::new(|| build(Metric::QuarterTurns));
static AXIAL: LazyLock<(Tables, Vec<u8>)> = LazyLock::new(|| build(Metric::Axial));

/// Replays a solution, and counts it from its text.
fn check(cube: &Cubie, solution: &Solution, request: &Request, metric: Metric) {
    let Solution { turns, length, free } = solution;
    assert_eq!(cube.after(turns), Cubie::SOLVED);
    assert_eq!(FaceTurn::merged(turns.iter().copied()).len(), turns.len());
    assert!(turns.iter().all(|turn| Some(turn.face()) != request.unused));
    for (is_free, turn) in free.iter().zip([turns.first(), turns.last()]) {
        assert!(!is_free || (request.auf && turn.unwrap().face() == Face::U));
    }
    let text = solution.counted().iter().join("");
    let faces = text.replace(['2', '\''], "");
    let counted = match metric {
        Metric::HalfTurns => faces.len(),
        Metric::QuarterTurns => faces.len() + text.matches('2').count(),
        Metric::Axial => {
            faces.replace('D', "U").replace('L', "R").replace('B', "F").chars().dedup().count()
        }
    };
    assert_eq!(*length, counted);
}

fn turns(text: &str) -> Vec<FaceTurn> {
    let named = |name| FaceTurn::named(name).unwrap();
    text.split_whitespace().map(named).collect()
}

fn scrambled(text: &str) -> Cubie {
    Cubie::SOLVED.after(&turns(text))
}

fn random_cubes(count: usize) -> impl Iterator<Item = Cubie> {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    (0..count).map(move |_| Cubie::random(&mut rng))
}

const SUPERFLIP: Cubie = Cubie { flips: [1; 12], ..Cubie::SOLVED };

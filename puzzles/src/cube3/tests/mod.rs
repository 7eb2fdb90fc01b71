mod pieces;
mod searches;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{Cubie, FaceTurn};

fn turns(text: &str) -> Vec<FaceTurn> {
    let named = |name| FaceTurn::ALL.into_iter().find(|turn| turn.to_string() == name).unwrap();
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

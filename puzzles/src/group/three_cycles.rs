//! How many 3-cycles it takes to sort an even permutation.
//!
//! One of n pieces with k cycles of odd length, fixed pieces included, takes (n - k) / 2. So it is
//! enough to count odd cycles, which is done here by the length of the last piece's cycle.

use std::fmt;

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};
use serde::{Serialize, Serializer};

use crate::model::error::{Result, at_most};

const MOST_PIECES: usize = 1000;

/// The fewest 3-cycles that sort an even permutation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ThreeCycles {
    /// In the worst case.
    pub max: usize,
    /// Over all even permutations.
    #[serde(serialize_with = "as_text")]
    pub mean: BigRational,
}

fn as_text<S: Serializer>(mean: &BigRational, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(mean)
}

impl fmt::Display for ThreeCycles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (ThreeCycles { max, mean }, about) = (self, self.mean.to_f64().unwrap_or(f64::NAN));
        write!(f, "at most {max} 3-cycles, and on average {mean} (about {about:.3})")
    }
}

/// The permutations of some pieces that have one parity.
#[derive(Clone, Default)]
struct Census {
    permutations: BigInt,
    odd_cycles: BigInt,
    fewest_odd_cycles: Option<usize>,
}

impl ThreeCycles {
    /// For one set of pieces.
    pub fn of(pieces: usize) -> Result<ThreeCycles> {
        at_most(MOST_PIECES, pieces, "pieces")?;
        Ok(ThreeCycles::total([(pieces, 1)]))
    }

    /// For several sets, given as each size with how many sets have it.
    pub(super) fn total(sets: impl IntoIterator<Item = (usize, usize)>) -> ThreeCycles {
        let mut total = ThreeCycles::default();
        for (pieces, sets) in sets {
            let Census { permutations, odd_cycles, fewest_odd_cycles } = even_census(pieces);
            let cycles = (&permutations * pieces - odd_cycles) / 2;
            total.max += sets * (pieces - fewest_odd_cycles.expect("the identity is even")) / 2;
            total.mean += BigRational::new(cycles * sets, permutations);
        }
        total
    }
}

fn even_census(pieces: usize) -> Census {
    let empty =
        Census { permutations: 1.into(), odd_cycles: BigInt::zero(), fewest_odd_cycles: Some(0) };
    let mut by_size = vec![[empty, Census::default()]];
    for size in 1..=pieces {
        let census = |parity: usize| {
            let mut sum = Census::default();
            for (others, censuses) in by_size.iter().enumerate() {
                // Horner's rule for the (size - 1)! / others! ways to fill the last piece's cycle.
                let odd = (size - others) % 2;
                let rest: &Census = &censuses[parity ^ odd ^ 1];
                sum.permutations = sum.permutations * others + &rest.permutations;
                sum.odd_cycles =
                    sum.odd_cycles * others + &rest.odd_cycles + &rest.permutations * odd;
                let fewest = rest.fewest_odd_cycles.map(|fewest| fewest + odd);
                sum.fewest_odd_cycles = sum.fewest_odd_cycles.into_iter().chain(fewest).min();
            }
            sum
        };
        by_size.push([census(0), census(1)]);
    }
    let [even, _] = by_size.swap_remove(pieces);
    even
}

pub(super) fn factorial(n: usize) -> BigUint {
    (1..=n).map(BigUint::from).product()
}

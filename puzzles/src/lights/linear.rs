//! Gaussian elimination over GF(2).

use fixedbitset::FixedBitSet;

/// A vector that the map gives, and an input that gives it.
struct Pivot {
    image: FixedBitSet,
    input: FixedBitSet,
}

/// A linear map, reduced once so that it can be inverted for any target.
pub struct Elimination {
    /// The bits of an input.
    length: usize,
    /// The entry at `i` has an image whose lowest set bit is `i`.
    pivots: Vec<Option<Pivot>>,
    /// A basis of the inputs that the map sends to zero.
    pub null_space: Vec<FixedBitSet>,
}

impl Elimination {
    /// Reduces the map that sends unit vector `i` to `images[i]`.
    pub fn of(images: Vec<FixedBitSet>) -> Elimination {
        let length = images.len();
        let width = images.iter().map(FixedBitSet::len).max().unwrap_or(0);
        let pivots = (0..width).map(|_| None).collect();
        let mut elimination = Elimination { length, pivots, null_space: Vec::new() };
        for (unit, mut image) in images.into_iter().enumerate() {
            let mut input = FixedBitSet::with_capacity(length);
            input.insert(unit);
            match elimination.reduce(&mut image, &mut input) {
                Some(bit) => elimination.pivots[bit] = Some(Pivot { image, input }),
                None => elimination.null_space.push(input),
            }
        }
        elimination
    }

    /// An input that the map sends to `target`, if there is one.
    pub fn preimage(&self, mut target: FixedBitSet) -> Option<FixedBitSet> {
        let mut input = FixedBitSet::with_capacity(self.length);
        let stuck = self.reduce(&mut target, &mut input);
        stuck.is_none().then_some(input)
    }

    /// Cancels the bits of `image` from the lowest up. Gives the first that has no pivot.
    fn reduce(&self, image: &mut FixedBitSet, input: &mut FixedBitSet) -> Option<usize> {
        while let Some(bit) = image.minimum() {
            let Some(pivot) = &self.pivots[bit] else {
                return Some(bit);
            };
            *image ^= &pivot.image;
            *input ^= &pivot.input;
        }
        None
    }
}

/// Whether an odd number of bits are set.
pub fn parity(bits: &FixedBitSet) -> bool {
    bits.count_ones(..) % 2 == 1
}

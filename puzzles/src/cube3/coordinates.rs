//! A cube's coordinates. Each is 0 when solved, and each `with_` gives a cube that has it.

use std::sync::LazyLock;

use super::cubie::Cubie;

/// The first of the four edges between U and D.
const SLICE: usize = 8;

/// Each way to choose the slice's four slots, as bits. The solved cube's comes first.
static SLICE_SLOTS: LazyLock<Vec<u16>> =
    LazyLock::new(|| (0..1 << 12).rev().filter(|slots: &u16| slots.count_ones() == 4).collect());

/// The number of each of [`SLICE_SLOTS`].
static SLICE_NUMBERS: [u16; 1 << 12] = {
    let (mut numbers, mut slots, mut next) = ([0; 1 << 12], 1 << 12, 0);
    while slots > 0 {
        slots -= 1;
        numbers[slots] = next;
        next += (slots.count_ones() == 4) as u16;
    }
    numbers
};

impl Cubie {
    /// Values of [`Cubie::twist`].
    pub const TWISTS: usize = 2187;
    /// Values of [`Cubie::flip`].
    pub const FLIPS: usize = 2048;
    /// Values of [`Cubie::slice`].
    pub const SLICES: usize = 495;
    /// Values of [`Cubie::corner_order`] and of [`Cubie::edge_order`].
    pub const ORDERS: usize = 40_320;
    /// Values of [`Cubie::slice_order`].
    pub const SLICE_ORDERS: usize = 24;

    /// The first seven twists as digits, the first the lowest.
    #[inline]
    pub fn twist(&self) -> usize {
        number(&self.twists, 3)
    }

    /// The solved cube with that twist.
    pub fn with_twist(twist: usize) -> Cubie {
        Cubie { twists: digits(twist, 3), ..Cubie::SOLVED }
    }

    /// The first eleven flips as bits, the first the lowest.
    #[inline]
    pub fn flip(&self) -> usize {
        number(&self.flips, 2)
    }

    /// The solved cube with that flip.
    pub fn with_flip(flip: usize) -> Cubie {
        Cubie { flips: digits(flip, 2), ..Cubie::SOLVED }
    }

    /// Which slots hold the slice's edges.
    #[inline]
    pub fn slice(&self) -> usize {
        let in_slice = |&edge: &u8| u16::from(usize::from(edge) >= SLICE);
        let slots = self.edges.iter().rev().fold(0, |slots, edge| slots << 1 | in_slice(edge));
        SLICE_NUMBERS[usize::from(slots)].into()
    }

    /// A cube with the slice's edges in those slots, and no twist or flip.
    pub fn with_slice(slice: usize) -> Cubie {
        let mut next = [0, SLICE as u8];
        let edges = std::array::from_fn(|slot| {
            let next = &mut next[usize::from(SLICE_SLOTS[slice] >> slot & 1)];
            std::mem::replace(next, *next + 1)
        });
        Cubie { edges, ..Cubie::SOLVED }
    }

    /// The rank of the corners' permutation.
    #[inline]
    pub fn corner_order(&self) -> usize {
        rank(&self.corners)
    }

    /// The solved cube with its corners in that order.
    pub fn with_corner_order(order: usize) -> Cubie {
        let mut cube = Cubie::SOLVED;
        arrange(&mut cube.corners, order);
        cube
    }

    /// In phase 2, the rank of the permutation of the edges of U and D.
    #[inline]
    pub fn edge_order(&self) -> usize {
        rank(&self.edges[..SLICE])
    }

    /// The solved cube with the edges of U and D in that order.
    pub fn with_edge_order(order: usize) -> Cubie {
        let mut cube = Cubie::SOLVED;
        arrange(&mut cube.edges[..SLICE], order);
        cube
    }

    /// In phase 2, the rank of the permutation of the slice's edges.
    #[inline]
    pub fn slice_order(&self) -> usize {
        rank(&self.edges[SLICE..])
    }

    /// The solved cube with the slice's edges in that order.
    pub fn with_slice_order(order: usize) -> Cubie {
        let mut cube = Cubie::SOLVED;
        arrange(&mut cube.edges[SLICE..], order);
        cube
    }
}

/// The last digit is left out: it follows from the others.
#[inline]
fn number(digits: &[u8], base: usize) -> usize {
    digits.iter().rev().skip(1).fold(0, |number, &digit| number * base + usize::from(digit))
}

fn digits<const N: usize>(number: usize, base: usize) -> [u8; N] {
    let mut digits = std::array::from_fn(|place| (number / base.pow(place as u32) % base) as u8);
    digits[N - 1] = (base as u8 - digits.iter().sum::<u8>() % base as u8) % base as u8;
    digits
}

/// A permutation's place in dictionary order.
#[inline]
fn rank(pieces: &[u8]) -> usize {
    // Nibble p counts the pieces met so far, from the end, that are less than p.
    let (mut less, mut rank, mut weight) = (0u64, 0, 1);
    for (met, &piece) in pieces.iter().rev().enumerate() {
        rank += (less >> (4 * piece) & 15) as usize * weight;
        less = less.wrapping_add(0x1111_1111_1110 << (4 * piece));
        weight *= met + 1;
    }
    rank
}

/// Puts sorted `pieces` in the order that has `rank`.
fn arrange(pieces: &mut [u8], mut rank: usize) {
    let mut weight: usize = (1..=pieces.len()).product();
    for first in 0..pieces.len() {
        weight /= pieces.len() - first;
        pieces[first..=first + rank / weight].rotate_right(1);
        rank %= weight;
    }
}

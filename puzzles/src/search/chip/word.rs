//! A string of bits, too long for an integer.

use std::array::from_fn;
use std::fmt;
use std::ops::{BitAnd, BitOr, Shl, Shr};

const LIMBS: usize = 4;
const LIMB_BITS: usize = u128::BITS as usize;

/// The value on a wide port: up to 512 bits.
///
/// ```
/// # use permafrost_puzzles::search::chip::Word;
/// let word = Word::from(0b101) << 200;
/// assert_eq!(word.field(201, 2), 0b10);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Word([u128; LIMBS]);

impl Word {
    /// How many bits it has.
    pub const BITS: usize = LIMBS * LIMB_BITS;

    /// The word whose lowest `width` bits are set.
    pub fn ones(width: usize) -> Word {
        Word([u128::MAX; LIMBS]) >> Word::BITS.saturating_sub(width)
    }

    /// The word with these bytes, lowest first. Any past the 64th are dropped.
    pub fn from_bytes(bytes: &[u8]) -> Word {
        bytes.iter().rfold(Word::default(), |word, &byte| word << 8 | usize::from(byte))
    }

    /// Its lowest `count` bytes, lowest first.
    pub fn bytes(self, count: usize) -> Vec<u8> {
        (0..count).map(|at| self.field(8 * at, 8) as u8).collect()
    }

    /// The number in `width` bits from `offset` up. It must fit a `usize`.
    pub fn field(self, offset: usize, width: usize) -> usize {
        ((self >> offset).0[0] & ((1 << width) - 1)) as usize
    }

    /// Its lowest 128 bits.
    pub fn low(self) -> u128 {
        self.0[0]
    }

    /// As many of its lowest bits as a `usize` holds.
    pub fn index(self) -> usize {
        self.0[0] as usize
    }

    /// Whether some bit is set.
    pub fn any(self) -> bool {
        self != Word::default()
    }

    /// Beyond either end there are zeros.
    #[inline]
    fn limb(&self, at: usize) -> u128 {
        if at < LIMBS { self.0[at] } else { 0 }
    }
}

impl From<usize> for Word {
    #[inline]
    fn from(number: usize) -> Word {
        Word([number as u128, 0, 0, 0])
    }
}

impl Shl<usize> for Word {
    type Output = Word;

    #[inline]
    fn shl(self, places: usize) -> Word {
        let (limbs, bits) = (places / LIMB_BITS, places % LIMB_BITS);
        Word(from_fn(|at| {
            let carried = self.limb(at.wrapping_sub(limbs + 1)) >> 1 >> (LIMB_BITS - 1 - bits);
            self.limb(at.wrapping_sub(limbs)) << bits | carried
        }))
    }
}

impl Shr<usize> for Word {
    type Output = Word;

    #[inline]
    fn shr(self, places: usize) -> Word {
        let (limbs, bits) = (places / LIMB_BITS, places % LIMB_BITS);
        Word(from_fn(|at| {
            self.limb(at + limbs) >> bits | self.limb(at + limbs + 1) << 1 << (LIMB_BITS - 1 - bits)
        }))
    }
}

impl BitAnd for Word {
    type Output = Word;

    #[inline]
    fn bitand(self, other: Word) -> Word {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Word([a & e, b & f, c & g, d & h])
    }
}

impl BitOr for Word {
    type Output = Word;

    #[inline]
    fn bitor(self, other: Word) -> Word {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Word([a | e, b | f, c | g, d | h])
    }
}

impl BitOr<usize> for Word {
    type Output = Word;

    #[inline]
    fn bitor(self, number: usize) -> Word {
        self | Word::from(number)
    }
}

impl fmt::Debug for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits: String = self.0.iter().rev().map(|limb| format!("{limb:032x}")).collect();
        write!(f, "0x{:0>1}", digits.trim_start_matches('0'))
    }
}

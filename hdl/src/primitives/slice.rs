//! A quick `get_bits`.

use rust_hdl::prelude::{Bits, bits};

/// Stands in for rust-hdl's `get_bits`, which goes through a big integer and would take most of a
/// simulation's time. It takes `self` by value, so method lookup finds it first. The Verilog is
/// the same.
pub trait Slice {
    fn get_bits<const M: usize>(self, offset: usize) -> Bits<M>;
}

impl<const N: usize> Slice for Bits<N> {
    #[inline]
    fn get_bits<const M: usize>(self, offset: usize) -> Bits<M> {
        if N <= 32 && M <= 32 {
            bits(self.to_u64() >> offset & u64::MAX >> (64 - M))
        } else {
            (0..M.min(N - offset)).fold(Bits::default(), |slice, bit| {
                slice.replace_bit(bit, self.get_bit(offset + bit))
            })
        }
    }
}

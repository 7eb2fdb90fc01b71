//! A running circuit, whichever simulator runs it.

use permafrost_puzzles::search::chip::Word;
use rust_hdl::prelude::{Bits, Block, Synth};

use crate::Error;

/// What runs the gateware.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Simulator {
    /// The rust-hdl blocks, stepped directly. It needs no other tool.
    RustHdl,
    /// The generated Verilog, compiled by Verilator on first use and then cached.
    Verilator,
}

/// A circuit with one clock, seen from its ports. Values are 32-bit words, lowest first.
pub trait Circuit: Send {
    /// The names of the ports other than the clock. A port's number is its place here.
    fn ports(&self) -> &'static [&'static str];

    /// Drives an input.
    fn write(&mut self, port: usize, value: &[u32]);

    /// Reads a port, once the logic has settled.
    fn read(&mut self, port: usize, value: &mut [u32]);

    /// Runs one clock cycle.
    fn tick(&mut self);

    /// Completes the waveform, and reports any failure to write it.
    fn finish(&mut self) -> Result<(), Error>;

    /// The words of all SPRAMs, where the simulator can reach them.
    fn spram_image(&mut self) -> Option<Vec<u16>> {
        None
    }

    /// The clock cycles that needed no simulating, because only the UART's timers ran in them.
    fn skipped_cycles(&self) -> u64 {
        0
    }

    /// The number of the port with this name.
    fn port(&self, name: &str) -> usize {
        let found = self.ports().iter().position(|port| *port == name);
        found.unwrap_or_else(|| panic!("the circuit has no port {name}"))
    }

    /// Drives an input of up to 128 bits.
    fn set(&mut self, name: &str, value: u128) {
        self.write(self.port(name), &split(value));
    }

    /// Drives several inputs.
    fn drive(&mut self, inputs: &[(&str, u128)]) {
        inputs.iter().for_each(|&(name, value)| self.set(name, value));
    }

    /// Reads a port of up to 128 bits.
    fn get(&mut self, name: &str) -> u128 {
        let mut words = [0; 4];
        self.read(self.port(name), &mut words);
        join(&words)
    }
}

/// A block whose ports a bench can reach. The `pins!` macro implements it.
pub trait Pins: Block + Send + 'static {
    /// The clock's name.
    const CLOCK: &'static str;
    /// The other ports' names.
    const PORTS: &'static [&'static str];

    /// Drives the clock.
    fn set_clock(&mut self, level: bool);
    /// As [`Circuit::write`].
    fn write(&mut self, port: usize, value: &[u32]);
    /// As [`Circuit::read`], without settling.
    fn read(&self, port: usize, value: &mut [u32]);
}

/// A signal's value, as words.
pub(crate) trait Words {
    fn from_words(words: &[u32]) -> Self;
    fn to_words(self, words: &mut [u32]);
}

impl Words for bool {
    fn from_words(words: &[u32]) -> bool {
        words[0] & 1 == 1
    }

    fn to_words(self, words: &mut [u32]) {
        words.fill(0);
        words[0] = self.into();
    }
}

impl<const N: usize> Words for Bits<N> {
    fn from_words(words: &[u32]) -> Self {
        (0..N.min(32 * words.len())).fold(Bits::default(), |value, bit| {
            value.replace_bit(bit, words[bit / 32] >> (bit % 32) & 1 == 1)
        })
    }

    fn to_words(self, words: &mut [u32]) {
        words.fill(0);
        for bit in 0..N.min(32 * words.len()) {
            words[bit / 32] |= u32::from(self.get_bit(bit)) << (bit % 32);
        }
    }
}

impl Words for Word {
    fn from_words(words: &[u32]) -> Word {
        words.iter().rfold(Word::default(), |value, &word| value << 32 | word as usize)
    }

    fn to_words(self, words: &mut [u32]) {
        (0..).zip(words).for_each(|(at, word)| *word = self.field(32 * at, 32) as u32);
    }
}

/// Implements [`Words`] for a struct of up to 128 bits, whose first field is lowest.
macro_rules! struct_words {
    ($name:ident { $($field:ident),+ }) => {
        impl $crate::circuit::Words for $name {
            fn from_words(words: &[u32]) -> Self {
                let mut rest = $crate::circuit::join(words);
                Self { $($field: $crate::circuit::take_field(&mut rest)),+ }
            }

            fn to_words(self, words: &mut [u32]) {
                $crate::circuit::Words::to_words(rust_hdl::prelude::Bits::from(self), words)
            }
        }
    };
}
pub(crate) use struct_words;

pub(crate) fn take_field<T: Words + Synth>(bits: &mut u128) -> T {
    let field = T::from_words(&split(*bits));
    *bits >>= T::BITS;
    field
}

fn split(value: u128) -> [u32; 4] {
    [0, 32, 64, 96].map(|shift| (value >> shift) as u32)
}

pub(crate) fn join(words: &[u32]) -> u128 {
    words.iter().rfold(0, |value, &word| value << 32 | u128::from(word))
}

/// Implements [`Pins`]: `pins!(Block, clock, [other, ports[0]])`.
macro_rules! pins {
    ($block:ty, $clock:ident, [$($port:ident $([$index:literal])?),+ $(,)?]) => {
        impl $crate::Pins for $block {
            const CLOCK: &'static str = stringify!($clock);
            // A port in an array is `name$0` in the Verilog, and Verilator writes `$` as `__024`.
            const PORTS: &'static [&'static str] =
                &[$(concat!(stringify!($port) $(, "__024", $index)?)),+];

            fn set_clock(&mut self, level: bool) {
                self.$clock.next = level.into();
            }

            fn write(&mut self, port: usize, value: &[u32]) {
                let writers: &[fn(&mut Self, &[u32])] = &[$(|block, value| {
                    block.$port$([$index])?.next = $crate::circuit::Words::from_words(value)
                }),+];
                writers[port](self, value)
            }

            fn read(&self, port: usize, value: &mut [u32]) {
                let readers: &[fn(&Self, &mut [u32])] = &[$(|block, value| {
                    $crate::circuit::Words::to_words(block.$port$([$index])?.val(), value)
                }),+];
                readers[port](self, value)
            }
        }
    };
}
pub(crate) use pins;

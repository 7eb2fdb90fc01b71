//! A [`Shuffle`] that only moves its fields about, as the inside of a rust-hdl block.

use rust_hdl::prelude::*;

use super::Shuffle;
use crate::primitives::store;

/// The register of such a machine, whose fields are all of one width. The Verilog is the shuffle's.
pub(crate) struct Stepped {
    pub shuffle: Shuffle,
    pub solved: u128,
    fixed: u128,
    state: u128,
}

/// The state in which each field has the value that `value` gives for its place.
fn pack(shuffle: &Shuffle, value: impl Fn(usize) -> u128) -> u128 {
    (0..shuffle.fields.len()).map(|at| value(at) << (shuffle.fields[0].width * at)).sum()
}

impl Stepped {
    pub fn new(shuffle: Shuffle) -> Stepped {
        let ones = (1 << shuffle.fields[0].width) - 1;
        let solved = pack(&shuffle, |at| shuffle.goals[0][at] as u128);
        let fixed = pack(&shuffle, |at| ones * u128::from(shuffle.fields[at].fixed));
        Stepped { shuffle, solved, fixed, state: solved }
    }

    /// A rising edge. It gives the state and whether that is solved, if the state has changed.
    pub fn clock<const N: usize>(
        &mut self,
        reset: bool,
        load: Option<Bits<N>>,
        code: usize,
    ) -> Option<(Bits<N>, bool)> {
        let (before, width) = (self.state, self.shuffle.fields[0].width);
        let field = |at: usize| before >> (width * at) & ((1 << width) - 1);
        let next = match (load, self.shuffle.commands.iter().find(|command| command.code == code)) {
            _ if reset => self.solved,
            (Some(loaded), _) => loaded.to_u128() & !self.fixed | self.solved & self.fixed,
            (None, Some(command)) => pack(&self.shuffle, |at| field(command.sources[at].field)),
            (None, None) => before,
        };
        store(&mut self.state, next);
        (next != before).then(|| (next.to_bits(), next == self.solved))
    }

    pub fn hdl(&self) -> Verilog {
        let code = self.shuffle.listing(Vec::new()).body;
        Verilog::Wrapper(Wrapper { code, cores: String::new() })
    }
}

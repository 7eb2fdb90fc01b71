//! Values and tables that are fixed when a design is built.

use rust_hdl::prelude::*;

/// A `localparam`. A Rust `const` inside `#[hdl_gen]` would reach the Verilog undeclared.
///
/// Unlike rust-hdl's `Constant` it has a default, so that a block's constructor need only name
/// its constants.
pub struct Const<T: Synth>(Constant<T>);

impl<T: Synth> Const<T> {
    pub fn new(value: T) -> Self {
        Self(Constant::new(value))
    }

    #[inline]
    pub fn val(&self) -> T {
        self.0.val()
    }
}

impl<T: Synth> Default for Const<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T: Synth> Logic for Const<T> {
    fn update(&mut self) {}
}

impl<T: Synth> Block for Const<T> {
    fn connect_all(&mut self) {}

    fn update_all(&mut self) {}

    fn has_changed(&self) -> bool {
        false
    }

    fn accept(&self, name: &str, probe: &mut dyn Probe) {
        self.0.accept(name, probe);
    }
}

pub fn constant<const N: usize>(value: impl ToBits) -> Const<Bits<N>> {
    Const::new(value.to_bits())
}

pub fn constants<const N: usize>(
    values: impl IntoIterator<Item = impl ToBits>,
) -> Vec<Const<Bits<N>>> {
    values.into_iter().map(constant).collect()
}

/// A combinational table of `D`-bit values, built from LUTs. Past its end it reads zero.
#[derive(LogicBlock, Default)]
pub struct Lookup<const D: usize, const A: usize> {
    pub address: Signal<In, Bits<A>>,
    pub data: Signal<Out, Bits<D>>,
    _values: Vec<Bits<D>>,
}

pub fn lookup<const D: usize, const A: usize>(
    values: impl IntoIterator<Item = impl ToBits>,
) -> Lookup<D, A> {
    Lookup { _values: values.into_iter().map(ToBits::to_bits).collect(), ..Default::default() }
}

impl<const D: usize, const A: usize> Logic for Lookup<D, A> {
    fn update(&mut self) {
        let value = self._values.get(self.address.val().index());
        self.data.next = value.copied().unwrap_or_default();
    }

    fn connect(&mut self) {
        self.data.connect();
    }

    /// rust-hdl's own `ROM` writes the Verilog. It is only slow to simulate.
    fn hdl(&self) -> Verilog {
        ROM::<Bits<D>, A>::from(self._values.iter().copied()).hdl()
    }
}

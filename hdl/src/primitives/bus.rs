//! Signals, registers and memories whose width is chosen at run time.

use std::marker::PhantomData;

use permafrost_puzzles::search::chip::Word;
use rust_hdl::core::signal::get_signal_id;
use rust_hdl::prelude::*;

use super::{Slice, activity::store};

/// Like rust-hdl's `Signal`, but its width is no part of its type.
///
/// Inside `#[hdl_gen]` its value takes `<<`, `>>`, `|`, `any` and `get_bits`, and `bits.index()`
/// stands for a narrow operand. As in Verilog, what is too wide for it loses its high bits.
pub struct Bus<D: Direction> {
    /// The value to drive it with.
    pub next: Word,
    val: Word,
    mask: Word,
    width: usize,
    changed: bool,
    claimed: bool,
    id: usize,
    direction: PhantomData<D>,
}

impl<D: Direction> Bus<D> {
    /// A bus of 1 to [`Word::BITS`] bits, all low.
    pub fn new(width: usize) -> Self {
        assert!((1..=Word::BITS).contains(&width));
        Self {
            next: Word::default(),
            val: Word::default(),
            mask: Word::ones(width),
            width,
            changed: false,
            claimed: false,
            id: get_signal_id(),
            direction: PhantomData,
        }
    }

    /// Its value.
    #[inline]
    pub fn val(&self) -> Word {
        if D::KIND == AtomKind::InputParameter { self.val } else { self.next & self.mask }
    }
}

impl<D: Direction> Default for Bus<D> {
    fn default() -> Self {
        Self::new(1)
    }
}

impl<D: Direction> Logic for Bus<D> {
    fn update(&mut self) {}

    fn connect(&mut self) {
        self.claimed = true;
    }
}

impl<D: Direction> Block for Bus<D> {
    fn connect_all(&mut self) {}

    #[inline]
    fn update_all(&mut self) {
        let next = self.next & self.mask;
        (self.changed, self.val) = (self.val != next, next);
    }

    #[inline]
    fn has_changed(&self) -> bool {
        self.changed
    }

    fn accept(&self, name: &str, probe: &mut dyn Probe) {
        probe.visit_atom(name, self);
    }
}

impl<D: Direction> Atom for Bus<D> {
    fn bits(&self) -> usize {
        self.width
    }

    fn connected(&self) -> bool {
        self.claimed
    }

    fn changed(&self) -> bool {
        self.changed
    }

    fn kind(&self) -> AtomKind {
        D::KIND
    }

    fn descriptor(&self) -> TypeDescriptor {
        TypeDescriptor { name: format!("Bits::<{}>", self.width), kind: TypeKind::Bits(self.width) }
    }

    fn vcd(&self) -> VCDValue {
        let level = |at| match VCDValue::from(self.val.field(at, 1) == 1) {
            VCDValue::Single(level) => Some(level),
            _ => None,
        };
        VCDValue::Vector((0..self.width).rev().filter_map(level).collect())
    }

    fn id(&self) -> usize {
        self.id
    }

    /// Only a constant's value reaches the Verilog. The build ID reads this, and gets the width.
    fn verilog(&self) -> VerilogLiteral {
        (self.width as u32).into()
    }

    fn constraints(&self) -> Vec<PinConstraint> {
        Vec::new()
    }
}

/// The Verilog of a block whose logic is generated from a puzzle, beside a plain `update`. Its
/// outputs are wires. Running a testbench on both simulators holds the two equal.
pub fn generated(code: String) -> Verilog {
    Verilog::Wrapper(Wrapper { code, cores: String::new() })
}

impl Slice for Word {
    #[inline]
    fn get_bits<const M: usize>(self, offset: usize) -> Bits<M> {
        self.field(offset, M).to_bits()
    }
}

/// Flip-flops that take `d` on each rising edge. They power up low.
#[derive(LogicBlock, Default)]
pub struct BusReg {
    pub clock: Signal<In, Clock>,
    pub d: Bus<In>,
    pub q: Bus<Out>,
}

impl BusReg {
    pub fn new(width: usize) -> Self {
        Self { clock: Signal::default(), d: Bus::new(width), q: Bus::new(width) }
    }
}

impl Logic for BusReg {
    #[inline]
    fn update(&mut self) {
        if self.clock.pos_edge() {
            store(&mut self.q.next, self.d.val());
        }
    }

    fn connect(&mut self) {
        self.q.connect();
    }

    fn hdl(&self) -> Verilog {
        Verilog::Custom("initial q = 0;\nalways @(posedge clock) q <= d;".into())
    }
}

/// As [`Ram`](super::Ram), with the 256 words that a block RAM has at its widest.
#[derive(LogicBlock, Default)]
pub struct BusRam {
    pub clock: Signal<In, Clock>,
    pub read_address: Signal<In, Bits<8>>,
    pub read_data: Bus<Out>,
    pub write: Signal<In, Bit>,
    pub write_address: Signal<In, Bits<8>>,
    pub write_data: Bus<In>,
    _words: Vec<Word>,
}

impl BusRam {
    pub fn new(width: usize) -> Self {
        Self {
            read_data: Bus::new(width),
            write_data: Bus::new(width),
            _words: vec![Word::default(); Bits::<8>::count() as usize],
            ..Default::default()
        }
    }
}

impl Logic for BusRam {
    fn update(&mut self) {
        if self.clock.pos_edge() {
            store(&mut self.read_data.next, self._words[self.read_address.val().index()]);
            if self.write.val() {
                store(&mut self._words[self.write_address.val().index()], self.write_data.val());
            }
        }
    }

    fn connect(&mut self) {
        self.read_data.connect();
    }

    fn hdl(&self) -> Verilog {
        super::memory::ram_verilog(self.write_data.width, self._words.len())
    }
}

//! The cube's register machine.

use permafrost_puzzles::cube2::{Face, Facelets, STICKERS, Turn, sticker_sources};

use crate::listing::{Command, Field, Shuffle, Source, Stepped};
use crate::prelude::*;
use crate::protocol::cube2::{colour_code, command, sticker_order};

/// A 2x2x2 cube in flip-flops, turned once a clock.
///
/// Faces and colours are both numbered U=0 F=1 R=2 D=3 B=4 L=5. Sticker `n` of face `f` is bits
/// `12f + 3n` to `12f + 3n + 2` of the state.
///
/// ```text
///         U0 U1                 cmd_i   +    2    -
///         U2 U3                   F     5    6    7
/// L0 L1 | F0 F1 | R0 R1 | B0 B1   R     9   10   11
/// L2 L3 | F2 F3 | R2 R3 | B2 B3   U    13   14   15
///         D0 D1
///         D2 D3                 other codes hold the state
/// ```
///
/// The corner D2/B3/L2 never moves and cannot be loaded, so 63 flip-flops suffice.
///
/// ```
/// # use permafrost_hdl::cube2::CubeMachine;
/// use rust_hdl::prelude::*;
///
/// let mut cube = CubeMachine::default();
/// cube.cmd_i.next = 10.into(); // R2
/// for solved in [false, true] {
///     for level in [false, true] {
///         cube.clk_i.next = level.into();
///         simulate(&mut cube, 100);
///     }
///     assert_eq!(cube.done_o.val(), solved);
/// }
/// ```
#[derive(LogicBlock)]
pub struct CubeMachine {
    /// The clock.
    pub clk_i: Signal<In, Clock>,
    /// Gives the solved cube, as power-up does. It is synchronous, and overrides all else.
    pub rst_i: Signal<In, Bit>,
    /// The turn to make.
    pub cmd_i: Signal<In, Bits<4>>,
    /// Takes `state_i` in place of a turn.
    pub load_i: Signal<In, Bit>,
    /// The state to load.
    pub state_i: Signal<In, Bits<72>>,
    /// The state.
    pub state_o: Signal<Out, Bits<72>>,
    /// The cube is solved. It follows the state without a clock's delay.
    pub done_o: Signal<Out, Bit>,

    _register: Stepped,
}

/// Where a sticker, numbered as in [`Facelets`], lies in the state.
pub(super) fn offset(sticker: usize) -> usize {
    12 * usize::from(colour_code(Face::ALL[sticker / 4])) + 3 * (sticker % 4)
}

/// The stickers from the state's highest bits to its lowest, the order in which one is assembled.
pub(super) fn highest_first() -> [usize; STICKERS] {
    let mut stickers: [usize; STICKERS] = std::array::from_fn(|sticker| sticker);
    stickers.sort_by_key(|&sticker| std::cmp::Reverse(offset(sticker)));
    stickers
}

/// The value of `state_i` or `state_o` that shows these stickers.
pub fn register_value(facelets: &Facelets) -> u128 {
    let field = |(sticker, &colour)| u128::from(colour_code(colour)) << offset(sticker);
    facelets.0.iter().enumerate().map(field).sum()
}

fn shuffle() -> Shuffle {
    let mut stickers = highest_first();
    stickers.reverse();
    let field = |sticker: usize| {
        let (face, fixed) = (Face::ALL[sticker / 4], !sticker_order().contains(&sticker));
        let about = if fixed { "a sticker of the DBL corner, which never moves" } else { "" };
        let name = format!("{face}{}", sticker % 4).to_lowercase();
        Field { name, width: 3, about: about.into(), fixed }
    };
    let turn = |turn: Turn| {
        let sources = sticker_sources(turn.face(), turn.quarters());
        let source = |sticker: usize| Source { field: offset(sources[sticker]) / 3, change: None };
        let (code, name) = (command(turn).into(), turn.name().into());
        Command { code, name, sources: stickers.map(source).into() }
    };
    Shuffle {
        fields: stickers.map(field).into(),
        command_bits: 4,
        commands: Turn::ALL.map(turn).into(),
        goals: vec![stickers.map(|sticker| colour_code(Face::ALL[sticker / 4]).into()).into()],
        ..Shuffle::default()
    }
}

/// The machine as a module of this name, for people to read.
pub fn machine_verilog(module: &str) -> String {
    const ABOUT: &str = "\
A 2x2x2 cube in flip-flops, turned once a clock.

        u0 u1                   Each sticker holds its colour, which is the number
        u2 u3                   of the face that it belongs on:
l0 l1 | f0 f1 | r0 r1 | b0 b1
l2 l3 | f2 f3 | r2 r3 | b2 b3   U=0 F=1 R=2 D=3 B=4 L=5
        d0 d1
        d2 d3";
    shuffle().listing(ABOUT.lines().map(String::from).collect()).module(module)
}

impl Default for CubeMachine {
    fn default() -> Self {
        let register = Stepped::new(shuffle());
        Self {
            clk_i: Signal::default(),
            rst_i: Signal::default(),
            cmd_i: Signal::default(),
            load_i: Signal::default(),
            state_i: Signal::default(),
            state_o: Signal::new_with_default(register.solved.to_bits()),
            done_o: Signal::new_with_default(true),
            _register: register,
        }
    }
}

impl Logic for CubeMachine {
    fn update(&mut self) {
        if self.clk_i.pos_edge() {
            let (load, code) = (self.load_i.val().then(|| self.state_i.val()), self.cmd_i.val());
            if let Some(changed) = self._register.clock(self.rst_i.val(), load, code.index()) {
                (self.state_o.next, self.done_o.next) = changed;
            }
        }
    }

    fn connect(&mut self) {
        self.state_o.connect();
        self.done_o.connect();
    }

    fn hdl(&self) -> Verilog {
        self._register.hdl()
    }
}

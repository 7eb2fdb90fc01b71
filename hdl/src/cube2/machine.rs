//! The cube's register machine.

use permafrost_puzzles::cube2::{Face, Facelets, STICKERS, Turn, sticker_sources};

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

    stickers: Reg<Bits<72>>,
    sticker: Signal<Local, Bits<3>>,
    next_state: Signal<Local, Bits<72>>,
    /// Each turn's value of `cmd_i`.
    codes: Vec<Const<Bits<4>>>,
    /// The move table: for each turn, and each sticker from the highest, the offset it comes from.
    sources: Vec<Const<Bits<7>>>,
    solved: Const<Bits<72>>,
    /// The bits of all stickers but the DBL corner's.
    movable: Const<Bits<72>>,
}

/// Where a sticker, numbered as in [`Facelets`], lies in the state.
pub fn sticker_offset(sticker: usize) -> usize {
    12 * usize::from(colour_code(Face::ALL[sticker / 4])) + 3 * (sticker % 4)
}

/// The stickers from the state's highest bits to its lowest, the order in which one is assembled.
pub(super) fn highest_first() -> [usize; STICKERS] {
    let mut stickers: [usize; STICKERS] = std::array::from_fn(|sticker| sticker);
    stickers.sort_by_key(|&sticker| std::cmp::Reverse(sticker_offset(sticker)));
    stickers
}

/// The value of `state_i` or `state_o` that shows these stickers.
pub fn register_value(facelets: &Facelets) -> u128 {
    let field = |(sticker, &colour)| u128::from(colour_code(colour)) << sticker_offset(sticker);
    facelets.0.iter().enumerate().map(field).sum()
}

impl Default for CubeMachine {
    fn default() -> Self {
        let solved = register_value(&Facelets::solved());
        let sources = Turn::ALL.into_iter().flat_map(|turn| {
            let sources = sticker_sources(turn.face(), turn.quarters());
            highest_first().map(|sticker| sticker_offset(sources[sticker]))
        });
        let movable: u128 =
            sticker_order().iter().map(|&sticker| 0b111 << sticker_offset(sticker)).sum();
        Self {
            clk_i: Signal::default(),
            rst_i: Signal::default(),
            cmd_i: Signal::default(),
            load_i: Signal::default(),
            state_i: Signal::default(),
            state_o: Signal::new_with_default(solved.to_bits()),
            done_o: Signal::new_with_default(true),
            stickers: Reg::new(solved.to_bits()),
            sticker: Signal::default(),
            next_state: Signal::default(),
            codes: constants(Turn::ALL.map(command)),
            sources: constants(sources),
            solved: constant(solved),
            movable: constant(movable),
        }
    }
}

impl Logic for CubeMachine {
    #[hdl_gen]
    fn update(&mut self) {
        self.stickers.clock.next = self.clk_i.val();
        self.state_o.next = self.stickers.q.val();
        self.done_o.next = self.state_o.val() == self.solved.val();

        // The loops unroll and the table is constant, so each turn is only wires.
        self.sticker.next = 0.into();
        self.next_state.next = self.state_o.val();
        for turn in 0..9 {
            if self.cmd_i.val() == self.codes[turn].val() {
                for i in 0..24 {
                    self.sticker.next =
                        self.state_o.val().get_bits::<3>(self.sources[24 * turn + i].val().index());
                    self.next_state.next =
                        (self.next_state.val() << 3) | bit_cast::<72, 3>(self.sticker.val());
                }
            }
        }
        if self.load_i.val() {
            self.next_state.next = self.state_i.val();
        }
        if self.rst_i.val() {
            self.next_state.next = self.solved.val();
        }
        // The DBL corner's nine bits are constant, so synthesis drops their flip-flops.
        self.stickers.d.next = (self.next_state.val() & self.movable.val())
            | (self.solved.val() & !self.movable.val());
    }
}

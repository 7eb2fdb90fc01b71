//! The register machine: six numbers in flip-flops, one move per clock.

use permafrost_puzzles::line::Puzzle;

use crate::prelude::*;
use crate::protocol::line::{NUMBER_BITS, state_word};

/// The 1D Rubik in 18 flip-flops. It powers up solved.
///
/// On each rising edge `rst_i` wins over `load_i`, and that over `cmd_i`.
///
/// ```
/// use permafrost_hdl::{line::LineMachine, protocol::line::state_word};
/// use rust_hdl::prelude::*;
///
/// let mut machine = LineMachine::default();
/// machine.connect_all();
/// for command in [1, 2, 1] {
///     machine.cmd_i.next = bits(command);
///     for level in [false, true] {
///         machine.clk_i.next = level.into();
///         assert!(simulate(&mut machine, 10));
///     }
/// }
/// assert_eq!(machine.state_o.val().to_u32(), state_word(&[1, 3, 2, 6, 5, 4]));
/// assert!(!machine.done_o.val());
/// ```
#[derive(LogicBlock)]
pub struct LineMachine {
    /// The clock.
    pub clk_i: Signal<In, Clock>,
    /// Sorts the line. It is synchronous.
    pub rst_i: Signal<In, Bit>,
    /// 0, 1 or 2 reverses the four numbers that start at that position; 3 holds the state.
    pub cmd_i: Signal<In, Bits<2>>,
    /// Takes `state_i` as it is.
    pub load_i: Signal<In, Bit>,
    /// The numbers 1 to 6 in three bits each, the leftmost lowest.
    pub state_i: Signal<In, Bits<18>>,
    /// The present state, laid out like `state_i`.
    pub state_o: Signal<Out, Bits<18>>,
    /// High while the line reads 1 2 3 4 5 6.
    pub done_o: Signal<Out, Bit>,

    numbers: Reg<Bits<18>>,
    sorted: Const<Bits<18>>,
    /// Each move's value of `cmd_i`.
    codes: Vec<Const<Bits<2>>>,
    /// The bits of each position.
    place: Vec<Const<Bits<18>>>,
    /// The bits that each move leaves alone.
    outside: Vec<Const<Bits<18>>>,
}

impl Default for LineMachine {
    fn default() -> Self {
        let puzzle = Puzzle::CLASSIC;
        let sorted = state_word(puzzle.goal().numbers());
        let place = |position| ((1u32 << NUMBER_BITS) - 1) << (NUMBER_BITS * position);
        let outside = |start| {
            let untouched = (0..puzzle.length()).filter(|at| !puzzle.span(start).contains(at));
            untouched.map(place).sum::<u32>()
        };
        Self {
            clk_i: Signal::default(),
            rst_i: Signal::default(),
            cmd_i: Signal::default(),
            load_i: Signal::default(),
            state_i: Signal::default(),
            state_o: Signal::new_with_default(sorted.to_bits()),
            done_o: Signal::new_with_default(true),
            numbers: Reg::new(sorted.to_bits()),
            sorted: constant(sorted),
            codes: constants(puzzle.moves()),
            place: constants((0..puzzle.length()).map(place)),
            outside: constants(puzzle.moves().map(outside)),
        }
    }
}

impl Logic for LineMachine {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clk_i, numbers);
        for start in 0..3 {
            if self.cmd_i.val() == self.codes[start].val() {
                // Of the four numbers, the outer two move three places and the inner two move one.
                self.numbers.d.next = (self.numbers.q.val() & self.outside[start].val())
                    | ((self.numbers.q.val() & self.place[start].val()) << 9)
                    | ((self.numbers.q.val() & self.place[start + 1].val()) << 3)
                    | ((self.numbers.q.val() & self.place[start + 2].val()) >> 3)
                    | ((self.numbers.q.val() & self.place[start + 3].val()) >> 9);
            }
        }
        if self.load_i.val() {
            self.numbers.d.next = self.state_i.val();
        }
        if self.rst_i.val() {
            self.numbers.d.next = self.sorted.val();
        }
        self.state_o.next = self.numbers.q.val();
        self.done_o.next = self.numbers.q.val() == self.sorted.val();
    }
}

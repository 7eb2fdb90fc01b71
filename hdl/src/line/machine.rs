//! The register machine: six numbers in flip-flops, one move per clock.

use permafrost_puzzles::line::Puzzle;

use crate::listing::{Command, Field, Shuffle, Source, Stepped};
use crate::prelude::*;
use crate::protocol::line::NUMBER_BITS;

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

    _register: Stepped,
}

fn shuffle() -> Shuffle {
    let puzzle = Puzzle::CLASSIC;
    let field = |place| Field {
        name: format!("place_{place}"),
        width: NUMBER_BITS,
        about: format!("the number there: {} when solved", place + 1),
        fixed: false,
    };
    let reversal = |code: u8| {
        let span = puzzle.span(code);
        let (first, last) = (span.start, span.end - 1);
        let from = |place| if span.contains(&place) { first + last - place } else { place };
        let sources = (0..puzzle.length()).map(|place| Source { field: from(place), change: None });
        let name = format!("reverse places {first} to {last}");
        Command { code: code.into(), name, sources: sources.collect() }
    };
    Shuffle {
        fields: (0..puzzle.length()).map(field).collect(),
        command_bits: 2,
        commands: puzzle.moves().map(reversal).collect(),
        goals: vec![(1..=puzzle.length()).collect()],
        ..Shuffle::default()
    }
}

/// The machine as a module of this name, for people to read.
pub fn machine_verilog(module: &str) -> String {
    let about = "The 1D Rubik: six numbers in a line, of which a move reverses four.";
    shuffle().listing(vec![about.into()]).module(module)
}

impl Default for LineMachine {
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

impl Logic for LineMachine {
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

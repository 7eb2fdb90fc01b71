//! What is proved about each block, and the faults that show that the proofs can fail.

use permafrost_hdl::cube2::{self, CubeMachine};
use permafrost_hdl::lights::LightsMachine;
use permafrost_hdl::line::{self, HOLD, LineMachine};
use permafrost_hdl::link::{Fifo, UartRx, UartTx};
use permafrost_hdl::protocol::cube2::command;
use permafrost_hdl::verilog::generate;
use permafrost_puzzles::cube2::Turn;

use super::Trace;
use super::question::Method;
use crate::Error;

/// The FIFO's logic is the same at every depth, and the proof's cost is not.
const FIFO_DEPTH: u16 = 4;
/// 12 Mbaud at 36 MHz.
const CLOCKS_PER_BIT: u32 = 3;

/// A block in its harness.
pub struct Subject {
    /// What the names of its properties start with.
    pub name: &'static str,
    /// What holds.
    pub properties: &'static [Property],
    /// What can be planted in it.
    pub faults: &'static [Fault],
    pub(super) verilog: fn() -> String,
    /// The module `top`. Its inputs are the solver's to choose.
    pub(super) harness: &'static str,
    /// What is done to the block in one cycle of a trace, if anything.
    action: fn(&Ports) -> Option<String>,
}

/// A claim for all time.
pub struct Property {
    /// The subject, a dash and a word.
    pub name: &'static str,
    /// The claim, in one line.
    pub about: &'static str,
    pub(super) method: Method,
    /// What must be able to happen for the claim to mean anything.
    pub(super) covers: &'static [&'static str],
}

/// A deliberate mistake in the generated Verilog.
pub struct Fault {
    /// One or a few words, joined by dashes.
    pub name: &'static str,
    /// The mistake, in one line.
    pub about: &'static str,
    /// Texts to replace, in order.
    edits: &'static [(&'static str, &'static str)],
}

/// The harness's ports during one cycle.
struct Ports<'a>(&'a Trace, usize);

impl Ports<'_> {
    fn get(&self, name: &str) -> u128 {
        self.0.get(name, self.1)
    }

    fn is_high(&self, name: &str) -> bool {
        self.get(name) == 1
    }
}

impl Subject {
    /// What a trace does to the block, as a list of moves.
    pub fn moves(&self, trace: &Trace) -> Vec<String> {
        let action = |cycle| (self.action)(&Ports(trace, cycle));
        (0..trace.clocks()).filter_map(action).collect()
    }
}

impl Fault {
    pub(super) fn plant(&self, verilog: String) -> Result<String, Error> {
        self.edits.iter().try_fold(verilog, |verilog, (old, new)| {
            let missing = || format!("the Verilog has no `{old}` to plant {} in", self.name);
            let edited = verilog.contains(old).then(|| verilog.replace(old, new));
            edited.ok_or_else(|| Error::Other(missing()))
        })
    }
}

/// Every subject.
pub const SUBJECTS: &[Subject] = &[CUBE, LINE, EXPORT, LIGHTS, FIFO, UART];

/// With these inputs fixed, a machine's next state is a permutation of its present bits.
const BY_COMMAND: Method = Method::Induction(&["rst_i", "cmd_i"]);

const CUBE: Subject = Subject {
    name: "cube",
    verilog: || generate("cube", CubeMachine::default()),
    harness: include_str!("harness/cube.v"),
    properties: &[
        Property {
            name: "cube-corners",
            about: "every corner has three distinct colours",
            method: BY_COMMAND,
            covers: &["twisted"],
        },
        Property {
            name: "cube-colours",
            about: "there are four stickers of each colour, on four different corners",
            method: BY_COMMAND,
            covers: &["twisted"],
        },
        Property {
            name: "cube-twists",
            about: "the twists sum to zero",
            method: BY_COMMAND,
            covers: &["twisted"],
        },
        Property {
            name: "cube-anchor",
            about: "the DBL corner never moves",
            method: BY_COMMAND,
            covers: &["twisted"],
        },
        Property {
            name: "cube-done",
            about: "every corner is a real piece, and done_o is high exactly when solved",
            method: BY_COMMAND,
            covers: &["solved again"],
        },
        Property {
            name: "cube-hold",
            about: "the seven other codes hold the state",
            method: BY_COMMAND,
            covers: &["held"],
        },
    ],
    faults: &[
        Fault {
            name: "swapped-stickers",
            about: "two stickers trade places in the move table of R",
            edits: &[
                ("sources$90 =", "swapping ="),
                ("sources$94 =", "sources$90 ="),
                ("swapping =", "sources$94 ="),
            ],
        },
        Fault {
            name: "stray-code",
            about: "U answers to code 12, which should hold the state",
            edits: &[("codes$0 = 4'hd", "codes$0 = 4'hc")],
        },
        Fault {
            name: "loose-anchor",
            about: "a sticker of the DBL corner is lost at every clock",
            edits: &[("(solved & ~movable)", "(solved & ~movable & ~(72'o7 << 42))")],
        },
    ],
    action: |ports| {
        let code = ports.get("cmd_i") as u8;
        Some(match Turn::ALL.into_iter().find(|&t| command(t) == code) {
            _ if ports.is_high("rst_i") => "reset".into(),
            Some(turn) => turn.to_string(),
            None => format!("hold({code})"),
        })
    },
};

const LINE: Subject = Subject {
    name: "line",
    verilog: || generate("line", LineMachine::default()),
    harness: include_str!("harness/line.v"),
    properties: &[Property {
        name: "line-even",
        about: "the 1D Rubik stays an even permutation",
        method: BY_COMMAND,
        covers: &["ends exchanged"],
    }],
    faults: &[
        Fault {
            name: "half-reversal",
            about: "a move of the 1D Rubik swaps only its inner pair",
            edits: &[("<< 32'h9", "<< 0"), (">> 32'h9", ">> 0")],
        },
        Fault {
            name: "dead-moves",
            about: "the 1D Rubik ignores every move, which only a cover can notice",
            edits: &[("if (cmd_i == codes$", "if (0 && cmd_i == codes$")],
        },
    ],
    action: |ports| {
        Some(match ports.get("cmd_i") as u8 {
            _ if ports.is_high("rst_i") => "reset".into(),
            HOLD => "hold".into(),
            start => start.to_string(),
        })
    },
};

const EXPORT: Subject = Subject {
    name: "export",
    verilog: || {
        generate("cube", CubeMachine::default())
            + &generate("line", LineMachine::default())
            + &cube2::machine_verilog("exported_cube")
            + &line::machine_verilog("exported_line")
    },
    harness: include_str!("harness/export.v"),
    properties: &[
        Property {
            name: "export-cube",
            about: "`permafrost verilog cube` equals the Verilog that rust-hdl generates",
            method: Method::Induction(&[]),
            covers: &["cube loaded"],
        },
        Property {
            name: "export-line",
            about: "`permafrost verilog line` equals the Verilog that rust-hdl generates",
            method: Method::Induction(&[]),
            covers: &["line loaded"],
        },
    ],
    faults: &[Fault {
        name: "misprinted-export",
        about: "in each exported machine, one move takes a field from the wrong place",
        edits: &[
            ("f1_next = d1;", "f1_next = d0;"),
            ("place_0_next = place_3;", "place_0_next = place_2;"),
        ],
    }],
    action: |ports| {
        Some(match (ports.is_high("rst_i"), ports.is_high("load_i")) {
            (true, _) => "reset".into(),
            (_, true) => "load".into(),
            _ => format!("code({})", ports.get("cmd_i")),
        })
    },
};

/// The harness looks, presses twice and looks again.
const FOUR_CYCLES: Method = Method::Exhaustive(4);

const LIGHTS: Subject = Subject {
    name: "lights",
    // Without their power-up values, the lights start in any state.
    verilog: || generate("lights", LightsMachine::<16>::default()).replace("initial ", "// "),
    harness: include_str!("harness/lights.v"),
    properties: &[
        Property {
            name: "lights-undo",
            about: "a press undoes itself, in both modes and at every size up to 16x16",
            method: FOUR_CYCLES,
            covers: &["classic press", "row-column press"],
        },
        Property {
            name: "lights-commute",
            about: "presses commute, in both modes and at every size up to 16x16",
            method: FOUR_CYCLES,
            covers: &["different presses"],
        },
    ],
    faults: &[Fault {
        name: "sticky-lights",
        about: "a press in the first column lights it, where it should toggle it",
        edits: &[("toggled = ~lights$0$q", "toggled = 16'hffff")],
    }],
    action: |ports| {
        let (row, column) = (ports.get("a_cmd") >> 4, ports.get("a_cmd") & 15);
        (ports.is_high("press")).then(|| format!("press({row},{column})"))
    },
};

const FIFO: Subject = Subject {
    name: "fifo",
    verilog: || format!("`define DEPTH {FIFO_DEPTH}") + &generate("fifo", Fifo::new(FIFO_DEPTH)),
    harness: include_str!("harness/fifo.v"),
    properties: &[
        Property {
            name: "fifo-order",
            about: "nothing is lost, repeated or reordered",
            method: Method::Pdr,
            covers: &["delivered after filling", "discarded"],
        },
        Property {
            name: "fifo-flow",
            about: "a committed byte, or a free place, is offered within three clocks",
            method: Method::Reachability,
            covers: &["delivered after filling"],
        },
    ],
    faults: &[
        Fault {
            name: "fifo-off-by-one",
            about: "the FIFO takes one byte more than it has room for",
            edits: &[("(head$q ^ tail$q) != depth", "((head$q - tail$q) & mask) != depth + 1")],
        },
        Fault {
            name: "fifo-short-by-one",
            about: "the FIFO leaves its last place unused",
            edits: &[("(head$q ^ tail$q) != depth", "((head$q - tail$q) & mask) != depth - 1")],
        },
    ],
    action: |ports| {
        let high = |name| ports.is_high(name);
        let write = format!("write({:#04x})", ports.get("write_data"));
        let actions = [
            (high("discard"), "discard"),
            (high("commit") && !high("discard"), "commit"),
            (high("write") && high("space") && !high("discard"), &write),
            (high("take") && high("valid"), "take"),
        ];
        let done: Vec<&str> = actions.iter().filter(|a| a.0).map(|a| a.1).collect();
        (!done.is_empty()).then(|| done.join("+"))
    },
};

const UART: Subject = Subject {
    name: "uart",
    verilog: || {
        format!("`define CLOCKS_PER_BIT {CLOCKS_PER_BIT}")
            + &generate("uart_tx", UartTx::new(CLOCKS_PER_BIT))
            + &generate("uart_rx", UartRx::new(CLOCKS_PER_BIT))
    },
    harness: include_str!("harness/uart.v"),
    properties: &[Property {
        name: "uart-delivery",
        about: "what the transmitter sends, the receiver delivers: once, in order and on time",
        method: Method::Reachability,
        covers: &["second byte"],
    }],
    faults: &[Fault {
        name: "shifted-bits",
        about: "the receiver takes the start bit for data",
        edits: &[("data = shift$q[(32'h1)", "data = shift$q[(32'h0)")],
    }],
    action: |ports| {
        let actions = [("valid", "receive", "data"), ("take", "send", "offered")];
        let done: Vec<String> = (actions.iter().filter(|(flag, ..)| ports.is_high(flag)))
            .map(|(_, verb, byte)| format!("{verb}({:#04x})", ports.get(byte)))
            .collect();
        (!done.is_empty()).then(|| done.join("+"))
    },
};

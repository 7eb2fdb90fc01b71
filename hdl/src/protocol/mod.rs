//! The wire protocol, defined once for chip and host. `docs/reference/protocol.md` is its specification.

pub mod compiled;
pub mod cube2;
pub mod cube3;
mod frame;
mod identity;
pub mod lights;
pub mod line;
pub mod snake;
pub mod tables;

use std::{fmt, str::FromStr};

use rust_hdl::prelude::*;

pub use frame::{CRC, Decoder, ESCAPE, ESCAPE_MASK, FLAG, Received, Reply, Request};
pub use identity::{BuildId, Counters, HeldPuzzle, Identity};

/// The version that a chip reports. It rises only if an existing message changes its meaning.
pub const VERSION: u8 = 1;

/// The longest payload of a request.
pub const MAX_PAYLOAD: usize = 255;

/// A chip that works on a request is never silent for longer than this many clock cycles.
pub const HEARTBEAT_CYCLES: u32 = 4096;

/// A built-in engine. Its value is the high nibble of an opcode; 0 is the link itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum EngineKind {
    /// The 2x2x2 cube.
    Cube = 1,
    /// Lights Out.
    Lights = 2,
    /// The 1D Rubik.
    Line = 3,
    /// The snake.
    Snake = 4,
}

impl EngineKind {
    /// Every engine that this release knows.
    pub const ALL: &[EngineKind] = &[Self::Cube, Self::Lights, Self::Line, Self::Snake];

    /// The engine's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cube => "cube",
            Self::Lights => "lights",
            Self::Line => "line",
            Self::Snake => "snake",
        }
    }
}

impl fmt::Display for EngineKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for EngineKind {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.iter().find(|kind| kind.name() == name);
        found.copied().ok_or_else(|| {
            let names: Vec<&str> = Self::ALL.iter().map(|kind| kind.name()).collect();
            format!("the engines are {}", names.join(", "))
        })
    }
}

/// What a request asks for: an engine in the high nibble, and its operation in the low one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opcode(pub u8);

impl Opcode {
    /// Opens a session. The reply echoes the payload, then gives the chip's [`Identity`].
    pub const IDENTIFY: Opcode = Opcode(0x00);
    /// The reply gives the link's [`Counters`].
    pub const COUNTERS: Opcode = Opcode(0x01);
    /// Cuts short every engine's request that came before it, without waiting for its turn.
    pub const ABANDON: Opcode = Opcode(0x02);

    /// The opcode of one of an engine's operations.
    pub const fn new(engine: EngineKind, operation: u8) -> Opcode {
        Opcode::of(engine as u8, operation)
    }

    /// The same, for an engine that is known by its number alone.
    pub const fn of(engine: u8, operation: u8) -> Opcode {
        assert!(engine < 16 && operation < 16);
        Opcode(engine << 4 | operation)
    }

    /// The engine addressed, unless it is the link or unknown to this release.
    pub fn engine(self) -> Option<EngineKind> {
        let addressed = |kind: &EngineKind| *kind as u8 == self.0 >> 4;
        EngineKind::ALL.iter().copied().find(addressed)
    }

    /// The number that the engine sees on its port.
    pub const fn operation(self) -> u8 {
        self.0 & 0xf
    }
}

/// How a request ended. On the wire it is its place in this list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, LogicState)]
pub enum Status {
    /// It was carried out.
    Done,
    /// The engine is not ready yet. The payload is two bytes: steps done, and steps in all.
    Busy,
    /// No session is open: the chip has been reset since the handshake, or there was none.
    Reset,
    /// This image has no such engine.
    NoEngine,
    /// The engine has no such operation.
    NoOperation,
    /// The payload does not suit the operation.
    BadPayload,
    /// A later [`Opcode::ABANDON`] cut it short. The payload means nothing.
    Abandoned,
    /// The engine has no tables yet. The payload is the row of them that it wants next.
    NoTables,
}

impl Status {
    fn from_byte(byte: u8) -> Option<Status> {
        use Status::{Abandoned, BadPayload, Busy, Done, NoEngine, NoOperation, NoTables, Reset};
        let all = [Done, Busy, Reset, NoEngine, NoOperation, BadPayload, Abandoned, NoTables];
        all.into_iter().find(|&status| status as u8 == byte)
    }
}

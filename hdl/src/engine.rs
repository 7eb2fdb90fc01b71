//! What an engine is: its port to the link, and the spec from which an image gets one.

use std::fmt::Debug;

use rust_hdl::prelude::*;

use crate::board::{Board, Fpga};
use crate::protocol::{EngineKind, Status};
use crate::tables::Tables;

/// How an engine talks to the link. Directions are the engine's.
///
/// After `start` the engine takes as much of the request's payload as it wants, offers its reply
/// byte by byte, and raises `finished`. Between requests it keeps `rx_take`, `tx_valid` and
/// `finished` low, and ignores `rx_valid` and `tx_take`, which may be meant for another engine.
#[derive(LogicInterface, Default)]
pub struct EnginePort {
    /// Rises once, when the clock is steady and block RAM can be trusted.
    pub awake: Signal<In, Bit>,
    /// After power-up, the next bit of the tables in the flash. Only a table memory reads it.
    pub flash_bit: Signal<In, Bit>,
    /// `flash_bit` holds one.
    pub flash_valid: Signal<In, Bit>,
    /// A table memory still waits for those bits. Any other engine keeps it low.
    pub flash_wanted: Signal<Out, Bit>,

    /// High for one clock when a request for this engine begins.
    pub start: Signal<In, Bit>,
    /// Steady from two clocks before `start` until `finished`.
    pub operation: Signal<In, Bits<4>>,
    /// This request was already carried out and its reply lost: answer, but change nothing.
    pub repeat: Signal<In, Bit>,
    /// The host has abandoned the request. It stays high until `finished`, which a search raises
    /// soon, after any part of its reply. An operation that changes a register runs to its end.
    pub abandon: Signal<In, Bit>,
    /// The payload's length, from two clocks before `start` until the first `rx_take`.
    pub length: Signal<In, Bits<8>>,

    /// The next byte of the payload.
    pub rx_data: Signal<In, Bits<8>>,
    /// `rx_data` holds a byte. It falls on the clock after `rx_take`.
    pub rx_valid: Signal<In, Bit>,
    /// The whole payload has been taken. It rises three clocks after the last `rx_take`.
    pub rx_done: Signal<In, Bit>,
    /// Takes the byte. Ignored while `rx_valid` is low.
    pub rx_take: Signal<Out, Bit>,

    /// The next byte of the reply, steady while `tx_valid` is high.
    pub tx_data: Signal<Out, Bits<8>>,
    /// Offers `tx_data` until `tx_take`.
    pub tx_valid: Signal<Out, Bit>,
    /// High for one clock when the byte has been taken; at most once in eleven clocks.
    pub tx_take: Signal<In, Bit>,

    /// High for one clock, after the last `tx_take`, to end the reply.
    pub finished: Signal<Out, Bit>,
    /// Read with `finished`.
    pub status: Signal<Out, Status>,
    /// High while the engine computes. The link counts these cycles and sends heartbeats by them.
    pub working: Signal<Out, Bit>,
    /// The register machine's `done_o`, for the LED.
    pub solved: Signal<Out, Bit>,
}

/// A block whose only ports are `clock` and `port`. With an [`EnginePort`] it fits the link.
pub trait Engine<P = EnginePort>: Block + Send {
    /// Those two fields.
    fn pins(&mut self) -> (&mut Signal<In, Clock>, &mut P);
}

/// Implements [`Engine`] for a block, and optionally for another port than [`EnginePort`].
macro_rules! engine {
    ($block:ty) => {
        engine!($block, EnginePort);
    };
    ($block:ty, $port:ty) => {
        impl Engine<$port> for $block {
            fn pins(&mut self) -> (&mut Signal<In, Clock>, &mut $port) {
                (&mut self.clock, &mut self.port)
            }
        }
    };
}
pub(crate) use engine;

/// Describes an engine and builds it. This is all that a design knows of the engines in it.
pub trait EngineSpec: Debug + Send + Sync {
    /// The high nibble of its opcodes.
    fn number(&self) -> u8;

    /// Its name, for people.
    fn name(&self) -> &str;

    /// The gateware. A simulation of it starts with `spram` in the UP5K's SPRAM.
    fn build(&self, board: &Board, spram: &[u16]) -> Box<dyn Engine>;

    /// What it needs of `board`, or why it cannot run there.
    fn needs(&self, _board: &Board) -> Result<Needs, String> {
        Ok(Needs::default())
    }

    /// Fails if it is sure to take more cells or block RAM than `board` has. It can still be
    /// simulated.
    fn check_size(&self, _board: &Board) -> Result<(), String> {
        Ok(())
    }

    /// What its table memory holds, if it has one.
    fn tables(&self) -> Option<&Tables> {
        None
    }

    /// What SPRAM holds once the engine is ready.
    fn spram_image(&self, board: &Board) -> Vec<u16> {
        self.tables().filter(|_| board.fpga == Fpga::Up5k).map_or(Vec::new(), Tables::spram)
    }

    /// About how long it takes at power-up to find that SPRAM holds that image.
    fn checking_cycles(&self, _board: &Board) -> usize {
        0
    }

    /// For an engine that is no [`EngineKind`]: a hash of its puzzle and tables. The chip tells it
    /// to the host, and it is part of the build ID.
    fn puzzle_hash(&self) -> Option<u64> {
        None
    }
}

/// What an engine cannot share with the others in its image.
#[derive(Clone, Copy, Debug, Default)]
pub struct Needs {
    /// The whole of the UP5K's SPRAM.
    pub spram: bool,
    /// A clock other than the board's usual one.
    pub clock_hz: Option<u32>,
}

/// The spec of a built-in engine that needs nothing.
#[derive(Debug)]
pub(crate) struct Plain(pub EngineKind, pub fn(&Board) -> Box<dyn Engine>);

impl EngineSpec for Plain {
    fn number(&self) -> u8 {
        self.0 as u8
    }

    fn name(&self) -> &str {
        self.0.name()
    }

    fn build(&self, board: &Board, _spram: &[u16]) -> Box<dyn Engine> {
        self.1(board)
    }
}

//! What a cube search looks like from outside, whichever way it searches.

use crate::prelude::*;

/// Cubes go in corner by corner, and their answers come out byte by byte in the same order.
///
/// Directions are the search's.
#[derive(LogicInterface, Default)]
pub struct SearchPort {
    /// See [`EnginePort::awake`].
    pub awake: Signal<In, Bit>,
    /// The search has its tables. It never falls again.
    pub ready: Signal<Out, Bit>,
    /// Until then: how many of `steps` are done.
    pub progress: Signal<Out, Bits<4>>,
    pub steps: Signal<Out, Bits<4>>,

    /// There is room for a cube. It falls on the clock after `submit`, and at no other time.
    pub accepting: Signal<Out, Bit>,
    /// Three bits of piece under two of twist.
    pub corner: Signal<In, Bits<5>>,
    /// Takes `corner`. There are seven for each cube, from URF to DLF.
    pub push: Signal<In, Bit>,
    /// High for one clock, some time after the seventh corner.
    pub submit: Signal<In, Bit>,
    /// Read with `submit`: these corners are no cube, so answer `IMPOSSIBLE`.
    pub impossible: Signal<In, Bit>,
    /// The host has abandoned the request, so a long search may stop with any answer.
    pub hurry: Signal<In, Bit>,

    /// As [`EnginePort::tx_data`] and its handshake: four bytes for each cube, lowest first.
    pub answer: Signal<Out, Bits<8>>,
    pub answer_valid: Signal<Out, Bit>,
    /// Ignored while `answer_valid` is low.
    pub answer_take: Signal<In, Bit>,

    /// Every answer has been taken. It is low from the second clock after `submit` at the latest.
    pub idle: Signal<Out, Bit>,
    /// See [`EnginePort::working`].
    pub working: Signal<Out, Bit>,
}

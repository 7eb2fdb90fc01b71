//! Exchanges recorded from earlier releases. A change that breaks one breaks flashed boards, or the
//! hosts that were written for them.

mod built_in;
mod gateware;
mod puzzles;
mod recording;

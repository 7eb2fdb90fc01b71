//! Exchanges recorded from earlier releases. A change that breaks one breaks flashed boards.

mod protocol;
mod session;

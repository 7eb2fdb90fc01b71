//! The table memory: four banks that an engine reads, and the ways in which they are filled.
//!
//! ```text
//! SPI flash -> FlashReader -+
//!                           +-> Loader (CRC) -> Banks -> engine
//! link ---> TableMemory ----+
//! ```
//!
//! `docs/internals/tables.md` is its specification.

mod banks;
mod flash;
mod image;
mod loader;
mod memory;

pub(crate) use flash::FlashReader;
pub use image::{BANKS, FLASH_OFFSET, Tables};
pub use memory::{EngineReply, TableMemory};

//! Files in the one cache, which `permafrost-sim` keeps. A build without that crate keeps nothing.

#[cfg(feature = "sim")]
pub use permafrost_sim::cache::{read, write};

#[cfg(not(feature = "sim"))]
pub fn read(_kind: &str, _name: &str) -> Option<Vec<u8>> {
    None
}

#[cfg(not(feature = "sim"))]
pub fn write(_kind: &str, _name: &str, _bytes: &[u8]) {}

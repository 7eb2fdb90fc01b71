//! The time and the memory that the group solver may use.

use super::Error;
use crate::model::error::too_large;
use crate::watch::Watch;

/// Tables this small are made whatever the limit on memory.
pub(crate) const NEGLIGIBLE_BYTES: usize = 1 << 19;

/// What one piece of work may use.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    /// Stops it.
    pub watch: &'a Watch,
    /// The user's limit in bytes, of which the group solver takes half. A search has the rest.
    pub memory: usize,
}

impl<'a> From<&'a Watch> for Budget<'a> {
    /// With no limit on memory.
    fn from(watch: &'a Watch) -> Budget<'a> {
        Budget { watch, memory: usize::MAX }
    }
}

impl Budget<'_> {
    /// The bytes that the group solver may hold at once.
    pub fn share(&self) -> usize {
        self.memory / 2
    }

    /// Refuses to go on if the watch says so, or if `bytes` are more than the share.
    pub(super) fn check(&self, bytes: usize) -> Result<(), Error> {
        if bytes > self.share().max(NEGLIGIBLE_BYTES) {
            let error = too_large("the group solver's tables would not fit");
            return Err(error.needing(2.0 * bytes as f64, self.memory).into());
        }
        Ok(self.watch.check()?)
    }
}

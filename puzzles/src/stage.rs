//! A step of set-up that is done once, when it is first needed, and that may be stopped.

use std::sync::{Mutex, OnceLock};

use crate::group::Error;

/// Holds what the step made, or its refusal. A step that was stopped is tried again.
pub struct Stage<T> {
    done: OnceLock<Result<T, Error>>,
    /// Other threads wait for the one that is at work.
    working: Mutex<()>,
}

impl<T> Stage<T> {
    pub fn new() -> Stage<T> {
        Stage { done: OnceLock::new(), working: Mutex::new(()) }
    }

    /// What the step made, if it has been done.
    pub fn ready(&self) -> Option<&T> {
        self.done.get()?.as_ref().ok()
    }

    pub fn get(&self, make: impl FnOnce() -> Result<T, Error>) -> Result<&T, Error> {
        if self.done.get().is_none() {
            let _working = self.working.lock().expect("set-up does not panic");
            if self.done.get().is_none() {
                match make() {
                    Err(stopped @ Error::Stopped(_)) => return Err(stopped),
                    made => drop(self.done.set(made)),
                }
            }
        }
        self.done.wait().as_ref().map_err(Clone::clone)
    }
}

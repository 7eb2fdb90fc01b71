//! Lets a simulation see whether a clock edge changed anything, so that it can skip idle engines.

use std::cell::Cell;

thread_local! {
    static CHANGES: Cell<u64> = const { Cell::new(0) };
}

/// Sets a flip-flop or a word of memory. Every primitive keeps its state through this.
#[inline]
pub fn store<T: PartialEq>(state: &mut T, value: T) {
    if *state != value {
        *state = value;
        CHANGES.set(CHANGES.get() + 1);
    }
}

/// Runs `step`, and counts the stored values that it changed.
pub fn count_changes(step: impl FnOnce()) -> u64 {
    let before = CHANGES.get();
    step();
    CHANGES.get() - before
}

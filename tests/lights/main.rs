//! `permafrost lights`, as a user runs it.

mod files;
mod register;
mod solving;
#[path = "../support/mod.rs"]
mod support;

/// The arguments of a `lights` command, written as one string.
fn lights(words: &str) -> Vec<&str> {
    ["lights"].into_iter().chain(words.split(' ')).collect()
}

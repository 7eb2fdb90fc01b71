//! What earlier releases promised. These files only grow: a change that breaks one breaks users.

mod library;
mod protocol;
mod session;

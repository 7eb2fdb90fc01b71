//! The complete distance table.

//! Permafrost's gateware in rust-hdl, and its wire protocol.

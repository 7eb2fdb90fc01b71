//! Turning a block into Verilog.

use std::fmt::Write;

use rust_hdl::prelude::*;
use sha2::{Digest, Sha256};

/// The Verilog for `block`, with `name` as its top module and as the prefix of all others.
pub fn generate(name: &str, mut block: impl Block) -> String {
    block.connect_all();
    check_all(&block).expect("the gateware is fully connected and free of loops");
    let mut defines = ModuleDefines::default();
    block.accept(name, &mut defines);
    defines.defines()
}

/// A hash of everything that the Verilog is generated from. It is far quicker than generating.
pub(crate) fn digest(block: &dyn Block, pins: String) -> u32 {
    let mut description = Description(pins);
    block.accept("top", &mut description);
    let hash = Sha256::digest(description.0);
    u32::from_be_bytes([hash[0], hash[1], hash[2], hash[3]])
}

struct Description(String);

impl Probe for Description {
    fn visit_start_scope(&mut self, name: &str, node: &dyn Block) {
        let _ = write!(self.0, "{name} {:?}", node.hdl());
    }

    fn visit_atom(&mut self, name: &str, signal: &dyn Atom) {
        let _ = write!(self.0, "{name} {:x}", signal.verilog());
    }
}

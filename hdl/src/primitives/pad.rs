//! An output pin that can be released.

use rust_hdl::prelude::*;

/// Drives its pin with `level` while `enable` is high. Otherwise only the weak pull-up holds it.
#[derive(LogicBlock, Default)]
pub struct TristatePad {
    pub level: Signal<In, Bit>,
    pub enable: Signal<In, Bit>,
    pub pin: Signal<Out, Bit>,
}

impl Logic for TristatePad {
    fn update(&mut self) {
        self.pin.next = self.level.val() || !self.enable.val();
    }

    fn connect(&mut self) {
        self.pin.connect();
    }

    fn hdl(&self) -> Verilog {
        let code = "SB_IO #(.PIN_TYPE(6'b1010_01), .PULLUP(1'b1))\n    \
                    io(.PACKAGE_PIN(pin), .OUTPUT_ENABLE(enable), .D_OUT_0(level));";
        Verilog::Wrapper(Wrapper { code: code.into(), cores: String::new() })
    }
}

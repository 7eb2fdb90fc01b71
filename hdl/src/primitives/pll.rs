//! The iCE40's phase-locked loop.

use rust_hdl::prelude::*;

use crate::board::{PllInput, PllSettings};

/// Makes the design's clock from the board's oscillator.
///
/// In simulation the reference passes straight through, and the bench runs it at the output rate.
#[derive(LogicBlock, Default)]
pub struct Pll {
    pub reference: Signal<In, Clock>,
    pub clock: Signal<Out, Clock>,
    pub locked: Signal<Out, Bit>,
    _settings: Option<PllSettings>,
}

impl Pll {
    /// With no settings, the oscillator itself is the clock.
    pub fn new(settings: Option<PllSettings>) -> Self {
        Self { _settings: settings, ..Default::default() }
    }
}

impl Logic for Pll {
    fn update(&mut self) {
        self.clock.next = self.reference.val();
        self.locked.next = true;
    }

    fn connect(&mut self) {
        self.clock.connect();
        self.locked.connect();
    }

    fn hdl(&self) -> Verilog {
        let bypass = "assign clock = reference;\nassign locked = 1'b1;";
        Verilog::Wrapper(Wrapper {
            code: self._settings.map_or(bypass.into(), instance),
            cores: String::new(),
        })
    }
}

fn instance(settings: PllSettings) -> String {
    let PllSettings { input, divr, divf, divq, filter } = settings;
    let (cell, pin) = match input {
        PllInput::Pad => ("SB_PLL40_PAD", "PACKAGEPIN"),
        PllInput::Core => ("SB_PLL40_CORE", "REFERENCECLK"),
    };
    format!(
        "{cell} #(
    .FEEDBACK_PATH(\"SIMPLE\"),
    .DIVR(4'd{divr}), .DIVF(7'd{divf}), .DIVQ(3'd{divq}), .FILTER_RANGE(3'd{filter})
) pll(
    .{pin}(reference), .PLLOUTGLOBAL(clock), .LOCK(locked), .RESETB(1'b1), .BYPASS(1'b0)
);"
    )
}

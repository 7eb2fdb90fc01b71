//! Every pin of a board as it was resolved, for its owner to check against the schematic.

use std::fmt;

use serde::Serialize;

use super::model::{Board, Wired};

/// What a pin is used for.
#[derive(Clone, Debug, Serialize)]
pub struct PinUse {
    /// Its key in the board file.
    pub name: String,
    /// Its name in the package.
    pub pin: &'static str,
    /// `in` or `out`, from the FPGA's side.
    pub direction: &'static str,
    /// What it carries, in words.
    pub purpose: String,
}

impl fmt::Display for PinUse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let PinUse { name, pin, direction, purpose } = self;
        write!(f, "{name:14}  {pin:>3}  {direction:3}  {purpose}")
    }
}

impl Board {
    /// All the pins that the board file gives. An image drives only those that it needs.
    pub fn pins(&self) -> Vec<PinUse> {
        let used = |name: &str, pin, direction, purpose: &str| PinUse {
            name: name.into(),
            pin,
            direction,
            purpose: purpose.into(),
        };
        let oscillator = format!("{} MHz oscillator", f64::from(self.oscillator_hz) / 1e6);
        let mut pins = vec![
            used("clk", self.clk, "in", &oscillator),
            used("rx", self.rx, "in", "UART, from the host's TX"),
            used("tx", self.tx, "out", "UART, to the host's RX"),
        ];
        for (key, list, direction, state) in [
            ("leds", self.leds, "out", "lit when"),
            ("buttons", self.buttons, "in", "pressed when"),
            ("hold", self.held, "out", "always"),
        ] {
            pins.extend(list.iter().enumerate().map(|(index, &Wired { pin, active })| {
                let purpose = format!("{state} {}", if active { "high" } else { "low" });
                used(&format!("{key}[{index}]"), pin, direction, &purpose)
            }));
        }
        match self.flash {
            Some(flash) if self.uart_shares_flash => pins.push(used(
                "flash.cs",
                flash.cs,
                "out",
                "always high, as the UART is on its bus",
            )),
            Some(flash) => pins.extend([
                used("flash.cs", flash.cs, "out", "selects the flash"),
                used("flash.clock", flash.clock, "out", "clocks the flash"),
                used("flash.data_out", flash.data_out, "out", "to the flash"),
                used("flash.data_in", flash.data_in, "in", "from the flash"),
            ]),
            None => {}
        }
        pins
    }
}

//! The UltraPlus's LED driver.

use std::fmt::Write;

use rust_hdl::prelude::*;

/// Drives the LEDs' pins, and limits the current of those on the three RGB pins.
///
/// Boards leave out the resistors there, so a plain output would burn the LED. Levels pass through
/// unchanged: an LED on an RGB pin is lit by a low one.
#[derive(LogicBlock, Default)]
pub struct LedDriver {
    pub level: Vec<Signal<In, Bit>>,
    pub pin: Vec<Signal<Out, Bit>>,
    _channels: Vec<Option<usize>>,
}

impl LedDriver {
    /// Takes the channel of each LED that is on an RGB pin.
    pub fn new(channels: Vec<Option<usize>>) -> Self {
        Self {
            level: channels.iter().map(|_| Signal::default()).collect(),
            pin: channels.iter().map(|_| Signal::default()).collect(),
            _channels: channels,
        }
    }
}

impl Logic for LedDriver {
    fn update(&mut self) {
        for (pin, level) in self.pin.iter_mut().zip(&self.level) {
            pin.next = level.val();
        }
    }

    fn connect(&mut self) {
        self.pin.iter_mut().for_each(Signal::connect);
    }

    fn hdl(&self) -> Verilog {
        let (mut code, mut currents, mut ports) = (String::new(), String::new(), String::new());
        for (led, channel) in self._channels.iter().enumerate() {
            let _ = match channel {
                None => writeln!(code, "assign pin${led} = level${led};"),
                Some(n) => write!(currents, ", .RGB{n}_CURRENT(\"0b000001\")")
                    .and(write!(ports, ", .RGB{n}PWM(!level${led}), .RGB{n}(pin${led})")),
            };
        }
        if !ports.is_empty() {
            // The least step of the half-current mode is 2 mA.
            code += &format!(
                "SB_RGBA_DRV #(.CURRENT_MODE(\"0b1\"){currents})\n    \
                 rgb(.CURREN(1'b1), .RGBLEDEN(1'b1){ports});"
            );
        }
        Verilog::Wrapper(Wrapper { code, cores: String::new() })
    }
}

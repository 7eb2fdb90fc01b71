//! Constraint files: reading a board maker's, and writing an image's.

use super::model::{Board, Wired};

/// What a `.pcf` says: each `set_io` with its name and pin, and each `set_frequency` with its MHz.
#[derive(Default)]
pub struct Pcf<'a>(Vec<Constraint<'a>>);

pub struct Constraint<'a> {
    pub line: usize,
    command: &'a str,
    name: &'a str,
    pub value: &'a str,
}

impl<'a> Pcf<'a> {
    /// Reads it as nextpnr does: options come before the name, and other commands are passed over.
    pub fn parse(text: &'a str) -> Pcf<'a> {
        let constraint = |(line, text): (usize, &'a str)| {
            let mut words = text.split('#').next()?.split_whitespace();
            let (command, mut name) = (words.next()?, words.next()?);
            while name.starts_with('-') {
                name = words.nth(name.starts_with("-pullup").into())?;
            }
            Some(Constraint { line, command, name, value: words.next()? })
        };
        Pcf((1..).zip(text.lines()).filter_map(constraint).collect())
    }

    /// The `command` for `name`, in any case if there is none in its own.
    pub fn find(&self, command: &str, name: &str) -> Option<&Constraint<'a>> {
        let all = || self.0.iter().filter(|constraint| constraint.command == command);
        all().find(|c| c.name == name).or_else(|| all().find(|c| c.name.eq_ignore_ascii_case(name)))
    }
}

impl Board {
    /// The pin for a port of a top level. A `Vec` of signals has ports such as `led_o$2`.
    pub fn pin_of(&self, port: &str) -> Option<&'static str> {
        let (name, index) = port.split_once('$').unwrap_or((port, "0"));
        let of = |wired: &[Wired], index: usize| Some(wired.get(index)?.pin);
        match name {
            "clk_i" => Some(self.clk),
            "rx_i" => Some(self.rx),
            "tx_o" => Some(self.tx),
            "led_busy_o" => of(self.leds, 0),
            "led_done_o" => of(self.leds, 1),
            "led_o" => of(self.leds, index.parse().ok()?),
            "button_i" => of(self.buttons, index.parse().ok()?),
            "hold_o" => of(self.held, index.parse().ok()?),
            "flash_cs_o" => Some(self.flash?.cs),
            "flash_clock_o" => Some(self.flash?.clock),
            "flash_data_o" => Some(self.flash?.data_out),
            "flash_data_i" => Some(self.flash?.data_in),
            _ => None,
        }
    }

    /// Constraints for those of `ports` that have a pin, with `clk_hz` on `clk_i`.
    pub fn pcf(&self, ports: &[&str], clk_hz: u32) -> String {
        let place = |port: &&str| {
            let pin = self.pin_of(port)?;
            // So a bare switch to ground needs no resistor.
            let is_pulled = self.buttons.contains(&Wired { pin, active: false });
            Some(format!("set_io {}{port} {pin}\n", if is_pulled { "-pullup yes " } else { "" }))
        };
        let pins: String = ports.iter().filter_map(place).collect();
        format!("{pins}set_frequency clk_i {}\n", f64::from(clk_hz) / 1e6)
    }
}

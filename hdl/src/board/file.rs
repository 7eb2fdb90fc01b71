//! Reading a board file. `docs/reference/board-files.md` describes it.

use permafrost_puzzles::message::quote;
use serde::Deserialize;
use toml::{Spanned, Value};

use super::bridge::Bridge;
use super::clock::{baud, clocked, hertz};
use super::flash::Flash;
use super::model::Board;
use super::package::{PARTS, Package, Part};
use super::pcf::Pcf;
use super::pll::PllInput;
use super::programmer::Commands;
use super::wiring::{Fault, Held, Level, Signal, Wiring, fault, wire};

const VERSION: i64 = 1;
const MAX_NAME: usize = 32;

#[derive(Deserialize)]
struct Versioned {
    version: Spanned<i64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: Spanned<i64>,
    name: Spanned<String>,
    fpga: Spanned<String>,
    package: Spanned<String>,
    oscillator_mhz: Spanned<f64>,
    clock_mhz: Option<Spanned<f64>>,
    baud: Option<Spanned<u32>>,
    bridge: Option<Bridge>,
    uart_on_bridge: Option<bool>,
    sram: Option<String>,
    caveat: Option<String>,
    pcf: Option<Spanned<String>>,
    pins: Option<Spanned<Pins>>,
    #[serde(default)]
    leds: Vec<Signal>,
    #[serde(default)]
    buttons: Vec<Signal>,
    #[serde(default)]
    hold: Vec<Held>,
    has_flash: Option<bool>,
    flash: Option<Flash>,
    programmer: Option<Commands>,
    #[serde(default)]
    usb_names: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table of clk, rx and tx")]
struct Pins {
    clk: Option<Spanned<Value>>,
    rx: Option<Spanned<Value>>,
    tx: Option<Spanned<Value>>,
}

impl Board {
    /// The board that `text` describes, or its first fault and the line. `read` gets its `.pcf`.
    pub fn parse(
        text: &'static str,
        read: impl FnOnce(&str) -> Result<String, String>,
    ) -> Result<Board, String> {
        let board = File::parse(text).and_then(|file| {
            let pcf =
                file.pcf.as_ref().map(|pcf| read(pcf.get_ref()).map_err(|why| fault(pcf, why)));
            file.board(text, Pcf::parse(&pcf.transpose()?.unwrap_or_default()))
        });
        board.map_err(|fault| {
            let before = text.bytes().take(fault.span().start);
            format!(
                "line {}: {}",
                1 + before.filter(|&byte| byte == b'\n').count(),
                fault.get_ref()
            )
        })
    }
}

impl File {
    fn parse(text: &str) -> Result<File, Fault> {
        let malformed = |error: toml::de::Error| {
            let cause = error.message().chars().take(400).collect();
            Fault::new(error.span().unwrap_or_default(), cause)
        };
        // A later version may have other keys, so it is asked first.
        let Versioned { version } = toml::from_str(text).map_err(malformed)?;
        if *version.get_ref() != VERSION {
            return Err(fault(&version, format!("this release reads only version {VERSION}")));
        }
        toml::from_str(text).map_err(malformed)
    }

    fn board(&self, text: &'static str, pcf: Pcf) -> Result<Board, Fault> {
        let (part, package_name, package) = self.chip()?;
        let pins = part.fpga.pins(package_name);
        let is_undescribed = self.flash.is_none() && self.has_flash != Some(false);
        let reserved = if is_undescribed { &package.spi[..] } else { &[] };
        let mut wiring =
            Wiring { package: package_name, pins, pcf, reserved, taken: Default::default() };
        let [clk, rx, tx_entry] = self.required_pins(&wiring.pcf)?;
        let (clk, rx, tx) =
            (wiring.take(&clk, "clk")?, wiring.take(&rx, "rx")?, wiring.take(&tx_entry, "tx")?);
        let wire_flash = |flash: &Flash| flash.wire(&mut wiring, package, [rx, tx], self.bridge);
        let flash = self.flash.as_ref().map(wire_flash).transpose()?;
        let is_uart = |pin: &&str| [rx, tx].contains(pin);
        let is_rgb = |pin: &str| package.rgb.iter().any(|rgb| rgb == pin);
        let sinks = |led: &Signal| wiring.find(&led.pin).is_ok_and(is_rgb);
        if let Some(led) = self.leds.iter().find(|led| sinks(led) && led.active == Level::High) {
            return Err(fault(
                &led.pin,
                r#"this pin can only sink current, so it is active "low""#,
            ));
        }
        if is_rgb(tx) {
            return Err(fault(&tx_entry, "this pin can only sink current, so it cannot be tx"));
        }
        let leds = wire(&self.leds, &mut wiring, "an LED")?;
        let buttons = wire(&self.buttons, &mut wiring, "a button")?;
        let held = Vec::from_iter(self.hold.iter().map(Held::signal));
        if let Some(pin) = held
            .iter()
            .find(|pin| pin.active == Level::High && wiring.find(&pin.pin).is_ok_and(is_rgb))
        {
            return Err(fault(
                &pin.pin,
                "this pin can only sink current, so it cannot be held high",
            ));
        }
        let held = wire(&held, &mut wiring, "held")?;
        let given = self.pins.as_ref().map(Spanned::get_ref);
        // A PLL takes the place of its pad's input.
        let inputs = buttons.iter().map(|button| button.pin).chain(flash.map(|f| f.data_in));
        let inputs = Vec::from_iter(inputs.chain([clk, rx]));
        let pll_input = match package.pll.iter().any(|pad| !inputs.contains(&pad.as_str())) {
            true => Some(PllInput::Core),
            false => package.pll.iter().any(|pad| pad == clk).then_some(PllInput::Pad),
        };
        let keep = |text: &String| &*text.clone().leak();
        let board = Board {
            name: self.name()?,
            text,
            pcf_file: self.pcf.as_ref().map(|pcf| keep(pcf.get_ref())),
            fpga: part.fpga,
            part: part.placed_as,
            package: package_name,
            oscillator_hz: hertz(&self.oscillator_mhz)?,
            pll_input,
            pll: None,
            clk,
            rx,
            tx,
            leds,
            buttons,
            held,
            uart_by_name: given.is_none_or(|pins| pins.rx.is_none() || pins.tx.is_none()),
            flash,
            programmer: self.programmer.as_ref().map(Commands::checked).transpose()?,
            usb_names: Vec::from_iter(self.usb_names.iter().map(keep)).leak(),
            uart_shares_flash: flash
                .is_some_and(|f| [f.clock, f.data_out, f.data_in].iter().any(is_uart)),
            bridge: self.bridge,
            uart_on_bridge: self.uart_on_bridge.unwrap_or(true),
            default_baud: 0,
            sram_setup: self.sram.as_ref().map(keep),
            caveat: self.caveat.as_ref().map(keep),
        };
        let board = clocked(&self.oscillator_mhz, self.clock_mhz.as_ref(), board, part, package)?;
        Ok(Board { default_baud: baud(&self.oscillator_mhz, self.baud.as_ref(), &board)?, ..board })
    }

    /// It becomes the name of a folder and of a programmer's argument.
    fn name(&self) -> Result<&'static str, Fault> {
        let (name, is_plain) = (self.name.get_ref(), |c: char| c.is_ascii_alphanumeric());
        let is_safe =
            name.starts_with(is_plain) && name.chars().all(|c| is_plain(c) || "-_.".contains(c));
        let rule = format!(
            "a name is a letter or digit, then up to {} of those, `-`, `_` or `.`",
            MAX_NAME - 1
        );
        (is_safe && name.len() <= MAX_NAME)
            .then(|| &*name.clone().leak())
            .ok_or(fault(&self.name, rule))
    }

    fn chip(&self) -> Result<(Part, &'static str, &'static Package), Fault> {
        let name = self.fpga.get_ref().to_lowercase();
        let part = PARTS.into_iter().find(|part| name.trim_start_matches("ice40") == part.name);
        let known = PARTS.map(|part| part.name).join(", ");
        let part = part.ok_or(fault(
            &self.fpga,
            format!("there is no FPGA `{}`; there are {known}", quote(&name)),
        ))?;
        // nextpnr marks a package that only the 4K parts come in.
        let (name, packages) = (self.package.get_ref().to_lowercase(), part.fpga.packages());
        let plain = |name: &str| name.trim_end_matches(":4k").to_owned();
        let found = packages.iter().find(|(known, _)| plain(known) == plain(&name));
        found.map(|(name, package)| (part, name.as_str(), package)).ok_or_else(|| {
            let known = Vec::from_iter(packages.keys().map(|name| plain(name))).join(", ");
            fault(
                &self.package,
                format!("{} has no package `{}`; it has {known}", part.name, quote(&name)),
            )
        })
    }

    /// One that the file leaves out may be in the `.pcf`, under the key's or the port's name.
    fn required_pins(&self, pcf: &Pcf) -> Result<[Spanned<Value>; 3], Fault> {
        let pins = self.pins.as_ref();
        let place = self
            .pcf
            .as_ref()
            .map(Spanned::span)
            .or(pins.map(Spanned::span))
            .unwrap_or(self.version.span());
        let pin = |given: Option<&Spanned<Value>>, names: [&str; 2]| {
            let in_pcf = names.into_iter().find(|name| pcf.find("set_io", name).is_some());
            let missing = Fault::new(
                place.clone(),
                format!("there is no pin for {}; give it under [pins]", names[0]),
            );
            given
                .cloned()
                .or(in_pcf.map(|name| Spanned::new(place.clone(), name.into())))
                .ok_or(missing)
        };
        let pins = pins.map(Spanned::get_ref);
        let clk = pin(pins.and_then(|pins| pins.clk.as_ref()), ["clk", "clk_i"])?;
        if let Some(stated) =
            clk.get_ref().as_str().and_then(|name| pcf.find("set_frequency", name))
            && stated.value.parse() != Ok(*self.oscillator_mhz.get_ref())
        {
            let cause =
                format!("line {} of the .pcf says {} MHz", stated.line, quote(stated.value));
            return Err(fault(&self.oscillator_mhz, cause));
        }
        let rx = pin(pins.and_then(|pins| pins.rx.as_ref()), ["rx", "rx_i"])?;
        Ok([clk, rx, pin(pins.and_then(|pins| pins.tx.as_ref()), ["tx", "tx_o"])?])
    }
}

//! What is known about a board.

use super::bridge::Bridge;
use super::package::Fpga;
use super::pll::{PllInput, PllSettings};
use super::programmer::OwnProgrammer;
use crate::protocol::EngineKind;

/// The sg48 pin of the iCEBreaker's green LED.
const PSRAM_SELECT: &str = "37";
/// Room in the flash for a UP5K's bitstream and the largest tables.
const IMAGE_WITH_TABLES: u64 = 256 << 10;

/// An LED, a button or a pin that is held at one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wired {
    /// Its pin.
    pub pin: &'static str,
    /// The pin's level when it is lit, pressed or held.
    pub active: bool,
}

/// The SPI flash that holds the image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FlashPins {
    /// Its select.
    pub cs: &'static str,
    /// Its clock.
    pub clock: &'static str,
    /// From the FPGA.
    pub data_out: &'static str,
    /// To the FPGA.
    pub data_in: &'static str,
    /// Its size.
    pub bytes: u64,
    /// Where the image begins. What lies below, such as a bootloader, is left alone.
    pub offset: u32,
}

/// What the gateware and the tools need to know about a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    /// What the chip calls itself, and the name of its image.
    pub name: &'static str,
    /// The file that all this was read from.
    pub text: &'static str,
    /// The `.pcf` that the file names.
    pub pcf_file: Option<&'static str>,
    /// The chip's die.
    pub fpga: Fpga,
    /// The chip, as nextpnr names it.
    pub part: &'static str,
    /// The chip's package, as nextpnr names it.
    pub package: &'static str,
    /// The oscillator's frequency.
    pub oscillator_hz: u32,
    /// How a PLL could be fed, if one can be placed.
    pub pll_input: Option<PllInput>,
    /// The PLL, unless the gateware runs straight from the oscillator.
    pub pll: Option<PllSettings>,
    /// The oscillator's pin.
    pub clk: &'static str,
    /// The UART's pin from the host.
    pub rx: &'static str,
    /// The UART's pin to the host.
    pub tx: &'static str,
    /// The first shows that the chip is busy, and the second that it is solved.
    pub leds: &'static [Wired],
    /// For a design that needs no host.
    pub buttons: &'static [Wired],
    /// Outputs that never change.
    pub held: &'static [Wired],
    /// `rx` or `tx` was found in the `.pcf` by its name alone, which may be from the host's side.
    pub uart_by_name: bool,
    /// The flash, if its pins are known.
    pub flash: Option<FlashPins>,
    /// The UART is on the flash's pins, so the gateware must keep the flash deselected.
    pub uart_shares_flash: bool,
    /// What programs the board from USB.
    pub bridge: Option<Bridge>,
    /// What programs it, if not a programmer for its bridge.
    pub programmer: Option<OwnProgrammer>,
    /// Parts of the product names that it may have on USB, other than its bridge's stock name.
    pub usb_names: &'static [&'static str],
    /// The UART's pins lead to the bridge.
    pub uart_on_bridge: bool,
    /// The UART's speed unless the user chooses another.
    pub default_baud: u32,
    /// What the board needs before its SRAM can be loaded, if that can be done at all.
    pub sram_setup: Option<&'static str>,
    /// What to check if a freshly flashed image does not answer.
    pub caveat: Option<&'static str>,
}

impl Board {
    /// The frequency that the gateware runs at.
    pub fn clock_hz(&self) -> u32 {
        self.pll.map_or(self.oscillator_hz, |pll| pll.output_hz(self.oscillator_hz))
    }

    /// The board with the fastest clock that it can make up to `hz`.
    pub fn at_clock(&self, hz: u32) -> Option<Board> {
        let slow_enough = self.at_every_clock().filter(|board| board.clock_hz() <= hz);
        slow_enough.min_by_key(|board| hz - board.clock_hz())
    }

    pub(super) fn at_every_clock(&self) -> impl Iterator<Item = Board> {
        let plls = self
            .pll_input
            .into_iter()
            .flat_map(|input| PllSettings::all(input, self.oscillator_hz));
        [None].into_iter().chain(plls.map(Some)).map(|pll| Board { pll, ..*self })
    }

    /// The bridge that carries the UART, if one does.
    pub fn uart_bridge(&self) -> Option<Bridge> {
        self.bridge.filter(|_| self.uart_on_bridge)
    }

    /// The level that lights an LED. One that the board lacks counts as lit by a low pin.
    pub fn led_on(&self, index: usize) -> bool {
        self.leds.get(index).is_some_and(|led| led.active)
    }

    /// The channel of the UltraPlus's LED driver that an LED is on, if it is on one.
    pub fn rgb_channel(&self, index: usize) -> Option<usize> {
        let pin = self.leds.get(index)?.pin;
        self.fpga.packages()[self.package].rgb.iter().position(|rgb| rgb == pin)
    }

    /// Whether an LED is on the pin that selects a PSRAM on the iCEBreaker V1.1a's flash bus.
    pub fn may_select_psram(&self, index: usize) -> bool {
        self.leds.get(index) == Some(&Wired { pin: PSRAM_SELECT, active: false })
    }

    /// Whether a USB product name is one of this board's own.
    pub fn has_usb_name(&self, product: &str) -> bool {
        self.usb_names.iter().any(|name| product.to_lowercase().contains(&name.to_lowercase()))
    }

    /// Where the image begins in the flash.
    pub fn flash_offset(&self) -> u32 {
        self.flash.map_or(0, |flash| flash.offset)
    }

    /// Whether the chip can fill its SPRAM from the flash.
    pub fn reads_flash(&self) -> bool {
        let has_room =
            self.flash.is_some_and(|f| f.bytes >= u64::from(f.offset) + IMAGE_WITH_TABLES);
        self.fpga == Fpga::Up5k && has_room && !self.uart_shares_flash
    }

    /// The engines of the board's default image.
    pub fn default_engines(&self) -> &'static [EngineKind] {
        match self.fpga {
            Fpga::Hx1k => &[EngineKind::Cube],
            Fpga::Hx8k | Fpga::Up5k => &[EngineKind::Cube, EngineKind::Lights, EngineKind::Line],
        }
    }

    /// Whether the chip is too small for two engines in one image.
    pub fn holds_one_engine(&self) -> bool {
        self.fpga == Fpga::Hx1k
    }

    /// Bytes of requests that the chip can hold: 2 KiB covers a USB round trip at 12 Mbaud.
    pub fn buffer_bytes(&self) -> u16 {
        match self.fpga {
            Fpga::Hx1k => 512,
            Fpga::Hx8k | Fpga::Up5k => 2048,
        }
    }
}

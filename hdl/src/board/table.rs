//! One row for each board.

use super::{Board, Bridge, Fpga, PllInput, PllSettings};

/// The fastest rate that the FTDI drivers of Linux, macOS and Windows all reach.
const PORTABLE_BAUD: u32 = 3_000_000;

/// Three clocks a bit at 12 Mbaud, and a wide timing margin with three engines in the chip.
const UP5K_MHZ: u32 = 36;

/// The PLL for a 12 MHz oscillator. Its own oscillator must run between 533 and 1,066 MHz.
const fn pll_from_12(input: PllInput, mhz: u32) -> Option<PllSettings> {
    let divq = (1066 / mhz).ilog2();
    assert!((mhz << divq).is_multiple_of(12));
    Some(PllSettings { input, divr: 0, divf: (mhz << divq) / 12 - 1, divq, filter: 1 })
}

/// Every board; the first is the default.
pub static BOARDS: &[Board] = &[
    Board {
        name: "icebreaker",
        fpga: Fpga::Up5k,
        package: "sg48",
        oscillator_hz: 12_000_000,
        pll: pll_from_12(PllInput::Pad, UP5K_MHZ),
        led_on: false,
        uart_shares_flash: false,
        bridge: Bridge::Ft2232h,
        default_baud: PORTABLE_BAUD,
        sram_setup: Some("rework the solder jumpers J15 and J16"),
        caveat: None,
    },
    Board {
        name: "icestick",
        fpga: Fpga::Hx1k,
        package: "tq144",
        oscillator_hz: 12_000_000,
        pll: pll_from_12(PllInput::Core, 72),
        led_on: true,
        uart_shares_flash: false,
        bridge: Bridge::Ft2232h,
        default_baud: PORTABLE_BAUD,
        sram_setup: None,
        caveat: None,
    },
    Board {
        name: "hx8k",
        fpga: Fpga::Hx8k,
        package: "ct256",
        oscillator_hz: 12_000_000,
        pll: pll_from_12(PllInput::Core, 96),
        led_on: true,
        uart_shares_flash: false,
        bridge: Bridge::Ft2232h,
        default_baud: PORTABLE_BAUD,
        sram_setup: Some("set the jumpers to SRAM"),
        caveat: Some(
            "its jumpers choose between flash and SRAM, and must agree with what is written",
        ),
    },
    Board {
        name: "upduino",
        fpga: Fpga::Up5k,
        package: "sg48",
        oscillator_hz: 12_000_000,
        pll: pll_from_12(PllInput::Core, UP5K_MHZ),
        led_on: false,
        uart_shares_flash: true,
        bridge: Bridge::Ft232h,
        default_baud: PORTABLE_BAUD,
        sram_setup: Some("move R12 and R13 to R11 and R27"),
        caveat: Some("the FPGA has no clock until R16, marked OSC, is bridged with solder"),
    },
    Board {
        name: "icesugar",
        fpga: Fpga::Up5k,
        package: "sg48",
        oscillator_hz: 12_000_000,
        pll: pll_from_12(PllInput::Pad, UP5K_MHZ),
        led_on: false,
        uart_shares_flash: false,
        bridge: Bridge::IceLink,
        default_baud: 125_000,
        sram_setup: None,
        caveat: Some("its UART shares pins with PMOD1, and may need a lower baud rate"),
    },
    Board {
        name: "alchitry-cu",
        fpga: Fpga::Hx8k,
        package: "cb132",
        oscillator_hz: 100_000_000,
        pll: Some(PllSettings { input: PllInput::Core, divr: 4, divf: 47, divq: 4, filter: 2 }),
        led_on: true,
        uart_shares_flash: false,
        bridge: Bridge::Ft2232h,
        default_baud: PORTABLE_BAUD,
        sram_setup: None,
        caveat: None,
    },
    Board {
        name: "go-board",
        fpga: Fpga::Hx1k,
        package: "vq100",
        oscillator_hz: 25_000_000,
        pll: None,
        led_on: true,
        uart_shares_flash: false,
        bridge: Bridge::Ft2232h,
        default_baud: 1_000_000,
        sram_setup: None,
        caveat: None,
    },
];

//! The chips that join a board to USB.

/// A USB bridge, which carries the UART and programs the flash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Bridge {
    /// FTDI's two-channel bridge: one channel programs, and the other is the UART.
    Ft2232h,
    /// FTDI's one-channel bridge, which does both in turn.
    Ft232h,
    /// The iCESugar's microcontroller.
    IceLink,
}

impl Bridge {
    /// Every bridge.
    pub const ALL: [Bridge; 3] = [Bridge::Ft2232h, Bridge::Ft232h, Bridge::IceLink];

    /// Its maker's name for it.
    pub fn name(self) -> &'static str {
        match self {
            Bridge::Ft2232h => "FT2232H",
            Bridge::Ft232h => "FT232H",
            Bridge::IceLink => "iCELink",
        }
    }

    /// Its USB vendor and product IDs.
    pub fn usb_id(self) -> (u16, u16) {
        match self {
            Bridge::Ft2232h => (0x0403, 0x6010),
            Bridge::Ft232h => (0x0403, 0x6014),
            Bridge::IceLink => (0x1d50, 0x602b),
        }
    }

    /// Whether a serial port on this USB interface is the FPGA's UART.
    pub fn is_uart(self, interface: u8) -> bool {
        self != Bridge::Ft2232h || interface == 1
    }

    /// The rate that it runs at when asked for `baud`. Drivers accept any, and silently round it.
    pub(super) fn rate_for(self, baud: u32) -> f64 {
        // FTDI divides 12 MHz by 1, 1.5, or any number of eighths from 2 up. The iCELink's USART
        // divides 36 MHz by 16 or more.
        let (hz, lowest): (f64, &[f64]) = match self {
            Bridge::Ft2232h | Bridge::Ft232h => (8.0 * 12e6, &[8.0, 12.0]),
            Bridge::IceLink => (36e6, &[]),
        };
        let divisor = (hz / f64::from(baud)).round().max(16.0);
        let miss = |rate: f64| (rate - f64::from(baud)).abs();
        let rates = lowest.iter().map(|divisor| hz / divisor);
        rates.fold(hz / divisor, |best, rate| if miss(rate) < miss(best) { rate } else { best })
    }
}

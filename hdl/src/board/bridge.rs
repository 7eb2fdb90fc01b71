//! The chips that join a board to USB.

/// A USB bridge, which carries the UART and programs the flash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bridge {
    /// FTDI's two-channel bridge: one channel programs, and the other is the UART.
    Ft2232h,
    /// FTDI's one-channel bridge, which does both in turn.
    Ft232h,
    /// The iCESugar's microcontroller.
    IceLink,
}

/// Every bridge divides its rates from this, or from a multiple of it.
const BASE_HZ: u32 = 12_000_000;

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

    /// Drivers accept any rate and silently round it, so this is asked first.
    pub(super) fn makes_exactly(self, baud: u32) -> bool {
        match self {
            // The divisor is 1, 1.5, or any number of eighths from 2 up.
            Bridge::Ft2232h | Bridge::Ft232h => {
                (8 * BASE_HZ).is_multiple_of(baud) && matches!(8 * BASE_HZ / baud, 8 | 12 | 16..)
            }
            Bridge::IceLink => BASE_HZ.is_multiple_of(baud) && BASE_HZ / baud >= 4,
        }
    }
}

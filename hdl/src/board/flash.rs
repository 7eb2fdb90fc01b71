//! A board file's `[flash]`.

use serde::Deserialize;
use toml::{Spanned, Value};

use super::bridge::Bridge;
use super::model::FlashPins;
use super::package::Package;
use super::wiring::{Fault, Wiring, fault};

/// The least that an SPI flash erases.
const SECTOR_BYTES: u32 = 4 << 10;
/// Read Data takes a 24-bit address.
const ADDRESSABLE_BYTES: u64 = 1 << 24;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table of the flash's pins and size")]
pub struct Flash {
    cs: Spanned<Value>,
    clock: Spanned<Value>,
    data_out: Spanned<Value>,
    data_in: Spanned<Value>,
    size_kib: u32,
    offset: Option<Spanned<u32>>,
    shared_with_uart: Option<bool>,
}

impl Flash {
    pub fn wire(
        &self,
        wiring: &mut Wiring,
        package: &Package,
        uart: [&str; 2],
        bridge: Option<Bridge>,
    ) -> Result<FlashPins, Fault> {
        // A bridge with a UART of its own has no reason to put it on the flash's pins.
        let may_share =
            self.shared_with_uart.unwrap_or(matches!(bridge, None | Some(Bridge::Ft232h)));
        let cs = wiring.take(&self.cs, "the flash's cs")?;
        let mut shared = |value| match wiring.find(value)? {
            pin if uart.contains(&pin) && may_share => Ok(pin),
            pin if uart.contains(&pin) => Err(fault(
                value,
                format!(
                    "pin {pin} is also the UART's, so the chip could not load tables from the \
                     flash; move the UART, or add shared_with_uart = true under [flash]"
                ),
            )),
            _ => wiring.take(value, "a pin of the flash"),
        };
        let (clock, data_out, data_in) =
            (shared(&self.clock)?, shared(&self.data_out)?, shared(&self.data_in)?);
        let [_, _, chip_out, chip_in] = &package.spi;
        if data_out == chip_in || data_in == chip_out {
            let cause = format!(
                "data_out and data_in are swapped: whatever a maker's file calls them, pin \
                 {chip_out} is the FPGA's output, and pin {chip_in} its input"
            );
            return Err(fault(&self.data_out, cause));
        }
        let bytes = (u64::from(self.size_kib) << 10).min(ADDRESSABLE_BYTES);
        let offset = self.offset.as_ref().map_or(Ok(0), |offset| match *offset.get_ref() {
            at if at % SECTOR_BYTES == 0 && u64::from(at) < bytes => Ok(at),
            _ => Err(fault(offset, "an offset is a multiple of 4,096 bytes, within the flash")),
        })?;
        Ok(FlashPins { cs, clock, data_out, data_in, bytes, offset })
    }
}

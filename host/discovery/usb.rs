//! The attached USB bridges that could be boards. Nothing here opens or sends to any of them.
//!
//! Descriptors cannot say which board a bridge is on, nor that it is on a board at all.

use std::path::{Path, PathBuf};
use std::{env, fmt, fs};

use permafrost_hdl::board::{BOARDS, Board, Bridge};
use serialport::{SerialPortInfo, SerialPortType, UsbPortInfo};

/// A USB bridge of a kind that boards have. [`attached`] lists them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attached {
    /// The FPGA's UART, unless no driver is attached to it.
    pub port: Option<String>,
    /// Where it is plugged in, such as `1-4.2`, which outlasts a replug. Off Linux, its port.
    pub location: String,
    /// The name that it gives itself.
    pub product: Option<String>,
    /// Its serial number.
    pub serial: Option<String>,
    pub(crate) bridge: Bridge,
    /// Its bus, and its number there.
    pub(crate) address: Option<(u8, u8)>,
}

/// Every candidate, in order of location.
pub fn attached() -> Vec<Attached> {
    let mut found: Vec<Attached> = if cfg!(target_os = "linux") {
        let devices = entries(&root().join("sys/bus/usb/devices"));
        devices.filter_map(|device| from_sysfs(&device)).collect()
    } else {
        from_ports(&serialport::available_ports().unwrap_or_default())
    };
    found.sort_by(|a, b| a.location.cmp(&b.location));
    found
}

impl Attached {
    /// The names of the built-in boards that it could be on.
    pub fn boards(&self) -> Vec<&'static str> {
        let bridged = || BOARDS.iter().filter(|board| board.bridge == Some(self.bridge));
        let is_named =
            |board: &&Board| board.has_usb_name(self.product.as_deref().unwrap_or_default());
        let is_stock = !bridged().any(|board| is_named(&board));
        bridged().filter(|board| is_stock || is_named(board)).map(|board| board.name).collect()
    }

    /// Its maker's name for the bridge.
    pub fn bridge_name(&self) -> &'static str {
        self.bridge.name()
    }

    /// Its USB vendor and product IDs.
    pub fn usb_id(&self) -> (u16, u16) {
        self.bridge.usb_id()
    }

    /// The raw USB device, which a programmer must be allowed to open.
    pub fn node(&self) -> Option<PathBuf> {
        let (bus, number) = self.address?;
        Some(root().join(format!("dev/bus/usb/{bus:03}/{number:03}")))
    }

    /// Whether `path` leads to this bridge's UART.
    pub fn has_port(&self, path: impl AsRef<Path>) -> bool {
        let resolve = |path: &Path| fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        (self.port.as_ref()).is_some_and(|port| resolve(port.as_ref()) == resolve(path.as_ref()))
    }

    /// A name for the port that, unlike its number, stays the same after a replug.
    pub fn lasting_port(&self) -> Option<String> {
        let link = entries(&root().join("dev/serial/by-path")).find(|link| self.has_port(link));
        link.map(|link| link.display().to_string())
    }
}

impl fmt::Display for Attached {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let port = self.port.as_deref().unwrap_or("(no port)");
        write!(f, "{port}  {} at USB {}", self.bridge.name(), self.location)?;
        for text in self.product.iter().chain(&self.serial) {
            write!(f, "  {text:?}")?;
        }
        Ok(())
    }
}

/// The folder that holds `sys` and `dev`. A container may have the host's somewhere else.
fn root() -> PathBuf {
    let chosen = env::var_os("PERMAFROST_USB_ROOT").filter(|root| !root.is_empty());
    chosen.unwrap_or("/".into()).into()
}

fn bridge_with(usb_id: (u16, u16)) -> Option<Bridge> {
    Bridge::ALL.into_iter().find(|b| b.usb_id() == usb_id)
}

fn from_sysfs(device: &Path) -> Option<Attached> {
    let id = |name| u16::from_str_radix(&attribute(device, name)?, 16).ok();
    let number = |name| attribute(device, name)?.parse().ok();
    let bridge = bridge_with((id("idVendor")?, id("idProduct")?))?;
    let is_uart = |interface: &PathBuf| {
        let number = attribute(interface, "bInterfaceNumber").and_then(|n| n.parse().ok());
        number.is_some_and(|number| bridge.is_uart(number))
    };
    // An FTDI port is INTERFACE/ttyUSB1, and a CDC port is INTERFACE/tty/ttyACM0.
    let port = (entries(device).filter(is_uart))
        .flat_map(|interface| entries(&interface).chain(entries(&interface.join("tty"))))
        .map(|entry| file_name(&entry))
        .find(|name| name.starts_with("ttyUSB") || name.starts_with("ttyACM"));
    Some(Attached {
        bridge,
        location: file_name(device),
        product: attribute(device, "product"),
        serial: attribute(device, "serial"),
        address: number("busnum").zip(number("devnum")),
        port: port.map(|name| root().join("dev").join(name).display().to_string()),
    })
}

/// The boards among a system's serial ports.
fn from_ports(ports: &[SerialPortInfo]) -> Vec<Attached> {
    let on_usb = ports.iter().filter_map(|port| match &port.port_type {
        SerialPortType::UsbPort(usb) => Some((&port.port_name, usb)),
        _ => None,
    });
    // FTDI's driver for Windows gives no interface, but adds A or B to the serial number.
    let is_channel_a = |usb: &UsbPortInfo| {
        let stem = usb.serial_number.as_deref().and_then(|serial| serial.strip_suffix('A'));
        let channel_b = stem.map(|stem| format!("{stem}B"));
        channel_b.is_some() && on_usb.clone().any(|(_, other)| other.serial_number == channel_b)
    };
    let board = |(port, usb): (&String, &UsbPortInfo)| {
        let bridge = bridge_with((usb.vid, usb.pid))?;
        let interface = usb.interface.unwrap_or(if is_channel_a(usb) { 0 } else { 1 });
        // macOS lists each port twice, and the `cu` one is for callers.
        (bridge.is_uart(interface) && !port.starts_with("/dev/tty.")).then(|| Attached {
            bridge,
            location: port.clone(),
            product: usb.product.clone(),
            // So the number that Windows gives is not the one that a programmer sees.
            serial: usb.interface.and(usb.serial_number.clone()),
            address: None,
            port: Some(port.clone()),
        })
    };
    on_usb.clone().filter_map(board).collect()
}

fn attribute(folder: &Path, name: &str) -> Option<String> {
    let text = fs::read_to_string(folder.join(name)).ok()?;
    Some(text.trim().to_owned())
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path())
}

fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Takes each port's name, serial number and interface. Gives each board's port and number.
    fn boards(ports: &[(&str, &str, Option<u8>)]) -> Vec<(String, Option<String>)> {
        let port = |&(name, serial, interface): &(&str, &str, Option<u8>)| SerialPortInfo {
            port_name: name.into(),
            port_type: SerialPortType::UsbPort(UsbPortInfo {
                vid: 0x0403,
                pid: 0x6010,
                serial_number: Some(serial.into()),
                manufacturer: None,
                product: None,
                interface,
            }),
        };
        let found = from_ports(&Vec::from_iter(ports.iter().map(port)));
        found.into_iter().map(|usb| (usb.location, usb.serial)).collect()
    }

    #[test]
    fn an_ft2232h_is_one_board_on_windows_and_macos() {
        let windows = [("COM7", "ib12A", None), ("COM3", "ib12B", None), ("COM4", "FPGA", None)];
        assert_eq!(boards(&windows), [("COM3".into(), None), ("COM4".into(), None)]);
        let macos = [("/dev/cu.0", 0), ("/dev/tty.0", 0), ("/dev/cu.1", 1), ("/dev/tty.1", 1)];
        let macos = macos.map(|(name, interface)| (name, "ib12", Some(interface)));
        assert_eq!(boards(&macos), [("/dev/cu.1".into(), Some("ib12".into()))]);
    }
}

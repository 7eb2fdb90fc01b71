//! A folder that looks like Linux's `/sys` and `/dev` with some USB devices attached.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::support::{self, Run};
use crate::words;

pub const FT2232H: &str = "0403:6010";
pub const FT232H: &str = "0403:6014";
pub const ICELINK: &str = "1d50:602b";

pub struct UsbTree(TempDir);

impl UsbTree {
    pub fn new() -> UsbTree {
        UsbTree(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    /// Attaches device `number` of bus 1 at `location`. Interface N has the Nth port, an empty file.
    pub fn attach(&self, location: &str, number: u8, usb_id: &str, ports: &[&str]) {
        let device = format!("sys/bus/usb/devices/{location}");
        let (vendor, product) = usb_id.split_once(':').unwrap();
        let number_text = number.to_string();
        for (name, value) in [
            ("idVendor", vendor),
            ("idProduct", product),
            ("busnum", "1"),
            ("devnum", &number_text),
            ("product", "Dual RS232-HS"),
        ] {
            self.write(&format!("{device}/{name}"), &format!("{value}\n"));
        }
        self.write(&format!("dev/bus/usb/001/{number:03}"), "");
        for (interface, port) in ports.iter().enumerate() {
            let folder = format!("{device}/{location}:1.{interface}");
            self.write(&format!("{folder}/bInterfaceNumber"), &format!("{interface:02}\n"));
            let class = if port.starts_with("ttyACM") { "tty/" } else { "" };
            self.write(&format!("{folder}/{class}{port}/uevent"), "");
            self.write(&format!("dev/{port}"), "");
        }
    }

    /// Makes `dev/NAME` lead to another file, such as a served board's port.
    pub fn link(&self, name: &str, target: &str) {
        let link = self.path(&format!("dev/{name}"));
        let _ = fs::remove_file(&link);
        fs::create_dir_all(link.parent().unwrap()).unwrap();
        symlink(target, link).unwrap();
    }

    /// The binary, seeing these devices and no others.
    pub fn command(&self, line: &str) -> Command {
        let mut command = support::command();
        command.args(words(line)).env("PERMAFROST_USB_ROOT", self.0.path());
        command.env("PERMAFROST_DATA", self.path("data"));
        command
    }

    pub fn run(&self, line: &str) -> Run {
        support::finish(self.command(line), "")
    }

    fn write(&self, relative: &str, text: &str) {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}

//! Which board is to be flashed, and how to find it again afterwards.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use clap::CommandFactory;
use clap::parser::ValueSource;
use itertools::Itertools;
use permafrost_hdl::board::Bridge;

use crate::cli::Cli;
use crate::cli::device::port;
use crate::cli::failure::bad_input;
use crate::cli::options::{Device, Options};
use crate::cli::output::notice;
use crate::toolchain::access::{self, Obstacle};
use crate::toolchain::usb::{self, Attached};

/// The kernel and udev take a moment to bring a port back and to give it its permissions.
const REATTACH_TIME: Duration = Duration::from_secs(5);

pub struct Target {
    bridge: Bridge,
    /// The board's bridge, if it is attached.
    pub usb: Option<Attached>,
    /// The port that the user named.
    named_port: Option<String>,
}

impl Target {
    /// The one board that the options leave. It never guesses among several.
    pub fn choose(options: &Options, location: Option<&str>) -> Result<Target> {
        let bridge = options.board_or_default().bridge;
        let named_port = match &options.device {
            Device::Port(path) => Some(path.clone()),
            Device::Usb => None,
            _ if device_is_default() => None,
            other => {
                let cause = format!("{other} cannot be flashed; use --device usb, or a port");
                return Err(bad_input(cause));
            }
        };
        let attached = port::candidates(Some(bridge));
        let mut chosen = attached.clone();
        match (location, &named_port) {
            (Some(location), _) => chosen.retain(|usb| usb.location == location),
            (None, Some(path)) => chosen.retain(|usb| usb.has_port(path)),
            (None, None) => {}
        }
        if chosen.is_empty() && !attached.is_empty() {
            return Err(bad_input(format!(
                "that is none of the attached boards; choose one with --device PORT or --usb \
                 LOCATION:\n  {}",
                attached.iter().join("\n  ")
            )));
        }
        if let (Some(location), Some(path)) = (location, &named_port)
            && (attached.iter()).any(|usb| usb.location != location && usb.has_port(path))
        {
            return Err(bad_input(format!(
                "{path} belongs to another board than the one at {location}"
            )));
        }
        Ok(Target {
            bridge,
            usb: port::only(chosen, "--device PORT or --usb LOCATION")?,
            named_port,
        })
    }

    /// Fails now, not after minutes of building, if the board could not be programmed and heard.
    pub fn check(&self) -> Result<()> {
        if self.usb.is_none() && self.named_port.is_none() {
            bail!(port::none_attached(Some(self.bridge)));
        }
        if let Some(node) = self.usb.as_ref().and_then(Attached::node) {
            match access::check(node) {
                // Many programs may have the raw device open at once.
                Ok(()) | Err(Obstacle::Busy(..)) => {}
                Err(obstacle) => return Err(obstacle.into()),
            }
        }
        let own_port = self.usb.as_ref().and_then(|usb| usb.port.as_ref());
        if let Some(path) = self.named_port.as_ref().or(own_port) {
            access::check(path)?;
        }
        Ok(())
    }

    /// Waits for the board's port. Programming can change its number, but not its location.
    pub fn port_afterwards(&self, needs_replug: bool, replug_time: Duration) -> Result<String> {
        let before = match (&self.usb, &self.named_port) {
            (Some(usb), Some(path)) if usb.has_port(path) => usb,
            (Some(usb), None) => usb,
            (_, path) => return Ok(path.clone().unwrap_or_default()),
        };
        let find = || self.found_again().and_then(|usb| usb.port);
        let mut patience = REATTACH_TIME.min(replug_time);
        if needs_replug && find().is_none() {
            notice(
                "iceprog has taken the board's port away: unplug it, and plug it into the same socket",
            );
            patience = replug_time;
        }
        let started = Instant::now();
        loop {
            match find() {
                Some(path) if access::check(&path).is_ok() => return Ok(path),
                _ if started.elapsed() < patience => thread::sleep(Duration::from_millis(100)),
                Some(path) => return Ok(path),
                None => bail!("the image is unconfirmed: {}", port::without_port(before)),
            }
        }
    }

    /// The `--device` that will reach the board, which is now on `path`, from here on.
    pub fn device_option(&self, path: &str) -> String {
        match self.found_again().filter(|usb| usb.has_port(path)) {
            Some(_) if usb::attached().len() == 1 => Device::Usb.to_string(),
            usb => (usb.and_then(|usb| usb.lasting_port())).unwrap_or_else(|| path.to_owned()),
        }
    }

    fn found_again(&self) -> Option<Attached> {
        let location = &self.usb.as_ref()?.location;
        let mut attached = port::candidates(Some(self.bridge)).into_iter();
        attached.find(|usb| usb.location == *location)
    }
}

/// `sim` is every command's default, but someone who asks for it does not mean a real board.
fn device_is_default() -> bool {
    Cli::command().get_matches().value_source("device") == Some(ValueSource::DefaultValue)
}

//! Which board is to be flashed, and how to find it again afterwards.

use std::thread;
use std::time::{Duration, Instant};

use permafrost_hdl::board::Bridge;

use crate::discovery::access::{self, Obstacle};
use crate::discovery::{self, Attached};
use crate::{Error, Watch};

/// The kernel and udev take a moment to bring a port back and to give it its permissions.
const REATTACH_TIME: Duration = Duration::from_secs(5);

pub struct Target<'a> {
    bridge: Bridge,
    /// The board's bridge, if it is attached.
    pub usb: Option<Attached>,
    named_port: Option<&'a str>,
}

impl<'a> Target<'a> {
    /// The one board that a port and a location leave.
    pub fn choose(
        bridge: Bridge,
        named_port: Option<&'a str>,
        location: Option<&str>,
    ) -> Result<Self, Error> {
        let attached = discovery::candidates(Some(bridge));
        let mut chosen = attached.clone();
        match (location, named_port) {
            (Some(location), _) => chosen.retain(|usb| usb.location == location),
            (None, Some(path)) => chosen.retain(|usb| usb.has_port(path)),
            (None, None) => {}
        }
        if chosen.is_empty() && !attached.is_empty() {
            return Err(discovery::choose_among("that is none of the attached boards", &attached));
        }
        if let (Some(location), Some(path)) = (location, named_port)
            && (attached.iter()).any(|usb| usb.location != location && usb.has_port(path))
        {
            let cause = format!("{path} belongs to another board than the one at {location}");
            return Err(Error::bad_input(cause));
        }
        Ok(Target { bridge, usb: discovery::only(chosen)?, named_port })
    }

    /// Fails now, not after minutes of building, if the board could not be programmed and heard.
    pub fn check(&self) -> Result<(), Error> {
        if self.usb.is_none() && self.named_port.is_none() {
            return Err(discovery::none_attached(Some(self.bridge)));
        }
        match self.usb.as_ref().and_then(Attached::node).map(access::check) {
            // Many programs may have the raw device open at once.
            None | Some(Ok(()) | Err(Obstacle::Busy(..))) => {}
            Some(Err(obstacle)) => return Err(Error::tool(obstacle)),
        }
        let port = self.named_port.or_else(|| self.usb.as_ref()?.port.as_deref());
        port.map_or(Ok(()), access::check).map_err(Error::tool)
    }

    /// Waits for the board's port. Programming can change its number, but not its location.
    pub fn port_afterwards(
        &self,
        needs_replug: bool,
        limit: Duration,
        watch: &Watch,
    ) -> Result<String, Error> {
        let is_its_own = |usb: &&Attached| self.named_port.is_none_or(|path| usb.has_port(path));
        let Some(before) = self.usb.as_ref().filter(is_its_own) else {
            return Ok(self.named_port.unwrap_or_default().to_owned());
        };
        let find = || {
            let usb =
                discovery::attached().into_iter().find(|usb| usb.location == before.location)?;
            usb.lasting_port().or(usb.port)
        };
        let mut patience = REATTACH_TIME.min(limit);
        if needs_replug && find().is_none() {
            watch.notice("iceprog has taken the board's port away: unplug it, and plug it into the same socket");
            patience = limit;
        }
        let started = Instant::now();
        loop {
            watch.check()?;
            match find() {
                Some(path) if access::check(&path).is_ok() => return Ok(path),
                _ if started.elapsed() < patience => thread::sleep(Duration::from_millis(100)),
                port => return port.ok_or_else(|| discovery::without_port(before)),
            }
        }
    }
}

//! Which board is to be flashed, and how to find it again afterwards.

use std::thread;
use std::time::{Duration, Instant};

use itertools::Itertools;
use permafrost_hdl::board::{BOARDS, Board, Bridge};

use crate::discovery::access::{self, Obstacle};
use crate::discovery::{self, Attached};
use crate::{Error, Watch};

/// The kernel and udev take a moment to bring a port back and to give it its permissions.
const REATTACH_TIME: Duration = Duration::from_secs(5);

pub struct Target<'a> {
    /// The board's own bridge, or the programmer that the user says is wired to it.
    pub bridge: Option<Bridge>,
    /// That bridge, if it is attached.
    pub usb: Option<Attached>,
    named_port: Option<&'a str>,
    /// Whether the bridge's port leads to the FPGA while a programmer can use the bridge.
    carries_uart: bool,
}

impl<'a> Target<'a> {
    /// The one board that a port and a location leave.
    pub fn choose(
        board: &Board,
        named_port: Option<&'a str>,
        location: Option<&str>,
    ) -> Result<Self, Error> {
        let carries_uart = board.uart_bridge().is_some_and(|bridge| !hides_from_windows(bridge));
        if board.bridge.is_none() && location.is_none() {
            return Ok(Target { bridge: None, usb: None, named_port, carries_uart });
        }
        let own_port = named_port.filter(|_| carries_uart);
        let (attached, choice) = (discovery::candidates(board.bridge), ("usb", "LOCATION"));
        let mut chosen = attached.clone();
        match (location, own_port) {
            (Some(location), _) => chosen.retain(|usb| usb.location == location),
            (None, Some(path)) => chosen.retain(|usb| usb.has_port(path)),
            (None, None) => {}
        }
        if let (Some(location), None, []) = (location, board.bridge, &attached[..]) {
            return Err(Error::bad_input(format!("no programmer is attached at USB {location}")));
        }
        if chosen.is_empty() && !attached.is_empty() {
            return Err(discovery::choose_among(
                "that is none of the attached boards",
                &attached,
                choice,
            ));
        }
        if let (Some(location), Some(path)) = (location, own_port)
            && (attached.iter()).any(|usb| usb.location != location && usb.has_port(path))
        {
            let cause = format!("{path} belongs to another board than the one at {location}");
            return Err(Error::bad_input(cause));
        }
        let usb = discovery::only(chosen, choice)?;
        usb.iter().filter(|_| board.bridge.is_some()).try_for_each(|usb| check_name(board, usb))?;
        let bridge = board.bridge.or(usb.as_ref().map(|usb| usb.bridge));
        Ok(Target { bridge, usb, named_port, carries_uart })
    }

    /// Whether the new image can be called afterwards.
    pub fn can_answer(&self) -> bool {
        self.carries_uart || self.named_port.is_some()
    }

    /// Fails if the bridge or the port is absent, forbidden or busy.
    pub fn check(&self) -> Result<(), Error> {
        let is_listed = self.bridge.is_some_and(|bridge| !hides_from_windows(bridge));
        if self.usb.is_none() && self.named_port.is_none() && is_listed {
            return Err(discovery::none_attached(self.bridge));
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
        let before = self.usb.as_ref().filter(is_its_own);
        // A port that a microcontroller provides may go away too, while that restarts.
        let find = || {
            let Some(before) = before else { return self.named_port.map(str::to_owned) };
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
                Some(path) => return Ok(path),
                None => {
                    return Err(
                        before.map_or(discovery::none_attached(None), discovery::without_port)
                    );
                }
            }
        }
    }
}

/// Fails if the bridge has a product name that only other built-in boards have.
fn check_name(board: &Board, usb: &Attached) -> Result<(), Error> {
    let product = usb.product.as_deref().unwrap_or_default();
    let owners = Vec::from_iter(BOARDS.iter().filter(|other| other.has_usb_name(product)));
    // A copy of a built-in board under another name, with its UART moved, may have no `usb_names`.
    let hardware = |b: &Board| (b.bridge, b.part, b.package, b.clk, b.leds, b.buttons);
    if owners.is_empty()
        || board.has_usb_name(product)
        || owners.iter().any(|o| hardware(o) == hardware(board))
    {
        return Ok(());
    }
    Err(Error::bad_input(format!(
        "the device at USB {} calls itself {product:?}, so it is {}, not {}; name that board or, if \
         yours does have this product name, add it to usb_names in a board file",
        usb.location,
        owners.iter().map(|owner| owner.name).join(" or "),
        board.name
    )))
}

/// An FT232H has one interface. With the driver that a programmer needs on Windows, it has no port.
fn hides_from_windows(bridge: Bridge) -> bool {
    cfg!(windows) && bridge == Bridge::Ft232h
}

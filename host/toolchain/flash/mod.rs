//! Putting an image on a board, and hearing from the board that it runs.

mod programmer;
mod target;

use std::time::Duration;

use permafrost_hdl::board::Board;
use permafrost_hdl::design::Design;

pub use programmer::Programmer;
use programmer::Programming;
use target::Target;

use super::image::{Effort, Image};
use crate::{Error, Message, Watch, discovery};

/// Which board to flash, and how. By default it is the only one attached; it never guesses.
///
/// ```no_run
/// use permafrost::{Device, Settings, Watch, toolchain::Flash};
///
/// let design = Settings::new(Device::Usb).board("hx8k")?.design(&[])?;
/// let mut flash = Flash::default();
/// flash.sram = true;
/// println!("it answers on {:?}", flash.run(&design, &Watch::default())?.port);
/// # Ok::<(), permafrost::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Flash {
    /// The board's serial port.
    pub port: Option<String>,
    /// The board's [location](crate::discovery::Attached::location) on USB.
    pub usb: Option<String>,
    /// The program that does the writing, if not the best one that is installed.
    pub programmer: Option<Programmer>,
    /// Load the FPGA's SRAM, which lasts until the power goes, and leave the flash alone.
    pub sram: bool,
    /// Build nothing and touch no board. What would stop a real run is given as a notice.
    pub dry_run: bool,
    /// How long the programmer may take, and how long to wait for a replug, if not two minutes.
    pub timeout: Option<Duration>,
}

/// What [`Flash::run`] did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Flashed {
    /// The programmer and its arguments.
    pub command: Vec<String>,
    /// Where the new image has answered, by a name that outlasts a replug if there is one.
    pub port: Option<String>,
}

impl Flash {
    /// Builds `design` if needed and programs it. It succeeds once the board gives the new build ID,
    /// or with a notice if no port leads to its UART. The buttons design gives no ID.
    pub fn run(&self, design: &Design, watch: &Watch) -> Result<Flashed, Error> {
        design.check_size().map_err(Error::bad_input)?;
        let board = design.board;
        let target = Target::choose(board, self.port.as_deref(), self.usb.as_deref())?;
        let programmer = self.programmer.unwrap_or_else(|| Programmer::best_for(target.bridge));
        let programming = Programming {
            programmer,
            board,
            bridge: target.bridge,
            target: target.usb.as_ref(),
            sram: self.sram,
            verify: !self.sram && programmer.takes_verify(watch),
        };
        check_possible(&programming, watch).map_err(Error::BadInput)?;

        let tool = programmer.tool();
        let command = [vec![tool.name.to_owned()], programming.arguments()].concat();
        match tool.find().map_err(Error::from).and_then(|_| target.check()) {
            Err(error) if self.dry_run => {
                watch.notice(format!("a real run would stop here: {error}"))
            }
            ready => ready?,
        }
        let can_confirm = !design.buttons && target.can_answer();
        if !can_confirm && !design.buttons {
            watch.notice("no port leads to the board's UART, so the new image goes unconfirmed");
        }
        if self.dry_run {
            return Ok(Flashed { command, port: None });
        }
        let image = Image::build(design, Effort::default(), watch)?;
        let image = if self.sram { image.bytes()? } else { image.flash_contents()? };
        let limit = self.timeout.unwrap_or(Duration::from_secs(120));
        let port = programming.run(&image, &watch.within(limit)).and_then(|log| {
            if !can_confirm {
                return Ok(None);
            }
            let port = target.port_afterwards(programming.needs_replug(), limit, watch);
            port.and_then(|port| confirm(design, port, watch)).map(Some).map_err(
                |error| match error {
                    Error::Stopped(_) => error,
                    _ => Error::tool(format!(
                        "{} ended well, but {error}\nits log is {}",
                        tool.name,
                        log.display()
                    )),
                },
            )
        });
        Ok(Flashed { command, port: port.map_err(|error| with_caveat(error, board))? })
    }
}

fn check_possible(programming: &Programming, watch: &Watch) -> Result<(), Message> {
    let Programming { board: &Board { name, sram_setup, .. }, bridge, .. } = *programming;
    let (tool, able) = (programming.programmer.tool().name, Programmer::all_for(bridge));
    let instead = |cause: String| Message::from(cause).remedy("programmer", able[0].tool().name);
    if !able.contains(&programming.programmer) {
        return Err(instead(format!("{tool} cannot program {name}")));
    }
    match sram_setup {
        _ if !programming.sram => {}
        None => return Err(format!("{name} is not wired to load its SRAM; write its flash").into()),
        Some(_) if programming.needs_replug() => {
            return Err(instead(format!(
                "after {tool} {name} must be replugged, which empties its SRAM"
            )));
        }
        Some(setup) => watch.notice(format!("to load the SRAM of {name}, you must first {setup}")),
    }
    if !programming.is_addressed() && discovery::candidates(Some(bridge)).len() > 1 {
        return Err(format!("{tool} cannot be told which board to use; unplug the others").into());
    }
    Ok(())
}

fn confirm(design: &Design, port: String, watch: &Watch) -> Result<String, Error> {
    let silent = |error| Error::tool(format!("the new image does not answer on {port}: {error}"));
    let found = discovery::connect(&port, design.baud, watch).map_err(silent)?.identity().build_id;
    match design.identity().build_id {
        expected if expected == found => Ok(port),
        expected => Err(Error::tool(format!(
            "the board answers with build ID {found}, not {expected}: it still runs another image"
        ))),
    }
}

fn with_caveat(error: Error, board: &Board) -> Error {
    match (error, board.caveat) {
        (Error::Tool(error), Some(caveat)) => {
            Error::tool(format!("{error}\nnote for {}: {caveat}", board.name))
        }
        (error, _) => error,
    }
}

//! Putting an image on a board, and hearing from the board that it runs.

mod backup;
mod programmer;
mod programming;
mod target;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use permafrost_hdl::board::Board;
use permafrost_hdl::design::Design;

use backup::Backup;
pub use programmer::Programmer;
use programming::Programming;
pub(crate) use programming::find_own;
use target::Target;

use super::image::{Effort, Image};
use crate::{Error, Message, Settings, TableSource, Watch, discovery};

/// A programmer lets go of the flash's bus only as it ends. This covers many more passes over it.
const LOADING_TIME: Duration = Duration::from_secs(1);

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
    /// Write even if no backup can be made, or restore a backup of another board of this kind.
    pub force: bool,
    /// How hard to try for timing, if the image has to be built.
    pub effort: Effort,
}

/// What [`Flash::run`] or [`Flash::restore`] did, or in a dry run would do.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Flashed {
    /// The programmer and its arguments.
    pub command: Vec<String>,
    /// The command that first reads what will be erased.
    pub read_command: Option<Vec<String>>,
    /// The addresses of the flash whose contents are lost. Loading the SRAM erases nothing.
    pub erases: Range<u32>,
    /// The file that holds those contents, for [`Flash::restore`].
    pub backup: Option<PathBuf>,
    /// Where the new image says that its tables came from.
    pub tables: Option<TableSource>,
    /// Where the new image has answered, by a name that outlasts a replug if there is one.
    pub port: Option<String>,
}

impl Flash {
    /// Builds `design` if needed, backs up what it will erase, and programs it.
    ///
    /// It succeeds once the board gives the new build ID and has loaded any tables from its flash, or
    /// with a notice if no port leads to its UART. The buttons design gives no ID. The backup is named
    /// before the write, in a notice whose remedy is `restore`.
    pub fn run(&self, design: &Design, watch: &Watch) -> Result<Flashed, Error> {
        design.check_size().map_err(Error::bad_input)?;
        let design = &if self.sram { design.for_sram() } else { design.clone() };
        let programming = self.programming(design.board, watch)?;
        let mut flashed = self.plan(&programming, design.flash_bytes(), watch)?;
        let can_confirm = !design.buttons && programming.target.can_answer();
        if !can_confirm && !design.buttons {
            let tables =
                design.flash_tables().map_or("", |_| ", as does the loading of its tables");
            watch.notice(format!(
                "no port leads to the board's UART, so the new image goes unconfirmed{tables}"
            ));
        }
        if self.dry_run {
            return Ok(flashed);
        }
        let image = Image::build(design, self.effort, watch)?.flash_contents()?;
        let log = self.write((&programming, design.board), &image, true, &mut flashed, watch)?;
        if can_confirm {
            let port =
                programming.target.port_afterwards(programming.needs_replug(), self.limit(), watch);
            let confirmed = port.and_then(|port| Ok((confirm(design, &port, watch)?, port)));
            let (tables, port) = confirmed.map_err(|error| match error {
                Error::Stopped(_) => error,
                _ => {
                    let (tool, log) = (programming.name(), log.display());
                    let cause = format!("{tool} ended well, but {error}\nits log is {log}");
                    with_caveat(Error::tool(cause), design.board)
                }
            })?;
            (flashed.tables, flashed.port) = (Some(tables), Some(port));
        }
        Ok(flashed)
    }

    /// Writes back a backup that an earlier run made, after backing up what is there now. The board
    /// is that of `settings`, or else the built-in one that the backup names.
    pub fn restore(&self, file: &Path, settings: &Settings) -> Result<Flashed, Error> {
        let (Backup { bytes, label }, watch) = (Backup::open(file)?, &settings.watch);
        let board = settings.board.or(Board::named(&label.board));
        let is_its_own =
            |board: &&Board| (board.name, board.flash_offset()) == (&label.board, label.offset);
        let board = board.filter(is_its_own).ok_or_else(|| {
            let cause = format!("this is a backup of {}, from {:#x}", label.board, label.offset);
            Error::BadInput(Message::from(cause).remedy("board", "to name that board"))
        })?;
        if self.sram {
            return Err(Error::bad_input("a backup is of the flash, so it cannot go to the SRAM"));
        }
        let programming = self.programming(board, watch)?;
        if let (Some(then), Some(now)) = (&label.serial, serial(&programming))
            && *then != now
        {
            let cause = format!("this backup is of the board with serial number {then}, not {now}");
            if !self.force {
                let advice = Message::from(cause).remedy("force", "to write it anyway");
                return Err(Error::BadInput(advice));
            }
            watch.notice(cause);
        }
        let mut flashed = self.plan(&programming, bytes.len(), watch)?;
        if !self.dry_run {
            self.write((&programming, board), &bytes, false, &mut flashed, watch)?;
        }
        Ok(flashed)
    }

    fn programming(&self, board: &'static Board, watch: &Watch) -> Result<Programming<'_>, Error> {
        if board.programmer.is_some() && self.programmer.is_none() && self.usb.is_some() {
            let cause = format!("the programmer of {} cannot be given a USB location", board.name);
            return Err(Error::BadInput(
                Message::from(cause).remedy("programmer", "to name one that can"),
            ));
        }
        let target = Target::choose(board, self.port.as_deref(), self.usb.as_deref())?;
        Programming::new(board, target, self.programmer, watch)
    }

    /// What writing `length` bytes would do. It fails on all that can be known without the board.
    fn plan(
        &self,
        programming: &Programming,
        length: usize,
        watch: &Watch,
    ) -> Result<Flashed, Error> {
        let mut flashed = Flashed::default();
        if self.sram {
            watch.notice(format!("to load the SRAM, you must first {}", programming.sram_setup()?));
        } else {
            flashed.erases = programming.erases(length)?;
            flashed.read_command = programming.read_command(&flashed.erases);
        }
        flashed.command = programming.write_command(self.sram, length);
        let is_safe = self.sram || self.force || flashed.read_command.is_some();
        let unsafe_write =
            || Error::BadInput(without_backup(&flashed.erases, programming.unreadable()));
        for obstacle in
            [(!is_safe).then(unsafe_write), programming.check_ready().err()].into_iter().flatten()
        {
            match obstacle {
                Error::BadInput(cause) | Error::Tool(cause) if self.dry_run => {
                    watch.notice(cause.about("a real run would stop here"))
                }
                error => return Err(error),
            }
        }
        Ok(flashed)
    }

    /// Backs up what `bytes` will erase, and writes them. Gives the programmer's log.
    fn write(
        &self,
        (programming, board): (&Programming, &Board),
        bytes: &[u8],
        must_start: bool,
        flashed: &mut Flashed,
        watch: &Watch,
    ) -> Result<PathBuf, Error> {
        if !self.sram {
            // Another icepack may pad its bitstream, so the range is taken from the bytes themselves.
            let range = programming.erases(bytes.len())?;
            watch.notice(format!("this erases {}", described(&range)));
            let saved = Backup::folder().and_then(|folder| {
                let old = programming.read(&range, &watch.within(self.limit()))?;
                Backup::new(board.name, serial(programming), range.start, old).save(&folder)
            });
            match saved {
                Ok(path) => {
                    let saved = Message::from("what was there is backed up");
                    watch.notice(saved.remedy("restore", path.display()));
                    flashed.backup = Some(path);
                }
                Err(error @ Error::Stopped(_)) => return Err(error),
                Err(error) if self.force => watch.notice(format!("there is no backup: {error}")),
                Err(error) => {
                    return Err(Error::Tool(
                        without_backup(&range, error).about("nothing was written"),
                    ));
                }
            }
            flashed.erases = range;
        }
        let written = programming.write(bytes, self.sram, must_start, &watch.within(self.limit()));
        written.map_err(|error| with_caveat(error, board))
    }

    fn limit(&self) -> Duration {
        self.timeout.unwrap_or(Duration::from_secs(120))
    }
}

impl Flashed {
    /// [`Flashed::erases`] in words.
    pub fn erased(&self) -> String {
        described(&self.erases)
    }
}

fn described(range: &Range<u32>) -> String {
    match range.len() >> 10 {
        0 => "nothing".into(),
        kib => format!("{kib} KiB of the flash, from {:#x} to {:#x}", range.start, range.end),
    }
}

fn without_backup(range: &Range<u32>, cause: impl ToString) -> Message {
    let about = format!("cannot back up {}", described(range));
    Message::from(cause.to_string()).about(about).remedy("force", "to flash with no backup")
}

fn serial(programming: &Programming) -> Option<String> {
    programming.target.usb.as_ref()?.serial.clone()
}

/// Checks that `design` runs on `port`, with its tables. Gives where those came from.
fn confirm(design: &Design, port: &str, watch: &Watch) -> Result<TableSource, Error> {
    let silent = |error| Error::tool(format!("the new image does not answer on {port}: {error}"));
    // A microcontroller that carries the UART may restart just as the first attempt opens its port.
    let connect = || discovery::connect(port, design.baud, watch);
    let again = |error| if design.board.programmer.is_some() { connect() } else { Err(error) };
    let mut chip = connect().or_else(again).map_err(silent)?;
    let (found, expected) = (chip.identity().build_id, design.identity().build_id);
    if found != expected {
        return Err(Error::tool(format!(
            "the board answers with build ID {found}, not {expected}: it still runs another image"
        )));
    }
    let started = Instant::now();
    loop {
        match chip.table_source()? {
            source if !source.flash_failed() => return Ok(source),
            source if started.elapsed() > LOADING_TIME => {
                return Err(Error::tool(format!("its tables are {source}")));
            }
            _ => thread::sleep(LOADING_TIME / 10),
        }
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

//! Running a board's programmer. Exit codes cannot be trusted, so its output is read too.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{env, fs};

use itertools::Itertools;
use permafrost_hdl::board::{Board, OwnProgrammer};
use permafrost_sim::cache;
use permafrost_sim::tools::{Tool, Workspace};

use super::programmer::{Operation, Programmer};
use super::target::Target;
use crate::{Error, Message, Stopped, Watch, discovery};

const NOT_OPENED: &str = "it could not open the board; `permafrost doctor` says whether that is \
                          absent, forbidden or busy";
const NOT_VERIFIED: &str = "the flash does not read back as written; try again, or try another \
                            programmer";
const NOT_READ: &str = "it did not read the whole range";
const NOT_STARTED: &str = "the FPGA did not start; check that the right board was named";

/// What the programmers print when they fail, and what that means.
const FAILURES: [(&str, &str); 9] = [
    ("Can't find iCE FTDI USB device", NOT_OPENED),
    ("unable to open ftdi device", NOT_OPENED),
    ("iCELink open fail", NOT_OPENED),
    ("Found difference between flash and file", NOT_VERIFIED),
    ("Verification failed", NOT_VERIFIED),
    ("Failed to read flash", NOT_READ),
    ("Wait for CDONE FAIL", NOT_STARTED),
    // From openFPGALoader 1.0, after writing the flash and the SRAM.
    ("Wait for CDONE:\nFail", NOT_STARTED),
    ("Wait for CDONE\nFail", NOT_STARTED),
];

const BACKUP_FILE: &str = "backup.bin";

/// What writes a flash, or reads it.
#[derive(Clone, Copy)]
enum Method {
    Known(Programmer),
    Own(&'static [&'static str]),
}

/// One board, and the programs that write and read its flash.
pub struct Programming<'a> {
    board: &'static Board,
    pub target: Target<'a>,
    writer: Method,
    reader: Option<Method>,
    erase_bytes: u32,
    /// Have openFPGALoader read the flash back, as iceprog always does.
    verify: bool,
}

impl<'a> Programming<'a> {
    /// Takes the `chosen` programmer, or else the board's own, or else the best for its bridge.
    pub fn new(
        board: &'static Board,
        target: Target<'a>,
        chosen: Option<Programmer>,
        watch: &Watch,
    ) -> Result<Self, Error> {
        let (writer, reader, erase_bytes, verify) = match (chosen, board.programmer, target.bridge)
        {
            (None, Some(OwnProgrammer { write, read, erase_bytes }), _) => {
                (Method::Own(write), read.map(Method::Own), erase_bytes, false)
            }
            (_, _, Some(bridge)) => {
                let programmer = chosen.unwrap_or_else(|| Programmer::best_for(bridge));
                let able = Programmer::all_for(bridge);
                if !able.contains(&programmer) {
                    let cause = format!("{} cannot program {}", programmer.tool().name, board.name);
                    return Err(instead(cause, able[0]));
                }
                let can_read = programmer.can_read(watch);
                let reader = if can_read { programmer } else { Programmer::Iceprog };
                let reader =
                    (can_read || reader.tool().find().is_ok()).then_some(Method::Known(reader));
                (Method::Known(programmer), reader, programmer.erase_bytes(), can_read)
            }
            _ => {
                let cause = format!(
                    "{} has no bridge, so nothing says which device to write to; give its board \
                     file a [programmer], or name an FTDI programmer that is wired to it",
                    board.name
                );
                return Err(Error::BadInput(Message::from(cause).remedy("usb", "LOCATION")));
            }
        };
        let is_addressed = |method| match method {
            Method::Known(programmer) => {
                target.usb.as_ref().is_some_and(|usb| programmer.can_address(usb))
            }
            Method::Own(_) => false,
        };
        let has_rivals = target.bridge.is_some_and(|b| discovery::candidates(Some(b)).len() > 1);
        if has_rivals && !is_addressed(writer) {
            let tool = writer.tool().name;
            let cause = format!("{tool} cannot be told which board to use; unplug the others");
            return Err(Error::bad_input(cause));
        }
        Ok(Programming { board, target, writer, reader, erase_bytes, verify })
    }

    /// The writer's name.
    pub fn name(&self) -> &'static str {
        self.writer.tool().name
    }

    /// Fails now, not after minutes of building, if the board could not be programmed and heard.
    pub fn check_ready(&self) -> Result<(), Error> {
        self.writer.program().and_then(|_| self.target.check())
    }

    /// Fails unless the SRAM can be loaded. Otherwise it gives what must be done to the board first.
    pub fn sram_setup(&self) -> Result<&'static str, Error> {
        let name = self.board.name;
        let refuse = |why| Err(Error::bad_input(format!("{name} {why}; write its flash")));
        match (self.board.sram_setup, self.writer) {
            _ if self.board.uart_shares_flash => {
                refuse("is not wired to load its SRAM: the rework for that would cut off its UART")
            }
            (None, _) => refuse("is not wired to load its SRAM"),
            (_, Method::Own(_) | Method::Known(Programmer::Icesprog)) => {
                refuse("has a programmer that cannot load its SRAM")
            }
            _ if self.needs_replug() => Err(instead(
                format!("after iceprog {name} must be replugged, which empties its SRAM"),
                Programmer::OpenFpgaLoader,
            )),
            (Some(setup), _) => Ok(setup),
        }
    }

    /// What writing `length` bytes at the board's offset erases, unless that would do harm.
    pub fn erases(&self, length: usize) -> Result<Range<u32>, Error> {
        let (name, start) = (self.board.name, self.board.flash_offset());
        let end = (start + length as u32).next_multiple_of(self.erase_bytes);
        if start % self.erase_bytes != 0 {
            return Err(Error::bad_input(format!(
                "{} erases blocks of {} KiB, so it would destroy what {name} keeps below {start:#x}; \
                 use a programmer that erases smaller ones",
                self.name(),
                self.erase_bytes >> 10
            )));
        }
        match self.board.flash.filter(|flash| flash.bytes < u64::from(end)) {
            Some(flash) => Err(Error::bad_input(format!(
                "the image would end at {end:#x}, past the {} KiB of the flash of {name}; check \
                 size_kib and offset in its board file",
                flash.bytes >> 10
            ))),
            None => Ok(start..end),
        }
    }

    /// Whether the board has no serial port afterwards, until it is plugged in again.
    pub fn needs_replug(&self) -> bool {
        matches!((self.writer, self.target.bridge), (Method::Known(p), Some(b)) if p.takes_port_of(b))
    }

    /// The command that writes `length` bytes.
    pub fn write_command(&self, sram: bool, length: usize) -> Vec<String> {
        self.command(self.writer, self.writing(sram, length), &self.image_file())
    }

    /// The command that reads `range`, if there is one.
    pub fn read_command(&self, range: &Range<u32>) -> Option<Vec<String>> {
        Some(self.command(self.reader?, reading(range), BACKUP_FILE))
    }

    /// Why there is no such command.
    pub fn unreadable(&self) -> String {
        match self.writer {
            Method::Own(_) => format!("the board file gives {} no command to read", self.name()),
            Method::Known(_) => {
                "openFPGALoader cannot read before 1.0, and iceprog is missing".into()
            }
        }
    }

    /// A new folder in the cache, for the programmer's files and logs.
    fn workspace(&self, watch: &Watch) -> Result<Workspace, Error> {
        let folder = tempfile::TempDir::with_prefix_in(self.board.name, cache::shelf("flash")?);
        Ok(Workspace::at(folder.map_err(Error::tool)?.keep(), watch))
    }

    /// Reads `range` of the flash. What is there need not be an image that starts.
    pub fn read(&self, range: &Range<u32>, watch: &Watch) -> Result<Vec<u8>, Error> {
        let reader = self.reader.ok_or_else(|| Error::tool(self.unreadable()))?;
        let mut workspace = self.workspace(watch)?;
        self.run((reader, reading(range), BACKUP_FILE), false, &mut workspace, watch)?;
        let read = fs::read(workspace.path(BACKUP_FILE));
        // Only logs are worth their room in the cache.
        let _ = fs::remove_file(workspace.path(BACKUP_FILE));
        match read {
            Ok(bytes) if bytes.len() == range.len() => Ok(bytes),
            _ => Err(workspace.failure(reader.tool(), NOT_READ).into()),
        }
    }

    /// Writes `bytes`, and gives the path of the log. Only the board itself can confirm success.
    pub fn write(
        &self,
        bytes: &[u8],
        sram: bool,
        must_start: bool,
        watch: &Watch,
    ) -> Result<PathBuf, Error> {
        let (mut workspace, file) = (self.workspace(watch)?, self.image_file());
        workspace.write(&file, bytes)?;
        let job = (self.writer, self.writing(sram, bytes.len()), &*file);
        self.run(job, must_start, &mut workspace, watch)?;
        let _ = fs::remove_file(workspace.path(&file));
        Ok(workspace.log(self.writer.tool()))
    }

    fn run(
        &self,
        (method, operation, file): (Method, Operation, &str),
        must_start: bool,
        workspace: &mut Workspace,
        watch: &Watch,
    ) -> Result<(), Error> {
        // A board file's command runs where the user is, so that its relative paths hold.
        let (folder, file) = match method {
            Method::Own(_) => (env::current_dir().map_err(Error::tool)?, workspace.path(file)),
            Method::Known(_) => (workspace.path(""), file.into()),
        };
        let (tool, words) =
            (method.tool(), self.command(method, operation, &file.to_string_lossy()));
        let quoted =
            |word: &String| if word.contains(' ') { format!("{word:?}") } else { word.clone() };
        watch.notice(format!("running: {}", words.iter().map(quoted).join(" ")));
        let _task = watch.task(&format!("{}: waiting for {}", self.board.name, tool.name));
        let exit =
            workspace.run_as(tool, &method.program()?, |c| c.args(&words[1..]).current_dir(folder));
        let why = match (failure_in(&workspace.printed(tool)), exit) {
            (_, Err(permafrost_sim::Error::Stopped(Stopped::Deadline))) => {
                "it ran out of time, and was stopped"
            }
            // iceprog holds the FPGA in reset while it works, so a run cut short ends low too.
            (None | Some(NOT_STARTED), Err(error)) => return Err(error.into()),
            (Some(why), _) if must_start || why != NOT_STARTED => why,
            _ => return Ok(()),
        };
        Err(workspace.failure(tool, why).into())
    }

    fn command(&self, method: Method, operation: Operation, file: &str) -> Vec<String> {
        match (method, operation) {
            (Method::Known(programmer), _) => programmer.command(&self.target, operation, file),
            (
                Method::Own(words),
                Operation::Read { offset, length } | Operation::Write { offset, length, .. },
            ) => OwnProgrammer::fill(words, file, offset, length),
            (Method::Own(_), Operation::LoadSram) => unreachable!("sram_setup refuses it"),
        }
    }

    fn writing(&self, sram: bool, length: usize) -> Operation {
        let (offset, length, verify) = (self.board.flash_offset(), length as u32, self.verify);
        if sram { Operation::LoadSram } else { Operation::Write { offset, length, verify } }
    }

    fn image_file(&self) -> String {
        format!("{}.bin", self.board.name)
    }
}

impl Method {
    fn tool(self) -> Tool {
        match self {
            Method::Known(programmer) => programmer.tool(),
            Method::Own(words) => own_tool(words[0]),
        }
    }

    fn program(self) -> Result<PathBuf, Error> {
        match self {
            Method::Known(programmer) => Ok(programmer.tool().find()?),
            Method::Own(words) => find_own(words[0]),
        }
    }
}

fn own_tool(program: &'static str) -> Tool {
    Tool::new(
        Path::new(program).file_name().and_then(|name| name.to_str()).unwrap_or("programmer"),
        "",
    )
}

/// Where a board file's `program` is.
pub fn find_own(program: &'static str) -> Result<PathBuf, Error> {
    Tool::new(program, "").find().map_err(|error| match error {
        permafrost_sim::Error::MissingTool { .. } => Error::tool(format!(
            "the board's programmer, {program}, is not installed; install it as the board's maker says"
        )),
        other => other.into(),
    })
}

fn reading(range: &Range<u32>) -> Operation {
    Operation::Read { offset: range.start, length: range.end - range.start }
}

fn instead(cause: String, programmer: Programmer) -> Error {
    Error::BadInput(Message::from(cause).remedy("programmer", programmer.tool().name))
}

fn failure_in(log: &str) -> Option<&'static str> {
    let log = log.replace('\r', "");
    let stated = FAILURES.iter().find(|(sign, _)| log.contains(sign));
    let last_cdone = log.lines().rfind(|line| line.starts_with("cdone: "));
    let stayed_low = last_cdone.is_some_and(|line| line.contains("low"));
    stated.map(|(_, why)| *why).or(stayed_low.then_some(NOT_STARTED))
}

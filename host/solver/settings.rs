//! Which device to use and how to reach it, and opening it.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use permafrost_hdl::board::{BOARDS, Board};
use permafrost_hdl::design::Design;
use permafrost_hdl::protocol::EngineKind;
use permafrost_puzzles::message::{Message, quote};
use permafrost_puzzles::watch::Watch;
#[cfg(feature = "sim")]
use permafrost_sim::{SimulatedBoard, Simulator};

use super::device::Device;
use super::question::Question;
#[cfg(feature = "sim")]
use super::recorded::Recorded;
use crate::discovery;
use crate::engines::EngineId;
use crate::error::Error;
use crate::link::Chip;

/// The rates that some board's image could have been built for.
const ANY_BAUD: std::ops::RangeInclusive<u32> = 9_600..=12_000_000;

/// A device, and what it takes to reach, simulate or build it.
///
/// ```
/// use permafrost::{Device, Settings};
///
/// let settings = Settings::new(Device::Usb).board("icestick")?.baud(1_000_000);
/// # Ok::<(), permafrost::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Settings {
    pub(crate) device: Device,
    pub(crate) board: Option<&'static Board>,
    pub(crate) baud: Option<u32>,
    pub(crate) vcd: Option<PathBuf>,
    pub(crate) watch: Watch,
    /// A waveform is completed when its chip is dropped, so a failure has to wait here.
    waveform_failure: Arc<OnceLock<String>>,
}

impl Settings {
    /// Uses `device`, with the defaults for all else.
    pub fn new(device: Device) -> Settings {
        Settings {
            device,
            board: None,
            baud: None,
            vcd: None,
            watch: Watch::default(),
            waveform_failure: Arc::default(),
        }
    }

    /// The same settings for another device.
    pub fn device(self, device: Device) -> Settings {
        Settings { device, ..self }
    }

    /// Names the board to simulate, build or look for: a built-in one, or a board file's path.
    /// The default is the iCEBreaker. What is read from a file stays in memory for good.
    pub fn board(self, name: &str) -> Result<Settings, Error> {
        Ok(Settings { board: Some(super::board::open(name)?), ..self })
    }

    /// The names of the built-in boards.
    pub fn boards() -> impl Iterator<Item = &'static str> {
        BOARDS.iter().map(|board| board.name)
    }

    /// The board's file, from which to write another.
    pub fn board_file(&self) -> &'static str {
        self.board.unwrap_or(&BOARDS[0]).text
    }

    /// The `.pcf` that the board's file names, from that file's folder.
    pub fn board_pcf(&self) -> Option<&'static str> {
        self.board?.pcf_file
    }

    /// Sets the link's speed. The default is 3,000,000 where the board can make it.
    pub fn baud(self, baud: u32) -> Settings {
        Settings { baud: Some(baud), ..self }
    }

    /// Has a simulated device write its waveform. See [`Settings::check_waveform`].
    pub fn vcd(self, path: impl Into<PathBuf>) -> Settings {
        Settings { vcd: Some(path.into()), ..self }
    }

    /// Sends notices and progress to `watch`, and lets it stop any call.
    pub fn watch(self, watch: Watch) -> Settings {
        Settings { watch, ..self }
    }

    /// Fails if a waveform could not be written in full. Ask once the solver has been dropped.
    pub fn check_waveform(&self) -> Result<(), Error> {
        self.waveform_failure.get().map_or(Ok(()), |failure| Err(Error::tool(failure)))
    }

    /// The image that the settings describe. With no `engines`, it has the board's default set.
    pub fn design(&self, engines: &[EngineKind]) -> Result<Design, Error> {
        let board = self.board.unwrap_or(&BOARDS[0]);
        let engines = if engines.is_empty() { board.default_engines() } else { engines };
        if board.holds_one_engine() && !engines.iter().all_equal() {
            let cause = format!("{} has room for one engine in an image", board.name);
            return Err(Error::BadInput(Message::from(cause).remedy("engines", engines[0])));
        }
        let baud = checked_baud(board, self.baud.unwrap_or(board.default_baud))?;
        Ok(Design::new(board, baud, engines))
    }

    /// The image that holds just the engine for this question.
    pub fn design_for(&self, question: &impl Question) -> Result<Design, Error> {
        if let EngineId::BuiltIn(kind) = question.engine() {
            return self.design(&[kind]);
        }
        let board = self.board.unwrap_or(&BOARDS[0]);
        let engine = question.engine_spec(board, &self.watch)?;
        let (baud, named) = (self.baud.unwrap_or(board.default_baud), quote(engine.name()));
        let design = Design::of(board, baud, vec![engine])
            .map_err(|cause| Error::BadInput(Message::from(cause).about(&named)))?;
        let mhz = design.board.clock_hz() / 1_000_000;
        checked_baud(design.board, baud).map(|_| design).map_err(|error| match error {
            Error::BadInput(cause) => {
                Error::BadInput(cause.about(format!("{named} runs at {mhz} MHz")))
            }
            other => other,
        })
    }

    /// The image that needs no host: the board's buttons turn a 2x2x2, and its LEDs give hints.
    pub fn buttons_design(&self) -> Result<Design, Error> {
        Design::of_buttons(self.board.unwrap_or(&BOARDS[0])).map_err(Error::bad_input)
    }

    /// As [`Settings::design`], for talking to a device. A real board that is not named may have
    /// any board's rate.
    pub(crate) fn design_to_reach(&self, engines: &[EngineKind]) -> Result<Design, Error> {
        let is_real = matches!(self.device, Device::Usb | Device::Port(_));
        match self.baud.filter(|baud| is_real && self.board.is_none() && ANY_BAUD.contains(baud)) {
            Some(baud) => {
                Ok(Design { baud, ..Settings { baud: None, ..self.clone() }.design(engines)? })
            }
            None => self.design(engines),
        }
    }

    /// The design to reach when only one engine matters.
    pub(super) fn design_holding(&self, question: &impl Question) -> Result<Design, Error> {
        let design = match question.engine() {
            EngineId::BuiltIn(kind) => self.design_to_reach(&[kind])?,
            EngineId::Puzzle(_) if self.device.is_simulated() => self.design_for(question)?,
            // A real board is reached by its rate alone, so no tables need be chosen.
            EngineId::Puzzle(_) => self.design_to_reach(&[])?,
        };
        let is_usual = design.board.default_engines().iter().any(|&kind| design.holds(kind));
        match self.device {
            // The image that is built by default may well be in the cache.
            Device::Bitstream if is_usual => self.design(&[]),
            // Nothing shows the rate, so the simulator need not spend its cycles on a slow wire.
            Device::Sim | Device::Verilator
                if design.baud == design.board.default_baud && self.vcd.is_none() =>
            {
                Ok(design.at_top_baud())
            }
            _ => Ok(design),
        }
    }

    /// Connects. A simulated device runs `design`; a real one runs what it was flashed with.
    pub fn connect(&self, design: &Design) -> Result<Chip, Error> {
        Ok(match &self.device {
            _ if design.buttons => return Err(Error::bad_input("the buttons design has no UART")),
            Device::Cpu => return Err(wrong_device("this needs a chip, not the CPU")),
            Device::Transport => {
                return Err(Error::bad_input("give the transport to Solver::over"));
            }
            Device::Port(path) => discovery::connect(path, design.baud, &self.watch)?,
            Device::Usb => {
                discovery::connect(&discovery::find_port_of(self.board)?, design.baud, &self.watch)?
            }
            #[cfg(feature = "sim")]
            _ => Chip::connect_watched(
                Recorded(self.simulate(design)?, self.waveform_failure.clone()),
                &self.watch,
            )?,
            #[cfg(not(feature = "sim"))]
            _ => return Err(Error::bad_input("this build lacks the `sim` feature")),
        })
    }

    /// As [`Settings::connect`], for built-in engines. With none, a simulated device has the
    /// board's default set.
    pub fn connect_to(&self, engines: &[EngineKind]) -> Result<Chip, Error> {
        self.connect(&self.design_to_reach(engines)?)
    }

    /// Powers up `design` in the simulator that the settings name.
    #[cfg(feature = "sim")]
    pub(crate) fn simulate(&self, design: &Design) -> Result<SimulatedBoard, Error> {
        let (vcd, watch) = (self.vcd.as_deref(), &self.watch);
        if let (Err(cause), Device::Sim | Device::Verilator) = (design.check_size(), &self.device) {
            watch.notice(format!("this can be simulated, but not built: {cause}"));
        }
        match &self.device {
            Device::Sim => Ok(SimulatedBoard::start(design, Simulator::RustHdl, vcd)?),
            Device::Verilator => Ok(SimulatedBoard::verilated(design, vcd, watch)?),
            #[cfg(feature = "toolchain")]
            Device::Bitstream => crate::toolchain::Image::build(design, Default::default(), watch)?
                .simulate(vcd, watch),
            #[cfg(not(feature = "toolchain"))]
            Device::Bitstream => Err(Error::bad_input("this build lacks the `toolchain` feature")),
            real => {
                Err(wrong_device(&format!("this needs a simulated device, which {real} is not")))
            }
        }
    }
}

fn wrong_device(cause: &str) -> Error {
    Error::BadInput(Message::from(cause).remedy("device", "sim, verilator or bitstream"))
}

fn checked_baud(board: &Board, baud: u32) -> Result<u32, Error> {
    board.check_baud(baud).map_err(|(cause, nearest)| {
        Error::BadInput(Message::from(cause).remedy("baud", nearest.iter().join(" or ")))
    })
}

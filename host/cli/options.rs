//! Options that every command takes.

use std::path::PathBuf;
use std::sync::LazyLock;

use anyhow::Result;
pub use permafrost::Device;
use permafrost::{Event, Settings, Solver, Watch};

use super::failure::{bad_input, with_flag};
use super::{output::notice, progress};

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Global options")]
pub struct Options {
    /// Who does the work: sim, verilator, bitstream, cpu, usb (find the board) or a serial port
    #[arg(long, global = true, env = "PERMAFROST_DEVICE", default_value = "sim")]
    pub device: Device,

    /// The board to simulate, build or flash: a name from `board list`, or a file [default: icebreaker]
    #[arg(long, global = true, env = "PERMAFROST_BOARD")]
    pub board: Option<String>,

    /// Link speed, fixed when an image is built [default: 3000000 where the board can make it]
    #[arg(long, global = true, value_name = "N")]
    pub baud: Option<u32>,

    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,

    /// Write the waveform of a simulated run
    #[arg(long, global = true, value_name = "FILE")]
    pub vcd: Option<PathBuf>,

    /// Replace a file that Permafrost did not write, or flash a board with no backup
    #[arg(long, global = true)]
    pub force: bool,

    #[arg(skip)]
    pub overwrite: super::overwrite::Rule,
}

/// `--device`, for a command that runs on the CPU unless another device is named.
pub fn on_the_cpu() -> clap::Arg {
    device_by_default("cpu")
}

/// `--device`, for a command that uses none. It is still taken, since every command shares it.
pub fn no_device() -> clap::Arg {
    device_by_default("sim").hide(true)
}

/// `--device`, for a command that uses one only if it is named.
pub fn optional_device() -> clap::Arg {
    device_by_default("sim").hide_default_value(true)
}

/// `--device`, with another default than the global one.
pub fn device_by_default(name: &'static str) -> clap::Arg {
    let global = <Options as clap::Args>::augment_args(clap::Command::default());
    let device = global.get_arguments().find(|argument| argument.get_id() == "device");
    device.expect("it is a global option").clone().default_value(name)
}

impl Options {
    pub fn settings(&self) -> Result<Settings> {
        // All are clones of one, which so hears of every waveform.
        static COMMON: LazyLock<Settings> = LazyLock::new(|| Settings::new(Device::Sim));
        let mut settings = COMMON.clone().device(self.device.clone()).watch(self.watch());
        settings = self.board.iter().try_fold(settings, |settings, name| settings.board(name))?;
        settings = self.baud.into_iter().fold(settings, Settings::baud);
        Ok(self.vcd.iter().fold(settings, Settings::vcd))
    }

    pub fn solver(&self) -> Result<Solver> {
        self.settings().map(Solver::new)
    }

    /// Prints the library's notices, and draws its progress.
    pub fn watch(&self) -> Watch {
        static WATCH: LazyLock<Watch> = LazyLock::new(|| {
            Watch::new(|event| match event {
                Event::Notice(message) => notice(format_args!("note: {}", with_flag(message))),
                event => progress::draw(event),
            })
        });
        WATCH.clone()
    }

    /// The usage error for something that only a simulated device can do.
    pub fn not_simulated(&self, what: &str) -> anyhow::Error {
        bad_input(format!(
            "{what} needs a simulated device, which {} is not; use --device sim, verilator or \
             bitstream",
            self.device
        ))
    }
}

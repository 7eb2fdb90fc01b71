//! Checking anyone's Verilog against one of our register machines.

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use permafrost_hdl::listing::identifier;
use permafrost_sim::cache;
use permafrost_sim::formal::equivalence::{
    Equivalence, EquivalenceChecker, Rejection, Specification, Submission,
};

use super::{Outcome, machine_verdict};
use crate::compiler::CompiledPuzzle;
use crate::toolchain::Machine;
use crate::{Error, Message, Settings};

/// The largest machine that `permafrost verilog` prints is a twentieth of this.
const LARGEST_FILE: u64 = 16 << 20;

/// Proves a Verilog module equal to one of our register machines, or finds where it differs.
///
/// It needs Yosys and CaDiCaL. A file is only ever synthesized, never run.
///
/// ```no_run
/// use permafrost::{Device, Settings, checks::MachineCheck, toolchain::Machine};
///
/// let mut check = MachineCheck::new(Machine::Cube);
/// std::fs::write("mine.v", check.skeleton("cube"))?;
/// // ... write the body ...
/// let verdict = check.run("mine.v", &Settings::new(Device::Sim))?;
/// println!("{}", verdict.account);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct MachineCheck {
    specification: Specification,
    /// Made for the first file, and kept for the others.
    checker: Option<EquivalenceChecker>,
    top: Option<String>,
    time_limit: Duration,
}

impl MachineCheck {
    /// The time that each file gets, unless [`MachineCheck::time_limit`] says otherwise.
    pub const TIME_LIMIT: Duration = Duration::from_secs(60);

    /// Against a built-in machine.
    pub fn new(machine: Machine) -> MachineCheck {
        MachineCheck::against(match machine {
            Machine::Cube => Specification::Cube,
            Machine::Lights => Specification::Lights,
            Machine::Line => Specification::Line,
        })
    }

    /// Against a compiled puzzle's machine.
    pub fn of_puzzle(puzzle: &CompiledPuzzle) -> MachineCheck {
        MachineCheck::against(Specification::Compiled(puzzle.name.clone(), puzzle.packing.clone()))
    }

    fn against(specification: Specification) -> MachineCheck {
        MachineCheck { specification, checker: None, top: None, time_limit: Self::TIME_LIMIT }
    }

    /// Checks the module of this name. Otherwise it is the outermost one that has a `cmd_i`.
    pub fn top(self, module: &str) -> MachineCheck {
        MachineCheck { top: Some(module.to_owned()), ..self }
    }

    /// Gives each file this long. A module that is then neither proved nor refuted passes unproved.
    pub fn time_limit(self, time_limit: Duration) -> MachineCheck {
        MachineCheck { time_limit, ..self }
    }

    /// A module with the machine's ports and an empty body. Its comment is the specification, and
    /// has all that the check assumes.
    pub fn skeleton(&self, module: &str) -> String {
        self.specification.skeleton(module)
    }

    /// Checks one file. The outcome's details say whether it is `proved`, and give a fault's `moves`.
    /// A file that cannot be checked is [`Error::BadInput`], with its [line](crate::Message::line).
    ///
    /// A fault's waveform goes to the settings' file, or else to the cache folder.
    pub fn run(&mut self, file: impl AsRef<Path>, settings: &Settings) -> Result<Outcome, Error> {
        let (path, watch) = (file.as_ref(), &settings.watch);
        let bytes = read(path).map_err(Error::bad_input)?;
        let _task = watch.task("reading the Verilog");
        let elaborate = || EquivalenceChecker::new(self.specification.clone(), watch);
        let checker = self.checker.take().map_or_else(elaborate, Ok)?;
        let (verilog, ..) = encoding_rs::UTF_8.decode(&bytes);
        let submission = Submission { verilog: &verilog, path, top: self.top.as_deref() };
        let checked = self.checker.insert(checker).check(&submission, self.time_limit, watch)?;
        let comparison = checked.map_err(|Rejection { message, line }| {
            Error::BadInput(line.into_iter().fold(message, Message::at_line))
        })?;
        let mut waveform = None;
        if let Equivalence::Refuted(fault) = &comparison.equivalence {
            let file = settings.vcd.clone().map_or_else(|| waveform_for(path, &bytes), Ok)?;
            fault.trace.save(waveform.insert(file))?;
        }
        Ok(machine_verdict::outcome(comparison, waveform.as_deref()))
    }
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes)) {
        Err(cause) => Err(format!("cannot read it: {cause}")),
        Ok(size) if size as u64 > LARGEST_FILE => {
            Err(format!("it is over {} MiB; give a Verilog source file", LARGEST_FILE >> 20))
        }
        Ok(_) => Ok(bytes),
    }
}

/// A class may well hand in files of one name, so the waveform's also has a hash of the text.
fn waveform_for(path: &Path, text: &[u8]) -> Result<PathBuf, Error> {
    let mut hasher = DefaultHasher::new();
    (path, text).hash(&mut hasher);
    let stem = identifier(&path.file_stem().unwrap_or_default().to_string_lossy());
    Ok(cache::shelf("counterexamples")?.join(format!("{stem}-{:08x}.vcd", hasher.finish() as u32)))
}

//! A GTKWave save file for a waveform, which opens it on the few signals that matter.

use std::fmt::Write;
use std::path::{self, Path};
use std::{fs, io};

use permafrost_hdl::cube2::register_value;
use permafrost_hdl::protocol::{Opcode, cube2, lights, line, snake};
use permafrost_puzzles::cube2::{Facelets, Turn};
use rust_hdl::prelude::{Atom, Bits, Block, Probe, Synth, ToBits, TypeKind};

use crate::waveform::{TOP, variant_names};
use crate::{Error, Simulator};

/// GTKWave puts its own first line on a file that a user has saved, and that is never replaced.
const FIRST_LINE: &str = "[*] Written by permafrost\n";

/// GTKWave's flags for a trace: right-justified and in a base, or a heading, or translated.
const HEX: u32 = 0x22;
const OCTAL: u32 = 0x30;
const HEADING: u32 = 0x200;
const TRANSLATED: u32 = 0x2000;

/// The link's signals that are shown, with their captions.
const LINK: [(&str, &str); 7] = [
    ("link.dispatcher.request_take", "byte_in"),
    ("link.dispatcher.request_data", "received"),
    ("link.dispatcher.current_opcode.q", "request"),
    ("link.dispatcher.state.q", "dispatcher"),
    ("link.dispatcher.outcome.q", "status"),
    ("link.transmitter.take", "byte_out"),
    ("link.transmitter.data", "to_send"),
];

const OPCODES: [(Opcode, &str); 20] = [
    (Opcode::IDENTIFY, "Identify"),
    (Opcode::COUNTERS, "Counters"),
    (Opcode::ABANDON, "Abandon"),
    (cube2::SOLVE, "Solve cubes"),
    (cube2::SOLVE_REGISTER, "Solve register"),
    (cube2::TURN, "Turn"),
    (cube2::LOAD, "Load"),
    (cube2::RESET, "Reset"),
    (lights::SOLVE, "Solve classic"),
    (Opcode(lights::SOLVE.0 + 1), "Solve row-column"),
    (lights::LOAD, "Load classic"),
    (Opcode(lights::LOAD.0 + 1), "Load row-column"),
    (lights::PRESS, "Press"),
    (lights::SOLVE_REGISTER, "Solve register"),
    (line::SOLVE, "Solve lines"),
    (line::SOLVE_REGISTER, "Solve register"),
    (line::MOVE, "Move"),
    (line::LOAD, "Load"),
    (line::RESET, "Reset"),
    (snake::SOLVE, "Solve snake"),
];

struct Signal {
    /// From below the outermost scope, with dots.
    path: String,
    width: usize,
    /// For an enum, a line for each value: its number in hexadecimal, and its name.
    names: String,
    /// It powers up as the solved 2x2x2.
    is_cube: bool,
}

/// Every signal of a block.
#[derive(Default)]
pub struct SaveFile {
    scopes: Vec<String>,
    signals: Vec<Signal>,
}

impl SaveFile {
    pub fn of(block: &dyn Block) -> SaveFile {
        let mut file = SaveFile::default();
        block.accept(TOP, &mut file);
        file
    }

    /// Writes `NAME.gtkw` beside the waveform, and its translation tables in `NAME.names/`.
    pub fn write(&self, vcd: &Path, simulator: Simulator) -> Result<(), Error> {
        let vcd = path::absolute(vcd).map_err(Error::file(vcd))?;
        let (save, folder) = (vcd.with_extension("gtkw"), vcd.with_extension("names"));
        let is_free = fs::read(&save).map_or(!save.exists() && !folder.exists(), |old| {
            old.starts_with(FIRST_LINE.as_bytes())
        });
        // A path takes a line of the file, and a device or a pipe has nothing beside it.
        let is_plain = vcd.to_str().is_some_and(|path| !path.contains(['\n', '"']))
            && fs::symlink_metadata(&vcd).is_ok_and(|file| file.is_file());
        if !is_free || !is_plain || save == vcd || folder == vcd {
            return Ok(());
        }
        let mut traces = Traces { text: String::new(), folder: &folder, tables: 0, simulator };
        self.choose(&mut traces).map_err(Error::file(&folder))?;
        // A screen then holds some ten clocks of a block, or some fifty bytes of a chip.
        let zoom = if self.find(LINK[0].0).is_some() { 24 } else { 18 };
        let (vcd, path) = (vcd.display(), save.display());
        let head =
            format!("[dumpfile] \"{vcd}\"\n[savefile] \"{path}\"\n[size] 1400 800\n*-{zoom} -1");
        fs::write(&save, format!("{FIRST_LINE}{head}\n{}", traces.text)).map_err(Error::file(&save))
    }

    fn find(&self, path: &str) -> Option<&Signal> {
        self.signals.iter().find(|signal| signal.path == path)
    }

    fn choose(&self, traces: &mut Traces) -> io::Result<()> {
        let outermost = self.signals.iter().filter(|signal| !signal.path.contains('.'));
        if self.find("cmd_i").is_none() {
            traces.heading("ports");
            for port in outermost {
                traces.add(port, &port.path, &port.names)?;
            }
        }
        let opcodes = table(8, OPCODES.map(|(opcode, name)| (opcode.0.into(), name)));
        for (signal, caption) in LINK.iter().filter_map(|&(path, c)| Some((self.find(path)?, c))) {
            traces.add(
                signal,
                caption,
                if caption == "request" { &opcodes } else { &signal.names },
            )?;
        }
        for signal in &self.signals {
            let engine = signal.path.strip_prefix("link.dispatcher.switch.engines$");
            if engine.and_then(|path| path.split_once('.')).is_some_and(|(_, s)| s == "state.q") {
                traces.add(signal, "engine", &signal.names)?;
            }
        }
        for scope in self.signals.iter().filter_map(|signal| signal.path.strip_suffix("cmd_i")) {
            self.machine(scope, traces)?;
        }
        Ok(())
    }

    /// The ports of the register machine at `scope`, and a cube's faces.
    fn machine(&self, scope: &str, traces: &mut Traces) -> io::Result<()> {
        let is_cube = self.find(&format!("{scope}state_o")).is_some_and(|state| state.is_cube);
        let turns = table(4, Turn::ALL.map(|turn| (cube2::command(turn).into(), turn.name())));
        traces.heading(if scope.ends_with("search.machine.") { "search" } else { "register" });
        for signal in &self.signals {
            match signal.path.strip_prefix(scope).filter(|name| !name.contains('.')) {
                Some("cmd_i") if is_cube => traces.add(signal, "cmd_i", &turns)?,
                Some("state_o") if is_cube => traces.add_faces(signal)?,
                Some("state_i") | None => {}
                Some(name) => traces.add(signal, name, "")?,
            }
        }
        Ok(())
    }
}

/// A translation file for a signal of `width` bits.
fn table<N: std::fmt::Display>(
    width: usize,
    names: impl IntoIterator<Item = (usize, N)>,
) -> String {
    let digits = width.div_ceil(4);
    names.into_iter().map(|(value, name)| format!("{value:0digits$X} {name}\n")).collect()
}

struct Traces<'a> {
    text: String,
    folder: &'a Path,
    tables: usize,
    simulator: Simulator,
}

impl Traces<'_> {
    fn heading(&mut self, text: &str) {
        let _ = writeln!(self.text, "@{HEADING:x}\n-{text}");
    }

    fn add(&mut self, signal: &Signal, caption: &str, names: &str) -> io::Result<()> {
        // Three bits are a number of the 1D Rubik's line.
        let base = if caption == "state_o" && signal.width == 18 { OCTAL } else { HEX };
        self.show(base, caption, &self.name(signal), names)
    }

    fn add_faces(&mut self, state: &Signal) -> io::Result<()> {
        let letters = |face: usize| -> Option<(usize, String)> {
            let letter = |n: usize| Some(cube2::COLOURS.get(face >> (3 * n) & 7)?.to_string());
            Some((face, (0..4).map(letter).collect::<Option<_>>()?))
        };
        let (name, names) = (self.name(state), table(12, (0..1 << 12).filter_map(letters)));
        for (index, face) in cube2::COLOURS.iter().enumerate() {
            // GTKWave counts a vector's bits from the highest.
            let highest = state.width - 12 * (index + 1);
            let bits: String =
                (highest..highest + 12).map(|bit| format!(" ({bit}){name}")).collect();
            self.show(HEX, "", &format!("#{{face_{face}}}{bits}"), &names)?;
        }
        Ok(())
    }

    fn show(&mut self, base: u32, caption: &str, trace: &str, names: &str) -> io::Result<()> {
        let _ =
            writeln!(self.text, "@{:x}", if names.is_empty() { base } else { base | TRANSLATED });
        if !names.is_empty() {
            self.tables += 1;
            let path = self.folder.join(format!("{}.txt", self.tables));
            fs::create_dir_all(self.folder)?;
            fs::write(&path, names)?;
            let _ = writeln!(self.text, "^{} {}", self.tables, path.display());
        }
        let alias = if caption.is_empty() { String::new() } else { format!("+{{{caption}}} ") };
        let _ = writeln!(self.text, "{alias}{trace}");
        Ok(())
    }

    fn name(&self, Signal { path, width, .. }: &Signal) -> String {
        let range = if *width > 1 { format!("[{}:0]", width - 1) } else { String::new() };
        match self.simulator {
            Simulator::RustHdl => format!("{TOP}.{}{range}", path.replace('$', "_")),
            Simulator::Verilator => format!("TOP.{TOP}.{path}{range}"),
        }
    }
}

impl Probe for SaveFile {
    fn visit_start_scope(&mut self, name: &str, _: &dyn Block) {
        self.scopes.push(format!("{name}."));
    }

    fn visit_start_namespace(&mut self, name: &str, node: &dyn Block) {
        self.visit_start_scope(name, node);
    }

    fn visit_atom(&mut self, name: &str, signal: &dyn Atom) {
        let (width, kind) = (signal.bits(), signal.descriptor().kind);
        let names = match &kind {
            TypeKind::Enum(paths) => table(width, variant_names(paths).into_iter().enumerate()),
            _ => String::new(),
        };
        if signal.kind().is_parameter() && !matches!(kind, TypeKind::Composite(_)) {
            let is_cube = width == 72 && {
                let solved: Bits<72> = register_value(&Facelets::solved()).to_bits();
                signal.vcd() == solved.vcd()
            };
            self.signals.push(Signal {
                path: self.scopes[1..].concat() + name,
                width,
                names,
                is_cube,
            });
        }
    }

    fn visit_end_namespace(&mut self, name: &str, node: &dyn Block) {
        self.visit_end_scope(name, node);
    }

    fn visit_end_scope(&mut self, _: &str, _: &dyn Block) {
        self.scopes.pop();
    }
}

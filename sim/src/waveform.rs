//! VCD files of rust-hdl blocks, in the plain standard form that every viewer reads.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::slice;

use rust_hdl::prelude::{Atom, AtomKind, Block, Probe, TypeDescriptor, TypeKind, VCDValue};
use vcd::{IdCode, ReferenceIndex, TimescaleUnit, Value, VarType, Writer};

use crate::Error;

/// Where a waveform goes, and its time scale.
#[derive(Clone, Copy, Debug)]
pub struct Recording<'a> {
    pub path: &'a Path,
    pub half_period_ps: u64,
}

impl<'a> Recording<'a> {
    pub fn new(path: &'a Path, clock_hz: u32) -> Self {
        let half_period_ps = 500_000_000_000 / u64::from(clock_hz);
        Recording { path, half_period_ps }
    }

    /// For a block on its own, which has no clock rate: a cycle is a round 100 ns.
    pub fn at_10_mhz(path: &'a Path) -> Self {
        Recording::new(path, 10_000_000)
    }
}

/// By this a later run knows that it may replace the file. `harness.cpp` writes it too.
pub const FIRST_LINE: &str = "$comment Written by permafrost $end\n";

pub struct Waveform {
    path: PathBuf,
    /// The first failure to write ends the recording, and waits here for `finish`.
    file: io::Result<BufWriter<File>>,
    /// One for each signal and constant, in the order in which a probe meets them.
    tracks: Vec<Option<Track>>,
    half_period_ps: u64,
    time_ps: u64,
}

impl Waveform {
    pub fn create(recording: Recording, block: &dyn Block) -> Result<Waveform, Error> {
        let path = recording.path;
        let mut file = BufWriter::new(File::create(path).map_err(Error::file(path))?);
        Ok(Waveform {
            path: path.to_owned(),
            tracks: write_header(&mut file, block).map_err(Error::file(path))?,
            file: Ok(file),
            half_period_ps: recording.half_period_ps,
            time_ps: 0,
        })
    }

    /// Records the block's signals, and moves on by half a clock cycle.
    pub fn half_cycle(&mut self, block: &dyn Block) {
        let Ok(file) = &mut self.file else { return };
        let mut vcd = Writer::new(file);
        let mut changes =
            Changes { outcome: vcd.timestamp(self.time_ps), tracks: self.tracks.iter_mut(), vcd };
        block.accept(TOP, &mut changes);
        if let Err(error) = changes.outcome {
            self.file = Err(error);
        }
        self.time_ps += self.half_period_ps;
    }

    pub fn finish(self) -> Result<(), Error> {
        let close = |mut file: BufWriter<File>| {
            // Viewers stop at the last timestamp, and would hide the last values without this one.
            Writer::new(&mut file).timestamp(self.time_ps)?;
            file.flush()
        };
        self.file.and_then(close).map_err(Error::file(&self.path))
    }
}

/// The outermost scope.
pub(crate) const TOP: &str = "top";

/// Declares a wire, with its range if it has several bits.
pub(crate) fn add_wire(
    vcd: &mut Writer<impl Write>,
    name: &str,
    width: usize,
) -> io::Result<IdCode> {
    let range = (width > 1).then(|| ReferenceIndex::Range(width as u32 - 1, 0));
    vcd.add_var(VarType::Wire, width as u32, name, range)
}

/// Gives a wire a value, highest bit first.
pub(crate) fn change(vcd: &mut Writer<impl Write>, id: IdCode, bits: &[Value]) -> io::Result<()> {
    match *bits {
        [bit] => vcd.change_scalar(id, bit),
        _ => vcd.change_vector(id, bits),
    }
}

/// The lowest `width` bits of `number`, for [`change`].
fn binary(number: u128, width: usize) -> Vec<Value> {
    let bit = |place| Value::from(number >> place & 1 == 1);
    (0..width).rev().map(bit).collect()
}

/// A signal that is recorded.
struct Track {
    wires: Wires,
    last: Option<VCDValue>,
}

enum Wires {
    Bits(IdCode),
    /// An enum is recorded as its number, which a comment in the header explains.
    Enum(IdCode, Vec<String>),
    Fields(Vec<Wires>),
}

pub(crate) fn variant_names(paths: &[String]) -> Vec<String> {
    let last_word = |path: &String| path.rsplit(':').next().map(|word| word.trim().to_owned());
    paths.iter().filter_map(last_word).collect()
}

/// What the numbers mean, for each enum in the signal at `path`.
fn legends(path: &str, of: &TypeDescriptor) -> Vec<String> {
    match &of.kind {
        TypeKind::Bits(_) | TypeKind::Signed(_) => Vec::new(),
        TypeKind::Enum(paths) => {
            let names = variant_names(paths).into_iter().enumerate();
            let legend: String = names.map(|(n, name)| format!(" {n}={name}")).collect();
            vec![format!("{path}:{legend}")]
        }
        TypeKind::Composite(fields) => (fields.iter())
            .flat_map(|field| legends(&format!("{path}.{}", field.fieldname), &field.kind))
            .collect(),
    }
}

fn enum_width(variants: &[String]) -> usize {
    variants.len().max(2).next_power_of_two().ilog2() as usize
}

impl Wires {
    fn declare(vcd: &mut Writer<impl Write>, name: &str, of: &TypeDescriptor) -> io::Result<Wires> {
        Ok(match &of.kind {
            TypeKind::Bits(width) | TypeKind::Signed(width) => {
                Wires::Bits(add_wire(vcd, name, *width)?)
            }
            TypeKind::Enum(paths) => {
                let variants = variant_names(paths);
                Wires::Enum(add_wire(vcd, name, enum_width(&variants))?, variants)
            }
            TypeKind::Composite(fields) => {
                vcd.add_module(name)?;
                let wires = (fields.iter())
                    .map(|field| Wires::declare(vcd, &field.fieldname, &field.kind))
                    .collect::<io::Result<_>>()?;
                vcd.upscope()?;
                Wires::Fields(wires)
            }
        })
    }

    fn write(&self, vcd: &mut Writer<impl Write>, value: &VCDValue) -> io::Result<()> {
        match (self, value) {
            (Wires::Bits(id), VCDValue::Single(bit)) => change(vcd, *id, &[*bit]),
            (Wires::Bits(id), VCDValue::Vector(bits)) => change(vcd, *id, bits),
            (Wires::Enum(id, variants), VCDValue::String(name)) => {
                let number = variants.iter().take_while(|&word| word != name).count();
                change(vcd, *id, &binary(number as u128, enum_width(variants)))
            }
            (Wires::Fields(wires), VCDValue::Composite(values)) => {
                (wires.iter().zip(values)).try_for_each(|(wires, value)| wires.write(vcd, value))
            }
            _ => Err(io::Error::other("a signal's value does not fit its type")),
        }
    }
}

fn write_header(mut file: impl Write, block: &dyn Block) -> io::Result<Vec<Option<Track>>> {
    file.write_all(FIRST_LINE.as_bytes())?;
    let mut vcd = Writer::new(file);
    let mut header = Header {
        outcome: vcd.timescale(1, TimescaleUnit::PS),
        vcd,
        clock: None,
        scopes: Vec::new(),
        legends: Vec::new(),
        tracks: Vec::new(),
    };
    block.accept(TOP, &mut header);
    header.outcome?;
    // Not every parser takes a comment inside a scope.
    if !header.legends.is_empty() {
        header.vcd.comment(&header.legends.join("\n    "))?;
    }
    header.vcd.enddefinitions()?;
    Ok(header.tracks)
}

/// rust-hdl names an array's items `lights$0`, and `$` starts a keyword in VCD.
fn readable(name: &str) -> String {
    name.replace('$', "_")
}

struct Header<W: Write> {
    vcd: Writer<W>,
    outcome: io::Result<()>,
    clock: Option<IdCode>,
    scopes: Vec<String>,
    legends: Vec<String>,
    tracks: Vec<Option<Track>>,
}

impl<W: Write> Header<W> {
    fn attempt(&mut self, write: impl FnOnce(&mut Self) -> io::Result<()>) {
        if self.outcome.is_ok() {
            self.outcome = write(self);
        }
    }

    fn declare(&mut self, name: &str, signal: &dyn Atom) -> io::Result<Option<Track>> {
        if signal.kind() == AtomKind::Constant {
            return Ok(None);
        }
        let descriptor = signal.descriptor();
        let is_clock = descriptor.name == "clock";
        // There is one clock domain, so every clock is another name for the outermost.
        if is_clock && let Some(clock) = self.clock {
            self.vcd.var_def(VarType::Wire, 1, clock, name, None)?;
            return Ok(None);
        }
        let path = format!("{}.{name}", self.scopes.join("."));
        self.legends.extend(legends(&path, &descriptor));
        let wires = Wires::declare(&mut self.vcd, name, &descriptor)?;
        if is_clock && let Wires::Bits(id) = wires {
            self.clock = Some(id);
        }
        Ok(Some(Track { wires, last: None }))
    }
}

impl<W: Write> Probe for Header<W> {
    fn visit_start_scope(&mut self, name: &str, _: &dyn Block) {
        self.scopes.push(readable(name));
        self.attempt(|header| header.vcd.add_module(&readable(name)));
    }

    fn visit_start_namespace(&mut self, name: &str, node: &dyn Block) {
        self.visit_start_scope(name, node);
    }

    fn visit_atom(&mut self, name: &str, signal: &dyn Atom) {
        self.attempt(|header| {
            let track = header.declare(&readable(name), signal)?;
            header.tracks.push(track);
            Ok(())
        });
    }

    fn visit_end_namespace(&mut self, name: &str, node: &dyn Block) {
        self.visit_end_scope(name, node);
    }

    fn visit_end_scope(&mut self, _: &str, _: &dyn Block) {
        self.scopes.pop();
        self.attempt(|header| header.vcd.upscope());
    }
}

struct Changes<'a, W: Write> {
    vcd: Writer<W>,
    outcome: io::Result<()>,
    tracks: slice::IterMut<'a, Option<Track>>,
}

impl<W: Write> Probe for Changes<'_, W> {
    fn visit_atom(&mut self, _: &str, signal: &dyn Atom) {
        let Some(Some(track)) = self.tracks.next() else {
            return;
        };
        let value = signal.vcd();
        if track.last.as_ref() != Some(&value) && self.outcome.is_ok() {
            self.outcome = track.wires.write(&mut self.vcd, &value);
            track.last = Some(value);
        }
    }
}

//! A loaded model. This is the project's only foreign interface; `harness.cpp` is its other side.

#![allow(unsafe_code)]

use std::ffi::{CString, c_char, c_void};
use std::fs::File;
use std::slice;

use libloading::Library;
use permafrost_hdl::SPRAM_WORDS;

use super::Source;
use crate::waveform::Recording;
use crate::{Circuit, Error};

type Handle = *mut c_void;

struct Harness {
    create: unsafe extern "C" fn(*const c_char, u64) -> Handle,
    finish: unsafe extern "C" fn(Handle) -> i32,
    destroy: unsafe extern "C" fn(Handle),
    write: unsafe extern "C" fn(Handle, usize, *const u32, usize),
    read: unsafe extern "C" fn(Handle, usize, *mut u32, usize),
    settle: unsafe extern "C" fn(Handle),
    tick: unsafe extern "C" fn(Handle),
    run_unrecorded: unsafe extern "C" fn(Handle, usize),
    spram: unsafe extern "C" fn(Handle, usize) -> *mut u16,
}

impl Harness {
    fn load(path: &std::path::Path) -> Result<Harness, libloading::Error> {
        // SAFETY: the library was compiled from `harness.cpp`, which has these signatures. It is
        // never unloaded, since Verilator leaves thread-local destructors behind.
        unsafe {
            let library = Box::leak(Box::new(Library::new(path)?));
            Ok(Harness {
                create: *library.get(b"model_create")?,
                finish: *library.get(b"model_finish")?,
                destroy: *library.get(b"model_destroy")?,
                write: *library.get(b"model_write")?,
                read: *library.get(b"model_read")?,
                settle: *library.get(b"model_settle")?,
                tick: *library.get(b"model_tick")?,
                run_unrecorded: *library.get(b"model_run_unrecorded")?,
                spram: *library.get(b"model_spram")?,
            })
        }
    }
}

/// A running Verilator model.
pub struct Model {
    harness: Harness,
    /// Valid from `start` until `drop`, which is what every call below relies on.
    handle: Handle,
    ports: &'static [&'static str],
    settled: bool,
}

// SAFETY: a model has a Verilator context of its own, and `&mut self` keeps its calls apart.
unsafe impl Send for Model {}

impl Model {
    /// Compiles `source` unless it is cached, and powers it up.
    pub(crate) fn start(source: &Source, recording: Option<Recording>) -> Result<Model, Error> {
        let mut vcd = CString::default();
        if let Some(Recording { path, .. }) = recording {
            // Verilator says nothing when it cannot open the file.
            File::create(path).map_err(Error::file(path))?;
            vcd = CString::new(path.as_os_str().as_encoded_bytes()).unwrap_or_default();
        }
        let path = source.compile(recording.is_some())?;
        let harness = Harness::load(&path).map_err(|error| {
            Error::Other(format!("{error}; delete its folder to have it compiled again"))
        })?;
        let half_period_ps = recording.map_or(0, |recording| recording.half_period_ps);
        // SAFETY: `vcd` is a C string that outlives the call.
        let handle = unsafe { (harness.create)(vcd.as_ptr(), half_period_ps) };
        Ok(Model { harness, handle, ports: source.ports, settled: true })
    }

    /// The words of one SPRAM, counted in the order of instance names, if there are so many.
    fn spram(&mut self, bank: usize) -> Option<&mut [u16]> {
        // SAFETY: the pointer is null or to a whole SPRAM, which lives as long as the model.
        unsafe {
            let words = (self.harness.spram)(self.handle, bank);
            (!words.is_null()).then(|| slice::from_raw_parts_mut(words, SPRAM_WORDS))
        }
    }

    /// Runs for `cycles`, and leaves them out of the waveform.
    pub fn run_unrecorded(&mut self, cycles: usize) {
        // SAFETY: the handle is valid.
        unsafe { (self.harness.run_unrecorded)(self.handle, cycles) }
    }

    /// Copies `image` into the SPRAMs, one after another.
    pub fn fill_spram(&mut self, image: &[u16]) {
        for (bank, words) in image.chunks(SPRAM_WORDS).enumerate() {
            if let Some(spram) = self.spram(bank) {
                spram[..words.len()].copy_from_slice(words);
            }
        }
    }
}

impl Circuit for Model {
    fn ports(&self) -> &'static [&'static str] {
        self.ports
    }

    fn write(&mut self, port: usize, value: &[u32]) {
        assert!(port < self.ports.len());
        // SAFETY: the harness reads no more than the given size.
        unsafe { (self.harness.write)(self.handle, port, value.as_ptr(), size_of_val(value)) }
        self.settled = false;
    }

    fn read(&mut self, port: usize, value: &mut [u32]) {
        assert!(port < self.ports.len());
        // SAFETY: the harness writes no more than the given size.
        unsafe {
            if !self.settled {
                (self.harness.settle)(self.handle);
            }
            (self.harness.read)(self.handle, port, value.as_mut_ptr(), size_of_val(value));
        }
        self.settled = true;
    }

    fn tick(&mut self) {
        // SAFETY: the handle is valid.
        unsafe { (self.harness.tick)(self.handle) }
        self.settled = true;
    }

    fn spram_image(&mut self) -> Option<Vec<u16>> {
        let banks = (0..).map_while(|bank| Some(self.spram(bank)?.to_vec()));
        Some(banks.flatten().collect())
    }

    fn finish(&mut self) -> Result<(), Error> {
        // SAFETY: the handle is valid.
        match unsafe { (self.harness.finish)(self.handle) } {
            0 => Ok(()),
            errno => {
                let cause = std::io::Error::from_raw_os_error(errno);
                Err(Error::Other(format!("cannot write the waveform: {cause}")))
            }
        }
    }
}

impl Drop for Model {
    fn drop(&mut self) {
        // SAFETY: the handle is valid, and is not used again.
        unsafe { (self.harness.destroy)(self.handle) }
    }
}

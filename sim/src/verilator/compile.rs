//! Compiling Verilog into a cached shared library.

use std::fs;
use std::path::PathBuf;

use permafrost_puzzles::watch::Watch;

use crate::tools::VERILATOR;
use crate::{Error, Pins, cache};

const HARNESS: &str = include_str!("harness.cpp");
const CELLS: &str = include_str!("cells.v");
const LIBRARY: &str = "model.so";

const OPTIONS: &str = "--cc --exe --build -j 2 -O3 --top-module top --prefix Vtop --Mdir objects \
    --x-assign fast --x-initial fast --timescale 1ps/1ps -Wno-fatal -Wno-lint -Wno-style \
    -Werror-IMPLICIT -Werror-LATCH -Werror-UNDRIVEN -MAKEFLAGS OPT_FAST=-O2 -CFLAGS -fPIC \
    -LDFLAGS -shared top.v cells.v harness.cpp";

/// Verilog whose top module is named `top`. Models of the PLL and SPRAM cells are added to it.
pub struct Source {
    /// The text.
    pub verilog: String,
    /// The clock's name.
    pub clock: &'static str,
    /// The other ports' names.
    pub ports: &'static [&'static str],
    /// Hears of the compilation, and can stop it.
    pub watch: Watch,
}

impl Source {
    /// Verilog that has the ports of the block `B`.
    pub fn of<B: Pins>(verilog: String) -> Source {
        Source { verilog, clock: B::CLOCK, ports: B::PORTS, watch: Watch::default() }
    }

    /// The path of the library. Tracing slows a model, so it is compiled in only when wanted.
    pub(super) fn compile(&self, trace: bool) -> Result<PathBuf, Error> {
        let ports: String = self.ports.iter().map(|p| format!(" PORT({p})")).collect();
        let header = format!("#define CLOCK {}\n#define PORTS{ports}\n", self.clock);
        let files = [
            ("top.v", self.verilog.as_str()),
            ("cells.v", CELLS),
            ("harness.cpp", HARNESS),
            ("ports.h", &header),
        ];
        let output = format!("../{LIBRARY}");
        let mut args: Vec<&str> = OPTIONS.split_whitespace().collect();
        args.extend(["-o", &output]);
        if trace {
            args.extend(["--trace", "--no-trace-params"]);
        }

        let texts = files.iter().map(|(_, text)| *text).chain(args.clone());
        let inputs: Vec<&[u8]> = texts.map(str::as_bytes).collect();
        let step = (&self.watch, "compiling with Verilator");
        let compiled = cache::folder(("verilator", &inputs), step, |workspace| {
            files.into_iter().try_for_each(|(name, text)| workspace.write(name, text))?;
            workspace.run(VERILATOR, &args)?;
            let objects = workspace.path("objects");
            fs::remove_dir_all(&objects).map_err(Error::file(&objects))
        })?;
        Ok(compiled.path(LIBRARY))
    }
}

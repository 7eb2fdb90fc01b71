//! Yosys: from Verilog to a netlist of iCE40 cells.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use permafrost_hdl::board::Fpga;
use permafrost_sim::tools::YOSYS;
use permafrost_sim::{Error, cache};

use super::Announce;

pub const VERILOG: &str = "top.v";
pub const NETLIST: &str = "top.json";

/// Yosys would otherwise let undeclared names, undriven wires and latches through.
///
/// `synth_ice40`'s last step is replaced, because its `autoname` takes as long as all the rest.
const SCRIPT: &str = r#"logger -warn "^Latch inferred"
logger -werror "Latch inferred|has no driver|implicitly declared|conflicting drivers"
read_verilog -noautowire top.v
SYNTHESIS
hierarchy -check
check -assert
stat
tee -q -o flip-flops.txt select -count top/t:SB_DFF*
blackbox =A:whitebox
"#;

/// A clock enable shared by fewer than four flip-flops costs more in packing than it saves.
const ROOMY: &str = "synth_ice40 -top top -dffe_min_ce_use 4 -run :check";

/// The eight cells of a tile share an enable and a reset. A chip that is nearly full can be placed
/// only if those that few flip-flops use become logic.
const CRAMPED: &str = "synth_ice40 -top top -run :map_ffs
dfflegalize -cell $_DFF_P_ 01 -cell $_DFFE_PP_ 01 -cell $_SDFF_PP?_ 01 -cell $_SDFFCE_PP?P_ 01 \
    -mince 7 -minsrst 7
synth_ice40 -top top -run map_ffs:check";

/// Leaves only the clock on a pin. It comes after mapping, so no logic goes with the other ports.
const DROP_PORTS: &str = "delete -port top/x:* top/w:clk_i %d\n";

/// Which of the top module's ports are given pins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pins {
    All,
    /// For measuring a block that has more ports than the chip has pins.
    ClockOnly,
}

/// A synthesised design.
pub struct Netlist {
    /// Holds [`VERILOG`], [`NETLIST`] and the log.
    pub folder: PathBuf,
    pub flip_flops: u32,
    pub yosys_version: String,
}

/// Synthesises the module `top` of `verilog`.
pub fn synthesise(verilog: &str, fpga: Fpga, pins: Pins, announce: Announce) -> Result<Netlist> {
    let yosys_version = YOSYS.version()?;
    let script = script(fpga, pins);
    let inputs = [verilog, &script, &yosys_version].map(str::as_bytes);
    let folder = cache::folder("synthesis", &inputs, |folder| {
        announce("synthesising with Yosys");
        run(folder, verilog, &script)
    })?;
    let path = folder.join("flip-flops.txt");
    let counted = fs::read_to_string(&path).map_err(Error::file(&path))?;
    let flip_flops = (counted.split_whitespace().find_map(|word| word.parse().ok()))
        .with_context(|| format!("Yosys left no count in {}", path.display()))?;
    Ok(Netlist { folder, flip_flops, yosys_version })
}

fn script(fpga: Fpga, pins: Pins) -> String {
    let steps = SCRIPT.replace("SYNTHESIS", if fpga == Fpga::Hx1k { CRAMPED } else { ROOMY });
    let ports = if pins == Pins::All { "" } else { DROP_PORTS };
    format!("{steps}{ports}write_json {NETLIST}\n")
}

fn run(folder: &Path, verilog: &str, script: &str) -> Result<(), Error> {
    for (name, text) in [(VERILOG, verilog), ("top.ys", script)] {
        fs::write(folder.join(name), text).map_err(Error::file(folder))?;
    }
    YOSYS.run(folder, &["-s", "top.ys"])
}

#[cfg(all(test, feature = "tool-tests"))]
mod tests {
    use super::*;

    fn outcome(body: &str) -> Result<(), String> {
        let verilog = format!("module top(input a, input b, output reg y);\n{body}\nendmodule");
        let folder = tempfile::tempdir().unwrap();
        run(folder.path(), &verilog, &script(Fpga::Up5k, Pins::All))
            .map_err(|error| error.to_string())
    }

    #[test]
    fn what_yosys_would_let_through_fails_the_build() {
        assert_eq!(outcome("always @* y = a & b;"), Ok(()));
        for (body, complaint) in [
            ("always @* y = a & stray;", "stray"),
            ("wire loose; always @* y = a & loose;", "has no driver"),
            ("always @* if (a) y = b;", "Latch inferred"),
        ] {
            let error = outcome(body).unwrap_err();
            assert!(error.contains(complaint), "{error}");
        }
    }
}

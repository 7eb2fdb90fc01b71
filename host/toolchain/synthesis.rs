//! Yosys: from Verilog to a netlist of iCE40 cells.

use permafrost_hdl::board::{Board, Fpga};
use permafrost_sim::cache;
use permafrost_sim::tools::{Workspace, YOSYS};

use crate::{Error, Watch};

pub const VERILOG: &str = "top.v";
pub const NETLIST: &str = "top.json";

/// Yosys would otherwise let undeclared names, undriven wires and latches through.
///
/// `synth_ice40`'s last step is replaced, because its `autoname` takes as long as all the rest.
/// From 0.49 Yosys writes out its `$scopeinfo` cells, which nextpnr before 0.7 tries to place.
const SCRIPT: &str = r#"logger -warn "^Latch inferred"
logger -werror "Latch inferred|has no driver|implicitly declared|conflicting drivers"
read_verilog -noautowire top.v
SYNTHESIS
hierarchy -check
check -assert
stat
tee -q -o flip-flops.txt select -count top/t:SB_DFF*
blackbox =A:whitebox
delete t:$scopeinfo
"#;

/// A clock enable shared by fewer than four flip-flops costs more in packing than it saves.
const ROOMY: &str = "synth_ice40 -top top -dffe_min_ce_use 4 -run :check";

/// The eight cells of a tile share an enable and a reset. A chip that is nearly full can be placed
/// only if those that few flip-flops use become logic.
const CRAMPED: &str = "synth_ice40 -top top -run :map_ffs
dfflegalize -cell $_DFF_P_ 01 -cell $_DFFE_PP_ 01 -cell $_SDFF_PP?_ 01 -cell $_SDFFCE_PP?P_ 01 \
    -mince 7 -minsrst 7
synth_ice40 -top top -run map_ffs:check";

/// A synthesised design.
pub struct Netlist {
    /// Holds [`VERILOG`], [`NETLIST`] and the log.
    pub files: Workspace,
    pub flip_flops: u32,
    pub yosys: String,
}

/// Synthesises the module `top` of `verilog`. Its `unpinned` ports go, but none of their logic.
pub fn synthesise(
    verilog: &str,
    board: &Board,
    unpinned: &[&str],
    watch: &Watch,
) -> Result<Netlist, Error> {
    let (yosys, script) = (YOSYS.version(watch)?, script(board.fpga, unpinned));
    let inputs = [verilog, &script, &yosys].map(str::as_bytes);
    let step = format!("{}: synthesising with Yosys", board.name);
    let mut files = cache::folder(("synthesis", &inputs), (watch, &step), |files| {
        run(files, verilog, &script)
    })?;
    let counted = String::from_utf8_lossy(&files.read("flip-flops.txt")?).into_owned();
    let flip_flops = counted.split_whitespace().find_map(|word| word.parse().ok());
    let flip_flops = flip_flops.ok_or_else(|| files.failure(YOSYS, "it counted no flip-flops"))?;
    Ok(Netlist { files, flip_flops, yosys })
}

/// The ports of the module `top`.
pub fn ports(verilog: &str) -> Vec<&str> {
    let module = ["module top(", "module top ("].iter().find_map(|start| verilog.split_once(start));
    let header = module.and_then(|(_, rest)| rest.split_once(')'));
    let list = header.map_or("", |(list, _)| list).split(',');
    list.filter_map(|port| port.split_whitespace().last()).collect()
}

fn script(fpga: Fpga, unpinned: &[&str]) -> String {
    let steps = SCRIPT.replace("SYNTHESIS", if fpga == Fpga::Hx1k { CRAMPED } else { ROOMY });
    let ports: String =
        unpinned.iter().map(|port| format!("delete -port top/w:{port}\n")).collect();
    format!("{steps}{ports}write_json {NETLIST}\n")
}

fn run(files: &mut Workspace, verilog: &str, script: &str) -> Result<(), Error> {
    files.write(VERILOG, verilog)?;
    files.write("top.ys", script)?;
    Ok(files.run(YOSYS, &["-s", "top.ys"]).map(drop)?)
}

#[cfg(all(test, feature = "tool-tests"))]
mod tests {
    use super::*;

    fn outcome(body: &str) -> Result<(), String> {
        let verilog = format!("module top(input a, input b, output reg y);\n{body}\nendmodule");
        let folder = tempfile::tempdir().unwrap();
        let mut files = Workspace::at(folder.path(), &Watch::default());
        run(&mut files, &verilog, &script(Fpga::Up5k, &[])).map_err(|error| error.to_string())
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

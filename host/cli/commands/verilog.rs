//! `permafrost verilog`.

use anyhow::Result;
use serde_json::json;

use crate::cli::options::{Options, no_device};
use crate::cli::{engines::Contents, failure::bad_input, output::Output};
use permafrost::checks::MachineCheck;
use permafrost::toolchain::{Machine, cube_solver_verilog};

/// Print the generated Verilog: a board's top level, one register machine, or the cube's solver
#[derive(clap::Args)]
#[command(arg = no_device(), after_help = "\
Examples:
  permafrost verilog cube > cube.v
  permafrost verilog cube --skeleton > mine.v
  permafrost verilog cube-solver > solver.v
  permafrost verilog --puzzle skewb > puzzle_skewb.v
  permafrost verilog --board icestick --engines lights > top.v")]
pub struct Args {
    /// The module to print alone [default: the top level]
    #[arg(conflicts_with_all = ["engines", "puzzle", "design"])]
    module: Option<Module>,

    /// Print a register machine's ports and specification, with an empty body for `check`
    #[arg(long)]
    skeleton: bool,

    #[command(flatten)]
    contents: Contents,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Module {
    /// The 2x2x2 cube's register machine
    Cube,
    /// That of Lights Out
    Lights,
    /// That of the 1D Rubik
    Line,
    /// The 2x2x2 solver, with ready/valid ports in place of the UART
    CubeSolver,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let alone = |machine: Machine| match args.skeleton {
        true => (machine.name(), MachineCheck::new(machine).skeleton(machine.name())),
        false => (machine.name(), machine.verilog(machine.name())),
    };
    if let Some(search) = args.contents.engines.compiled.machine(options)? {
        let module = search.compiled()?.module_name();
        let verilog = match (args.skeleton, search.compiled()?) {
            (true, compiled) => MachineCheck::of_puzzle(compiled).skeleton(&module),
            (false, compiled) => compiled.verilog(&module),
        };
        return output.result(&json!({ "module": module, "verilog": verilog }), verilog.trim_end());
    }
    let (module, verilog) = match args.module {
        Some(Module::Cube) => alone(Machine::Cube),
        Some(Module::Lights) => alone(Machine::Lights),
        Some(Module::Line) => alone(Machine::Line),
        _ if args.skeleton => {
            let cause =
                "only a register machine has a skeleton; name cube, lights, line or --puzzle";
            return Err(bad_input(cause));
        }
        Some(Module::CubeSolver) => {
            ("cube_solver", cube_solver_verilog(&args.contents.design(options)?.0))
        }
        None => ("top", args.contents.design(options)?.0.verilog()),
    };
    output.result(&json!({ "module": module, "verilog": verilog }), &verilog)
}

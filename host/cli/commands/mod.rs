//! The commands. Each reads its arguments, calls the libraries and prints.

mod arrange;
mod bench;
mod board;
mod build;
mod check;
mod completions;
pub mod cube;
mod devices;
mod doctor;
mod export;
mod figures;
mod flash;
mod formal;
mod group;
mod info;
mod lights;
mod line;
mod man;
mod moves;
mod play;
mod robot;
mod scan;
mod selftest;
mod serve;
mod snake;
pub mod solve;
mod testbench;
mod verilog;

use anyhow::Result;

use super::failure::bad_input;
use super::options::Options;
use super::output::Output;

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Args),
    Scramble(solve::scramble::Args),
    Scan(scan::Args),
    Census(solve::census::Args),
    Robot(robot::Args),
    Cube(cube::Args),
    Lights(lights::Args),
    Line(line::Args),
    Snake(snake::Args),
    Arrange(arrange::Args),
    Move(moves::Args),
    Play(play::Args),
    Group(group::Args),
    Info(info::Args),
    Verilog(verilog::Args),
    Export(export::Args),
    Board(board::Args),
    Build(build::Args),
    Flash(flash::Args),
    Devices(devices::Args),
    Doctor(doctor::Args),
    Selftest(selftest::Args),
    Serve(serve::Args),
    Bench(bench::Args),
    Figures(figures::Args),
    Testbench(testbench::Args),
    Formal(formal::Args),
    Check(check::Args),
    Completions(completions::Args),
    Man(man::Args),
}

impl Command {
    pub fn run(self, options: &Options, output: &mut Output) -> Result<()> {
        options.settings()?;
        self.check_vcd(options)?;
        match self {
            Command::Solve(args) => solve::run(args, options, output),
            Command::Scramble(args) => solve::scramble::run(args, options, output),
            Command::Scan(args) => scan::run(args, options, output),
            Command::Census(args) => solve::census::run(args, options, output),
            Command::Robot(args) => robot::run(args, output),
            Command::Cube(args) => cube::run(args, options, output),
            Command::Lights(args) => lights::run(args, options, output),
            Command::Line(args) => line::run(args, options, output),
            Command::Snake(args) => snake::run(args, options, output),
            Command::Arrange(args) => arrange::run(args, options, output),
            Command::Move(args) => moves::run(args, options, output),
            Command::Play(args) => play::run(args, options),
            Command::Group(args) => group::run(args, options, output),
            Command::Info(args) => info::run(args, options, output),
            Command::Verilog(args) => verilog::run(args, options, output),
            Command::Export(args) => export::run(args, options, output),
            Command::Board(args) => board::run(args, options, output),
            Command::Build(args) => build::run(args, options, output),
            Command::Flash(args) => flash::run(args, options, output),
            Command::Devices(args) => devices::run(args, options, output),
            Command::Doctor(args) => doctor::run(args, options, output),
            Command::Selftest(args) => selftest::run(args, options, output),
            Command::Serve(args) => serve::run(args, options, output),
            Command::Bench(args) => bench::run(args, options, output),
            Command::Figures(args) => figures::run(args, options, output),
            Command::Testbench(args) => testbench::run(args, options, output),
            Command::Formal(args) => formal::run(args, options, output),
            Command::Check(args) => check::run(args, options, output),
            Command::Completions(args) => completions::run(args, options, output),
            Command::Man(args) => man::run(args, options, output),
        }
    }

    /// A waveform that was asked for must not go unwritten in silence.
    fn check_vcd(&self, options: &Options) -> Result<()> {
        use Command::*;
        match self {
            _ if options.vcd.is_none() => Ok(()),
            Board(_) | Build(_) | Devices(_) | Doctor(_) | Export(_) | Figures(_) | Flash(_)
            | Verilog(_) | Robot(_) | Man(_) | Completions(_) => Err(bad_input(
                "this command simulates nothing, so it has no waveform; leave out --vcd",
            )),
            Formal(_) | Check(_) => Ok(()),
            _ if options.device.is_simulated() => Ok(()),
            _ => Err(options.not_simulated("--vcd")),
        }
    }
}

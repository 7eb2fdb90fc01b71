//! The `permafrost` command.

mod cli;
mod toolchain;

fn main() -> std::process::ExitCode {
    cli::main()
}

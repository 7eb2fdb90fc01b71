//! `permafrost robot`.

use anyhow::Result;
use permafrost::robot::{self, Robot};
use serde_json::{Value, json};

use crate::cli::options::no_device;
use crate::cli::output::{Output, counted, joined, printable};

/// List the built-in robots, print one as a file, or export one to the C client
#[derive(clap::Args)]
#[command(arg = no_device(), after_help = "\
Examples:
  permafrost robot list
  permafrost robot show flip-and-spin > my-robot.toml
  permafrost solve 3x3x3 \"R U F'\" --robot my-robot.toml
  permafrost robot export my-robot.toml > my_robot.h")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Name the built-in robots
    List,
    /// Print a robot's file, to start your own from
    Show {
        /// A built-in robot, or a file to check
        name: String,
    },
    /// Print a robot as a header for the C client's planner
    Export {
        /// A built-in robot, or a file
        name: String,
    },
}

pub fn run(args: Args, output: &mut Output) -> Result<()> {
    match args.command {
        Command::List => Robot::names().filter_map(Robot::named).try_for_each(|robot| {
            let states = counted(robot.states().len(), "state");
            let text = format!(
                "{:13}  {states:8}  {}",
                robot.name(),
                counted(robot.actions().len(), "action")
            );
            output.result(&described(&robot), text)
        }),
        Command::Show { name } => {
            let robot = robot::open(&name)?;
            robot::check(&robot)?;
            let lines = robot.text().trim_end().lines().map(|line| line.replace('\t', " "));
            output.result(
                &joined(described(&robot), json!({"file": robot.text()})),
                printable(&Vec::from_iter(lines).join("\n")),
            )
        }
        Command::Export { name } => {
            let robot = robot::open(&name)?;
            let header = robot::c_header(&robot)?;
            output.result(&joined(described(&robot), json!({"header": header})), header.trim_end())
        }
    }
}

fn described(robot: &Robot) -> Value {
    json!({"name": robot.name(), "states": robot.states().len(), "actions": robot.actions().len()})
}

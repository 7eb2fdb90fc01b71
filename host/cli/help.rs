//! The list of commands in `--help`, grouped by job.

use std::fmt::Write;

use clap::Command;

const JOBS: [(&str, &[&str]); 6] = [
    ("Solve twisty puzzles", &["solve", "scramble", "census", "move", "play", "cube", "group"]),
    ("Solve other puzzles", &["lights", "line", "snake", "arrange"]),
    ("Drive a robot", &["robot", "scan"]),
    ("Use a board", &["board", "build", "flash", "devices", "info", "selftest", "doctor", "serve"]),
    ("Export gateware", &["verilog", "export"]),
    ("Check and measure", &["check", "testbench", "formal", "bench", "figures"]),
];
/// The heading of any command that has no job above.
const REST: &str = "Shell and manual";

/// clap lists all commands under one heading, so the list is written into the template.
pub fn grouped(root: Command) -> Command {
    let job = |command: &Command| {
        let found = JOBS.iter().find(|(_, names)| names.contains(&command.get_name()));
        found.map_or(REST, |&(job, _)| job)
    };
    let (header, literal) = (*root.get_styles().get_header(), *root.get_styles().get_literal());
    let mut list = String::new();
    for heading in JOBS.map(|(job, _)| job).into_iter().chain([REST]) {
        let commands = root.get_subcommands().filter(|command| job(command) == heading);
        for (index, command) in commands.enumerate() {
            if index == 0 {
                let _ = write!(list, "\n{header}{heading}:{header:#}\n");
            }
            let (name, about) =
                (command.get_name(), command.get_about().cloned().unwrap_or_default());
            let _ = writeln!(list, "  {literal}{name:<11}{literal:#}  {about}");
        }
    }
    root.help_template(format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n{list}\n\
         {header}Global options:{header:#}\n{{options}}{{after-help}}"
    ))
}

#[test]
fn every_command_is_listed_under_a_job() {
    use clap::CommandFactory;

    let help = grouped(super::Cli::command()).render_help().to_string();
    for command in super::Cli::command().get_subcommands() {
        assert_eq!(help.matches(&format!("\n  {:<13}", command.get_name())).count(), 1, "{help}");
    }
    let rest = help.split(REST).nth(1).and_then(|rest| rest.split("\n\n").next()).unwrap();
    let names = rest.lines().skip(1).filter_map(|line| line.split_whitespace().next());
    assert!(names.eq(["completions", "man"]), "{rest}");
}

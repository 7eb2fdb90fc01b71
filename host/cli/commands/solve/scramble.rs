//! `permafrost scramble`.

use std::path::PathBuf;

use anyhow::Result;
use permafrost::solve::{Draw, Goal, GoalColour, Metric};
use permafrost::{Device, Puzzle};
use serde_json::json;

use super::{Subject, picture, rules::Rules};
use crate::cli::cut::{colours, goals};
use crate::cli::draws::Draws;
use crate::cli::options::{Options, on_the_cpu};
use crate::cli::output::{Output, printable};

/// Make short scrambles that lead to uniformly random states of any puzzle
#[derive(clap::Args)]
#[command(arg = on_the_cpu(), after_help = "\
Examples:
  permafrost scramble 3x3x3 --count 5
  permafrost scramble 3x3x3 --moves R,U --seed 7
  permafrost scramble 3x3x3 --solved f2l
  permafrost scramble skewb --count 100 | permafrost solve skewb --file -")]
pub struct Args {
    #[arg(help = Puzzle::NAMES)]
    puzzle: String,

    #[command(flatten)]
    scrambles: Scrambles,
}

#[derive(clap::Args)]
pub struct Scrambles {
    #[command(flatten)]
    draws: Draws,

    /// Choose among a 2x2x2's states exactly this far from solved, and write each in as many moves
    #[arg(long, value_name = "D")]
    distance: Option<usize>,

    /// Choose among a 2x2x2's states at least 4 moves from solved, and write each in 11
    #[arg(long, conflicts_with = "distance")]
    competition: bool,

    /// Leave this goal of a 3x3x3 solved, and scramble the rest
    #[arg(long, value_name = "GOAL", ignore_case = true, value_parser = goals())]
    #[arg(conflicts_with_all = ["goal", "distance", "competition"])]
    solved: Option<Goal>,

    /// Solve that goal on this colour: the scramble first turns it to the bottom
    #[arg(long, alias = "color", requires = "solved", ignore_case = true, value_parser = colours())]
    colour: Option<GoalColour>,

    /// Draw the scrambled cube
    #[arg(long, value_name = "FILE", conflicts_with = "count")]
    svg: Option<PathBuf>,

    #[command(flatten)]
    rules: Rules,
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    make(Subject::Named(&args.puzzle), &args.scrambles, options, output)
}

pub fn make(
    subject: Subject,
    args: &Scrambles,
    options: &Options,
    output: &mut Output,
) -> Result<()> {
    let search = subject.search(|puzzle| args.rules.options(puzzle))?;
    args.svg.iter().try_for_each(|_| picture::check(&search))?;
    let has_usual_rules =
        args.rules.cut.flags().is_empty() && search.options().metric == Metric::default();
    let draw = match (args.solved, args.distance) {
        (Some(goal), _) => Draw::Solved(goal, args.colour),
        (_, Some(distance)) => Draw::AtDistance(distance),
        _ if args.competition || (subject.is_cube() && has_usual_rules) => Draw::Competition,
        _ => Draw::Any,
    };
    let watch = options.watch();
    let mut scrambler = search.scrambler(draw, &watch)?;
    options.solver()?.announce_cpu("no engine does scrambling");
    args.draws.each(options, |rng| {
        let scramble = scrambler(rng)?;
        args.svg.iter().try_for_each(|path| picture::draw_state(&search, &scramble, path))?;
        let record = json!({"scramble": scramble, "device": Device::Cpu.name()});
        output.result(&record, printable(&scramble))
    })
}

//! Who searches: the chip where its table serves, otherwise the CPU.

use std::collections::HashMap;

use anyhow::Result;
use itertools::Itertools;
use permafrost::{Chip, EngineKind};
use permafrost_puzzles::cube::search::{
    self, Atlas, Cost, Rules, Solver, Target, TooManySolutions,
};
use permafrost_puzzles::cube::{Cube, Turn};
use rayon::prelude::*;

use super::goal::Job;
use super::report::{Found, Report};
use crate::cli::batch::Answers;
use crate::cli::commands::cube::{announce_cpu, register::Register};
use crate::cli::device;
use crate::cli::failure::{bad_input, no_solution};
use crate::cli::options::{Device, Options};
use crate::cli::progress::Progress;

/// The cubes that one thread takes at a time.
const SHARE: usize = 512;
/// With no more slack than this, in moves, the CPU lists a cube's solutions in a blink.
const QUICK_SLACK: usize = 2;
/// Enough for one pattern in every hold.
const ATLASES_KEPT: usize = 24;

pub struct Searcher<'a> {
    options: &'a Options,
    rules: Rules,
    /// Set if all solutions are wanted.
    slack: Option<Cost>,
    /// Whether the question is the one that the chip's table answers.
    usual: bool,
    /// Nothing is opened until a cube has been read, so bad input is refused at once.
    started: bool,
    chip: Option<Chip>,
    in_register: bool,
    solver: Solver,
    atlases: HashMap<Option<Target>, Atlas>,
}

impl<'a> Searcher<'a> {
    pub fn new(options: &'a Options, rules: Rules, slack: Option<Cost>, one_state: bool) -> Self {
        Searcher {
            options,
            usual: one_state && rules == Rules::default(),
            rules,
            slack,
            started: false,
            chip: None,
            in_register: false,
            solver: Solver::default(),
            atlases: HashMap::new(),
        }
    }

    /// The cube to come is the one in this register.
    pub fn use_register(&mut self, register: Register) {
        if let (Register::Chip(chip), true) = (register, self.usual) {
            (self.chip, self.in_register) = (Some(*chip), true);
        }
    }

    pub fn solve(
        &mut self,
        jobs: &[Job],
        report: &mut Report,
        answers: &mut Answers,
    ) -> Result<()> {
        if !std::mem::replace(&mut self.started, true) {
            self.start(report)?;
        }
        match (&mut self.chip, self.slack) {
            (Some(chip), None) => match jobs {
                [job] if self.in_register && job.start() == job.held.cube => {
                    let answer = chip.solve_cube_register()?;
                    let found = Found::plain(job, &answer.solution)?;
                    report.one(job, &found, Some(answer.cycles), answers)
                }
                _ => solve_on_chip(chip, jobs, report, answers),
            },
            (Some(chip), Some(slack)) => jobs.iter().try_for_each(|job| {
                let (listed, cycles) = list_on_chip(chip, job, slack)?;
                list(job, listed, &self.rules, Some(cycles), report, answers)
            }),
            (None, None) if self.usual => self.solve_on_cpu(jobs, report, answers),
            (None, _) => (jobs.iter()).try_for_each(|job| self.consult_atlas(job, report, answers)),
        }
    }

    fn start(&mut self, report: &mut Report) -> Result<()> {
        if !self.usual {
            announce_cpu(self.options, "this search");
        } else if self.chip.is_none() {
            self.chip = device::open(self.options, EngineKind::Cube)?;
        }
        let device = self.chip.as_ref().map_or(&Device::Cpu, |_| &self.options.device);
        report.device = device.to_string();
        Ok(())
    }

    fn solve_on_cpu(&self, jobs: &[Job], report: &mut Report, answers: &mut Answers) -> Result<()> {
        let solver = &self.solver;
        let solve = |jobs: &[Job]| -> Result<Vec<Found>> {
            let solutions = solver.solve(&jobs.iter().map(Job::start).collect_vec());
            let pairs = jobs.iter().zip(&solutions);
            pairs.map(|(job, turns)| Found::plain(job, turns)).collect()
        };
        let shares: Vec<_> = jobs.par_chunks(SHARE).map(solve).collect();
        for (jobs, share) in jobs.chunks(SHARE).zip(shares) {
            for (job, found) in jobs.iter().zip(&share?) {
                report.one(job, found, None, answers)?;
            }
        }
        Ok(())
    }

    fn consult_atlas(
        &mut self,
        job: &Job,
        report: &mut Report,
        answers: &mut Answers,
    ) -> Result<()> {
        let target = job.target().cloned();
        if self.atlases.len() == ATLASES_KEPT && !self.atlases.contains_key(&target) {
            self.atlases.clear();
        }
        let atlas = self.atlases.entry(target).or_insert_with_key(|target| {
            let _progress = Progress::spinner("visiting every state");
            Atlas::new(&self.rules, &target.clone().unwrap_or_else(Target::solved))
        });
        let Some(turns) = atlas.solve(&job.start()) else {
            return answers.failed(&no_solution(
                "the allowed moves cannot do it: they reach only some of the cube's states",
            ));
        };
        let Some(slack) = self.slack else {
            return report.one(job, &Found::spelled(job, &turns, &self.rules)?, None, answers);
        };
        let _progress = match slack > self.rules.cheapest() * QUICK_SLACK {
            true => Progress::spinner("listing solutions"),
            false => Progress::hidden(),
        };
        let costs = |cubes: &[Cube]| Ok(cubes.iter().map(|cube| atlas.cost(cube)).collect());
        let listed = search::all_solutions(&job.start(), &self.rules, slack, costs);
        list(job, listed, &self.rules, None, report, answers)
    }
}

type Listed = Result<Vec<Vec<Turn>>, TooManySolutions>;

fn list(
    job: &Job,
    listed: Listed,
    rules: &Rules,
    cycles: Option<f64>,
    report: &mut Report,
    answers: &mut Answers,
) -> Result<()> {
    match listed {
        Ok(solutions) => {
            let spelled = solutions.into_iter().map(|turns| Found::spelled(job, &turns, rules));
            report.all(&spelled.collect::<Result<Vec<_>>>()?, cycles, answers)
        }
        Err(too_many) => answers.failed(&bad_input(too_many)),
    }
}

fn solve_on_chip(
    chip: &mut Chip,
    jobs: &[Job],
    report: &mut Report,
    answers: &mut Answers,
) -> Result<()> {
    let mut waiting = jobs.iter();
    chip.solve_cubes(&jobs.iter().map(Job::start).collect_vec(), |answer| {
        let job = waiting.next().expect("the driver gives one answer a cube");
        let found = Found::plain(job, &answer.solution)?;
        report.one(job, &found, Some(answer.cycles), answers)
    })
}

/// The length of a shortest solution is a distance, so the chip can be asked for any state's.
/// Also gives the cycles that all those solves took.
fn list_on_chip(chip: &mut Chip, job: &Job, slack: Cost) -> Result<(Listed, f64)> {
    let progress = Progress::spinner("asking the chip for distances");
    let mut known = HashMap::new();
    let mut cycles = 0.0;
    let costs = |cubes: &[Cube]| -> Result<_> {
        let unknown = cubes.iter().filter(|cube| !known.contains_key(*cube));
        let unknown = unknown.copied().unique().collect_vec();
        let mut waiting = unknown.iter();
        chip.solve_cubes(&unknown, |answer| -> Result<()> {
            let distance = Cost::of_moves(answer.solution.len());
            known.extend(waiting.next().map(|&cube| (cube, distance)));
            cycles += answer.cycles;
            progress.set_message(format!("asking the chip for distances: {}", known.len()));
            Ok(())
        })?;
        Ok(cubes.iter().map(|cube| known.get(cube).copied()).collect())
    };
    let listed = match search::all_solutions(&job.start(), &Rules::default(), slack, costs) {
        Ok(solutions) => Ok(solutions),
        Err(error) => Err(error.downcast()?),
    };
    Ok((listed, cycles.round()))
}

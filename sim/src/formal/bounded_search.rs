//! Solving by cover: a shortest run of a register machine that raises `done_o`.
//!
//! The first clock loads the state. After it `rst_i` and `load_i` stay low, or the solver would use
//! them. Lengths are tried in turn, so each answer comes with a refutation of every shorter one.

use std::collections::{BTreeMap, HashSet};
use std::time::{Duration, Instant};

use permafrost_hdl::compiled::PuzzleMachine;
use permafrost_hdl::cube2::{CubeMachine, register_value};
use permafrost_hdl::line::{HOLD, LineMachine, state_word};
use permafrost_hdl::protocol::cube2::command;
use permafrost_hdl::verilog::generate;
use permafrost_puzzles::cube2::{self, Cube, Turn};
use permafrost_puzzles::line::{self, Line, Puzzle};
use permafrost_puzzles::model::{Mechanism, Move};
use permafrost_puzzles::search::chip::{Packing, Word};
use permafrost_puzzles::watch::Watch;

use super::formula::{Formula, Literal};
use super::netlist::Netlist;
use super::trace::Trace;
use crate::Error;
use crate::tools::{CADICAL, Workspace};

/// A search that has gone on for this long says how far it has come.
const PATIENCE: Duration = Duration::from_secs(2);
/// Shorter lengths are refuted too quickly to mention.
const DEEP: usize = 8;

/// A compiled puzzle's diameter is not known. No SAT solver gets this far with a hard one.
const LONGEST: usize = 100;

/// A move as the machine takes it.
struct Command<M> {
    made: M,
    code: u8,
    /// Two moves of one family in a row make one move or none, so no shortest solution has them.
    family: Option<usize>,
}

/// A register machine's netlist, ready to solve states `S` by moves `M`.
pub struct BoundedSearch<S, M> {
    netlist: Netlist,
    workspace: Workspace,
    commands: Vec<Command<M>>,
    hold: u8,
    diameter: usize,
    encode: fn(&S) -> u128,
}

fn elaborate(verilog: String, watch: &Watch) -> Result<(Netlist, Workspace), Error> {
    CADICAL.find()?;
    let mut workspace = Workspace::temporary(watch)?;
    Ok((Netlist::elaborate(&verilog, &mut workspace)?, workspace))
}

impl BoundedSearch<Cube, Turn> {
    /// For the cube.
    pub fn cube(watch: &Watch) -> Result<Self, Error> {
        let (netlist, workspace) = elaborate(generate("top", CubeMachine::default()), watch)?;
        let commands = Turn::ALL.map(|turn| Command {
            made: turn,
            code: command(turn),
            family: Some(turn.face() as usize),
        });
        Ok(BoundedSearch {
            netlist,
            workspace,
            commands: commands.into(),
            hold: 0,
            diameter: cube2::DIAMETER,
            encode: |cube| register_value(&cube.facelets()),
        })
    }
}

impl BoundedSearch<Line, u8> {
    /// For the 1D Rubik of six numbers.
    pub fn line(watch: &Watch) -> Result<Self, Error> {
        let (netlist, workspace) = elaborate(generate("top", LineMachine::default()), watch)?;
        let commands = Puzzle::CLASSIC.moves().map(|start| Command {
            made: start,
            code: start,
            family: Some(start.into()),
        });
        Ok(BoundedSearch {
            netlist,
            workspace,
            commands: commands.collect(),
            hold: HOLD,
            diameter: line::DIAMETER,
            encode: |line| state_word(line.numbers()).into(),
        })
    }
}

impl BoundedSearch<Word, usize> {
    /// For a compiled puzzle of at most 128 bits. Its moves are the mechanism's, by index.
    pub fn compiled(
        mechanism: &Mechanism,
        packing: &Packing,
        watch: &Watch,
    ) -> Result<Self, Error> {
        let verilog = PuzzleMachine::new(packing).listing("").module("top");
        let (netlist, workspace) = elaborate(verilog, watch)?;
        let command = |(index, made): (usize, &Move)| {
            let powers = mechanism.moves.iter().filter(|m| m.generator == made.generator).count();
            let has_all = powers as i32 + 1 == mechanism.generators[made.generator].order;
            Command {
                made: index,
                code: index as u8 + 1,
                family: has_all.then_some(made.generator),
            }
        };
        Ok(BoundedSearch {
            netlist,
            workspace,
            commands: mechanism.moves.iter().enumerate().map(command).collect(),
            hold: 0,
            diameter: LONGEST,
            encode: |state| state.low(),
        })
    }
}

impl<S, M: Copy> BoundedSearch<S, M> {
    /// A shortest solution, and the machine's run.
    pub fn solve(&mut self, start: &S, watch: &Watch) -> Result<(Vec<M>, Trace), Error> {
        let (task, started) = (watch.task("model checking"), Instant::now());
        let netlist = &self.netlist;
        let only = |ports: &[(&str, u128)]| netlist.driving(ports, || Literal::FALSE);
        let with = |code: u8| only(&[("cmd_i", code.into())]);
        let load = only(&[("load_i", 1), ("state_i", (self.encode)(start))]);
        let done = netlist.port("done_o")[0];

        let mut formula = Formula::default();
        let loading = netlist.evaluate(&mut formula, &netlist.power_up_state(), &load);
        let mut state = netlist.state_after(&loading);
        let mut choices: Vec<Choice> = Vec::new();
        for length in 0..=self.diameter {
            task.step(&format!("trying length {length}"));
            if length >= DEEP && started.elapsed() > PATIENCE {
                watch.notice(format!("no solution in {} moves", length - 1));
            }
            let mut covering = formula.clone();
            let last = netlist.evaluate(&mut covering, &state, &with(self.hold));
            covering.require_any([last.get(done)]);
            if let Some(solution) = covering.solve(&mut self.workspace)? {
                let taken = choices.iter().filter_map(|choice| choice.taken(&solution));
                let commands: Vec<_> = taken.map(|index| &self.commands[index]).collect();
                let codes = commands.iter().map(|c| c.code).chain([self.hold]);
                let inputs: Vec<_> = [load].into_iter().chain(codes.map(with)).collect();
                let trace = Trace::replay(netlist, &inputs, done)
                    .ok_or_else(|| self.workspace.failure(CADICAL, "its run failed the replay"))?;
                return Ok((commands.iter().map(|c| c.made).collect(), trace));
            }

            let outcomes = self.commands.iter().map(|command| {
                netlist.state_after(&netlist.evaluate(&mut formula, &state, &with(command.code)))
            });
            let outcomes: Vec<Vec<Literal>> = outcomes.collect();
            let mut choice = Choice::new(&mut formula, self.commands.len());
            if let Some(previous) = choices.last() {
                self.forbid_repeats(&mut formula, previous, &choice);
            }
            state = (0..state.len())
                .map(|bit| choice.select(&mut formula, outcomes.iter().map(|next| next[bit])))
                .collect();
            choices.push(choice);
        }
        Err(Error::Other(format!(
            "the machine has no solution in {} moves, which should be enough for any state",
            self.diameter
        )))
    }

    fn forbid_repeats(&self, formula: &mut Formula, previous: &Choice, next: &Choice) {
        for (first, &a) in self.commands.iter().zip(&previous.options) {
            for (second, &b) in self.commands.iter().zip(&next.options) {
                if first.family.is_some() && first.family == second.family {
                    formula.require_any([!a, !b]);
                }
            }
        }
    }
}

/// The solver's choice of one command for one clock.
///
/// With `cmd_i` fixed, the machine's multiplexers fold away and leave only wires. Choosing among
/// those outcomes lets the solver reason backwards from the goal as easily as forwards.
struct Choice {
    /// Exactly one is true.
    options: Vec<Literal>,
    unions: BTreeMap<Vec<Literal>, Literal>,
}

impl Choice {
    fn new(formula: &mut Formula, count: usize) -> Choice {
        let options: Vec<Literal> = (0..count).map(|_| formula.variable()).collect();
        formula.require_any(options.clone());
        for (index, &a) in options.iter().enumerate() {
            for &b in &options[..index] {
                formula.require_any([!a, !b]);
            }
        }
        let unions = options.iter().map(|&one| (vec![one], one)).collect();
        Choice { options, unions }
    }

    fn taken(&self, solution: &HashSet<Literal>) -> Option<usize> {
        self.options.iter().position(|one| solution.contains(one))
    }

    /// The literal that equals the chosen one of `values`.
    fn select(&mut self, formula: &mut Formula, values: impl Iterator<Item = Literal>) -> Literal {
        let mut options_for: BTreeMap<Literal, Vec<Literal>> = BTreeMap::new();
        for (value, &option) in values.zip(&self.options) {
            options_for.entry(value).or_default().push(option);
        }
        if let [only] = Vec::from_iter(options_for.keys())[..] {
            return *only;
        }
        let selected = formula.variable();
        for (value, options) in options_for {
            let chosen = self.union(formula, options);
            formula.require_any([!chosen, !value, selected]);
            formula.require_any([!chosen, value, !selected]);
        }
        selected
    }

    /// Whether one of `some` is chosen. Naming such sets, as "not a turn of U", lets one learnt
    /// clause serve for all their members.
    fn union(&mut self, formula: &mut Formula, some: Vec<Literal>) -> Literal {
        *self.unions.entry(some).or_insert_with_key(|some| {
            let union = formula.variable();
            let others = self.options.iter().filter(|one| !some.contains(one));
            for (side, options) in [(union, some.clone()), (!union, others.copied().collect())] {
                for &option in &options {
                    formula.require_any([!option, side]);
                }
                formula.require_any(options.into_iter().chain([!side]));
            }
            union
        })
    }
}

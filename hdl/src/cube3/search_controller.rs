//! Runs a whole search, as the reference model's `Search` does: it checks the cube, loads the
//! lanes, lets them run, and copies each solution.

use permafrost_puzzles::cube3::reference::{ChipMetric, Ending, NEAR_NODES};

use super::{Checker, LaneLoader, Lanes, Picker, SolutionWriter, Terms};
use crate::prelude::*;
use crate::protocol::cube3::ending_code;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Searching {
    Idle,
    Check,
    Load,
    Settle,
    Run,
    /// Waits until any solution is copied, and ends the search if that is short enough.
    Judge,
}

#[derive(LogicBlock, Default)]
pub struct SearchController {
    pub clock: Signal<In, Clock>,
    pub address: [Signal<Out, Bits<14>>; 4],
    pub data: [Signal<In, Bits<16>>; 4],

    /// The cube's fields, four to a row. They are steady while it is busy.
    pub rows: [Signal<In, Bits<20>>; 5],
    /// See [`Terms`].
    pub shift: Signal<In, Bit>,
    pub byte_in: Signal<In, Bits<8>>,
    pub byte_out: Signal<Out, Bits<8>>,

    /// Begins a search that never turns the face `left_out`: from 0 for U to 5 for B, or 7.
    pub start: Signal<In, Bit>,
    pub left_out: Signal<In, Bits<3>>,
    /// Goes on with the last search, under new terms. Its lanes must be `loaded`.
    pub resume: Signal<In, Bit>,
    pub loaded: Signal<Out, Bit>,
    /// Gives up at once.
    pub stop: Signal<In, Bit>,
    /// From the clock after `start` or `resume`.
    pub busy: Signal<Out, Bit>,
    /// Afterwards: the code of its ending, or of the cube's flaw.
    pub ending: Signal<Out, Bits<3>>,
    /// Whether it has a solution, and how many turns that has.
    pub solved: Signal<Out, Bit>,
    pub turns: Signal<Out, Bits<6>>,
    /// See [`SolutionWriter::place`].
    pub place: Signal<In, Bits<6>>,
    pub turn: Signal<Out, Bits<5>>,

    terms: Terms,
    picker: Picker,
    cube_checker: Checker,
    lane_loader: LaneLoader,
    lanes: Lanes,
    solution_writer: SolutionWriter,

    state: Reg<Searching>,
    outcome: Reg<Bits<3>>,
    best: Reg<Bits<5>>,
    has_solution: Reg<Bit>,
    unused_face: Reg<Bits<3>>,
    is_loaded: Reg<Bit>,
    /// The first pass looks only for the solutions of a near cube, and counts its nodes.
    near_pass: Reg<Bit>,
    near_nodes: Reg<Bits<18>>,
    /// The lanes must go back to their beginning before they run.
    restarting: Reg<Bit>,
    loads: Reg<Bit>,
    running: Reg<Bit>,
    rounds: Reg<Bits<2>>,
    /// No lane has visited a node in this round.
    quiet: Reg<Bit>,
    short_enough: Reg<Bit>,
    /// The terms allow longer solutions than the first pass looks for.
    goes_further: Reg<Bit>,

    near_pass_spent: Signal<Local, Bit>,
    near_length: Const<Bits<5>>,
    most_near_nodes: Const<Bits<18>>,
    reached: Const<Bits<3>>,
    exhausted: Const<Bits<3>>,
    spent: Const<Bits<3>>,
}

impl SearchController {
    pub fn new(metric: ChipMetric) -> Self {
        Self {
            terms: Terms::new(),
            cube_checker: Checker::new(),
            lane_loader: LaneLoader::new(),
            lanes: Lanes::new(metric),
            solution_writer: SolutionWriter::new(),
            near_length: constant(metric.near()),
            most_near_nodes: constant(NEAR_NODES),
            reached: constant(ending_code(Ending::Reached)),
            exhausted: constant(ending_code(Ending::Exhausted)),
            spent: constant(ending_code(Ending::Spent)),
            ..Default::default()
        }
    }
}

impl Logic for SearchController {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, terms, picker, cube_checker, lane_loader, lanes, solution_writer);
        dff_setup!(self, clock, state, outcome, best, has_solution, loads, running);
        dff_setup!(self, clock, unused_face, is_loaded, near_pass, near_nodes, restarting);
        dff_setup!(self, clock, rounds, quiet, short_enough, goes_further);
        self.loads.d.next = false;
        self.running.d.next = false;
        self.rounds.d.next = 0.into();
        self.quiet.d.next =
            self.lanes.round_ends.val() || (self.quiet.q.val() && !self.lanes.visiting.val());
        self.short_enough.d.next = bit_cast::<8, 5>(self.best.q.val()) <= self.terms.wanted.val();
        self.goes_further.d.next = self.terms.longest.val() > self.near_length.val();
        // The limit is a power of two.
        self.near_pass_spent.next = (self.near_nodes.q.val() & self.most_near_nodes.val()).any();
        if !self.near_pass.q.val() || !self.is_loaded.q.val() {
            self.near_nodes.d.next = 0.into();
        } else if self.lanes.visiting.val() {
            self.near_nodes.d.next = self.near_nodes.q.val() + 1;
        }

        match self.state.q.val() {
            Searching::Idle => {
                if self.start.val() {
                    self.has_solution.d.next = false;
                    self.unused_face.d.next = self.left_out.val();
                    self.is_loaded.d.next = false;
                    self.near_pass.d.next = true;
                    self.restarting.d.next = true;
                    self.state.d.next = Searching::Check;
                } else if self.resume.val() {
                    self.has_solution.d.next = false;
                    self.state.d.next = Searching::Settle;
                }
            }
            Searching::Check => {
                self.outcome.d.next = self.cube_checker.flaw.val();
                if self.cube_checker.finished.val() && self.cube_checker.flaw.val().any() {
                    self.state.d.next = Searching::Idle;
                } else if self.cube_checker.finished.val() {
                    self.loads.d.next = true;
                    self.state.d.next = Searching::Load;
                }
            }
            Searching::Load => {
                if self.lane_loader.finished.val() && !self.loads.q.val() {
                    self.is_loaded.d.next = true;
                    self.state.d.next = Searching::Settle;
                }
            }
            // What is in the pipeline was worked out for other cubes, or another best length.
            Searching::Settle => {
                if !self.has_solution.q.val() {
                    self.best.d.next = self.terms.longest.val() + 1;
                    if self.near_pass.q.val() && self.goes_further.q.val() {
                        self.best.d.next = self.near_length.val() + 1;
                    }
                }
                self.rounds.d.next = self.rounds.q.val();
                if self.lanes.round_ends.val() {
                    self.rounds.d.next = self.rounds.q.val() + 1;
                    if self.rounds.q.val() == 2 {
                        self.running.d.next = true;
                        self.restarting.d.next = false;
                        self.state.d.next = Searching::Run;
                    }
                }
            }
            Searching::Run => {
                if self.lanes.found.val() {
                    self.best.d.next = self.lanes.finding.val().length;
                    self.has_solution.d.next = true;
                    self.state.d.next = Searching::Judge;
                } else if self.terms.spent.val() {
                    self.outcome.d.next = self.spent.val();
                    self.state.d.next = Searching::Idle;
                } else if self.near_pass_spent.val()
                    || (self.lanes.round_ends.val()
                        && self.quiet.q.val()
                        && !self.lanes.visiting.val())
                {
                    self.outcome.d.next = self.exhausted.val();
                    self.state.d.next = Searching::Idle;
                    self.restarting.d.next = self.near_pass.q.val();
                    self.near_pass.d.next = false;
                    if self.near_pass_spent.val()
                        || (self.near_pass.q.val()
                            && self.goes_further.q.val()
                            && !self.has_solution.q.val())
                    {
                        self.state.d.next = Searching::Judge;
                    }
                } else {
                    self.running.d.next = true;
                }
            }
            Searching::Judge => {
                self.outcome.d.next = self.reached.val();
                if !self.solution_writer.busy.val() {
                    self.state.d.next = Searching::Settle;
                    if self.has_solution.q.val()
                        && self.short_enough.q.val()
                        && !self.near_pass.q.val()
                    {
                        self.state.d.next = Searching::Idle;
                    }
                }
            }
        }
        if self.stop.val() {
            self.running.d.next = false;
            self.state.d.next = Searching::Idle;
        }

        self.terms.shift.next = self.shift.val();
        self.terms.byte_in.next = self.byte_in.val();
        self.terms.visiting.next = self.lanes.visiting.val();
        self.byte_out.next = self.terms.byte_out.val();

        for k in 0..5 {
            self.picker.rows[k].next = self.rows[k].val();
        }
        self.picker.slot.next = self.lane_loader.slot.val();
        if self.state.q.val() == Searching::Check {
            self.picker.slot.next = self.cube_checker.slot.val();
        }
        self.cube_checker.start.next = self.start.val();
        self.cube_checker.piece.next = self.picker.piece.val();
        self.cube_checker.twist.next = self.picker.twist.val();
        self.lane_loader.start.next = self.loads.q.val();
        self.lane_loader.round_ended.next = self.lanes.round_ended.val();
        self.lane_loader.piece.next = self.picker.piece.val();
        self.lane_loader.twist.next = self.picker.twist.val();

        for k in 0..4 {
            self.address[k].next = self.lanes.address[k].val();
            self.lanes.data[k].next = self.data[k].val();
        }
        self.lanes.turning.next = self.state.q.val() != Searching::Idle;
        self.lanes.reset.next = self.restarting.q.val();
        self.lanes.odd.next = self.cube_checker.odd.val();
        self.lanes.left_out.next = self.unused_face.q.val();
        self.lanes.loading.next = self.lane_loader.loading.val();
        self.lanes.view.next = self.lane_loader.view.val();
        self.lanes.field.next = self.lane_loader.field.val();
        self.lanes.run.next = self.running.q.val()
            && !self.lanes.found.val()
            && !self.terms.spent.val()
            && !self.near_pass_spent.val();
        self.lanes.best.next = self.best.q.val();
        self.lanes.peek.next = self.solution_writer.busy.val();
        self.lanes.peek_address.next = self.solution_writer.peek_address.val();

        self.solution_writer.start.next = self.lanes.found.val();
        self.solution_writer.finder.next = self.lanes.finder.val();
        self.solution_writer.finding.next = self.lanes.finding.val();
        self.solution_writer.peeked.next = self.lanes.peeked.val();
        self.solution_writer.place.next = self.place.val();

        self.busy.next = self.state.q.val() != Searching::Idle;
        self.ending.next = self.outcome.q.val();
        self.solved.next = self.has_solution.q.val();
        self.turns.next = self.solution_writer.turns.val();
        self.loaded.next = self.is_loaded.q.val();
        self.turn.next = self.solution_writer.turn.val();
    }
}

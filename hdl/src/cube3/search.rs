//! One whole search, as [`permafrost_puzzles::cube3::reference::search`]: check, deal, run, and note solutions.

use permafrost_puzzles::cube3::reference::{Ending, OPENING};

use super::{Checker, LaneLoader, Lanes, Picker, SolutionWriter, Terms};
use crate::prelude::*;
use crate::protocol::cube3::ending_code;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Searching {
    Idle,
    Check,
    Deal,
    Settle,
    Run,
    Copy,
}

#[derive(LogicBlock, Default)]
pub struct Search {
    pub clock: Signal<In, Clock>,
    pub address: [Signal<Out, Bits<14>>; 4],
    pub data: [Signal<In, Bits<16>>; 4],

    /// The cube's fields, four to a row. They are steady while it is busy.
    pub rows: [Signal<In, Bits<20>>; 5],
    /// See [`Terms`].
    pub shift: Signal<In, Bit>,
    pub byte_in: Signal<In, Bits<8>>,
    pub byte_out: Signal<Out, Bits<8>>,

    pub start: Signal<In, Bit>,
    /// Gives up at once.
    pub stop: Signal<In, Bit>,
    /// From the clock after `start`.
    pub busy: Signal<Out, Bit>,
    /// Afterwards: the code of its ending, or of the cube's flaw.
    pub ending: Signal<Out, Bits<3>>,
    /// Whether it has a solution, and how long that is.
    pub solved: Signal<Out, Bit>,
    pub length: Signal<Out, Bits<5>>,
    /// See [`SolutionWriter::place`].
    pub place: Signal<In, Bits<5>>,
    pub turn: Signal<Out, Bits<5>>,

    terms: Terms,
    picker: Picker,
    inspector: Checker,
    lane_loader: LaneLoader,
    lanes: Lanes,
    solution_writer: SolutionWriter,

    state: Reg<Searching>,
    outcome: Reg<Bits<3>>,
    best: Reg<Bits<5>>,
    has_solution: Reg<Bit>,
    opening: Reg<Bit>,
    deals: Reg<Bit>,
    running: Reg<Bit>,
    rounds: Reg<Bits<2>>,
    /// No lane has visited a node in this round.
    quiet: Reg<Bit>,
    short_enough: Reg<Bit>,
    goes_further: Reg<Bit>,

    opening_length: Const<Bits<5>>,
    reached: Const<Bits<3>>,
    exhausted: Const<Bits<3>>,
    spent: Const<Bits<3>>,
}

impl Search {
    pub fn new() -> Self {
        Self {
            terms: Terms::new(),
            inspector: Checker::new(),
            lane_loader: LaneLoader::new(),
            lanes: Lanes::new(),
            solution_writer: SolutionWriter::new(),
            opening_length: constant(OPENING),
            reached: constant(ending_code(Ending::Reached)),
            exhausted: constant(ending_code(Ending::Exhausted)),
            spent: constant(ending_code(Ending::Spent)),
            ..Default::default()
        }
    }
}

impl Logic for Search {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, terms, picker, inspector, lane_loader, lanes, solution_writer);
        dff_setup!(self, clock, state, outcome, best, has_solution, opening, deals, running);
        dff_setup!(self, clock, rounds, quiet, short_enough, goes_further);
        self.deals.d.next = false;
        self.running.d.next = false;
        self.rounds.d.next = 0.into();
        self.quiet.d.next =
            self.lanes.round_ends.val() || (self.quiet.q.val() && !self.lanes.visiting.val());
        self.short_enough.d.next = bit_cast::<8, 5>(self.best.q.val()) <= self.terms.wanted.val();
        self.goes_further.d.next =
            self.opening.q.val() && (self.terms.longest.val() > self.opening_length.val());

        match self.state.q.val() {
            Searching::Idle => {
                if self.start.val() {
                    self.has_solution.d.next = false;
                    self.opening.d.next = true;
                    self.state.d.next = Searching::Check;
                }
            }
            Searching::Check => {
                self.outcome.d.next = self.inspector.flaw.val();
                if self.inspector.finished.val() && self.inspector.flaw.val().any() {
                    self.state.d.next = Searching::Idle;
                } else if self.inspector.finished.val() {
                    self.deals.d.next = true;
                    self.state.d.next = Searching::Deal;
                }
            }
            Searching::Deal => {
                self.best.d.next = self.terms.longest.val() + 1;
                if self.goes_further.q.val() {
                    self.best.d.next = self.opening_length.val() + 1;
                }
                if self.lane_loader.finished.val() && !self.deals.q.val() {
                    self.state.d.next = Searching::Settle;
                }
            }
            // What is in the pipeline was worked out for other cubes, or another best length.
            Searching::Settle => {
                self.rounds.d.next = self.rounds.q.val();
                if self.lanes.round_ends.val() {
                    self.rounds.d.next = self.rounds.q.val() + 1;
                    if self.rounds.q.val() == 2 {
                        self.running.d.next = true;
                        self.state.d.next = Searching::Run;
                    }
                }
            }
            Searching::Run => {
                if self.lanes.found.val() {
                    self.best.d.next = self.lanes.length.val();
                    self.has_solution.d.next = true;
                    self.state.d.next = Searching::Copy;
                } else if self.terms.spent.val() {
                    self.outcome.d.next = self.spent.val();
                    self.state.d.next = Searching::Idle;
                } else if self.lanes.round_ends.val()
                    && self.quiet.q.val()
                    && !self.lanes.visiting.val()
                {
                    self.outcome.d.next = self.exhausted.val();
                    self.state.d.next = Searching::Idle;
                    if self.goes_further.q.val() && !self.has_solution.q.val() {
                        self.opening.d.next = false;
                        self.deals.d.next = true;
                        self.state.d.next = Searching::Deal;
                    }
                } else {
                    self.running.d.next = true;
                }
            }
            Searching::Copy => {
                self.outcome.d.next = self.reached.val();
                if !self.solution_writer.busy.val() {
                    self.state.d.next = Searching::Settle;
                    if self.short_enough.q.val() && !self.opening.q.val() {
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
            self.picker.slot.next = self.inspector.slot.val();
        }
        self.inspector.start.next = self.start.val();
        self.inspector.piece.next = self.picker.piece.val();
        self.inspector.twist.next = self.picker.twist.val();
        self.lane_loader.start.next = self.deals.q.val();
        self.lane_loader.round_ended.next = self.lanes.round_ended.val();
        self.lane_loader.piece.next = self.picker.piece.val();
        self.lane_loader.twist.next = self.picker.twist.val();
        self.lane_loader.odd.next = self.inspector.odd.val();

        for k in 0..4 {
            self.address[k].next = self.lanes.address[k].val();
            self.lanes.data[k].next = self.data[k].val();
        }
        self.lanes.turning.next = self.state.q.val() != Searching::Idle;
        self.lanes.reset.next =
            (self.state.q.val() == Searching::Idle) || (self.state.q.val() == Searching::Deal);
        self.lanes.dealing.next = self.lane_loader.dealing.val();
        self.lanes.view.next = self.lane_loader.view.val();
        self.lanes.field.next = self.lane_loader.field.val();
        self.lanes.run.next =
            self.running.q.val() && !self.lanes.found.val() && !self.terms.spent.val();
        self.lanes.best.next = self.best.q.val();
        self.lanes.peek.next = self.solution_writer.busy.val();
        self.lanes.peek_address.next = self.solution_writer.peek_address.val();

        self.solution_writer.start.next = self.lanes.found.val();
        self.solution_writer.finder.next = self.lanes.finder.val();
        self.solution_writer.length.next = self.lanes.length.val();
        self.solution_writer.peeked.next = self.lanes.peeked.val();
        self.solution_writer.place.next = self.place.val();

        self.busy.next = self.state.q.val() != Searching::Idle;
        self.ending.next = self.outcome.q.val();
        self.solved.next = self.has_solution.q.val();
        self.length.next = self.best.q.val();
        self.turn.next = self.solution_writer.turn.val();
    }
}

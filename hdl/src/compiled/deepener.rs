//! Iterative deepening: one search after another, each allowed a move more.

use permafrost_puzzles::search::chip::{Plan, SearchSpace};

use super::{expander::Expander, prober::Prober, shape::Shape};
use crate::prelude::*;
use crate::protocol::compiled::Ending;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Deepening {
    Idle,
    /// The root goes down the pipeline once a clock, with a longer bound each time. The first bound
    /// that the tables do not prune starts an iteration, so each lower one costs only a clock.
    Seed,
    Search,
}

/// Finds a shortest solution. Its inputs stay steady while it works.
#[derive(LogicBlock, Default)]
pub struct Deepener {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    /// Ends the search, with no result.
    pub stop: Signal<In, Bit>,
    pub root: Bus<In>,
    /// The most moves that are wanted.
    pub longest: Signal<In, Bits<8>>,
    /// The most nodes to make. It is read at `start`.
    pub budget: Signal<In, Bits<32>>,

    /// From the clock after `start`.
    pub working: Signal<Out, Bit>,
    /// The result, which stays until the next `start`.
    pub ending: Signal<Out, Ending>,
    pub path: Bus<Out>,

    // To the table memory
    pub address: [Signal<Out, Bits<14>>; 4],
    pub data: [Signal<In, Bits<16>>; 4],

    expander: Expander,
    prober: Prober,
    state: Reg<Deepening>,
    result: Reg<Ending>,
    /// While seeding, one more than the next bound to try. Then the iteration's bound.
    bound: Reg<Bits<6>>,
    nodes: Counter<32>,
    spent: Reg<Bit>,
    /// These come a clock late, which is still before any child leaves the pipeline.
    too_long: Reg<Bit>,
    too_deep: Reg<Bit>,
    idle: Signal<Local, Bit>,
    deepest: Const<Bits<6>>,
}

impl Deepener {
    pub fn new(space: &SearchSpace, plan: &Plan) -> Self {
        let shape = Shape::new(space, plan);
        Self {
            root: Bus::new(shape.state),
            path: Bus::new(shape.path),
            expander: Expander::new(space, plan),
            prober: Prober::new(space, plan),
            nodes: Counter::down(),
            deepest: constant(plan.deepest),
            ..Default::default()
        }
    }
}

impl Logic for Deepener {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, result, bound, spent, too_long, too_deep);
        clock!(self, clock, expander, prober, nodes);
        self.idle.next = self.state.q.val() == Deepening::Idle;

        self.expander.clear.next = self.idle.val();
        self.expander.seed.next = self.state.q.val() == Deepening::Seed;
        self.expander.root.next = self.root.val();
        self.expander.root_left.next = self.bound.q.val();
        self.expander.arrives.next = self.prober.lives.val();
        self.expander.urgent.next = self.prober.found.val() && !self.idle.val();
        self.expander.survivor.next = self.prober.child.val();
        self.expander.survivor_left.next = self.prober.left.val();
        self.prober.flush.next =
            self.idle.val() || ((self.state.q.val() == Deepening::Seed) && self.prober.lives.val());
        self.prober.valid.next = self.expander.valid.val();
        self.prober.parent.next = self.expander.parent.val();
        self.prober.parent_left.next = self.expander.left.val();
        self.prober.code.next = self.expander.code.val();
        for i in 0..4 {
            self.address[i].next = self.prober.address[i].val();
            self.prober.data[i].next = self.data[i].val();
        }

        self.nodes.load.next = self.idle.val();
        self.nodes.value.next = self.budget.val();
        self.nodes.enable.next = self.idle.val() || self.expander.valid.val();
        self.spent.d.next = !self.idle.val() && !self.nodes.q.val().any();
        self.too_long.d.next = false;
        self.too_deep.d.next = false;

        match self.state.q.val() {
            Deepening::Idle => {
                self.bound.d.next = 1.into();
                if self.start.val() {
                    self.state.d.next = Deepening::Seed;
                }
            }
            Deepening::Seed => {
                self.bound.d.next = self.bound.q.val() + 1;
                if self.prober.lives.val() {
                    self.bound.d.next = self.prober.left.val();
                    self.state.d.next = Deepening::Search;
                } else if self.bound.q.val().all() {
                    // Only an illegal root is pruned at every bound.
                    self.result.d.next = Ending::NoneSoShort;
                    self.state.d.next = Deepening::Idle;
                }
            }
            Deepening::Search => {
                self.too_long.d.next = bit_cast::<8, 6>(self.bound.q.val()) > self.longest.val();
                self.too_deep.d.next = self.bound.q.val() > self.deepest.val();
                if self.too_long.q.val() {
                    self.result.d.next = Ending::NoneSoShort;
                    self.state.d.next = Deepening::Idle;
                } else if self.expander.overflow.val() || self.too_deep.q.val() {
                    self.result.d.next = Ending::OutOfRoom;
                    self.state.d.next = Deepening::Idle;
                } else if self.expander.empty.val() && self.prober.empty.val() {
                    self.bound.d.next = self.bound.q.val() + 2;
                    self.state.d.next = Deepening::Seed;
                }
            }
        }
        if self.prober.found.val() && !self.idle.val() {
            self.result.d.next = Ending::Solved;
            self.state.d.next = Deepening::Idle;
        } else if (self.spent.q.val() || self.stop.val()) && !self.idle.val() {
            self.result.d.next = Ending::OutOfNodes;
            self.state.d.next = Deepening::Idle;
        }

        self.working.next = !self.idle.val();
        self.ending.next = self.result.q.val();
        self.path.next = self.expander.parent.val();
    }
}

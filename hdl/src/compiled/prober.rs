//! The pipeline that generates one child node a clock, and decides whether to prune it.

use std::array::from_fn;

use permafrost_puzzles::search::chip::{Plan, STAGES, SearchSpace};

use super::{goal_check::GoalCheck, pruner::Pruner, shape::Shape, turner::Turner};
use crate::prelude::*;

/// | Stage | Work |
/// |---|---|
/// | 0 | Make the move |
/// | 1 | Hash the state, and compare it with the goal |
/// | 2, 3 | Read the tables |
/// | 4 | Compare their entries with the moves that are left |
#[derive(LogicBlock, Default)]
pub struct Prober {
    pub clock: Signal<In, Clock>,
    /// Flushes the pipeline.
    pub flush: Signal<In, Bit>,
    /// The pipeline is empty.
    pub empty: Signal<Out, Bit>,

    // From the expander
    pub valid: Signal<In, Bit>,
    pub parent: Bus<In>,
    pub parent_left: Signal<In, Bits<6>>,
    pub code: Signal<In, Bits<6>>,

    /// The child may yet be solved in `left` moves.
    pub lives: Signal<Out, Bit>,
    /// The child is not pruned, and `left` is 0: it is solved.
    pub found: Signal<Out, Bit>,
    pub child: Bus<Out>,
    pub left: Signal<Out, Bits<6>>,

    // To the table memory
    pub address: [Signal<Out, Bits<14>>; 4],
    pub data: [Signal<In, Bits<16>>; 4],

    turner: Turner,
    goal_check: GoalCheck,
    pruners: [Pruner; 4],
    nodes: [BusReg; STAGES],
    lefts: [Reg<Bits<6>>; STAGES],
    alive: [Reg<Bit>; STAGES],
    /// From stage 1 on.
    solved: [Reg<Bit>; STAGES - 1],
    /// No move is left after the child in stage 3.
    is_leaf: Reg<Bit>,
    path: Bus<Local>,
    passes: Signal<Local, Bit>,
    code_bits: Const<Bits<8>>,
    path_bits: Const<Bits<8>>,
}

impl Prober {
    pub fn new(space: &SearchSpace, plan: &Plan) -> Self {
        let shape = Shape::new(space, plan);
        Self {
            parent: Bus::new(shape.node()),
            child: Bus::new(shape.node()),
            turner: Turner::new(space.packing()),
            goal_check: GoalCheck::new(space),
            pruners: from_fn(|bank| Pruner::new(space.packing(), &plan.banks[bank])),
            nodes: from_fn(|_| BusReg::new(shape.node())),
            path: Bus::new(shape.path),
            code_bits: constant(shape.code),
            path_bits: constant(shape.path),
            ..Default::default()
        }
    }
}

impl Logic for Prober {
    #[hdl_gen]
    fn update(&mut self) {
        self.turner.state_i.next = self.parent.val() >> self.path_bits.val().index();
        self.turner.cmd_i.next = self.code.val().index().into();
        self.path.next =
            (self.parent.val() << self.code_bits.val().index()) | self.code.val().index();
        self.nodes[0].d.next =
            (self.turner.state_o.val() << self.path_bits.val().index()) | self.path.val();
        self.lefts[0].d.next = self.parent_left.val() - 1;
        self.alive[0].d.next = self.valid.val();
        for i in 1..STAGES {
            self.nodes[i].d.next = self.nodes[i - 1].q.val();
            self.lefts[i].d.next = self.lefts[i - 1].q.val();
            self.alive[i].d.next = self.alive[i - 1].q.val();
        }

        self.goal_check.state_i.next = self.nodes[0].q.val() >> self.path_bits.val().index();
        self.alive[1].d.next = self.alive[0].q.val() && self.goal_check.legal.val();
        self.solved[0].d.next = self.goal_check.solved.val();
        self.solved[1].d.next = self.solved[0].q.val();
        self.solved[2].d.next = self.solved[1].q.val();
        self.solved[3].d.next =
            self.solved[2].q.val() && self.is_leaf.q.val() && self.alive[3].q.val();

        self.passes.next = true;
        for i in 0..4 {
            self.pruners[i].clock.next = self.clock.val();
            self.pruners[i].state.next = self.nodes[0].q.val() >> self.path_bits.val().index();
            self.pruners[i].left.next = self.lefts[2].q.val();
            self.pruners[i].data.next = self.data[i].val();
            self.address[i].next = self.pruners[i].address.val();
            self.passes.next = self.passes.val() && self.pruners[i].passes.val();
            self.solved[i].clock.next = self.clock.val();
        }
        self.is_leaf.clock.next = self.clock.val();
        self.is_leaf.d.next = !self.lefts[2].q.val().any();
        if self.is_leaf.q.val() {
            self.passes.next = self.solved[2].q.val();
        }
        self.alive[4].d.next = self.alive[3].q.val() && self.passes.val();

        self.empty.next = true;
        for i in 0..STAGES {
            self.nodes[i].clock.next = self.clock.val();
            self.lefts[i].clock.next = self.clock.val();
            self.alive[i].clock.next = self.clock.val();
            self.empty.next = self.empty.val() && !self.alive[i].q.val();
            if self.flush.val() {
                self.alive[i].d.next = false;
            }
        }
        if self.flush.val() {
            self.solved[3].d.next = false;
        }

        self.lives.next = self.alive[4].q.val();
        self.found.next = self.solved[3].q.val();
        self.child.next = self.nodes[4].q.val();
        self.left.next = self.lefts[4].q.val();
    }
}

//! Decides each lane's next step, as the lanes of the reference model do.

use permafrost_puzzles::cube3::reference::step::Step;

use super::lane::{Finding, Lane};
use super::planner::Plan;
use crate::prelude::*;

/// Takes one decision a clock, in the pipeline's stage 10. Nothing else changes a lane, so while
/// `run` is low the lanes go round without effect.
#[derive(LogicBlock, Default)]
pub struct Walker {
    pub clock: Signal<In, Clock>,
    pub run: Signal<In, Bit>,
    /// Sends the lane back to its beginning.
    pub reset: Signal<In, Bit>,

    // From the planner, the distance tracker and the turner
    pub lane: Signal<In, Lane>,
    pub plan: Signal<In, Plan>,
    pub closer: Signal<In, Bits<2>>,
    pub too_far: Signal<In, Bit>,
    pub hopeless: Signal<In, Bit>,
    pub oriented: Signal<In, Bit>,
    pub solved: Signal<In, Bit>,

    /// This clock visits a node.
    pub visiting: Signal<Out, Bit>,
    /// A clock later: the lane as it now is, and whether that must be stored.
    pub next_lane: Signal<Out, Lane>,
    pub changed: Signal<Out, Bit>,
    /// The node was a solution.
    pub found: Signal<Out, Bit>,
    pub finding: Signal<Out, Finding>,

    decided: Reg<Lane>,
    has_changed: Reg<Bit>,
    has_found: Reg<Bit>,
    where_found: Reg<Finding>,

    /// The tables have nothing against the step, and the rules allow it.
    passes: Signal<Local, Bit>,
    is_solution: Signal<Local, Bit>,
    skips: Signal<Local, Bit>,
    has_another: Signal<Local, Bit>,
    reverses: Signal<Local, Bit>,
    depth: Signal<Local, Bits<5>>,
    /// By `premove_face`.
    half_turns: Lookup<6, 2>,
    first_step: Const<Bits<6>>,
    beginning: Const<Lane>,
}

impl Walker {
    pub fn new() -> Self {
        Self {
            half_turns: lookup((0..4_u8).map(|face| (1 + face / 2) << 4 | 2 << (face % 2 * 2))),
            first_step: constant(Step::FIRST.0),
            beginning: Const::new(Lane { second_phase: true, arriving: true, ..Lane::default() }),
            ..Default::default()
        }
    }
}

impl Logic for Walker {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, decided, has_changed, has_found, where_found);
        self.depth.next = self.lane.val().depth;
        self.half_turns.address.next = self.lane.val().premove_face;
        self.reverses.next = (self.lane.val().premoves != 0) && !self.lane.val().reversed;

        self.skips.next = false;
        if self.lane.val().arriving {
            self.passes.next = !self.too_far.val() && self.oriented.val();
        } else if self.lane.val().choosing {
            self.passes.next = !self.plan.val().barred;
        } else if self.lane.val().measuring && self.lane.val().edges {
            self.passes.next = self.closer.val().get_bit(1);
        } else if self.lane.val().measuring {
            self.passes.next = self.closer.val().get_bit(0);
        } else {
            self.passes.next = !self.plan.val().barred
                && !self.too_far.val()
                && (self.oriented.val() || !self.plan.val().ends_phase1);
            self.skips.next = self.hopeless.val();
        }
        self.is_solution.next =
            self.lane.val().second_phase && !self.lane.val().measuring && self.solved.val();
        self.has_another.next = self.plan.val().has_following;
        if self.skips.val() {
            self.has_another.next = self.plan.val().has_skipping;
        }

        self.decided.d.next = self.lane.val();
        self.visiting.next = self.run.val() && !self.lane.val().done;
        if self.reset.val() {
            self.decided.d.next = self.beginning.val();
        } else if !self.visiting.val() {
            self.decided.d.next = self.lane.val();
        } else if self.lane.val().relabeling {
            // A premove is made in anticlockwise quarters, and the step counts them off.
            self.decided.d.next.count = self.lane.val().count + 1;
            if self.plan.val().last_piece {
                self.decided.d.next.count = 0.into();
                self.decided.d.next.step = self.plan.val().following;
                if !self.plan.val().has_following {
                    self.decided.d.next.step = self.first_step.val();
                    self.decided.d.next.relabeling = false;
                    self.decided.d.next.choosing = !self.lane.val().reversed;
                    self.decided.d.next.second_phase = self.lane.val().reversed;
                    self.decided.d.next.arriving = self.lane.val().reversed;
                }
            }
        } else if self.passes.val() && !self.is_solution.val() {
            self.decided.d.next.depth = self.plan.val().reach;
            if self.lane.val().arriving {
                // Measure the corners, then the edges, and then search.
                self.decided.d.next.arriving = false;
                self.decided.d.next.measuring = !self.lane.val().edges;
                self.decided.d.next.edges = self.lane.val().measuring && !self.lane.val().edges;
                self.decided.d.next.count = 0.into();
                self.decided.d.next.step = self.first_step.val();
            } else if self.lane.val().choosing {
                self.decided.d.next.choosing = false;
                self.decided.d.next.relabeling = true;
            } else {
                self.decided.d.next.step = self.plan.val().first;
                self.decided.d.next.arriving = self.plan.val().ends_phase1;
                self.decided.d.next.second_phase =
                    self.lane.val().second_phase || self.plan.val().ends_phase1;
                if self.lane.val().measuring {
                    self.decided.d.next.count = self.lane.val().count + 1;
                }
            }
        } else if self.has_another.val() && !self.lane.val().arriving {
            self.decided.d.next.step = self.plan.val().following;
            if self.skips.val() {
                self.decided.d.next.step = self.plan.val().skipping;
            }
        } else if self.lane.val().measuring && !self.lane.val().arriving {
            // No step leads downhill, so this is the bottom.
            self.decided.d.next.depth = bit_cast::<5, 4>(self.lane.val().phase1_length);
            self.decided.d.next.arriving = true;
        } else if self.lane.val().second_phase && self.plan.val().at_start {
            // Try the last premove the other way, or else go on with phase 1.
            self.decided.d.next.second_phase = false;
            self.decided.d.next.arriving = false;
            self.decided.d.next.measuring = false;
            self.decided.d.next.edges = false;
            self.decided.d.next.count = 0.into();
            self.decided.d.next.reversed = self.reverses.val();
            self.decided.d.next.relabeling = self.reverses.val();
            self.decided.d.next.step = 0.into();
            if self.reverses.val() {
                self.decided.d.next.step = self.half_turns.data.val();
            }
        } else if self.plan.val().starts_phase1 {
            self.decided.d.next.choosing = false;
            self.decided.d.next.premoves = self.depth.val().get_bits::<2>(0);
            self.decided.d.next.premove_face = self.plan.val().premove_face;
            self.decided.d.next.step = self.first_step.val();
        } else if self.plan.val().at_root {
            self.decided.d.next.phase1_length = self.lane.val().phase1_length + 1;
            self.decided.d.next.choosing = true;
            self.decided.d.next.done = self.plan.val().last_length;
            self.decided.d.next.step = self.first_step.val();
        } else {
            self.decided.d.next.depth = self.depth.val() - 1;
            self.decided.d.next.step = self.plan.val().resumed;
            if self.plan.val().at_start {
                self.decided.d.next.choosing = true;
                self.decided.d.next.premoves = 0.into();
            }
        }
        self.has_changed.d.next = self.visiting.val() || self.reset.val();
        self.has_found.d.next = self.visiting.val() && self.passes.val() && self.is_solution.val();
        self.where_found.d.next.length = self.plan.val().reach;
        self.where_found.d.next.premoves = self.lane.val().premoves;
        self.where_found.d.next.reversed = self.lane.val().reversed;

        self.next_lane.next = self.decided.q.val();
        self.changed.next = self.has_changed.q.val();
        self.found.next = self.has_found.q.val();
        self.finding.next = self.where_found.q.val();
    }
}

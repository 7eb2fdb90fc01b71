//! Builds the table after power-up, unless SPRAM already holds it.
//!
//! The first pass clears every entry. Pass `d + 1` then visits each entry but the goal that equals
//! `d` modulo 3, and adds one to it unless a neighbour's is one less. So after that pass, an entry
//! is the smaller of its distance and `d + 1`.

use permafrost_puzzles::cube2::DIAMETER;

use super::enumerator::Enumerator;
use super::packed::Packed;
use super::storage::Edit;
use super::turner::{NO_FACE, Order};
use crate::prelude::*;

pub const PASSES: usize = DIAMETER + 1;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Building {
    Asleep,
    Build,
    Ready,
}

/// A visit takes 16 clocks. The neighbour generator holds the cube, then turns U, R and F four
/// times each, then rests. The order given at step `s` reaches stage `n` of the probe at step `s +
/// 2 + n`.
#[derive(LogicBlock, Default)]
pub struct Builder {
    pub clock: Signal<In, Clock>,
    /// See [`Checker`](super::checker::Checker).
    pub checked: Signal<In, Bit>,
    pub intact: Signal<In, Bit>,
    pub ready: Signal<Out, Bit>,
    pub pass: Signal<Out, Bits<4>>,

    pub cube: Signal<Out, Packed>,
    pub order: Signal<Out, Order>,
    pub representative: Signal<In, Bit>,
    pub entry: Signal<In, Bits<2>>,
    pub edit: Signal<Out, Edit>,

    enumerator: Enumerator,
    state: Reg<Building>,
    finished: Reg<Bit>,
    step: Reg<Bits<4>>,
    current_pass: Reg<Bits<4>>,
    clearing: Reg<Bit>,
    level: Reg<Bits<2>>,
    closer: Reg<Bits<2>>,
    /// The cube has an entry of its own in the table.
    visiting: Reg<Bit>,
    at_goal: Reg<Bit>,
    twists_done: Reg<Bit>,
    pass_done: Reg<Bit>,
    /// So far, the entry is to be written.
    changing: Reg<Bit>,
    faces: Lookup<2, 4>,
    levels: Lookup<2, 4>,
    closer_levels: Lookup<2, 4>,
    last_pass: Const<Bits<4>>,
}

impl Builder {
    pub fn new() -> Self {
        let face = |step: u8| step.checked_sub(1).map_or(NO_FACE, |turn| turn / 4);
        Self {
            enumerator: Enumerator::new(),
            at_goal: Reg::new(true),
            faces: lookup((0..16).map(face)),
            levels: lookup((0..PASSES).map(|pass| (pass + 2) % 3)),
            // No entry is 3, so no neighbour keeps one from being cleared.
            closer_levels: lookup(
                (0..PASSES).map(|pass| if pass == 0 { 3 } else { (pass + 1) % 3 }),
            ),
            last_pass: constant(PASSES - 1),
            ..Default::default()
        }
    }
}

impl Logic for Builder {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, finished, step, current_pass);
        dff_setup!(self, clock, clearing, level, closer, visiting, at_goal);
        dff_setup!(self, clock, twists_done, pass_done, changing);
        clock!(self, clock, enumerator);
        self.faces.address.next = self.step.q.val();
        self.levels.address.next = self.current_pass.q.val();
        self.closer_levels.address.next = self.current_pass.q.val();
        self.level.d.next = self.levels.data.val();
        self.closer.d.next = self.closer_levels.data.val();
        self.clearing.d.next = !self.current_pass.q.val().any();
        self.finished.d.next = self.state.q.val() == Building::Ready;

        self.enumerator.next_twist.next = false;
        self.enumerator.next_arrangement.next = false;
        self.twists_done.d.next = self.twists_done.q.val() || self.enumerator.twists_wrapped.val();
        self.pass_done.d.next =
            self.pass_done.q.val() || self.enumerator.arrangements_wrapped.val();
        self.edit.next.write = false;
        self.edit.next.clear = self.clearing.q.val();
        self.edit.next.wraps = self.level.q.val() == 2;
        if self.checked.val() && !self.finished.q.val() {
            self.step.d.next = self.step.q.val() + 1;
        }

        if self.state.q.val() == Building::Build {
            if self.entry.val() == self.closer.q.val() {
                self.changing.d.next = false;
            }
            match self.step.q.val().index() {
                6 => {
                    self.visiting.d.next = self.representative.val() && !self.twists_done.q.val();
                    self.twists_done.d.next = false;
                }
                7 => {
                    self.enumerator.next_twist.next = self.visiting.q.val();
                    self.enumerator.next_arrangement.next = !self.visiting.q.val();
                }
                // The last neighbour of the visit before, whose cube is still being addressed.
                8 => {
                    self.edit.next.write =
                        self.changing.q.val() && (self.entry.val() != self.closer.q.val());
                }
                // The cube's own entry.
                13 => {
                    self.changing.d.next = self.visiting.q.val()
                        && (self.clearing.q.val()
                            || (!self.at_goal.q.val() && (self.entry.val() == self.level.q.val())));
                    self.at_goal.d.next = false;
                }
                _ => self.edit.next.write = false,
            }
        }

        if self.step.q.val().all() && (self.state.q.val() == Building::Asleep) {
            self.state.d.next = Building::Build;
            if self.intact.val() {
                self.state.d.next = Building::Ready;
            }
        } else if self.step.q.val().all() && self.pass_done.q.val() {
            self.pass_done.d.next = false;
            self.at_goal.d.next = true;
            self.current_pass.d.next = self.current_pass.q.val() + 1;
            if self.current_pass.q.val() == self.last_pass.val() {
                self.state.d.next = Building::Ready;
            }
        }

        self.ready.next = self.finished.q.val();
        self.pass.next = self.current_pass.q.val();
        self.cube.next = self.enumerator.cube.val();
        self.order.next.face = self.faces.data.val();
        self.order.next.restart = !self.step.q.val().any();
    }
}

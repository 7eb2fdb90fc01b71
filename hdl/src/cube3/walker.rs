//! Decides each lane's next step, as `permafrost_puzzles::cube3::reference`'s lanes do.

use super::planner::NO_FACE;
use crate::prelude::*;

/// Takes one decision a clock, in the pipeline's stage 10. Nothing else changes a lane, so while
/// `run` is low the lanes go round without effect.
///
/// A lane that neither measures nor searches has just arrived in its phase, or is done.
#[derive(LogicBlock, Default)]
pub struct Walker {
    pub clock: Signal<In, Clock>,
    pub run: Signal<In, Bit>,
    /// Sends the lane back to its beginning.
    pub reset: Signal<In, Bit>,
    /// The lanes in stages 9, 10 and 11.
    pub reading_lane: Signal<In, Bits<4>>,
    pub lane: Signal<In, Bits<4>>,
    pub writing_lane: Signal<In, Bits<4>>,

    // From the distance tracker, the planner and the turner
    pub closer: Signal<In, Bits<2>>,
    pub too_far: Signal<In, Bits<2>>,
    pub hopeless: Signal<In, Bit>,
    pub last: Signal<In, Bits<5>>,
    pub next_face: Signal<In, Bits<3>>,
    pub at_start: Signal<In, Bit>,
    pub ends_phase: Signal<In, Bit>,
    pub final_split: Signal<In, Bit>,
    pub solved: Signal<In, Bit>,

    /// Stage 10: this clock visits a node.
    pub visiting: Signal<Out, Bit>,

    /// Stage 11: the lane's next step, which tries its turn, undoes it, or stays.
    pub turn: Signal<Out, Bits<5>>,
    pub trying: Signal<Out, Bit>,
    pub undoing: Signal<Out, Bit>,
    pub searching: Signal<Out, Bit>,
    pub second_phase: Signal<Out, Bit>,
    pub side: Signal<Out, Bit>,
    pub depth: Signal<Out, Bits<5>>,
    pub split: Signal<Out, Bits<4>>,
    /// Its path is a solution.
    pub found: Signal<Out, Bit>,
    /// For the distance tracker.
    pub keep: Signal<Out, Bit>,
    pub zero: Signal<Out, Bits<2>>,
    pub clear: Signal<Out, Bit>,

    lanes: Ram<22, 4>,
    next_turn: Reg<Bits<5>>,
    next_depth: Reg<Bits<5>>,
    next_split: Reg<Bits<4>>,
    will_try: Reg<Bit>,
    will_undo: Reg<Bit>,
    will_search: Reg<Bit>,
    /// A bit for the table that it will measure, if any.
    will_measure: Reg<Bits<2>>,
    next_phase: Reg<Bit>,
    next_side: Reg<Bit>,
    finished: Reg<Bit>,
    has_found: Reg<Bit>,
    kept: Reg<Bit>,
    zeroed: Reg<Bits<2>>,
    cleared: Reg<Bit>,

    // The lane as it stands
    now_turn: Signal<Local, Bits<5>>,
    now_depth: Signal<Local, Bits<5>>,
    now_split: Signal<Local, Bits<4>>,
    tries: Signal<Local, Bit>,
    undoes: Signal<Local, Bit>,
    searches: Signal<Local, Bit>,
    measures: Signal<Local, Bits<2>>,
    in_second: Signal<Local, Bit>,

    // What follows from that
    upright: Signal<Local, Bit>,
    taken: Signal<Local, Bit>,
    arrived: Signal<Local, Bit>,
    more_quarters: Signal<Local, Bit>,
    advances: Signal<Local, Bit>,
    retreats: Signal<Local, Bit>,
    /// The face whose first turn is next.
    face: Signal<Local, Bits<3>>,
    new_face: Signal<Local, Bit>,
    no_face: Const<Bits<3>>,
}

impl Walker {
    pub fn new() -> Self {
        Self { lanes: Ram::new(16), no_face: constant(NO_FACE), ..Default::default() }
    }
}

impl Logic for Walker {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, lanes, next_turn, next_depth, next_split, will_try, will_undo);
        clock!(self, clock, will_search, will_measure, next_phase, next_side, finished);
        clock!(self, clock, has_found, kept, zeroed, cleared);

        self.lanes.read_address.next = self.reading_lane.val();
        self.now_turn.next = self.lanes.read_data.val().get_bits::<5>(0);
        self.now_depth.next = self.lanes.read_data.val().get_bits::<5>(5);
        self.now_split.next = self.lanes.read_data.val().get_bits::<4>(10);
        self.measures.next = self.lanes.read_data.val().get_bits::<2>(14);
        self.tries.next = self.lanes.read_data.val().get_bit(16);
        self.undoes.next = self.lanes.read_data.val().get_bit(17);
        self.searches.next = self.lanes.read_data.val().get_bit(18);
        self.in_second.next = self.lanes.read_data.val().get_bit(19);
        self.next_side.d.next = self.lanes.read_data.val().get_bit(20);
        self.finished.d.next = self.lanes.read_data.val().get_bit(21);
        self.next_turn.d.next = self.now_turn.val();
        self.next_depth.d.next = self.now_depth.val();
        self.next_split.d.next = self.now_split.val();
        self.will_measure.d.next = self.measures.val();
        self.will_try.d.next = self.tries.val();
        self.will_undo.d.next = self.undoes.val();
        self.will_search.d.next = self.searches.val();
        self.next_phase.d.next = self.in_second.val();
        self.has_found.d.next = false;
        self.kept.d.next = false;
        self.zeroed.d.next = 0.into();
        self.cleared.d.next = self.reset.val();

        // Is the step taken? A phase 1 that ends with a turn of phase 2 was tried before.
        self.upright.next = ((self.now_turn.val() & 28) == 0) || ((self.now_turn.val() & 28) == 12);
        self.taken.next = true;
        if self.searches.val() && !self.undoes.val() {
            self.taken.next = !self.too_far.val().any()
                && !(self.tries.val()
                    && self.ends_phase.val()
                    && (self.upright.val() || !self.now_turn.val().get_bit(0)));
        } else if self.tries.val() {
            self.taken.next = (self.closer.val() & self.measures.val()).any();
        }
        self.arrived.next = self.taken.val() && !self.undoes.val();
        self.advances.next =
            !self.arrived.val() && (self.tries.val() || (self.undoes.val() && self.searches.val()));
        self.more_quarters.next = ((self.now_turn.val() & 3) != 3)
            && (self.upright.val() || !self.in_second.val())
            && !(self.searches.val() && self.tries.val() && self.hopeless.val());
        self.retreats.next = !self.arrived.val()
            && !(self.advances.val()
                && (self.more_quarters.val() || (self.next_face.val() != self.no_face.val())));

        self.face.next = 0.into();
        self.new_face.next = false;
        self.visiting.next = self.run.val() && !self.lanes.read_data.val().get_bit(21);
        if self.visiting.val() {
            self.kept.d.next = self.taken.val();
            self.next_side.d.next = self.lanes.read_data.val().get_bit(20) != self.taken.val();
            self.will_try.d.next = false;
            self.will_undo.d.next = false;

            if self.arrived.val() {
                self.has_found.d.next = self.searches.val() && self.solved.val();
                self.zeroed.d.next = self.measures.val();
                self.new_face.next = true;
                // U may follow neither U nor D.
                if self.tries.val() {
                    self.next_depth.d.next = self.now_depth.val() + 1;
                    if self.upright.val() {
                        self.face.next = 1.into();
                    }
                } else if !self.searches.val() {
                    self.will_measure.d.next = 1.into();
                    self.zeroed.d.next = 3.into();
                } else if !self.now_depth.val().any() && self.lane.val().get_bit(3) {
                    self.face.next = 3.into();
                }
                if self.searches.val() && self.ends_phase.val() {
                    self.new_face.next = false;
                    self.will_search.d.next = false;
                    self.next_phase.d.next = true;
                }
            } else if !self.retreats.val() {
                self.face.next = self.next_face.val();
                self.new_face.next = !self.more_quarters.val();
                self.will_try.d.next = true;
                self.next_turn.d.next = self.now_turn.val().replace_bit(1, true) ^ 1;
            } else {
                if self.searches.val() && self.in_second.val() && self.at_start.val() {
                    self.next_phase.d.next = false;
                    self.cleared.d.next = true;
                }
                if !self.at_start.val() || (self.searches.val() && self.now_depth.val().any()) {
                    self.will_undo.d.next = true;
                    self.next_turn.d.next = self.last.val();
                    self.next_depth.d.next = self.now_depth.val() - 1;
                } else if self.searches.val() && self.final_split.val() {
                    self.finished.d.next = true;
                } else if self.searches.val() {
                    self.next_split.d.next = self.now_split.val() + 1;
                } else if self.measures.val().get_bit(0)
                    && !(self.in_second.val() && self.undoes.val() && self.too_far.val().get_bit(0))
                {
                    self.will_measure.d.next = 2.into();
                    self.new_face.next = true;
                } else {
                    self.will_measure.d.next = 0.into();
                    self.will_search.d.next = true;
                }
            }
        }
        if self.new_face.val() {
            self.will_try.d.next = true;
            self.next_turn.d.next = (bit_cast::<5, 3>(self.face.val()) << 2) | 1;
            if self.in_second.val() && (self.face.val() != 0) && (self.face.val() != 3) {
                self.next_turn.d.next = (bit_cast::<5, 3>(self.face.val()) << 2) | 2;
            }
        }
        if self.reset.val() {
            self.next_turn.d.next = 0.into();
            self.next_depth.d.next = 0.into();
            self.next_split.d.next = 0.into();
            self.will_measure.d.next = 0.into();
            self.will_try.d.next = false;
            self.will_undo.d.next = false;
            self.will_search.d.next = false;
            self.next_phase.d.next = false;
            self.next_side.d.next = false;
            self.finished.d.next = false;
        }

        self.turn.next = self.next_turn.q.val();
        self.depth.next = self.next_depth.q.val();
        self.split.next = self.next_split.q.val();
        self.trying.next = self.will_try.q.val();
        self.undoing.next = self.will_undo.q.val();
        self.searching.next = self.will_search.q.val();
        self.second_phase.next = self.next_phase.q.val();
        self.side.next = self.next_side.q.val();
        self.found.next = self.has_found.q.val();
        self.keep.next = self.kept.q.val();
        self.zero.next = self.zeroed.q.val();
        self.clear.next = self.cleared.q.val();
        self.lanes.write.next = true;
        self.lanes.write_address.next = self.writing_lane.val();
        self.lanes.write_data.next = (bit_cast::<22, 5>(self.next_turn.q.val())
            | (bit_cast::<22, 5>(self.next_depth.q.val()) << 5)
            | (bit_cast::<22, 4>(self.next_split.q.val()) << 10)
            | (bit_cast::<22, 2>(self.will_measure.q.val()) << 14))
            .replace_bit(16, self.will_try.q.val())
            .replace_bit(17, self.will_undo.q.val())
            .replace_bit(18, self.will_search.q.val())
            .replace_bit(19, self.next_phase.q.val())
            .replace_bit(20, self.next_side.q.val())
            .replace_bit(21, self.finished.q.val());
    }
}

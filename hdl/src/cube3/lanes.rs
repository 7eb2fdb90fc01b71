//! The pipeline: twelve stages, and a lane in each, so that no stage ever waits for a table.
//!
//! | Stage | Block | Work |
//! |---|---|---|
//! | 0 to 2 | [`Turner`] | Read the cube on top of the lane's stack, turn it, and write it above |
//! | 2 to 5 | [`FirstIndex`], [`SecondIndex`] | Find its indices |
//! | 6, 7 | [`TableReader`] | Read two tables and two filters |
//! | 7 to 9 | [`Planner`] | Work out the steps that can come next |
//! | 8, 9 | [`DistanceTracker`] | Compare the cube's distance with the steps that are left |
//! | 10 | [`Walker`] | Take the step or not, and choose the next |
//! | 11 | | Store the lane, and instruct the turner |

use permafrost_puzzles::cube2::Face;
use permafrost_puzzles::cube3::reference::step::NO_GROUP;
use permafrost_puzzles::cube3::reference::{ChipMetric, LANES, LONGEST_FIRST_PHASE, face_in_view};

use super::codes::{SHIFT, lane_code};
use super::lane::{Finding, Lane};
use super::{DistanceTracker, FirstIndex, Planner, SecondIndex, TableReader, Turner, Walker};
use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub struct Lanes {
    pub clock: Signal<In, Clock>,
    pub address: [Signal<Out, Bits<14>>; 4],
    pub data: [Signal<In, Bits<16>>; 4],

    /// The lanes go round. It takes a round for the pipeline to fill.
    pub turning: Signal<In, Bit>,
    /// The last lane is in stage 10, and in stage 11.
    pub round_ends: Signal<Out, Bit>,
    pub round_ended: Signal<Out, Bit>,

    /// Sends each lane back to its beginning as it passes.
    pub reset: Signal<In, Bit>,
    /// Shifts `field` into the cubes of the two lanes with this `view`, as they pass stage 11.
    pub loading: Signal<In, Bit>,
    pub view: Signal<In, Bits<3>>,
    pub field: Signal<In, Bits<5>>,
    /// The cube's parity.
    pub odd: Signal<In, Bit>,
    /// The face that is never turned, from 0 for U to 5 for B, or 7.
    pub left_out: Signal<In, Bits<3>>,

    /// Lets the lane in stage 10 take its step.
    pub run: Signal<In, Bit>,
    /// Solutions must be shorter than this. It takes a round to come into force.
    pub best: Signal<In, Bits<5>>,
    /// That lane was not done, and has visited a node.
    pub visiting: Signal<Out, Bit>,
    /// A clock later: this lane has a solution.
    pub found: Signal<Out, Bit>,
    pub finder: Signal<Out, Bits<4>>,
    pub finding: Signal<Out, Finding>,

    /// See [`Planner::peek`].
    pub peek: Signal<In, Bit>,
    pub peek_address: Signal<In, Bits<9>>,
    pub peeked: Signal<Out, Bits<6>>,

    turner: Turner,
    first_index: FirstIndex,
    second_index: SecondIndex,
    reader: TableReader,
    tracker: DistanceTracker,
    planner: Planner,
    walker: Walker,
    states: Ram<32, 4>,
    /// By face and view, the face's group in that view.
    seen_faces: Lookup<3, 6>,

    /// The numbers of the lanes in stages 6 to 11, and then in stage 0.
    numbers: [Reg<Bits<4>>; 7],
    endings: Reg<Bits<2>>,
    /// What the turner is to do, in stage 0.
    source: Reg<Bits<5>>,
    target: Reg<Bits<5>>,
    step: Reg<Bits<6>>,
    premove: Reg<Bits<3>>,
    is_corner: Reg<Bit>,
    loads: Reg<Bit>,
    entering: Reg<Bits<5>>,
    swaps: Reg<Bit>,
    /// The phases of the lanes in stages 0 to 6.
    phases: Reg<Bits<7>>,
    /// What the turner saw of the cubes in stages 4 to 10.
    oriented: Reg<Bits<7>>,
    solved: Reg<Bits<7>>,

    stored: Signal<Local, Lane>,
    issued: Signal<Local, Lane>,
    issued_step: Signal<Local, Bits<6>>,
    count: Signal<Local, Bits<5>>,
    level: Signal<Local, Bits<5>>,
    last_lane: Const<Bits<4>>,
    shift: Const<Bits<6>>,
    no_group: Const<Bits<3>>,
    spare_level: Const<Bits<5>>,
}

impl Lanes {
    pub fn new(metric: ChipMetric) -> Self {
        let seen_face = |both: usize| {
            let face = Face::ALL.get(both / 8).map(|&face| face_in_view(face, both % 8) as u8);
            face.map_or(NO_GROUP, |face| face % 3 * 2 + face / 3)
        };
        Self {
            turner: Turner::new(),
            first_index: FirstIndex::new(),
            second_index: SecondIndex::new(),
            reader: TableReader::new(),
            tracker: DistanceTracker::new(metric),
            planner: Planner::new(metric),
            walker: Walker::new(),
            states: Ram::new(16),
            seen_faces: lookup((0..64).map(seen_face)),
            last_lane: constant(lane_code(LANES - 1)),
            shift: constant(SHIFT),
            no_group: constant(NO_GROUP),
            spare_level: constant(LONGEST_FIRST_PHASE + 1),
            ..Default::default()
        }
    }
}

impl Logic for Lanes {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, turner, first_index, second_index, reader, tracker, planner, walker);
        clock!(self, clock, states, endings, source, target, step, premove, is_corner, loads);
        clock!(self, clock, entering, swaps, phases, oriented, solved);

        // A round is always completed, so that no lane is read again before it has been stored.
        self.numbers[0].clock.next = self.clock.val();
        self.numbers[0].d.next = 0.into();
        if self.turning.val() || self.numbers[0].q.val().any() {
            self.numbers[0].d.next = self.numbers[0].q.val() + 1;
            if (self.numbers[0].q.val() & 5) == 5 {
                self.numbers[0].d.next = (self.numbers[0].q.val() ^ 8) & 8;
            }
        }
        for k in 1..7 {
            self.numbers[k].clock.next = self.clock.val();
            self.numbers[k].d.next = self.numbers[k - 1].q.val();
        }
        self.endings.d.next = (self.endings.q.val() << 1)
            .replace_bit(0, self.numbers[3].q.val() == self.last_lane.val());
        self.round_ends.next = self.endings.q.val().get_bit(0);
        self.round_ended.next = self.endings.q.val().get_bit(1);

        // Stage 11
        self.issued.next = self.walker.next_lane.val();
        self.issued_step.next = self.issued.val().step;
        self.count.next = self.issued.val().count;
        self.states.write.next = self.walker.changed.val();
        self.states.write_address.next = self.numbers[5].q.val();
        self.states.write_data.next = self.issued.val().into();
        self.found.next = self.walker.found.val();
        self.finder.next = self.numbers[5].q.val();
        self.finding.next = self.walker.finding.val();

        self.source.d.next = self.issued.val().depth;
        self.target.d.next = self.issued.val().depth + 1;
        self.step.d.next = self.issued_step.val();
        self.premove.d.next = self.no_group.val();
        self.is_corner.d.next = !self.count.val().get_bits::<2>(3).any();
        self.loads.d.next = false;
        self.entering.d.next = self.field.val();
        self.swaps.d.next = false;
        if self.loading.val() && (self.numbers[5].q.val().get_bits::<3>(0) == self.view.val()) {
            self.source.d.next = 0.into();
            self.target.d.next = 0.into();
            self.step.d.next = self.shift.val();
            self.loads.d.next = true;
            self.swaps.d.next = self.odd.val();
        } else if self.issued.val().relabeling {
            // The cube goes to a spare level and back, so a paused lane may repeat a shift.
            self.target.d.next = self.spare_level.val();
            if self.count.val().get_bit(0) {
                self.source.d.next = self.spare_level.val();
                self.target.d.next = self.issued.val().depth;
            }
            self.step.d.next = self.shift.val();
            self.premove.d.next = self.issued_step.val().get_bits::<3>(3) & 6;
            if self.issued_step.val().get_bits::<2>(2).any() {
                self.premove.d.next = self.issued_step.val().get_bits::<3>(3) | 1;
            }
            self.swaps.d.next = !self.count.val().any();
        } else if self.issued.val().arriving || self.issued.val().choosing {
            self.step.d.next = 0.into();
        }
        self.phases.d.next =
            (self.phases.q.val() << 1).replace_bit(0, self.issued.val().second_phase);

        // Stages 0 to 5
        self.turner.lane.next = self.numbers[6].q.val();
        self.turner.source.next = self.source.q.val();
        self.turner.target.next = self.target.q.val();
        self.turner.step.next = self.step.q.val();
        self.turner.premove.next = self.premove.q.val();
        self.turner.is_corner.next = self.is_corner.q.val();
        self.turner.loading.next = self.loads.q.val();
        self.turner.entering.next = self.entering.q.val();
        self.turner.swaps.next = self.swaps.q.val();
        self.solved.d.next = (self.solved.q.val() << 1).replace_bit(0, self.turner.solved.val());
        self.oriented.d.next =
            (self.oriented.q.val() << 1).replace_bit(0, self.turner.oriented.val());
        for k in 0..3 {
            self.second_index.planes[k].next = self.turner.planes[k].val();
        }
        self.second_index.odd.next = self.turner.odd.val();
        self.first_index.low_plane.next = self.turner.planes[3].val();
        self.first_index.high_plane.next = self.turner.planes[4].val();

        // Stage 6
        self.reader.indices[0].next = self.first_index.twist.val();
        self.reader.indices[1].next = self.first_index.flip.val();
        self.reader.indices[2].next = self.second_index.corners.val();
        self.reader.indices[3].next = self.second_index.edges.val();
        self.reader.second_phase.next = self.phases.q.val().get_bit(6);
        for k in 0..4 {
            self.address[k].next = self.reader.address[k].val();
            self.reader.data[k].next = self.data[k].val();
        }
        self.states.read_address.next = self.numbers[0].q.val();

        // Stage 7
        self.stored.next = self.states.read_data.val().into();
        self.seen_faces.address.next = (bit_cast::<6, 3>(self.left_out.val()) << 3)
            | bit_cast::<6, 3>(self.numbers[1].q.val().get_bits::<3>(0));
        self.planner.lane.next = self.stored.val();
        self.planner.number.next = self.numbers[1].q.val();
        self.planner.left_out.next = self.seen_faces.data.val();
        self.planner.best.next = self.best.val();
        self.planner.peek.next = self.peek.val();
        self.planner.peek_address.next = self.peek_address.val();
        self.peeked.next = self.planner.peeked.val();
        self.level.next = self.stored.val().depth;
        self.tracker.parent.next = (bit_cast::<8, 4>(self.level.val().get_bits::<4>(0)) << 4)
            | bit_cast::<8, 4>(self.numbers[1].q.val());

        // Stages 8 and 9. On the first arrival in phase 2, both distances start at zero.
        self.tracker.entries.next = self.reader.entries.val();
        self.tracker.filtered.next = self.reader.filtered.val();
        self.tracker.second_phase.next = self.planner.tracked_lane.val().second_phase;
        self.count.next = self.planner.tracked_lane.val().count;
        self.tracker.measured.next = self.count.val().get_bits::<4>(0);
        if !self.planner.tracked_lane.val().arriving {
            self.tracker.known.next = 0.into();
        } else if !self.planner.tracked_lane.val().measuring {
            self.tracker.known.next = 3.into();
        } else if self.planner.tracked_lane.val().edges {
            self.tracker.known.next = 2.into();
        } else {
            self.tracker.known.next = 1.into();
        }
        self.tracker.selective.next = (self.planner.tracked_lane.val().premoves != 0)
            && !self.planner.tracked_lane.val().arriving;
        self.tracker.limit.next = self.planner.limit.val();

        // Stage 10
        self.walker.run.next = self.run.val();
        self.walker.reset.next = self.reset.val();
        self.walker.lane.next = self.planner.planned_lane.val();
        self.walker.plan.next = self.planner.plan.val();
        self.walker.closer.next = self.tracker.closer.val();
        self.walker.too_far.next = self.tracker.too_far.val();
        self.walker.hopeless.next = self.tracker.hopeless.val();
        self.walker.oriented.next = self.oriented.q.val().get_bit(6);
        self.walker.solved.next = self.solved.q.val().get_bit(6);
        self.visiting.next = self.walker.visiting.val();
        self.planner.keep.next = self.walker.visiting.val();
        self.planner.keeping_number.next = self.numbers[4].q.val();
        self.level.next = self.planner.plan.val().reach;
        self.tracker.keep.next = self.walker.visiting.val();
        self.tracker.child.next = (bit_cast::<8, 4>(self.level.val().get_bits::<4>(0)) << 4)
            | bit_cast::<8, 4>(self.numbers[4].q.val());
    }
}

//! The pipeline: twelve stages, and a lane in each, so that no stage ever waits for a table.
//!
//! | Stage | Block | Work |
//! |---|---|---|
//! | 0 to 2 | [`Turner`] | Read the lane's cube, turn it, and write it back beside the old one |
//! | 2 to 5 | [`FirstIndex`], [`SecondIndex`] | Find its entries |
//! | 6, 7 | | Read the four tables |
//! | 8, 9 | [`DistanceTracker`] | Make distances of them, and compare those with the [`Planner`]'s limit |
//! | 10 | [`Walker`] | Take the step or not, and choose the next |
//! | 11 | | Store the lane |

use permafrost_puzzles::cube3::reference::LANES;

use super::codes::{SHIFT, lane_code};
use super::{DistanceTracker, FirstIndex, Planner, SecondIndex, Turner, Walker};
use crate::prelude::*;

#[derive(LogicBlock, Default)]
pub struct Lanes {
    pub clock: Signal<In, Clock>,
    pub address: [Signal<Out, Bits<14>>; 4],
    pub data: [Signal<In, Bits<16>>; 4],

    /// The lanes go round. It takes a round for them to fall into line.
    pub turning: Signal<In, Bit>,
    /// The last lane is in stage 10, and in stage 11.
    pub round_ends: Signal<Out, Bit>,
    pub round_ended: Signal<Out, Bit>,

    /// Sends each lane back to its beginning as it passes.
    pub reset: Signal<In, Bit>,
    /// Shifts `field` into the cubes of the two lanes with this `view`, as they pass stage 11.
    pub dealing: Signal<In, Bit>,
    pub view: Signal<In, Bits<3>>,
    pub field: Signal<In, Bits<5>>,

    /// Lets the lane in stage 10 take its step.
    pub run: Signal<In, Bit>,
    /// Solutions must be shorter than this. It takes a round to come into force.
    pub best: Signal<In, Bits<5>>,
    /// That lane was not done, and has visited a node.
    pub visiting: Signal<Out, Bit>,
    /// A clock later: the path of this lane, of this length, is a solution.
    pub found: Signal<Out, Bit>,
    pub finder: Signal<Out, Bits<4>>,
    pub length: Signal<Out, Bits<5>>,

    /// See [`Planner::peek`].
    pub peek: Signal<In, Bit>,
    pub peek_address: Signal<In, Bits<9>>,
    pub peeked: Signal<Out, Bits<5>>,

    turner: Turner,
    first_index: FirstIndex,
    second_index: SecondIndex,
    tracker: DistanceTracker,
    planner: Planner,
    walker: Walker,

    /// The lane in each stage.
    stages: [Reg<Bits<4>>; 12],
    endings: Reg<Bits<2>>,
    turn: Reg<Bits<5>>,
    side: Reg<Bit>,
    entering: Reg<Bits<5>>,
    /// Whether the cubes in stages 4 to 10 are solved.
    solved: Reg<Bits<7>>,
    /// Where in its word each table's entry begins.
    offsets: [Reg<Bits<4>>; 4],
    entries: Reg<Bits<8>>,

    indices: [Signal<Local, Bits<17>>; 4],
    entry: Signal<Local, Bits<2>>,
    picked: Signal<Local, Bits<8>>,
    last_lane: Const<Bits<4>>,
    shift: Const<Bits<5>>,
}

impl Lanes {
    pub fn new() -> Self {
        Self {
            turner: Turner::new(),
            first_index: FirstIndex::new(),
            second_index: SecondIndex::new(),
            tracker: DistanceTracker::new(),
            planner: Planner::new(),
            walker: Walker::new(),
            last_lane: constant(lane_code(LANES - 1)),
            shift: constant(SHIFT),
            ..Default::default()
        }
    }
}

impl Logic for Lanes {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, turner, first_index, second_index, tracker, planner, walker);
        clock!(self, clock, endings, turn, side, entering, solved, entries);

        self.stages[0].clock.next = self.clock.val();
        self.stages[0].d.next = 0.into();
        if self.turning.val() {
            self.stages[0].d.next = self.stages[0].q.val() + 1;
            if (self.stages[0].q.val() & 5) == 5 {
                self.stages[0].d.next = (self.stages[0].q.val() ^ 8) & 8;
            }
        }
        for k in 1..12 {
            self.stages[k].clock.next = self.clock.val();
            self.stages[k].d.next = self.stages[k - 1].q.val();
        }
        self.endings.d.next = (self.endings.q.val() << 1)
            .replace_bit(0, self.stages[9].q.val() == self.last_lane.val());
        self.round_ends.next = self.endings.q.val().get_bit(0);
        self.round_ended.next = self.endings.q.val().get_bit(1);

        self.turn.d.next = 0.into();
        if self.dealing.val() && (self.stages[11].q.val().get_bits::<3>(0) == self.view.val()) {
            self.turn.d.next = self.shift.val();
        } else if self.walker.undoing.val() && self.walker.turn.val().get_bit(0) {
            self.turn.d.next = self.walker.turn.val() ^ 2;
        } else if self.walker.undoing.val() || self.walker.trying.val() {
            self.turn.d.next = self.walker.turn.val();
        }
        self.side.d.next = self.walker.side.val();
        self.entering.d.next = self.field.val();
        self.turner.lane.next = self.stages[0].q.val();
        self.turner.side.next = self.side.q.val();
        self.turner.turn.next = self.turn.q.val();
        self.turner.entering.next = self.entering.q.val();
        self.solved.d.next = (self.solved.q.val() << 1).replace_bit(0, self.turner.solved.val());

        for k in 0..3 {
            self.second_index.planes[k].next = self.turner.planes[k].val();
        }
        self.second_index.odd.next = self.turner.planes[4].val().get_bit(20);
        self.first_index.low_plane.next = self.turner.planes[3].val();
        self.first_index.high_plane.next = self.turner.planes[4].val();
        self.indices[0].next = self.first_index.twist.val();
        self.indices[1].next = self.first_index.flip.val();
        self.indices[2].next = self.second_index.corners.val();
        self.indices[3].next = self.second_index.edges.val();
        self.picked.next = 0.into();
        for k in 0..4 {
            self.address[k].next = self.indices[k].val().get_bits::<14>(3);
            self.offsets[k].clock.next = self.clock.val();
            self.offsets[k].d.next = self.indices[k].val().get_bits::<4>(0) << 1;
            self.entry.next = self.data[k].val().get_bits::<2>(self.offsets[k].q.val().index());
            self.picked.next = (self.picked.val() >> 2) | (bit_cast::<8, 2>(self.entry.val()) << 6);
        }
        self.entries.d.next = self.picked.val();

        self.tracker.lane.next = self.stages[7].q.val();
        self.tracker.entries.next = self.entries.q.val();
        self.tracker.limit.next = self.planner.limit.val();
        self.tracker.writing_lane.next = self.stages[11].q.val();
        self.tracker.keep.next = self.walker.keep.val();
        self.tracker.zero.next = self.walker.zero.val();
        self.tracker.clear.next = self.walker.clear.val();
        self.tracker.second_phase.next = self.walker.second_phase.val();

        self.walker.run.next = self.run.val();
        self.walker.reset.next = self.reset.val();
        self.walker.reading_lane.next = self.stages[9].q.val();
        self.walker.lane.next = self.stages[10].q.val();
        self.walker.writing_lane.next = self.stages[11].q.val();
        self.walker.closer.next = self.tracker.closer.val();
        self.walker.too_far.next = self.tracker.too_far.val();
        self.walker.hopeless.next = self.tracker.hopeless.val();
        self.walker.last.next = self.planner.last.val();
        self.walker.next_face.next = self.planner.next_face.val();
        self.walker.at_start.next = self.planner.at_start.val();
        self.walker.ends_phase.next = self.planner.ends_phase.val();
        self.walker.final_split.next = self.planner.final_split.val();
        self.walker.solved.next = self.solved.q.val().get_bit(6);
        self.visiting.next = self.walker.visiting.val();
        self.found.next = self.walker.found.val();
        self.finder.next = self.stages[11].q.val();
        self.length.next = self.walker.depth.val();

        self.planner.best.next = self.best.val();
        self.planner.lane.next = self.stages[11].q.val();
        self.planner.writing_lane.next = self.stages[2].q.val();
        self.planner.reading_lane.next = self.stages[8].q.val();
        self.planner.turn.next = self.walker.turn.val();
        self.planner.trying.next = self.walker.trying.val();
        self.planner.searching.next = self.walker.searching.val();
        self.planner.second_phase.next = self.walker.second_phase.val();
        self.planner.depth.next = self.walker.depth.val();
        self.planner.split.next = self.walker.split.val();
        self.planner.peek.next = self.peek.val();
        self.planner.peek_address.next = self.peek_address.val();
        self.peeked.next = self.planner.peeked.val();
    }
}

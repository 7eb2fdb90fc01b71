//! One of the depth-first searches that share the chip's pipeline. It visits one node at a time.
//!
//! For each length of phase 1, a lane first makes up to three premoves: turns *before* the
//! scramble, which end the solution. They give more first phases of each length. Then it searches
//! phase 1, and from the end of each phase 1 it searches phase 2.

use super::step::{Group, NO_GROUP, Order, Step, follows};
use super::{ChipMetric, entries};
use crate::cube2::Face;
use crate::cube3::{Cubie, FaceTurn};

/// Phase 1 is given up beyond this length.
pub const LONGEST_FIRST_PHASE: u8 = 14;
/// A quarter of a premove renames the pieces, and the chip renames one at each node.
pub const RELABEL_NODES: u8 = 20;
const MOST_PREMOVES: u8 = 3;

/// How many premoves a phase 1 of this length may have.
pub fn premoves_allowed(metric: ChipMetric, phase1_length: u8) -> u8 {
    phase1_length.saturating_sub(metric.shortest_after_premoves()).min(MOST_PREMOVES)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Task {
    ChoosePremove,
    /// Makes a premove, in anticlockwise quarters.
    Relabel,
    Phase1,
    /// Reads the entries at the start of phase 2, once so many of its two distances are known.
    Arrive(usize),
    /// Phase 2's tables give distances modulo 3. That shows how a distance changes, but not what
    /// it is. So the lane walks downhill to the bottom of each table, and counts the steps.
    Measure(usize),
    Phase2,
    Done,
}

/// One level of a lane's stack.
#[derive(Clone, Copy, Debug)]
struct Level {
    cube: Cubie,
    /// The step or premove that led here.
    step: Step,
    /// In phase 2: each table's entry, and its distance.
    residues: [u8; 2],
    distances: [u8; 2],
}

/// A solution as a lane holds it.
#[derive(Clone, Debug)]
pub struct Solution {
    /// The premoves in the order in which they were chosen, and then both phases.
    pub steps: Vec<Step>,
    /// How many are premoves.
    pub premoves: usize,
    /// The last premove went the other way.
    pub reversed: bool,
}

impl Solution {
    /// Its turns. Neighbouring steps of one axis are joined, as phase 2 may end on a premove's axis.
    pub fn turns(&self) -> Vec<FaceTurn> {
        let mut steps = self.steps.clone();
        if self.reversed {
            let last = steps[self.premoves - 1];
            steps[self.premoves - 1] = last.joined(last.joined(last));
        }
        steps[..self.premoves].reverse();
        steps.rotate_left(self.premoves);
        let runs = steps.chunk_by(|a, b| a.axis() == b.axis());
        runs.filter_map(|run| run.iter().copied().reduce(Step::joined))
            .flat_map(Step::turns)
            .collect()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Lane {
    metric: ChipMetric,
    /// Two lanes share a view of the cube, and each tries half of the first steps.
    half: usize,
    left_out: Option<Face>,

    stack: [Level; 32],
    depth: u8,
    task: Task,
    /// The step to try from the top of the stack.
    step: Step,
    /// The length of phase 1 that is being tried, with its premoves.
    phase1_length: u8,
    premoves: u8,
    /// A premove and its inverse have the same first phases, so each is followed by two second
    /// phases. This is the other one.
    reversed: bool,
    /// Counts the pieces that are renamed, or the steps downhill.
    count: u8,
}

impl Lane {
    pub fn new(metric: ChipMetric, cube: Cubie, half: usize, left_out: Option<Face>) -> Lane {
        Lane {
            metric,
            half,
            left_out,
            stack: [Level { cube, step: Step::NONE, residues: [0; 2], distances: [0; 2] }; 32],
            depth: 0,
            task: Task::Arrive(0),
            step: Step::FIRST,
            phase1_length: 0,
            premoves: 0,
            reversed: false,
            count: 0,
        }
    }

    /// Goes back to its beginning.
    pub fn reset(&mut self) {
        *self = Lane::new(self.metric, self.stack[0].cube, self.half, self.left_out);
    }

    pub fn is_done(&self) -> bool {
        self.task == Task::Done
    }

    /// Visits a node, and gives the path to it if that is a solution shorter than `best`.
    pub fn visit(&mut self, best: u8) -> Option<Solution> {
        match self.task {
            Task::Done => {}
            Task::Relabel => self.relabel(),
            Task::Arrive(known) => return self.arrive(known, best),
            _ if self.step == Step::NONE => self.retreat(best),
            Task::ChoosePremove => self.try_premove(best),
            Task::Phase1 => self.try_phase1_step(best),
            Task::Measure(table) => self.try_downhill(table, best),
            Task::Phase2 => return self.try_phase2_step(best),
        }
        None
    }

    fn try_premove(&mut self, best: u8) {
        let allowed = premoves_allowed(self.metric, self.phase1_length);
        if self.depth >= allowed {
            self.retreat(best);
        } else if self.is_barred() || self.depth + 1 == allowed && !self.step.is_last_premove() {
            self.try_next(false, best);
        } else {
            self.push(Level { step: self.step, ..*self.top() });
            self.task = Task::Relabel;
        }
    }

    fn relabel(&mut self) {
        self.count = (self.count + 1) % RELABEL_NODES;
        if self.count == 0 {
            let face = self.step.turns().next().expect("a premove turns a face").face();
            let quarter = Cubie::of(FaceTurn::ALL[3 * face as usize + 2]);
            self.stack[usize::from(self.depth)].cube = quarter.then(&self.top().cube);
            match self.order().next_in_group(self.step) {
                Some(step) => self.step = step,
                None if self.reversed => self.begin(Task::Arrive(0)),
                None => self.begin(Task::ChoosePremove),
            }
        }
    }

    fn try_phase1_step(&mut self, best: u8) {
        let cube = self.top().cube.then(self.step.cube());
        let (entries, bounds) =
            (entries(self.metric, false, &cube), self.metric.first_phase_bounds());
        let bound = (0..4).fold(0, |bound, k| bounds[k][usize::from(entries[k])].max(bound));
        let limit = self.limit(self.depth + 1, best);
        let is_last = self.depth + 1 == self.phase1_length;
        // A last step of phase 2 was already tried as the start of phase 2.
        let may_end = is_oriented(&cube) && !self.step.is_in_second_phase();
        let is_skipped = self.skips([0, 1].map(|k| bounds[k][usize::from(entries[k])]), limit);
        if self.is_barred() || is_skipped || bound >= limit || is_last && !may_end {
            self.try_next(bound > limit, best);
        } else {
            self.descend(Level { cube, step: self.step, ..*self.top() });
            if is_last {
                self.begin(Task::Arrive(0));
            }
        }
    }

    fn arrive(&mut self, known: usize, best: u8) -> Option<Solution> {
        let (mut level, filter_bound) = self.read_second_phase(Step::NONE);
        match known {
            0 => level.distances = [0; 2],
            _ => level.distances[known - 1] = self.count,
        }
        (level.step, self.count) = (self.top().step, 0);
        self.stack[usize::from(self.depth)] = level;
        let bound = filter_bound.max(level.distances[0]).max(level.distances[1]);
        let is_near = is_oriented(&level.cube) && bound < self.limit(self.depth, best);
        let solution = (is_near && level.cube == Cubie::SOLVED).then(|| self.solution(None));
        if is_near && solution.is_none() {
            self.begin(if known < 2 { Task::Measure(known) } else { Task::Phase2 });
        } else {
            self.leave_second_phase();
        }
        solution
    }

    fn try_downhill(&mut self, table: usize, best: u8) {
        let (level, _) = self.read_second_phase(self.step);
        if (level.residues[table] + 1) % 3 == self.top().residues[table] {
            self.count += 1;
            self.descend(level);
        } else {
            self.try_next(false, best);
        }
    }

    fn try_phase2_step(&mut self, best: u8) -> Option<Solution> {
        let (level, filter_bound) = self.read_second_phase(self.step);
        let bound = filter_bound.max(level.distances[0]).max(level.distances[1]);
        let limit = self.limit(self.depth + 1, best);
        let is_near = !self.is_barred() && bound < limit && !self.skips(level.distances, limit);
        let is_solved = is_near && level.cube == Cubie::SOLVED;
        let solution = is_solved.then(|| self.solution(Some(self.step)));
        if is_near && !is_solved {
            self.descend(level);
        } else {
            self.try_next(bound > limit, best);
        }
        solution
    }

    /// The level that `step` leads to, and the bound that the filters give it.
    fn read_second_phase(&self, step: Step) -> (Level, u8) {
        let top = self.top();
        let cube = top.cube.then(step.cube());
        if !is_oriented(&cube) {
            return (Level { cube, step, ..*top }, 0);
        }
        let [first, second, corners, edges] = entries(self.metric, true, &cube);
        let [first_bound, second_bound] = self.metric.second_phase_bounds();
        let residues = [corners, edges];
        let distances = [0, 1].map(|k| {
            let change = [0, 1, -1][usize::from(3 + residues[k] - top.residues[k]) % 3];
            top.distances[k].wrapping_add_signed(change)
        });
        (
            Level { cube, step, residues, distances },
            (first * first_bound).max(second * second_bound),
        )
    }

    /// Moves on from a step that is not taken. If it is `hopeless`, two steps too far, then the
    /// rest of its group is too far as well.
    fn try_next(&mut self, hopeless: bool, best: u8) {
        let (order, last) = (self.order(), self.last_group());
        let skips_group =
            hopeless || !follows(last, order.group(self.step)) || !order.axial && self.is_barred();
        let next = order.next_in_group(self.step).filter(|_| !skips_group);
        match next.or_else(|| order.next_group(self.step, last)) {
            Some(step) => self.step = step,
            None => self.retreat(best),
        }
    }

    /// Leaves a node that has no more steps to try.
    fn retreat(&mut self, best: u8) {
        match self.task {
            Task::Measure(table) => {
                self.depth = self.phase1_length;
                self.begin(Task::Arrive(table + 1));
            }
            Task::Phase2 if self.is_at_start() => self.leave_second_phase(),
            Task::ChoosePremove if self.depth == 0 || self.top().step.is_last_premove() => {
                self.premoves = self.depth;
                self.begin(Task::Phase1);
            }
            // Every solution ends on some axis, and in that view its last step is one of phase 2.
            // So a phase 1 is only of use if it is two steps shorter than the best.
            Task::Phase1 if self.depth == 0 => {
                let is_last =
                    self.phase1_length + 2 >= best || self.phase1_length == LONGEST_FIRST_PHASE;
                self.phase1_length += 1;
                self.begin(if is_last { Task::Done } else { Task::ChoosePremove });
            }
            _ => {
                if self.task == Task::Phase1 && self.is_at_start() {
                    (self.task, self.premoves) = (Task::ChoosePremove, 0);
                }
                // The chip has not read the level below, so this step may turn out not to follow.
                let (order, tried) = (self.order(), self.top().step);
                let next = order.next_in_group(tried).or_else(|| order.next_group(tried, NO_GROUP));
                (self.depth, self.step) = (self.depth - 1, next.unwrap_or(Step::NONE));
            }
        }
    }

    fn leave_second_phase(&mut self) {
        self.reversed = self.premoves > 0 && !self.reversed;
        let premove = self.stack[usize::from(self.premoves)].step;
        (self.task, self.step) = match self.reversed {
            true => (Task::Relabel, premove.joined(premove)),
            false => (Task::Phase1, Step::NONE),
        };
    }

    fn begin(&mut self, task: Task) {
        (self.task, self.step) = (task, Step::FIRST);
    }

    fn push(&mut self, level: Level) {
        self.depth += 1;
        self.stack[usize::from(self.depth)] = level;
    }

    fn descend(&mut self, level: Level) {
        self.push(level);
        let order = self.order();
        self.step = order.first_from(0, order.group(level.step)).expect("some step follows");
    }

    fn top(&self) -> &Level {
        &self.stack[usize::from(self.depth)]
    }

    fn is_in_second_phase(&self) -> bool {
        matches!(self.task, Task::Arrive(_) | Task::Measure(_) | Task::Phase2)
    }

    /// Premoves turn one face at a time in either metric.
    fn order(&self) -> Order {
        match self.task {
            Task::ChoosePremove | Task::Relabel => Order::new(ChipMetric::FaceTurns, false),
            _ => Order::new(self.metric, self.is_in_second_phase()),
        }
    }

    fn is_at_start(&self) -> bool {
        self.depth == if self.is_in_second_phase() { self.phase1_length } else { self.premoves }
    }

    fn last_group(&self) -> Group {
        let continues_phase1 = self.task == Task::Phase2 && self.depth > 0;
        match self.is_at_start() && !continues_phase1 {
            true => NO_GROUP,
            false => self.order().group(self.top().step),
        }
    }

    /// Whether the step cannot be part of this lane's solutions. Measuring may use any step.
    fn is_barred(&self) -> bool {
        let order = self.order();
        !matches!(self.task, Task::Measure(_))
            && (!follows(self.last_group(), order.group(self.step))
                || self.step.turns().any(|turn| Some(turn.face()) == self.left_out)
                || self.depth == 0 && order.half(self.step) != self.half)
    }

    /// Whether a cube with these distances in the phase's two tables is not worth its nodes.
    fn skips(&self, distances: [u8; 2], limit: u8) -> bool {
        self.premoves > 0
            && distances.iter().all(|&distance| distance + 1 == limit)
            && self.metric.is_unpromising(distances[0])
    }

    /// The least distance that is too far for a cube at this depth.
    fn limit(&self, depth: u8, best: u8) -> u8 {
        let second = if self.is_in_second_phase() { self.metric.longest_second_phase() } else { 0 };
        best.min(self.phase1_length + second + 1).saturating_sub(depth)
    }

    fn solution(&self, last: Option<Step>) -> Solution {
        let steps = self.stack[1..=self.depth.into()].iter().map(|level| level.step).chain(last);
        Solution { steps: steps.collect(), premoves: self.premoves.into(), reversed: self.reversed }
    }
}

/// Whether phase 1 is solved.
fn is_oriented(cube: &Cubie) -> bool {
    cube.twists == [0; 8] && cube.flips == [0; 12] && cube.edges[8..].iter().all(|&edge| edge >= 8)
}

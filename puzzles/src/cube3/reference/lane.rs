//! One of the searches that share the chip's pipeline. It does one step, a node, at a time.
//!
//! A lane keeps one cube, and goes back by undoing a turn. Its tables give distances modulo 3,
//! which is enough to follow a distance once it is known. To learn one, the lane walks downhill
//! until it can go no lower, and counts on the way back.

use super::tables::residue;
use crate::cube3::{Cubie, FaceTurn};

/// Phase 1 is given up beyond this length.
pub const LONGEST_FIRST_PHASE: u8 = 15;
/// Another phase 1 is found sooner than a phase 2 that is longer than this.
pub const LONGEST_SECOND_PHASE: u8 = 12;

/// The first face from `face` on that may follow `last`. Faces count in the order U R F D L B,
/// and of two opposite ones, which commute, the earlier must come first.
pub fn face_after(face: usize, last: Option<usize>) -> Option<usize> {
    (face..6).find(|&face| last.is_none_or(|last| face != last && face + 3 != last))
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Task {
    /// Reads the entries at the start of a phase.
    Arrive,
    /// Finds the distance in the phase's first or second table.
    Measure(usize),
    Search,
    Done,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    Stay,
    Try(FaceTurn),
    Undo(FaceTurn),
}

#[derive(Clone, Debug)]
pub(super) struct Lane {
    cube: Cubie,
    /// Two lanes share a cube. One starts its solutions with U, R or F, and the other takes the rest.
    first_face: usize,
    path: Vec<FaceTurn>,
    task: Task,
    action: Action,
    second_phase: bool,
    /// The length of phase 1 that is being tried.
    split: u8,
    residues: [u8; 2],
    distances: [u8; 2],
}

impl Lane {
    pub fn new(cube: Cubie, first_face: usize) -> Lane {
        Lane {
            cube,
            first_face,
            path: Vec::new(),
            task: Task::Arrive,
            action: Action::Stay,
            second_phase: false,
            split: 0,
            residues: [0; 2],
            distances: [0; 2],
        }
    }

    pub fn is_done(&self) -> bool {
        self.task == Task::Done
    }

    /// Visits a node, and gives the path to it if that is a solution shorter than `best`.
    pub fn step(&mut self, best: u8) -> Option<Vec<FaceTurn>> {
        let action = self.action;
        let cube = match action {
            Action::Stay => self.cube,
            Action::Try(turn) => self.cube.turned(turn),
            Action::Undo(turn) => self.cube.turned(turn.inverse()),
        };
        let residues = [0, 1].map(|k| residue(2 * usize::from(self.second_phase) + k, &cube));
        let changes =
            [0, 1].map(|k| [0, 1, -1][usize::from(3 + residues[k] - self.residues[k]) % 3]);
        let distances = [0, 1].map(|k| self.distances[k].wrapping_add_signed(changes[k]));

        let depth = self.path.len() as u8 + u8::from(matches!(action, Action::Try(_)));
        let allowed = self.split + if self.second_phase { LONGEST_SECOND_PHASE } else { 0 };
        let too_far = best.min(allowed + 1).saturating_sub(depth);
        let distance = distances[0].max(distances[1]);
        let ends_phase = !self.second_phase && depth == self.split;
        let taken = match (self.task, action) {
            (Task::Measure(k), Action::Try(_)) => changes[k] < 0,
            // Such an ending was already tried as the start of phase 2.
            (Task::Search, Action::Try(turn)) if ends_phase && is_in_second_phase(turn) => false,
            (Task::Search, Action::Try(_) | Action::Stay) => distance < too_far,
            _ => true,
        };
        if taken {
            (self.cube, self.residues, self.distances) = (cube, residues, distances);
            if let Action::Try(turn) = action {
                self.path.push(turn);
            }
        }
        let arrived = self.task == Task::Search && taken && !matches!(action, Action::Undo(_));
        let solution = (arrived && cube == Cubie::SOLVED).then(|| self.path.clone());

        match (self.task, action) {
            (Task::Arrive, _) => self.measure(0),
            (Task::Measure(k), Action::Try(_)) if taken => self.measure(k),
            (Task::Measure(k), Action::Undo(_)) => self.retreat_from(k, distances[k] >= too_far),
            (Task::Search, _) if arrived && ends_phase => {
                (self.second_phase, self.task, self.action) = (true, Task::Arrive, Action::Stay);
            }
            (Task::Search, _) if arrived => self.try_from(0, best),
            (_, Action::Try(turn) | Action::Undo(turn)) => {
                // The face's other turns are one turn from this one, so they are too far as well.
                let hopeless = self.task == Task::Search && !taken && distance > too_far;
                let next = FaceTurn::new(turn.face(), turn.quarters() + 1);
                match next.filter(|&next| !hopeless && self.may_turn(next)) {
                    Some(next) => self.action = Action::Try(next),
                    None => self.try_from(turn.face() as usize + 1, best),
                }
            }
            (_, Action::Stay) => self.retreat(best),
        }
        solution
    }

    fn may_turn(&self, turn: FaceTurn) -> bool {
        !self.second_phase || is_in_second_phase(turn)
    }

    /// Whether the lane stands where its phase began.
    fn is_at_start(&self) -> bool {
        self.path.len() == if self.second_phase { self.split.into() } else { 0 }
    }

    /// Goes on downhill in table `k`. If it cannot, this is the bottom.
    fn measure(&mut self, k: usize) {
        (self.task, self.distances[k]) = (Task::Measure(k), 0);
        self.try_from(0, 0);
    }

    /// Tries the first turn of `face` or a later one, or else retreats.
    fn try_from(&mut self, face: usize, best: u8) {
        let searching = self.task == Task::Search;
        let last = self.path.last().filter(|_| searching || !self.is_at_start());
        let faces = match searching && self.path.is_empty() {
            true => self.first_face..self.first_face + 3,
            false => 0..6,
        };
        let face = face_after(face.max(faces.start), last.map(|turn| turn.face() as usize));
        match face.filter(|face| faces.contains(face)) {
            Some(face) => {
                let quarter = FaceTurn::ALL[3 * face];
                let half = FaceTurn::ALL[3 * face + 1];
                self.action = Action::Try(if self.may_turn(quarter) { quarter } else { half });
            }
            None => match self.task {
                Task::Measure(k) => self.retreat_from(k, false),
                _ => self.retreat(best),
            },
        }
    }

    /// Climbs back from the bottom of table `k`. If that is `too_far`, the other need not be read.
    fn retreat_from(&mut self, k: usize, too_far: bool) {
        if !self.is_at_start() {
            self.undo();
        } else if k == 0 && !(too_far && self.second_phase) {
            self.measure(1);
        } else {
            (self.task, self.action) = (Task::Search, Action::Stay);
        }
    }

    /// Leaves a node: for its parent, for phase 1, or at the root for a longer phase 1.
    fn retreat(&mut self, best: u8) {
        if self.second_phase && self.is_at_start() {
            (self.second_phase, self.residues, self.distances) = (false, [0; 2], [0; 2]);
        }
        if !self.path.is_empty() {
            self.undo();
        } else if self.split + 1 >= best || self.split == LONGEST_FIRST_PHASE {
            self.task = Task::Done;
        } else {
            (self.split, self.action) = (self.split + 1, Action::Stay);
        }
    }

    fn undo(&mut self) {
        self.action = Action::Undo(self.path.pop().expect("the lane is not at its root"));
    }
}

fn is_in_second_phase(turn: FaceTurn) -> bool {
    FaceTurn::PHASE_2.contains(&turn)
}

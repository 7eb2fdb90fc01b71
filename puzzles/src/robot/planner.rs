//! The quickest path through a robot's states and holds that makes a given solution.

use itertools::Itertools;

use super::machine::{Action, Robot};
use super::motion::{Effect, Hold, Size, Step};
use super::plan::Plan;
use super::routes::{Cost, Route, Routes};
use crate::model::cube::face::Face;
use crate::model::error::{Error, malformed};

/// A robot, ready to plan for one size of cube.
pub struct Planner {
    pub(super) robot: Robot,
    pub(super) size: Size,
    pub(super) routes: Routes,
    /// For each hold and each step of the cube: the robot's step that makes it, and the next hold.
    pub(super) robot_steps: Vec<[(Step, Hold); Step::CODES]>,
    /// For each step of the cube, the least that it adds to a plan.
    pub(super) least: [Cost; Step::CODES],
    pub(super) unused: Option<Face>,
}

/// A state and a hold, and the quickest way there that makes the steps so far.
#[derive(Clone, Copy)]
struct Position {
    cost: Cost,
    state: u8,
    hold: Hold,
    /// The steps and the position that it comes after, and the route from there.
    by: Option<(usize, usize, Route)>,
}

/// The positions after each number of steps. It is kept from one solution to the next.
#[derive(Default)]
pub(super) struct Trellis {
    levels: Vec<Vec<Position>>,
    /// For each state and hold, where in the level being filled it stands.
    slots: Vec<usize>,
    /// The routes that have been tried, which is the planner's share of a budget.
    pub work: u64,
}

impl Planner {
    /// Finds the robot's routes, or says why it cannot solve every cube of this size.
    pub fn new(robot: &Robot, size: Size) -> Result<Planner, Error> {
        let is_refused = |action: &&Action| size == Size::Two && turns_inner_layer(&action.moves);
        if let Some(Action { name, moves, .. }) = robot.actions.iter().find(is_refused) {
            return Err(malformed(format!(
                "the action `{name}` is `{moves}`, and a 2x2x2 has no slice or wide turns; \
                 write it as face turns and rotations"
            )));
        }
        let routes = Routes::new(robot, size);
        let robot_steps = Hold::all().map(|hold| robot_steps(hold, size)).collect();
        let least = least_costs(&routes);
        let planner =
            Planner { robot: robot.clone(), size, routes, robot_steps, least, unused: None };
        let may_rest = Face::ALL.into_iter().filter(|_| size == Size::Three).map(Some);
        match [None].into_iter().chain(may_rest).find(|&face| planner.can_make_any_turns(face)) {
            Some(unused) => Ok(Planner { unused, ..planner }),
            None => Err(planner.shortcoming()),
        }
    }

    /// The robot that it plans for.
    pub fn robot(&self) -> &Robot {
        &self.robot
    }

    /// The face that the robot cannot turn, if there is one. Solutions must do without it.
    pub fn unused_face(&self) -> Option<Face> {
        self.unused
    }

    /// The routes that make a step of the cube, each with the hold that it leaves.
    #[inline]
    fn routes(&self, state: u8, hold: Hold, step: Step) -> impl Iterator<Item = (&Route, Hold)> {
        let (step, hold) = self.robot_steps[usize::from(hold.0)][step.index()];
        let rotated = hold.rotated();
        let routes = self.routes.from[usize::from(state)].steps[step.index()].iter();
        routes.map(move |route| (route, rotated[usize::from(route.rotation.0)]))
    }

    /// The steps that solutions are made of.
    fn steps(&self, unused: Option<Face>) -> impl Iterator<Item = Step> {
        let is_used = move |face: Face| match self.size {
            Size::Two => matches!(face, Face::U | Face::R | Face::F),
            Size::Three => Some(face) != unused,
        };
        Step::all().filter(move |step| step.turns().all(|turn| is_used(turn.face())))
    }

    /// Whether the robot can go on making any steps from its start, and stop after each.
    fn can_make_any_turns(&self, unused: Option<Face>) -> bool {
        let mut is_live =
            self.routes.from.iter().map(|from| [from.finish.is_some(); Hold::COUNT]).collect_vec();
        loop {
            let live = |state: u8, hold: Hold| is_live[usize::from(state)][usize::from(hold.0)];
            let can_make =
                |state, hold, step| self.routes(state, hold, step).any(|(r, to)| live(r.state, to));
            let places = (0..is_live.len() as u8)
                .flat_map(|state| Hold::all().map(move |hold| (state, hold)));
            let stuck = places
                .filter(|&(state, hold)| live(state, hold))
                .filter(|&(state, hold)| {
                    !self.steps(unused).all(|step| can_make(state, hold, step))
                })
                .collect_vec();
            if stuck.is_empty() {
                return live(self.robot.start as u8, Hold::FIRST);
            }
            for (state, hold) in stuck {
                is_live[usize::from(state)][usize::from(hold.0)] = false;
            }
        }
    }

    /// Why the robot is of no use.
    fn shortcoming(&self) -> Error {
        let (name, start) = (&self.robot.name, self.robot.start as u8);
        if self.routes.from[self.robot.start].finish.is_none() {
            return malformed(format!(
                "{name} cannot get from its `start` to an `end` with the cube unturned"
            ));
        }
        let (faces, needed) = match self.size {
            Size::Two => (&Face::ALL[..3], "a face on each axis"),
            Size::Three => (&Face::ALL[..], "at least five faces"),
        };
        let turns = |face| self.routes(start, Hold::FIRST, Step::of(face, 1)).next().is_some();
        let missing = faces.iter().filter(|&&face| !turns(face)).collect_vec();
        malformed(match missing.len() > usize::from(self.size == Size::Three) {
            true => format!(
                "{name} cannot solve every cube by face turns: it has no way to make just a quarter turn of {}; \
                 add actions so that it can turn {needed}",
                missing.iter().join(" or ")
            ),
            false => format!(
                "{name} cannot solve every cube by face turns: some leave it in a state or a hold from which it \
                 cannot make the next or reach an `end`; add the actions that lead back"
            ),
        })
    }

    /// The cost of the quickest plan that makes `steps`, if that is below `bound`.
    pub(super) fn cost(&self, steps: &[Step], bound: Cost, trellis: &mut Trellis) -> Option<Cost> {
        self.fill(steps, bound, trellis).map(|(cost, ..)| cost)
    }

    /// The quickest plan that makes `steps`.
    pub(super) fn plan(&self, steps: &[Step], trellis: &mut Trellis) -> Option<Plan> {
        let (_, last, finish) = self.fill(steps, Cost::MAX, trellis)?;
        let earlier = |&(level, slot, _): &(usize, usize, Route)| trellis.levels[level][slot].by;
        let routes =
            std::iter::successors(Some((steps.len(), last, finish)), earlier).collect_vec();
        let backwards = routes.iter().flat_map(|(.., route)| self.routes.actions_backwards(route));
        let mut actions = backwards.map(|action| self.robot.actions[action].clone()).collect_vec();
        actions.reverse();
        Some(Plan { actions })
    }

    /// Finds the positions after each step, and then the best: its cost, its slot and its last route.
    fn fill(
        &self,
        steps: &[Step],
        bound: Cost,
        trellis: &mut Trellis,
    ) -> Option<(Cost, usize, Route)> {
        let mut to_come: Cost = steps.iter().map(|step| self.least[step.index()]).sum();
        trellis.begin(steps.len(), &self.robot);
        for (done, &step) in steps.iter().enumerate() {
            to_come -= self.least[step.index()];
            let room = bound.checked_sub(to_come)?;
            let (before, after) = trellis.levels.split_at_mut(done + 1);
            for (slot, from) in before[done].iter().enumerate() {
                let routes = self.routes(from.state, from.hold, step);
                for (&route, hold) in routes.take_while(|(route, _)| from.cost + route.cost < room)
                {
                    let (cost, by) = (from.cost + route.cost, Some((done, slot, route)));
                    let position = Position { cost, state: route.state, hold, by };
                    position.enter(&mut after[0], &mut trellis.slots);
                    trellis.work += 1;
                }
                for (own, route) in &self.routes.from[usize::from(from.state)].compound {
                    trellis.work += 1;
                    if from.hold.apply(own[0], self.size).0 != step {
                        continue;
                    }
                    let effect = Effect { steps: own.clone(), rotation: route.rotation };
                    let Effect { steps: made, rotation: hold } =
                        effect.in_hold(from.hold, self.size);
                    if steps[done..].starts_with(&made) {
                        let (cost, by) = (from.cost + route.cost, Some((done, slot, *route)));
                        after[made.len() - 1].push(Position { cost, state: route.state, hold, by });
                    }
                }
            }
        }
        let finished = trellis.levels[steps.len()].iter().enumerate().filter_map(|(slot, last)| {
            let finish = self.routes.from[usize::from(last.state)].finish?;
            Some((last.cost + finish.cost, slot, finish))
        });
        finished.min_by_key(|&(cost, ..)| cost).filter(|&(cost, ..)| cost < bound)
    }
}

impl Trellis {
    fn begin(&mut self, steps: usize, robot: &Robot) {
        self.slots.resize(robot.states.len() * Hold::COUNT, 0);
        self.levels.resize_with(self.levels.len().max(steps + 1), Vec::new);
        self.levels.iter_mut().for_each(Vec::clear);
        self.levels[0].push(Position {
            cost: 0,
            state: robot.start as u8,
            hold: Hold::FIRST,
            by: None,
        });
    }
}

impl Position {
    /// Joins a level, or replaces a slower way to the same state and hold. Slots of earlier levels
    /// are never cleared, so each is checked against what stands there.
    #[inline]
    fn enter(self, level: &mut Vec<Position>, slots: &mut [usize]) {
        let slot = &mut slots[usize::from(self.state) * Hold::COUNT + usize::from(self.hold.0)];
        match level
            .get_mut(*slot)
            .filter(|known| (known.state, known.hold) == (self.state, self.hold))
        {
            Some(known) if known.cost <= self.cost => {}
            Some(known) => *known = self,
            None => {
                *slot = level.len();
                level.push(self);
            }
        }
    }
}

fn robot_steps(hold: Hold, size: Size) -> [(Step, Hold); Step::CODES] {
    let mut table = [(Step::NONE, hold); Step::CODES];
    // A 2x2x2's routes are filed under U, R and F.
    let is_filed =
        |step: &Step| size == Size::Three || step.turns().all(|turn| (turn.face() as usize) < 3);
    for step in Step::all().filter(is_filed) {
        let (own, next) = hold.apply(step, size);
        table[own.index()] = (step, next);
    }
    table
}

/// No hold makes a step quicker than the quickest route of as many faces and half turns.
fn least_costs(routes: &Routes) -> [Cost; Step::CODES] {
    let kind = |step: Step| step.turns().map(|turn| turn.quarters()).sorted().collect_vec();
    let compound = routes.from.iter().flat_map(|from| &from.compound);
    let shared = compound.map(|(steps, route)| route.cost / steps.len() as Cost).min();
    std::array::from_fn(|code| {
        let alike = Step::all().filter(|&step| kind(step) == kind(Step(code as u8))).collect_vec();
        let quickest = routes
            .from
            .iter()
            .flat_map(|from| alike.iter().filter_map(|step| from.steps[step.index()].first()));
        quickest.map(|route| route.cost).chain(shared).min().unwrap_or(0)
    })
}

/// Whether notation names a middle layer or a block, such as `M`, `Rw`, `r` or `2R`.
fn turns_inner_layer(moves: &str) -> bool {
    let is_numbered =
        |word: &str| word.trim_start_matches(['(', '[']).starts_with(|c: char| c.is_ascii_digit());
    moves.contains(|c| "MESwurfdlb".contains(c)) || moves.split(' ').any(is_numbered)
}

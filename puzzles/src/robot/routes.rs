//! The quickest actions that make each step, from each state of a robot.
//!
//! Routes are in the robot's frame, so one set serves every hold.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;

use super::machine::{Action, Robot};
use super::motion::{Effect, Hold, Size, Step};

/// A time in nanoseconds, and one more for each action, so that ties go to fewer actions.
pub type Cost = u64;

pub fn cost(action: &Action) -> Cost {
    action.time.as_nanos() as Cost + 1
}

/// Some actions in a row.
#[derive(Clone, Copy, Debug)]
pub struct Route {
    pub cost: Cost,
    /// The link of its last action, if it has any.
    pub last: Option<u32>,
    pub rotation: Hold,
    /// The state in which it leaves the robot.
    pub state: u8,
}

/// An action and the link before it. Routes that begin alike share their links.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub before: Option<u32>,
    pub action: u16,
}

/// What a robot can do from one state.
pub struct Departures {
    /// By step, the quickest first. None ends with an action that turns nothing, since the next
    /// route can as well begin with that.
    pub steps: Vec<Vec<Route>>,
    /// Those whose last action turns faces of several axes, each with its steps.
    pub compound: Vec<(Vec<Step>, Route)>,
    /// The quickest way to a state where the robot may stop.
    pub finish: Option<Route>,
}

/// Every state's departures.
pub struct Routes {
    pub from: Vec<Departures>,
    pub links: Vec<Link>,
}

/// An action as a cube in one hold feels it.
struct Edge {
    action: u16,
    cost: Cost,
    state: usize,
    effect: Effect,
}

/// A place in the search: the robot's state and hold, and the step that has been made so far.
#[derive(Clone, Copy)]
struct Place {
    state: usize,
    hold: Hold,
    made: Step,
}

impl Place {
    fn node(self) -> usize {
        self.state * Hold::COUNT + usize::from(self.hold.0)
    }

    fn index(self) -> usize {
        self.node() * Step::CODES + self.made.index()
    }

    fn at(index: usize) -> Place {
        let (node, made) = (index / Step::CODES, Step((index % Step::CODES) as u8));
        Place { state: node / Hold::COUNT, hold: Hold((node % Hold::COUNT) as u8), made }
    }
}

/// How a place is reached soonest.
#[derive(Clone, Copy)]
struct Arrival<'a> {
    cost: Cost,
    by: Option<(usize, &'a Edge)>,
    link: Option<u32>,
}

impl Routes {
    pub fn new(robot: &Robot, size: Size) -> Routes {
        let states = robot.states.len();
        let edges = |(state, hold)| {
            let edge = |(action, given): (u16, &Action)| {
                let state = given.after(state)?;
                Some(Edge {
                    action,
                    cost: cost(given),
                    state,
                    effect: given.effect.in_hold(hold, size),
                })
            };
            (0..).zip(&robot.actions).filter_map(edge).collect_vec()
        };
        let edges =
            (0..states).cartesian_product(Hold::all().collect_vec()).map(edges).collect_vec();
        let mut routes = Routes { from: Vec::new(), links: Vec::new() };
        for state in 0..states {
            let departures = routes.departures(robot, &edges, arrivals(&edges, state));
            routes.from.push(departures);
        }
        routes
    }

    fn departures(
        &mut self,
        robot: &Robot,
        edges: &[Vec<Edge>],
        mut arrivals: Vec<Arrival>,
    ) -> Departures {
        let reached = (0..arrivals.len()).filter(|&index| arrivals[index].cost < Cost::MAX);
        let reached = reached.sorted_by_key(|&index| arrivals[index].cost).collect_vec();
        let mut departures =
            Departures { steps: vec![Vec::new(); Step::CODES], compound: Vec::new(), finish: None };
        for index in reached {
            let (place, Arrival { cost, by, .. }) = (Place::at(index), arrivals[index]);
            let mut route = |routes: &mut Routes| {
                let last = routes.link(&mut arrivals, index);
                Route { cost, last, rotation: place.hold, state: place.state as u8 }
            };
            if place.made != Step::NONE {
                if by.is_some_and(|(_, edge)| !edge.effect.steps.is_empty()) {
                    departures.steps[place.made.index()].push(route(self));
                }
                continue;
            }
            if departures.finish.is_none() && robot.may_end[place.state] {
                departures.finish = Some(route(self));
            }
            for edge in edges[place.node()].iter().filter(|edge| edge.effect.steps.len() > 1) {
                let before = route(self).last;
                let last = self.push(Link { before, action: edge.action });
                let (rotation, state) = (edge.effect.rotation, edge.state as u8);
                let route = Route { cost: cost + edge.cost, last, rotation, state };
                departures.compound.push((edge.effect.steps.clone(), route));
            }
        }
        departures
    }

    /// The link of the action that arrives at a place, made along with those before it.
    fn link(&mut self, arrivals: &mut [Arrival], index: usize) -> Option<u32> {
        let (mut unlinked, mut place) = (Vec::new(), index);
        while let Arrival { link: None, by: Some((before, edge)), .. } = arrivals[place] {
            unlinked.push((place, before, edge.action));
            place = before;
        }
        for (place, before, action) in unlinked.into_iter().rev() {
            arrivals[place].link = self.push(Link { before: arrivals[before].link, action });
        }
        arrivals[index].link
    }

    fn push(&mut self, link: Link) -> Option<u32> {
        self.links.push(link);
        Some(self.links.len() as u32 - 1)
    }

    /// A route's actions, from the last to the first.
    pub fn actions_backwards(&self, route: &Route) -> impl Iterator<Item = usize> {
        let link = |index: Option<u32>| index.map(|index| self.links[index as usize]);
        std::iter::successors(link(route.last), move |last| link(last.before))
            .map(|l| l.action.into())
    }
}

/// Dijkstra's search from one state, through all that turns no more than one axis in the end.
fn arrivals(edges: &[Vec<Edge>], state: usize) -> Vec<Arrival<'_>> {
    let unreached = Arrival { cost: Cost::MAX, by: None, link: None };
    let mut arrivals = vec![unreached; edges.len() * Step::CODES];
    let start = Place { state, hold: Hold::FIRST, made: Step::NONE }.index();
    arrivals[start].cost = 0;
    let mut queue = BinaryHeap::from([Reverse((0, start))]);
    while let Some(Reverse((cost, index))) = queue.pop() {
        if cost > arrivals[index].cost {
            continue;
        }
        let place = Place::at(index);
        for edge in &edges[place.node()] {
            let made = match edge.effect.steps[..] {
                [] => Some(place.made),
                [step] => place.made.and(step),
                _ => None,
            };
            let Some(made) = made else { continue };
            let next = Place { state: edge.state, hold: edge.effect.rotation, made }.index();
            let (cost, known) = (cost + edge.cost, arrivals[next].cost);
            if cost < known {
                queue.push(Reverse((cost, next)));
            }
            // In a tie, an action that turns nothing goes last, which leaves fewer routes to keep.
            if cost < known || (cost == known && edge.effect.steps.is_empty()) {
                arrivals[next] = Arrival { cost, by: Some((index, edge)), link: None };
            }
        }
    }
    arrivals
}

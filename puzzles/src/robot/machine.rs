//! A robot as a state machine.

use std::time::Duration;

use super::motion::Effect;
use crate::message::quote;

const BUILT_IN: [(&str, &str); 5] = [
    ("flip-and-spin", include_str!("builtin/flip-and-spin.toml")),
    ("two-grippers", include_str!("builtin/two-grippers.toml")),
    ("four-grippers", include_str!("builtin/four-grippers.toml")),
    ("five-motors", include_str!("builtin/five-motors.toml")),
    ("six-motors", include_str!("builtin/six-motors.toml")),
];

/// A machine that turns a cube: its states, and the actions that lead from one to another.
#[derive(Clone, Debug)]
pub struct Robot {
    pub(super) name: String,
    pub(super) text: String,
    pub(super) states: Vec<String>,
    pub(super) start: usize,
    /// For each state, whether the mechanism may stop there.
    pub(super) may_end: Vec<bool>,
    pub(super) actions: Vec<Action>,
}

/// One thing that a robot can do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Action {
    /// What the robot's program calls it.
    pub name: String,
    /// Its effect on the cube, in the robot's frame. It is empty if there is none.
    pub moves: String,
    /// How long it takes.
    pub time: Duration,
    pub(super) from: Option<usize>,
    pub(super) to: Option<usize>,
    pub(super) effect: Effect,
}

impl Action {
    /// The state that it leads to from `state`, if it is allowed there.
    pub(super) fn after(&self, state: usize) -> Option<usize> {
        self.from.is_none_or(|from| from == state).then(|| self.to.unwrap_or(state))
    }
}

impl Robot {
    /// The names of the built-in robots.
    pub fn names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|&(name, _)| name)
    }

    /// The built-in robot of this name, in any letter case.
    pub fn named(name: &str) -> Option<Robot> {
        let (_, text) = BUILT_IN.iter().find(|(own, _)| own.eq_ignore_ascii_case(name.trim()))?;
        Some(text.parse().expect("the built-in robots are valid"))
    }

    /// The name in its file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its file.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The names of its states. A robot whose actions name none has one state, with no name.
    pub fn states(&self) -> &[String] {
        &self.states
    }

    /// Its actions, in the order of its file.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// Runs actions by name from the start to an end, or says where the mechanism would refuse.
    pub fn run<'a>(
        &self,
        names: impl IntoIterator<Item = &'a str>,
    ) -> Result<Vec<&Action>, String> {
        let (mut state, mut done) = (self.start, Vec::new());
        for name in names {
            let mut named = self.actions.iter().filter(|action| action.name == name);
            let Some((action, next)) =
                named.find_map(|action| Some((action, action.after(state)?)))
            else {
                return Err(format!(
                    "the state `{}` has no action `{}`",
                    self.states[state],
                    quote(name)
                ));
            };
            done.push(action);
            state = next;
        }
        match self.may_end[state] {
            true => Ok(done),
            false => Err(format!("the robot may not stop in the state `{}`", self.states[state])),
        }
    }
}

//! Reads and checks a robot file.

use std::ops::Range;
use std::str::FromStr;
use std::time::Duration;

use indexmap::IndexSet;
use itertools::Itertools;
use serde::Deserialize;
use toml::Spanned;

use super::machine::{Action, Robot};
use super::motion::Effect;
use crate::message::quote;
use crate::model::Puzzle;
use crate::model::error::{Error, at_most, malformed};

const VERSION: i64 = 1;
const MOST_BYTES: usize = 1 << 20;
const MOST_STATES: usize = 64;
/// An action with no `from` counts once for each state.
const MOST_ACTIONS: usize = 4096;
const MOST_STEPS: usize = 32;
const LONGEST_NAME: usize = 64;
const LONGEST_ACTION: Duration = Duration::from_secs(3600);

type Name = Spanned<String>;

#[derive(Deserialize)]
struct Versioned {
    version: Spanned<i64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: i64,
    name: Name,
    start: Option<Name>,
    end: Option<Spanned<Vec<Name>>>,
    actions: Spanned<Vec<Entry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: Name,
    from: Option<Name>,
    to: Option<Name>,
    cube: Option<Spanned<String>>,
    seconds: Spanned<f64>,
}

/// What is wrong, and with which bytes of the file.
struct Fault(Range<usize>, String);

fn fault<T>(value: &Spanned<T>, cause: impl Into<String>) -> Fault {
    Fault(value.span(), cause.into())
}

impl From<toml::de::Error> for Fault {
    fn from(error: toml::de::Error) -> Fault {
        Fault(error.span().unwrap_or_default(), error.message().to_owned())
    }
}

impl FromStr for Robot {
    type Err = Error;

    /// Reads the text of a robot file. An error names the line.
    fn from_str(text: &str) -> Result<Robot, Error> {
        at_most(MOST_BYTES, text.len(), "bytes in a robot file")?;
        let robot = read(text).map_err(|Fault(span, cause)| {
            let line = 1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
            malformed(format!("line {line}: {cause}"))
        })?;
        let count = |action: &Action| action.from.map_or(robot.states.len(), |_| 1);
        let counted = "actions (one with no `from` counts once for each state)";
        at_most(MOST_ACTIONS, robot.actions.iter().map(count).sum(), counted)?;
        Ok(robot)
    }
}

fn read(text: &str) -> Result<Robot, Fault> {
    // A later version may have other keys, so its number is read first.
    let Versioned { version } = toml::from_str(text)?;
    if *version.get_ref() != VERSION {
        return Err(fault(&version, format!("this release reads only version {VERSION}")));
    }
    let file: File = toml::from_str(text)?;
    let entries = file.actions.get_ref();
    if !(1..=MOST_ACTIONS).contains(&entries.len()) {
        let cause = format!("a robot has 1 to {MOST_ACTIONS} actions, not {}", entries.len());
        return Err(fault(&file.actions, cause));
    }
    let states = States::named_by(entries)?;
    let start = match &file.start {
        Some(start) => states.find(start)?,
        None if states.0.is_empty() => 0,
        None => {
            let cause =
                format!("the actions name states, so add `start`: one of {}", states.list());
            return Err(fault(&file.actions, cause));
        }
    };
    let mut may_end = vec![file.end.is_none(); states.0.len().max(1)];
    if let Some(end) = &file.end {
        if end.get_ref().is_empty() {
            return Err(fault(end, "`end` names no state; leave it out to stop in any"));
        }
        for state in end.get_ref() {
            may_end[states.find(state)?] = true;
        }
    }
    let cube = Puzzle::named("3x3x3").and_then(Result::ok).expect("the 3x3x3 is built in");
    let actions = entries.iter().map(|entry| entry.action(&states, &cube)).try_collect()?;
    let mut states = states.0.into_iter().map(String::from).collect_vec();
    states.resize(may_end.len(), String::new());
    let robot = Robot {
        name: checked(&file.name)?.into(),
        text: text.into(),
        states,
        start,
        may_end,
        actions,
    };
    check_names(&robot, entries)?;
    check_states(&robot, entries, file.end.is_some())?;
    Ok(robot)
}

/// A name that is safe to print, and stays one word in a line of actions.
fn checked(name: &Name) -> Result<&str, Fault> {
    let text = name.get_ref();
    let is_plain = |c: char| c.is_ascii_graphic() || c.is_alphanumeric() || c == '°';
    if text.is_empty() || text.chars().count() > LONGEST_NAME || !text.chars().all(is_plain) {
        let cause = format!(
            "`{}` is no name: use 1 to {LONGEST_NAME} letters, digits or ASCII signs, and no spaces",
            quote(text)
        );
        return Err(fault(name, cause));
    }
    Ok(text)
}

/// The states that the actions name, in order.
struct States<'a>(IndexSet<&'a str>);

impl<'a> States<'a> {
    fn named_by(entries: &'a [Entry]) -> Result<States<'a>, Fault> {
        let mut states = IndexSet::new();
        for name in entries.iter().flat_map(|entry| [&entry.from, &entry.to]).flatten() {
            states.insert(checked(name)?);
            if states.len() > MOST_STATES {
                return Err(fault(name, format!("too many states: the limit is {MOST_STATES}")));
            }
        }
        Ok(States(states))
    }

    fn find(&self, name: &Name) -> Result<usize, Fault> {
        self.0.get_index_of(name.get_ref().as_str()).ok_or_else(|| {
            let known = if self.0.is_empty() { "none".into() } else { self.list() };
            let state = quote(name.get_ref());
            fault(name, format!("unknown state `{state}`: the actions name {known}"))
        })
    }

    fn list(&self) -> String {
        self.0.iter().map(|state| format!("`{state}`")).join(", ")
    }
}

impl Entry {
    fn action(&self, states: &States, cube: &Puzzle) -> Result<Action, Fault> {
        let seconds = *self.seconds.get_ref();
        let time = Duration::try_from_secs_f64(seconds).ok().filter(|&time| time <= LONGEST_ACTION);
        let Some(time) = time else {
            let (most, sort) =
                (LONGEST_ACTION.as_secs(), if seconds < 0.0 { "negative" } else { "out of range" });
            return Err(fault(
                &self.seconds,
                format!("the time is {sort}: `seconds` runs from 0 to {most}"),
            ));
        };
        let (mut moves, mut effect) = Default::default();
        if let Some(text) = &self.cube {
            let layers = cube
                .layers_turned(text.get_ref())
                .map_err(|e| fault(text, format!("in `cube`: {e}")))?;
            effect = Effect::of_layers(&layers);
            if effect.steps.len() > MOST_STEPS {
                return Err(fault(text, format!("an action may make at most {MOST_STEPS} moves")));
            }
            // A plan joins its actions' moves, so a comment in one would hide the next.
            moves = text.get_ref().split_whitespace().join(" ");
            let twice = cube.layers_turned(&format!("{moves} {moves}"));
            if twice.ok() != Some(layers.repeat(2)) || (layers.is_empty() && !moves.is_empty()) {
                return Err(fault(
                    text,
                    "`cube` holds moves alone; put a comment after it, behind `#`",
                ));
            }
        }
        let [from, to] =
            [&self.from, &self.to].map(|name| name.as_ref().map(|name| states.find(name)));
        let name = checked(&self.name)?.into();
        Ok(Action { name, moves, time, from: from.transpose()?, to: to.transpose()?, effect })
    }
}

/// A plan is a list of names, so a name must mean one action in each state.
fn check_names(robot: &Robot, entries: &[Entry]) -> Result<(), Fault> {
    for (count, (action, entry)) in robot.actions.iter().zip(entries).enumerate() {
        let is_apart = |other: &Action| other.from.zip(action.from).is_some_and(|(a, b)| a != b);
        if robot.actions[..count].iter().any(|other| other.name == action.name && !is_apart(other))
        {
            let cause =
                format!("`{}` is there twice; give each its own name or `from`", action.name);
            return Err(fault(&entry.name, cause));
        }
    }
    Ok(())
}

/// States are never declared, so a misspelt one shows as a state that cannot be entered or left.
fn check_states(robot: &Robot, entries: &[Entry], lists_ends: bool) -> Result<(), Fault> {
    let is_entered =
        |state| state == robot.start || robot.actions.iter().any(|a| a.to == Some(state));
    let is_left =
        |state| robot.actions.iter().any(|a| a.after(state).is_some_and(|to| to != state));
    let is_used = |state| robot.actions.iter().any(|action| action.from == Some(state));
    let is_known = |state| {
        is_used(state)
            || is_left(state)
            || state == robot.start
            || (lists_ends && robot.may_end[state])
    };
    for (action, entry) in robot.actions.iter().zip(entries) {
        let unknown = |name: &Name, why: &str| {
            Err(fault(
                name,
                format!("unknown state `{}`: {why}; check its spelling", name.get_ref()),
            ))
        };
        if let Some((state, name)) = action.from.zip(entry.from.as_ref())
            && !is_entered(state)
        {
            return unknown(name, "no action leads to it, and it is not the `start`");
        }
        if let Some((state, name)) = action.to.zip(entry.to.as_ref())
            && !is_known(state)
        {
            return unknown(name, "no action starts from it, and it is not in `end`");
        }
    }
    Ok(())
}

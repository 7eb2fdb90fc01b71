//! A robot's routes as a C header, for the C client's planner.
//!
//! A microcontroller has little room, so the header leaves out each route that the planner can put
//! together from others.

use std::cmp::Reverse;

use itertools::Itertools;

use super::machine::Action;
use super::motion::{Hold, Size, Step};
use super::planner::Planner;
use crate::model::cube::face::Face;
use crate::model::error::{Error, at_most};

/// The layout of `pf_robot` in the C client.
const VERSION: u32 = 1;
const TICK_MICROSECONDS: u128 = 10;
/// The client counts a route's ticks in 24 bits, and a whole plan's in 32.
const LONGEST_ROUTE_SECONDS: usize = 120;

/// Actions in a row, and the state and the rotation that they lead to.
struct Route<'a> {
    actions: Vec<&'a Action>,
    to: usize,
    rotation: Hold,
}

impl Planner {
    /// The robot as a header for the C client, which plans for the 3x3x3.
    pub fn c_header(&self) -> Result<String, Error> {
        let robot = &self.robot;
        let (states, start) = (robot.states.len(), robot.start);
        let lists = itertools::iproduct!(0..states, 0..Step::CODES as u8);
        let lists = lists.map(|(state, code)| self.basic_routes(state, Step(code))).collect_vec();
        let names = robot.actions.iter().map(|action| action.name.as_str()).unique().collect_vec();
        at_most(1 << u8::BITS, names.len(), "names of actions in a C header")?;

        let numbers = |own: &[&Action]| -> Vec<usize> {
            let number = |action: &&Action| names.iter().position(|&name| name == action.name);
            own.iter().filter_map(number).collect()
        };

        let (mut first_routes, mut routes, mut actions) = (vec![0], Vec::new(), Vec::new());
        for route in lists.iter().flatten().sorted_by_key(|route| Reverse(route.actions.len())) {
            at_most(u16::MAX.into(), actions.len(), "actions in the routes of a C header")?;
            place_within(&mut actions, &numbers(&route.actions));
        }
        for list in &lists {
            for Route { actions: own, to, rotation: Hold(rotation) } in list {
                let seconds = own.iter().map(|action| action.time.as_secs() as usize).sum();
                at_most(LONGEST_ROUTE_SECONDS, seconds, "seconds in one turn for a C header")?;
                let ticks = |action: &&Action| {
                    (action.time.as_micros() + TICK_MICROSECONDS / 2) / TICK_MICROSECONDS + 1
                };
                let (ticks, count) = (own.iter().map(ticks).sum::<u128>(), own.len());
                let first = place_within(&mut actions, &numbers(own));
                at_most(u8::MAX.into(), count, "actions in one turn for a C header")?;
                routes.push(format!("{{{ticks}UL << 8 | {count}, {first}, {to}, {rotation}}}"));
            }
            first_routes.push(routes.len());
        }
        at_most(u16::MAX.into(), actions.len(), "actions in the routes of a C header")?;

        let place = |(hold, face): (Hold, Face)| {
            Face::ALL.into_iter().position(|at| hold.face_at(at) == face)
        };
        let tables = [
            ("char *const", "names", rows(names.iter().map(|name| literal(name)))),
            ("uint8_t", "actions", rows(actions)),
            ("uint16_t", "first_routes", rows(first_routes)),
            ("pf_route", "routes", rows(routes)),
            ("uint8_t", "places", rows(Hold::all().cartesian_product(Face::ALL).filter_map(place))),
            (
                "uint8_t",
                "rotated",
                rows(Hold::all().flat_map(|hold| hold.rotated().map(|to| to.0))),
            ),
            ("uint8_t", "may_end", rows(robot.may_end.iter().map(|&may| u8::from(may)))),
        ];
        let id =
            format!("pf_robot_{}", robot.name.replace(|c: char| !c.is_ascii_alphanumeric(), "_"));
        let fields = tables.iter().map(|(_, name, _)| format!("    {id}_{name},")).join("\n");
        let table = |(kind, name, rows)| {
            let section = if name == "names" { "" } else { " PF_FLASH" };
            format!("static const {kind} {id}_{name}[]{section} = {{\n{rows}\n}};\n")
        };
        let (guard, tables) = (id.to_ascii_uppercase(), tables.map(table).join("\n"));
        let unused = self.unused.map_or("0".into(), |face| format!("'{face}'"));
        Ok(format!(
            "/* Written by Permafrost, with `permafrost robot export`. Pass &{id} to the planner. */

#ifndef {guard}_H
#define {guard}_H

#include \"permafrost_planner.h\"

#if PF_ROBOT_VERSION != {VERSION}
#error \"This header is for another release of the planner. Export the robot again.\"
#endif
#if PF_MOST_STATES < {states}
#error \"This robot has {states} states. Raise PF_MOST_STATES in permafrost_planner.h.\"
#endif

{tables}
static const pf_robot {id} = {{
{fields}
    {states}, /* states */
    {start}, /* start */
    {unused} /* unused_face */
}};

#endif
"
        ))
    }

    /// The routes of a step that begin with a turn, and never rest between its two faces. Those of
    /// the step that turns nothing are single actions.
    fn basic_routes(&self, state: usize, step: Step) -> Vec<Route<'_>> {
        let all = &self.robot.actions;
        if step == Step::NONE {
            let still = all.iter().filter(|action| action.effect.steps.is_empty());
            let route = |action| {
                Some(Route {
                    to: Action::after(action, state)?,
                    rotation: action.effect.rotation,
                    actions: vec![action],
                })
            };
            return still.filter_map(route).collect();
        }
        let faces = step.turns().map(|turn| Step::of(turn.face(), turn.quarters())).collect_vec();
        let is_basic = |route: &Route| {
            let (mut hold, mut made) = (Hold::FIRST, Vec::new());
            let completes_one_face = |action: &&Action| {
                let effect = action.effect.in_hold(hold, Size::Three);
                effect.steps.iter().for_each(|step| step.push_onto(&mut made));
                hold = effect.rotation;
                made.first().is_some_and(|made| *made != step && faces.contains(made))
            };
            !route.actions[0].effect.steps.is_empty()
                && !route.actions.iter().any(completes_one_face)
        };
        let route = |route: &super::routes::Route| {
            let mut actions =
                self.routes.actions_backwards(route).map(|index| &all[index]).collect_vec();
            actions.reverse();
            Route { actions, to: route.state.into(), rotation: route.rotation }
        };
        self.routes.from[state].steps[step.index()].iter().map(route).filter(is_basic).collect()
    }
}

/// Where `part` starts in `whole`, which gains only what it lacks. So routes share their actions.
fn place_within(whole: &mut Vec<usize>, part: &[usize]) -> usize {
    let fits = |&start: &usize| whole[start..].iter().zip(part).all(|(a, b)| a == b);
    let start = (0..whole.len()).find(fits).unwrap_or(whole.len());
    whole.extend(part.get(whole.len() - start..).unwrap_or_default());
    start
}

/// A table's entries, in lines that an editor shows whole.
fn rows(entries: impl IntoIterator<Item = impl ToString>) -> String {
    let entries = entries.into_iter().map(|entry| entry.to_string()).collect_vec();
    let widest = entries.iter().map(String::len).max().unwrap_or(0);
    entries
        .chunks((96 / (widest + 2)).max(1))
        .map(|row| format!("    {},", row.join(", ")))
        .join("\n")
}

/// A C string. `?` is escaped too, since `??'` is a trigraph.
fn literal(text: &str) -> String {
    let is_plain =
        |byte: u8| (byte == b' ' || byte.is_ascii_graphic()) && !b"\"\\?".contains(&byte);
    let spell =
        |byte: u8| if is_plain(byte) { char::from(byte).into() } else { format!("\\{byte:03o}") };
    format!("\"{}\"", text.bytes().map(spell).collect::<String>())
}

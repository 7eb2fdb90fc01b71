//! A robot file, run by code that shares nothing with the planner.

use serde_json::Value;

use crate::{model::Cube, support};

pub struct Machine(Value);

impl Machine {
    /// A built-in robot, or one from a file.
    pub fn of(robot: &str) -> Machine {
        let shown = support::record(&["robot", "show", robot]);
        Machine(toml::from_str(shown["file"].as_str().unwrap()).unwrap())
    }

    /// Makes the actions on `cube`, and gives their time.
    #[track_caller]
    pub fn run<'a>(&self, names: impl IntoIterator<Item = &'a str>, cube: &mut Cube) -> f64 {
        let (mut state, mut seconds) = (&self.0["start"], 0.0);
        for name in names {
            let is_allowed = |action: &&Value| {
                action["name"] == name && action.get("from").is_none_or(|from| from == state)
            };
            let action = self.0["actions"].as_array().unwrap().iter().find(is_allowed);
            let action = action.unwrap_or_else(|| panic!("{state} has no {name}"));
            cube.play(action["cube"].as_str().unwrap_or_default());
            state = action.get("to").unwrap_or(state);
            seconds += action["seconds"].as_f64().unwrap();
        }
        assert!(
            self.0["end"].as_array().is_none_or(|ends| ends.contains(state)),
            "it ends in {state}"
        );
        seconds
    }
}

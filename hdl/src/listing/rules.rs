//! What a [`Shuffle`] does, as the specification in a skeleton's comment.

use std::fmt::Write;

use super::{Change, Forbidden, Shuffle, label};

impl Shuffle {
    /// No line starts with a user's name, which a tool could take for a directive.
    pub(super) fn rules(&self) -> String {
        let mut text = String::from("Solved states, field by field from the highest\n");
        for (at, goal) in self.goals.iter().enumerate() {
            let name = if at == 0 { "SOLVED, which a reset gives:" } else { "Also solved:" };
            let _ = writeln!(text, "  {name} {}", self.value(goal));
        }
        text += "\nWhat the moves do. Fields that are not named keep their values\n";
        for command in &self.commands {
            let _ = writeln!(text, "  code {}, move {}", command.code, label(&command.name));
            for (field, value) in self.arrivals(command, "") {
                let _ = writeln!(text, "    - {field} = {value}");
            }
        }
        if !self.changes.is_empty() {
            text += "\nTwists. Values that are not named stay as they are\n";
        }
        for Change { name, width, kept, values } in &self.changes {
            let changed = values.iter().enumerate().filter(|&(from, &to)| from != to);
            let pairs: Vec<_> = changed.map(|(from, to)| format!("{from} to {to}")).collect();
            let _ = writeln!(
                text,
                "  - {name} takes bits [{}:{kept}] from {}",
                width - 1,
                pairs.join(", ")
            );
        }
        if !self.forbidden.is_empty() {
            text += "\nA state is illegal if any of these holds\n";
        }
        for &Forbidden { field, width, value } in &self.forbidden {
            let _ = writeln!(text, "  - {}[{}:0] == {value}", self.fields[field].name, width - 1);
        }
        text.trim_end().to_owned()
    }
}

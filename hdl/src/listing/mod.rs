//! Register machines as Verilog for people to read: one module, under a comment that explains it.

mod rules;
mod shuffle;

pub use shuffle::{Change, Command, Field, Forbidden, Shuffle, Source, Step};

/// The most characters of a user's name that reach the Verilog.
const NAME_LIMIT: usize = 32;

/// A port of a module.
#[derive(Clone, Debug)]
pub struct Port {
    /// It ends in `_i` for an input and in `_o` for an output.
    pub name: &'static str,
    /// In bits.
    pub width: usize,
    /// One line on what it does.
    pub about: &'static str,
}

impl Port {
    /// `input` or `output`.
    pub fn direction(&self) -> &'static str {
        if self.name.ends_with("_o") { "output" } else { "input" }
    }

    /// As it stands in a module's list of ports.
    pub fn declaration(&self) -> String {
        format!("{} wire {}{}", self.direction(), range(self.width), self.name)
    }
}

/// A register machine's module, in parts.
#[derive(Clone, Debug)]
pub struct Listing {
    /// The lines that open the comment.
    pub about: Vec<String>,
    /// The ports. Outputs are wires.
    pub ports: Vec<Port>,
    /// Values of `cmd_i`, and what each does.
    pub commands: Vec<(String, String)>,
    /// Bits of the state, and what they hold.
    pub layout: Vec<(String, String)>,
    /// What the moves do and what is solved, in words. A skeleton has this in place of the body.
    pub rules: String,
    /// Everything between the ports and `endmodule`.
    pub body: String,
}

impl Listing {
    /// The comment that opens the module.
    pub fn comment(&self) -> String {
        let ports = self.ports.iter().map(|port| {
            (format!("{}{}", port.name, range(port.width).trim_end()), port.about.to_owned())
        });
        let mut text: String = self.about.iter().map(|line| comment_line(line)).collect();
        text += &section("Ports", &ports.collect::<Vec<_>>());
        text += &section("Command codes", &self.commands);
        text + &section("State layout", &self.layout)
    }

    /// The whole module, under this name.
    pub fn module(&self, name: &str) -> String {
        let body = self.body.lines().map(|line| format!("    {line}").trim_end().to_owned() + "\n");
        self.comment() + &self.declaration(name) + &String::from_iter(body) + "endmodule\n"
    }

    /// The module with no body, for someone else to write. `promises` ends its comment.
    pub fn skeleton(&self, name: &str, promises: &str) -> String {
        let rules = format!("\n{}\n\n{promises}", self.rules);
        let comment = self.comment() + &String::from_iter(rules.lines().map(comment_line));
        comment + &self.declaration(name) + "\n    // Write the machine here.\n\nendmodule\n"
    }

    fn declaration(&self, name: &str) -> String {
        let aligned = |port: &Port| port.declaration().replacen("input", "input ", 1);
        let ports: Vec<String> = self.ports.iter().map(aligned).collect();
        format!("\nmodule {name} (\n    {}\n);\n", ports.join(",\n    "))
    }
}

fn comment_line(line: &str) -> String {
    format!("{}\n", format!("// {line}").trim_end())
}

fn section(title: &str, rows: &[(String, String)]) -> String {
    let width = rows.iter().map(|(key, _)| key.len()).max().unwrap_or(0);
    let rows = rows.iter().map(|(key, value)| comment_line(&format!("  {key:width$}  {value}")));
    format!("//\n// {title}\n{}", rows.collect::<String>())
}

fn range(width: usize) -> String {
    if width == 1 { String::new() } else { format!("[{}:0] ", width - 1) }
}

/// A user's name as the start of an identifier. Without a suffix it may be a keyword.
pub fn identifier(name: &str) -> String {
    let plain = |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '_' };
    let word: String = name.chars().take(NAME_LIMIT).map(plain).collect();
    if word.starts_with(|c: char| c.is_ascii_alphabetic()) { word } else { format!("n{word}") }
}

/// A user's name, to stand in a comment. It must not come first there: tools read some words at the
/// start of a comment as directives.
pub fn label(name: &str) -> String {
    let plain = |c: char| if c.is_ascii_alphanumeric() || "'_+-,. ".contains(c) { c } else { '?' };
    name.chars().take(2 * NAME_LIMIT).map(plain).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_cannot_leave_their_place() {
        assert_eq!(identifier("2 Edges;`x"), "n2_edges__x");
        assert_eq!(label("R'\n*/ `include \\"), "R'??? ?include ?");
    }
}

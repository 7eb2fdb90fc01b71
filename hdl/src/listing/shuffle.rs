//! Readable Verilog for machines whose commands permute fields.

use std::fmt::Write;

use super::{Listing, Port, label};

/// Where a list of names is broken into lines.
const LINE_WIDTH: usize = 84;

/// A part of the state: a piece, a sticker or a number.
#[derive(Clone, Debug)]
pub struct Field {
    /// An identifier.
    pub name: String,
    /// In bits.
    pub width: usize,
    /// What it holds, for the opening comment.
    pub about: String,
    /// It keeps its solved value even through a load.
    pub fixed: bool,
}

/// A function from a field's value to another, such as a twist.
#[derive(Clone, Debug)]
pub struct Change {
    /// An identifier.
    pub name: String,
    /// The field's width.
    pub width: usize,
    /// How many low bits pass through.
    pub kept: usize,
    /// For each value of the other bits, what they become.
    pub values: Vec<usize>,
}

/// Where a field's next value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Source {
    /// The field that it leaves.
    pub field: usize,
    /// The [`Change`] that it goes through.
    pub change: Option<usize>,
}

/// One value of `cmd_i`.
#[derive(Clone, Debug)]
pub struct Command {
    /// The value.
    pub code: usize,
    /// The move's name, in any characters.
    pub name: String,
    /// One for each field.
    pub sources: Vec<Source>,
}

/// A move that several commands make on their way, as `S5` makes `S` and then `S4`.
#[derive(Clone, Debug)]
pub struct Step {
    /// The move's place among the commands.
    pub command: usize,
    /// The codes that make it.
    pub codes: Vec<usize>,
}

/// A value that no move may leave in the low bits of a field.
#[derive(Clone, Copy, Debug)]
pub struct Forbidden {
    /// The field.
    pub field: usize,
    /// How many of its bits count.
    pub width: usize,
    /// The value.
    pub value: usize,
}

/// A register machine whose commands permute fields, and perhaps change them on the way.
#[derive(Clone, Debug, Default)]
pub struct Shuffle {
    /// From bit 0 up.
    pub fields: Vec<Field>,
    /// The functions that sources name.
    pub changes: Vec<Change>,
    /// The width of `cmd_i`.
    pub command_bits: usize,
    /// Codes that are not here hold the state.
    pub commands: Vec<Command>,
    /// A command whose code is in any of these is made of them, and has no wiring of its own.
    pub steps: Vec<Step>,
    /// The fields' values in each solved state. The machine starts in the first.
    pub goals: Vec<Vec<usize>>,
    /// A move that would lead to one of these holds the state.
    pub forbidden: Vec<Forbidden>,
}

impl Change {
    /// Its declaration.
    pub fn function(&self) -> String {
        let Change { name, width, kept, values } = self;
        let (top, bits) = (width - 1, width - kept);
        let mut text = format!("function [{top}:0] {name}(input [{top}:0] piece);\n");
        let _ = writeln!(text, "    case (piece[{top}:{kept}])");
        for (from, to) in values.iter().enumerate().filter(|&(from, &to)| from != to) {
            let value = match kept {
                0 => format!("{bits}'d{to}"),
                _ => format!("{{{bits}'d{to}, piece[{}:0]}}", kept - 1),
            };
            let _ = writeln!(text, "        {bits}'d{from}: {name} = {value};");
        }
        text + &format!("        default: {name} = piece;\n    endcase\nendfunction\n\n")
    }
}

impl Shuffle {
    /// The width of the state.
    pub fn bits(&self) -> usize {
        self.offset(self.fields.len())
    }

    fn offset(&self, field: usize) -> usize {
        self.fields[..field].iter().map(|field| field.width).sum()
    }

    /// The machine, with the ports that all register machines share.
    pub fn listing(&self, about: Vec<String>) -> Listing {
        let port = |name, width, about| Port { name, width, about };
        let ports = vec![
            port("clk_i", 1, "Everything happens on its rising edge."),
            port("rst_i", 1, "Gives the solved state, as power-up does. It overrides all else."),
            port("cmd_i", self.command_bits, "The move to make."),
            port("load_i", 1, "Takes state_i in place of a move."),
            port("state_i", self.bits(), "The state to load."),
            port("state_o", self.bits(), "The state."),
            port("done_o", 1, "The state is solved. It follows without a clock's delay."),
        ];
        let codes = self.commands.iter().map(|c| (c.code.to_string(), label(&c.name)));
        let mut commands: Vec<_> = codes.collect();
        commands.push(("others".into(), "hold the state".into()));
        if !self.forbidden.is_empty() {
            commands.push(("".into(), "So does a move that would lead to an illegal one.".into()));
        }
        let width = self.fields.iter().map(|field| field.name.len()).max().unwrap_or(0);
        let layout = self.fields.iter().enumerate().map(|(at, field)| {
            let bits = format!("[{}:{}]", self.offset(at + 1) - 1, self.offset(at));
            (bits, format!("{:width$}  {}", field.name, field.about))
        });
        let (rules, body) = (self.rules(), self.body());
        Listing { about, ports, commands, layout: layout.collect(), rules, body }
    }

    fn body(&self) -> String {
        let top = self.bits() - 1;
        let (mut text, mut done) = (String::new(), Vec::new());
        for (at, goal) in self.goals.iter().enumerate() {
            let name = if at == 0 { "SOLVED".into() } else { format!("SOLVED_{at}") };
            let _ = writeln!(text, "localparam [{top}:0] {name} = {};", self.value(goal));
            done.push(format!("state == {name}"));
        }
        let mut loaded = "state_i";
        if self.fields.iter().any(|field| field.fixed) {
            let ones = |field: &Field| usize::from(field.fixed) * ((1 << field.width) - 1);
            let fixed = self.value(&self.fields.iter().map(ones).collect::<Vec<_>>());
            let _ = writeln!(text, "localparam [{top}:0] FIXED = {fixed};");
            loaded = "(state_i & ~FIXED) | (SOLVED & FIXED)";
        }
        let _ = write!(text, "\nreg [{top}:0] state = SOLVED;\n\n{}\n", self.turning());
        let mut guard = "";
        if !self.forbidden.is_empty() {
            let _ = writeln!(text, "wire legal = {};\n", self.legal("turned"));
            guard = "if (legal) ";
        }
        text + &format!(
            "always @(posedge clk_i)
    if (rst_i) state <= SOLVED;
    else if (load_i) state <= {loaded};
    else {guard}state <= turned;

assign state_o = state;
assign done_o = {};\n",
            done.join("\n    || ")
        )
    }

    /// Logic that makes the wire `turned` from `state` and `cmd_i`.
    pub fn turning(&self) -> String {
        let mut text: String = self.changes.iter().map(Change::function).collect();
        let is_wired = |it: &&Command| !self.steps.iter().any(|step| step.codes.contains(&it.code));
        let wired = || self.commands.iter().filter(is_wired);
        let is_read = |&(at, field): &(usize, &Field)| {
            field.fixed || wired().any(|it| it.sources[at] != Source { field: at, change: None })
        };
        for (at, Field { name, width, .. }) in self.fields.iter().enumerate().filter(is_read) {
            let (top, low) = (width - 1, self.offset(at));
            let _ = writeln!(text, "wire [{top}:0] {name} = state[{}:{low}];", low + top);
        }
        text += "\n";
        for fields in self.fields.chunk_by(|a, b| a.width == b.width) {
            let names = list(fields.iter().map(|field| format!("{}_next", field.name)));
            let _ = writeln!(text, "reg [{}:0] {names};", fields[0].width - 1);
        }
        let all = list(self.fields.iter().rev().map(|field| format!("{}_next", field.name)));
        let _ = writeln!(text, "wire [{}:0] turned = {{{all}}};\n", self.bits() - 1);
        let all = all.replace('\n', "\n    ");
        let _ = writeln!(text, "always @(*) begin\n    {{{all}}} = state;\n    case (cmd_i)");
        let bits = self.command_bits;
        for command in wired() {
            let (code, name) = (command.code, label(&command.name));
            let _ = writeln!(text, "        {bits}'d{code}: begin // move {name}");
            for (field, value) in self.arrivals(command, "") {
                let _ = writeln!(text, "            {field} = {value};");
            }
            text += "        end\n";
        }
        text += "        default: ;\n    endcase\n";
        for Step { command, codes } in &self.steps {
            let command = &self.commands[*command];
            let (fields, values): (Vec<_>, Vec<_>) = self.arrivals(command, "_next").unzip();
            let codes = codes.iter().map(|code| format!("cmd_i == {bits}'d{code}"));
            let [codes, fields, values] = [codes.collect(), fields, values]
                .map(|items: Vec<String>| list(items.into_iter()).replace('\n', "\n        "));
            let name = label(&command.name);
            let _ = writeln!(text, "    // move {name}, alone or as a part of a longer one");
            let _ = writeln!(text, "    if (|{{{codes}}})\n        {{{fields}}} = {{{values}}};");
        }
        text + "end\n"
    }

    /// Each field that a command changes, and its value from the signals that end in `suffix`.
    pub(super) fn arrivals(
        &self,
        command: &Command,
        suffix: &str,
    ) -> impl Iterator<Item = (String, String)> {
        let sources = command.sources.iter().enumerate();
        sources.filter_map(move |(at, &Source { field, change })| {
            let from = format!("{}{suffix}", self.fields[field].name);
            let value = match change {
                Some(change) => format!("{}({from})", self.changes[change].name),
                None if field == at => return None,
                None => from,
            };
            Some((format!("{}_next", self.fields[at].name), value))
        })
    }

    /// An expression that is true unless the signal `state` holds something forbidden.
    pub fn legal(&self, state: &str) -> String {
        let differs = |&Forbidden { field, width, value }: &Forbidden| {
            let low = self.offset(field);
            format!("{state}[{}:{low}] != {width}'d{value}", low + width - 1)
        };
        let tests: Vec<String> = self.forbidden.iter().map(differs).collect();
        if tests.is_empty() { "1'b1".into() } else { tests.join("\n    && ") }
    }

    /// A state, field by field from the highest.
    pub(super) fn value(&self, values: &[usize]) -> String {
        let fields = self.fields.iter().zip(values).rev();
        format!("{{{}}}", list(fields.map(|(field, value)| format!("{}'d{value}", field.width))))
    }
}

/// The items with commas between, on as many lines as they need.
fn list(items: impl Iterator<Item = String>) -> String {
    let mut lines = vec![String::new()];
    for item in items {
        match lines.last_mut() {
            Some(line) if line.is_empty() => *line = item,
            Some(line) if line.len() + item.len() < LINE_WIDTH => *line += &format!(", {item}"),
            _ => lines.push(item),
        }
    }
    match &lines[..] {
        [line] => line.clone(),
        _ => format!("\n    {}", lines.join(",\n    ")),
    }
}

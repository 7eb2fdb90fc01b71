//! What comes with a core's Verilog: a bench, a C header, a FuseSoC file and a page on its ports.

use itertools::Itertools;
use permafrost_hdl::export::{CorePuzzle, Verdict, registers};
use permafrost_hdl::listing::label;

use super::modules::Sources;

const RESULTS: [(Verdict, &str); 4] = [
    (Verdict::Solved, "SOLVED"),
    (Verdict::Impossible, "IMPOSSIBLE"),
    (Verdict::TooLong, "TOO_LONG"),
    (Verdict::GaveUp, "GAVE_UP"),
];

pub struct Companions<'a> {
    pub puzzle: &'a CorePuzzle,
    pub title: &'a str,
    pub top: &'a str,
    /// The Verilog of the puzzle's register machine.
    pub machine: &'a str,
}

impl Companions<'_> {
    pub fn bench(&self) -> String {
        let moves = self.puzzle.moves();
        let codes = moves.iter().map(|(code, _)| format!("8'd{code}")).join(", ");
        let values = [("CODES", codes), ("MOVE_COUNT", moves.len().to_string())];
        self.fill(include_str!("templates/bench.v.in"), &values) + "\n" + self.machine
    }

    pub fn c_header(&self) -> String {
        let prefix = self.top.to_uppercase();
        let define = |name: &str, value: String| format!("#define {prefix}_{name} {value}");
        let offsets = registers::ALL.iter().map(|register| {
            let definition = define(register.name, format!("{:#05x}", register.offset));
            format!("/* {}: {} */\n{definition}", register.access, register.about)
        });
        let words = self.puzzle.state_bits().div_ceil(32);
        let solved = (0..words).map(|word| self.puzzle.solved().field(32 * word, 32));
        let constants = [
            define("START", registers::START.to_string()),
            define("CANCEL", registers::CANCEL.to_string()),
            define("MOST_MOVES", registers::MOST_MOVES.to_string()),
            define("STATE_WORDS", words.to_string()),
            define(
                "SOLVED_STATE",
                format!("{{{}}}", solved.map(|word| format!("{word:#x}u")).join(", ")),
            ),
        ];
        let results = RESULTS.map(|(verdict, name)| define(name, (verdict as u8).to_string()));
        let case =
            |(code, name): (u8, String)| format!("    case {code}: return \"{}\";", c_text(&name));
        let values = [
            ("PREFIX", prefix.clone()),
            ("OFFSETS", offsets.format("\n").to_string()),
            ("CONSTANTS", constants.join("\n")),
            ("RESULTS", results.join("\n")),
            ("NAMES", self.puzzle.moves().into_iter().map(case).join("\n")),
        ];
        self.fill(include_str!("templates/header.h.in"), &values)
    }

    pub fn fusesoc(&self, sources: &Sources) -> String {
        let table = |name| format!("      - {name}: {{file_type: user, copyto: {name}}}");
        let values = [("TABLES", sources.table_names().map(table).join("\n"))];
        self.fill(include_str!("templates/fusesoc.core.in"), &values)
    }

    pub fn page(&self, sources: &Sources) -> String {
        let row = |register: &registers::BusRegister| {
            let registers::BusRegister { name, offset, access, about } = register;
            format!("| `{offset:#05x}` | `{name}` | {access} | {about} |")
        };
        let search = match self.puzzle {
            CorePuzzle::Cube2 => {
                "Every answer is a shortest one. A search always ends by itself, so \
                                  `max_nodes_i` is ignored.\nThe cube must be held with its DBL corner at home, as the register \
                 machine holds it. That corner's stickers are not read."
                    .into()
            }
            CorePuzzle::Cube3 { enough, .. } => format!(
                "The search ends at the first answer of at most {enough} turns, or of `max_length_i` \
                 if that is less.\nWhen the nodes run out, it gives the best within `max_length_i` \
                 that it has found."
            ),
            CorePuzzle::Compiled(engine) => format!(
                "Every answer is a shortest one, and a random state takes {} {} clocks.\n\
                 `max_length_i` does not count the turns of tips, which come last.\n\
                 The core does not check a state. An impossible one gives result 2 or 3, so set \
                 `max_nodes_i`.",
                if engine.plan().expected.is_floor { "over" } else { "about" },
                engine.plan().expected.cycles
            ),
        };
        let comment = self.machine.lines().map_while(|line| line.strip_prefix("//"));
        let values = [
            ("TABLES", sources.table_names().map(|name| format!("`{name}`")).join(", ")),
            ("SEARCH", search),
            ("REGISTERS", registers::ALL.iter().map(row).join("\n")),
            ("LAYOUT", comment.map(|line| line.strip_prefix(' ').unwrap_or(line)).join("\n")),
        ];
        self.fill(include_str!("templates/page.md.in"), &values)
    }

    /// The page's section on the version in SPRAM, whose tables may lie at an address in the flash.
    pub fn up5k_section(&self, address: Option<u32>) -> String {
        let tables = match address {
            Some(address) => self.fill(
                include_str!("templates/flash.md.in"),
                &[("ADDRESS", format!("{address:#x}"))],
            ),
            None => "It builds the whole distance table in SPRAM, and needs no flash. The first \
                     answer waits some seconds for that.\n"
                .into(),
        };
        self.fill(include_str!("templates/up5k.md.in"), &[]) + &tables
    }

    /// Replaces each `{{NAME}}` of a template. What is put in is not searched again.
    fn fill(&self, template: &str, values: &[(&str, String)]) -> String {
        let common = [
            ("TOP", self.top.to_owned()),
            ("TITLE", label(self.title)),
            ("STATE_MSB", (self.puzzle.state_bits() - 1).to_string()),
            ("CODE_MSB", (self.puzzle.code_bits() - 1).to_string()),
        ];
        let mut parts = template.split("{{");
        let start = parts.next().unwrap_or_default();
        let filled = parts.flat_map(|part| {
            let (name, rest) = part.split_once("}}").expect("a template closes its braces");
            let value = values.iter().chain(&common).find(|(known, _)| *known == name);
            [value.expect("every name in a template has a value").1.as_str(), rest]
        });
        [start].into_iter().chain(filled).collect()
    }
}

/// A user's text, to stand inside a C string.
fn c_text(text: &str) -> String {
    let escaped = |byte: u8| match byte.is_ascii_alphanumeric() || b"'_+-".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("\\{byte:03o}"),
    };
    text.bytes().map(escaped).collect()
}

//! What comes with a core's Verilog: a bench, a C header, a FuseSoC file and a page on its ports.

use itertools::Itertools;
use permafrost_hdl::export::{CorePuzzle, Verdict, registers};
use permafrost_hdl::listing::label;
use permafrost_puzzles::search::chip::Word;

use super::modules::Sources;
use crate::compiler::CompiledPuzzle;

const RESULTS: [(Verdict, &str); 4] = [
    (Verdict::Solved, "SOLVED"),
    (Verdict::Impossible, "IMPOSSIBLE"),
    (Verdict::TooLong, "TOO_LONG"),
    (Verdict::GaveUp, "GAVE_UP"),
];

pub struct Companions<'a> {
    pub puzzle: &'a CorePuzzle,
    pub compiled: &'a CompiledPuzzle,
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
                 If the puzzle has tips, their turns come last, and `max_length_i` does not count them.\n\
                 The core does not check a state. An impossible one gives result 2 or 3, so set \
                 `max_nodes_i`.",
                if engine.plan().expected.is_floor { "over" } else { "about" },
                rounded(engine.plan().expected.cycles)
            ),
        };
        let comment = self.machine.lines().map_while(|line| line.strip_prefix("//"));
        let values = [
            ("TABLES", sources.table_names().map(|name| format!("`{name}`")).join(", ")),
            ("SEARCH", search),
            ("PLACES", self.places()),
            ("START", registers::START.to_string()),
            ("CANCEL", registers::CANCEL.to_string()),
            ("REGISTERS", registers::ALL.iter().map(row).join("\n")),
            ("LAYOUT", comment.map(|line| line.strip_prefix(' ').unwrap_or(line)).join("\n")),
        ];
        self.fill(include_str!("templates/page.md.in"), &values)
    }

    /// The page's section on reading a real puzzle. The 2x2x2's machine has stickers, and needs none.
    fn places(&self) -> String {
        let CompiledPuzzle { puzzle, mechanism, packing, .. } = self.compiled;
        if matches!(self.puzzle, CorePuzzle::Cube2) {
            return String::new();
        }
        let (places, solved) = (puzzle.0.places(mechanism), self.puzzle.solved());
        let slots = packing.fields().iter().zip(&places).zip(&mechanism.goal);
        let rows = slots.filter(|((field, _), _)| field.width() > 0).map(
            |((field, (name, faces)), home)| {
                let (low, high) = (field.offset, field.offset + field.width() - 1);
                format!("| `[{high}:{low}]` | `{}` | {faces} | {} |", label(name), home.kind)
            },
        );
        let literal = |word: Word| {
            let bytes = word.bytes(packing.bytes());
            let digits = format!("{:02x}", bytes.iter().rev().format(""));
            format!("{}'h{}", packing.bits(), &digits[digits.len() - packing.bits().div_ceil(4)..])
        };
        let values = [
            ("ROWS", rows.format("\n").to_string()),
            ("SOLVED", literal(solved)),
            ("MOVE", label(&packing.moves()[0].name)),
            ("MOVED", literal(packing.turned(solved, 1))),
        ];
        self.fill(include_str!("templates/places.md.in"), &values)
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
            ("TITLE", label(&self.compiled.name)),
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

/// An estimate, to its first two digits.
fn rounded(number: u64) -> u64 {
    number - number % 10_u64.pow(number.max(10).ilog10() - 1)
}

/// A user's text, to stand inside a C string.
fn c_text(text: &str) -> String {
    let escaped = |byte: u8| match byte.is_ascii_alphanumeric() || b"'_+-".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("\\{byte:03o}"),
    };
    text.bytes().map(escaped).collect()
}

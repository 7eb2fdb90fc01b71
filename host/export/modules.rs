//! Makes rust-hdl's Verilog fit to hand over, with no change to its logic.
//!
//! rust-hdl writes a module for every instance, named by its whole path, and spells out each word
//! of a ROM. Here equal modules are merged and get short names, and the words go to hex files.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use itertools::Itertools;
use regex::{Captures, Regex};

macro_rules! patterns {
    ($($name:ident = $pattern:literal;)+) => {
        $(static $name: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).expect("it is valid"));)+
    };
}

patterns! {
    INSTANCE = r"(?m)^    (top\$\S+) (\S+)\(\n((?:        \..*\n)*)";
    CONNECTION = r"\((\S+)\)";
    REGISTER = r"initial q = (?:\d+'h)?([0-9a-f]+);";
    REGISTER_WIDTH = r"\[(\d+):0\] q;";
    ENUMS = r"    // Enums\n(?:    localparam .*\n)*\s*\n";
    MEMORY_STYLE = r#"\(\* rom_style = "block" \*\) |, ram_style = "block""#;
    FLASH_PIN = r"(flash_[a-z]+_[io])\$0";
}

const ROM_WORD: &str = "initial words[";
const LOGIC: &str = "// Update code\n";

const HEADING: &str = "\
// Written by permafrost, from its rust-hdl description. The page beside it explains the ports.
//
// Some inputs are connected through ~(~x), which synthesis removes. A block may assign x twice in
// one instant, and without this an event-driven simulator can wake two blocks in turn for ever.
";

/// The Verilog of a core and of its Wishbone wrapper, and the tables that they read.
pub struct Sources {
    verilog: [(String, String); 2],
    tables: Vec<(String, String)>,
}

impl Sources {
    /// Takes the module `top` and its instance `core`. `name` becomes that of the core, and begins
    /// every other. If `portable`, synthesis chooses the kind of each memory.
    pub fn new(generated: &str, name: &str, portable: bool) -> Sources {
        let generated = FLASH_PIN.replace_all(generated, "$1");
        let generated = if portable { MEMORY_STYLE.replace_all(&generated, "") } else { generated };
        let modules = generated.split("\nmodule ").skip(1).filter_map(|module| {
            let (module, _) = module.split_once("endmodule")?;
            Some(module.split_at(module.find('(')?))
        });
        let mut writer = Writer { prefix: name, bodies: modules.collect(), ..Writer::default() };
        let verilog = [("top$core", name.to_owned()), ("top", format!("{name}_wb"))];
        let verilog = verilog.map(|(path, name)| {
            writer.add(path, Some(&name));
            let modules = writer.written.drain(..).rev().join("\n");
            (format!("{name}.v"), format!("{HEADING}\n{modules}"))
        });
        Sources { verilog, tables: writer.tables }
    }

    pub fn verilog_names(&self) -> Vec<String> {
        self.verilog.iter().map(|(name, _)| name.clone()).collect()
    }

    pub fn table_names(&self) -> impl Iterator<Item = &str> {
        self.tables.iter().map(|(name, _)| name.as_str())
    }

    pub fn into_files(self) -> impl Iterator<Item = (String, Vec<u8>)> {
        self.verilog.into_iter().chain(self.tables).map(|(name, text)| (name, text.into()))
    }
}

#[derive(Default)]
struct Writer<'a> {
    prefix: &'a str,
    /// By rust-hdl's name: all that follows it, up to `endmodule`.
    bodies: HashMap<&'a str, &'a str>,
    /// The name of each distinct body.
    names: HashMap<String, String>,
    taken: HashSet<String>,
    /// Each module comes after those that it uses.
    written: Vec<String>,
    tables: Vec<(String, String)>,
}

impl Writer<'_> {
    /// Writes a module and all that it uses, unless an equal one is written. Gives its name.
    fn add(&mut self, path: &str, name: Option<&str>) -> String {
        let original = self.bodies[path];
        let mut body = INSTANCE
            .replace_all(original, |instance: &Captures| {
                let connections = match self.bodies[&instance[1]].contains(LOGIC) {
                    true => without_glitches(&instance[3], original),
                    false => instance[3].to_owned(),
                };
                format!("    {} {}(\n{connections}", self.add(&instance[1], None), &instance[2])
            })
            .into_owned();
        let register = register_name(&body);
        if register.is_some() {
            body = ENUMS.replace(&body, "").into_owned();
        }
        let key = register.clone().unwrap_or_else(|| body.clone());
        if let Some(name) = self.names.get(&key) {
            return name.clone();
        }
        let name = match (name, register) {
            (Some(name), _) => name.to_owned(),
            (_, Some(register)) => format!("{}_{register}", self.prefix),
            _ => self.short_name(path),
        };
        let body = self.with_hex_file(&body, &name);
        self.written.push(format!("module {name}{}\nendmodule\n", body.trim_end()));
        self.taken.insert(name.clone());
        self.names.insert(key, name.clone());
        name
    }

    /// The names of the instance and its parent, and of more parents if that is taken.
    fn short_name(&self, path: &str) -> String {
        let is_only_one = |list: &&str| !self.bodies.contains_key(&*format!("{list}$1"));
        let parts = path.strip_suffix("$0").filter(is_only_one).unwrap_or(path).split('$');
        let parts = parts.collect_vec();
        let starts = (0..parts.len()).rev().filter(|&start| parts[start].parse::<usize>().is_err());
        let mut names =
            starts.skip(1).map(|start| format!("{}_{}", self.prefix, parts[start..].join("_")));
        names.find(|name| !self.taken.contains(name)).expect("whole paths differ")
    }

    /// The body, with any ROM's words moved to a file that it reads.
    fn with_hex_file(&mut self, body: &str, name: &str) -> String {
        let (mut lines, mut words) = (Vec::new(), String::new());
        let (file, load) =
            (format!("{name}.hex"), format!("    initial $readmemh(\"{name}.hex\", words);"));
        for line in body.lines() {
            let word =
                line.trim_start().strip_prefix(ROM_WORD).and_then(|rest| rest.split_once("'h"));
            match word {
                Some((_, digits)) => {
                    lines.extend(words.is_empty().then_some(load.as_str()));
                    words.extend([digits.trim_end_matches(';'), "\n"]);
                }
                None => lines.push(line.trim_end()),
            }
        }
        self.tables.extend((!words.is_empty()).then_some((file, words)));
        lines.join("\n")
    }
}

/// For a plain register, a name that gives its width and its value at power-up.
fn register_name(body: &str) -> Option<String> {
    let initial = REGISTER.captures(body)?;
    let top_bit = REGISTER_WIDTH.captures(body).map_or(Some(0), |q| q[1].parse::<usize>().ok())?;
    Some(match initial[1].trim_start_matches('0') {
        "" => format!("reg{}", top_bit + 1),
        initial => format!("reg{}_from_{initial}", top_bit + 1),
    })
}

/// The connections, with a filter on each signal that `parent` assigns more than once.
fn without_glitches(connections: &str, parent: &str) -> String {
    let filtered = CONNECTION.replace_all(connections, |connection: &Captures| {
        let assigns = |line: &&str| {
            let rest = line.trim_start().strip_prefix(&connection[1]);
            rest.is_some_and(|rest| rest.starts_with(" = ") || rest.starts_with('['))
        };
        match parent.lines().filter(assigns).nth(1) {
            Some(_) => format!("(~(~{}))", &connection[1]),
            None => connection[0].to_owned(),
        }
    });
    filtered.into_owned()
}
